/** Makes modals of the dialogs that open as popovers without scripts, and closes the menu behind a choice. */

import { closest, find } from "../ui/table/dom.js";

/** @param {import("./game.js").Game} game */
export function connectDialogs(game) {
  const menu = find("#menu");

  document.addEventListener("click", (event) => {
    const button = closest(event, "button");
    const dialog = document.getElementById(button?.getAttribute("popovertarget") ?? "");
    if (button && menu.contains(button) && menu.matches(":popover-open")) menu.hidePopover();
    if (dialog instanceof HTMLDialogElement) {
      event.preventDefault();
      if (dialog.open) dialog.close();
      else dialog.showModal();
    } else if (event.target instanceof HTMLDialogElement && isOutside(event, event.target)) {
      event.target.close();
    }
  });

  game.form.addEventListener("submit", () =>
    document.querySelector("dialog:modal")?.closest("dialog")?.close(),
  );
}

/** @param {MouseEvent} event @param {Element} element */
function isOutside({ x, y }, element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}
