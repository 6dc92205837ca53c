/** Pause stops the clock and hides the cards. It outlasts a reload, and nothing is played until it ends. */

import { read, write } from "../ui/storage.js";
import { closest, find } from "../ui/table/dom.js";

/** These open a dialog. Any other control would act on cards that the player cannot see. */
const OPENERS = ["new", "help", "resign"];

/** @param {import("./game.js").Game} game */
export function offerPause(game) {
  const panel = find("#paused");
  const resume = find("button", panel);
  /** @type {Element | null} */
  let focused = null;

  /** @param {boolean} paused */
  function pause(paused) {
    if (paused !== panel.hidden) return;
    if (paused) {
      focused = document.activeElement;
      game.pinAddress();
    }
    write("paused", paused ? game.confirmed.id : null);
    panel.hidden = !paused;
    find("#board").inert = paused;
    game.stage.toggleAttribute("data-paused", paused);
    document.querySelector("[data-action=pause]")?.setAttribute("aria-pressed", `${paused}`);
    const next = paused ? resume : focused;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    document.dispatchEvent(new Event("board:pause"));
  }

  addEventListener(
    "click",
    (event) => {
      const action = closest(event, "[data-action]")?.dataset.action;
      if (action === "pause") pause(Boolean(panel.hidden) && !game.line.over);
      else if (action && action !== "menu" && !panel.hidden) {
        pause(false);
        if (OPENERS.includes(action)) return;
        event.preventDefault();
        event.stopPropagation();
      }
    },
    true,
  );
  panel.addEventListener("click", () => pause(false));
  panel.addEventListener("keydown", (event) => event.key === "Escape" && pause(false));
  if (read("paused") === game.confirmed.id && !game.line.over) pause(true);
}
