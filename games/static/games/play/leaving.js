/** The last moves, a winning one perhaps, land before the page is left or the game is given up. */

import { gettext } from "../ui/i18n.js";
import { closest } from "../ui/table/dom.js";

/** A link waits no longer than this: what is still unsent then is sent by the next page. */
const LINK_WAIT_MS = 1500;

/** @param {import("./game.js").Game} game */
export function saveBeforeLeaving(game) {
  /** @type {SubmitEvent | null} */
  let waiting = null;

  document.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || form.method !== "post" || !game.saving) return;
    event.preventDefault();
    form.closest("dialog")?.close();
    game.say(gettext("Saving your moves first…"));
    waiting = event;
    await game.drained();
    if (waiting === event) form.requestSubmit(event.submitter);
  });

  addEventListener("beforeunload", (event) => game.atRisk && event.preventDefault());

  // A player who plays on meanwhile has changed their mind.
  document.addEventListener("board:played", () => {
    waiting = null;
  });

  document.addEventListener("click", async (event) => {
    const link = closest(event, "a[href]");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || opensElsewhere) return;
    if (!game.saving || game.notices.trouble) return;
    event.preventDefault();
    await Promise.race([game.drained(), new Promise((resolve) => setTimeout(resolve, LINK_WAIT_MS))]);
    location.assign(link.href);
  });
}
