/** The Share menu: copying links, and closing as a menu should. */

import { gettext } from "../ui/i18n.js";
import { closest, find } from "../ui/table/dom.js";
import { linkTo } from "./address.js";

const COPIED = gettext("Link copied.");
const COPIED_PRIVATE = gettext("Link copied. Only you can open it until you make a read-only link.");

/** @param {HTMLDetailsElement} menu @param {import("./player.js").Player} player */
export function connectSharing(menu, player) {
  const feedback = find("#share-feedback", menu);
  menu.addEventListener("click", (event) => {
    const shared = menu.querySelector("#share-url")?.getAttribute("value") ?? undefined;
    const isPrivate = !shared && menu.querySelector("#sharing");
    if (shared && closest(event, "[data-copy-share]")) {
      copy(shared, COPIED, feedback);
    } else if (closest(event, "[data-copy-move]")) {
      copy(linkTo(player.number, shared), isPrivate ? COPIED_PRIVATE : COPIED, feedback);
    } else if (closest(event, "button, summary")) {
      feedback.replaceChildren();
    }
  });

  document.addEventListener("pointerdown", (event) => {
    if (!closest(event, ".share-menu")) menu.open = false;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    menu.open = false;
    find("summary", menu).focus();
  });

  // A plain post ends on a page that says what went wrong.
  for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    menu.addEventListener(failure, () => menu.querySelector("form")?.submit());
  }
}

/**
 * Where there is no clipboard, as over plain HTTP, the link is offered to copy by hand.
 * @param {string} link
 * @param {string} said
 * @param {HTMLElement} feedback
 */
async function copy(link, said, feedback) {
  try {
    await navigator.clipboard.writeText(link);
    feedback.textContent = said;
  } catch {
    const field = Object.assign(document.createElement("input"), {
      value: link,
      readOnly: true,
      ariaLabel: gettext("Link"),
    });
    feedback.replaceChildren(gettext("Copy this link:"), field);
    field.select();
  }
}
