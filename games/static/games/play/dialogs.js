/** Makes modals of the dialogs that open as popovers without scripts. */

import { closest } from "../ui/table/dom.js";
import { connectMenu } from "./menu.js";

/** @param {import("./game.js").Game} game */
export function connectDialogs(game) {
  let pressedOutside = false;
  connectMenu();

  // A selection dragged out of a dialog also ends in a click on its backdrop.
  document.addEventListener("pointerdown", (event) => {
    pressedOutside = isOnBackdrop(event);
  });

  document.addEventListener("click", (event) => {
    const dialog = document.getElementById(closest(event, "button")?.getAttribute("popovertarget") ?? "");
    if (dialog instanceof HTMLDialogElement) {
      event.preventDefault();
      if (dialog.open) dialog.close();
      else dialog.showModal();
    } else if (pressedOutside && isOnBackdrop(event)) {
      closest(event, "dialog")?.closest("dialog")?.close();
    }
  });

  game.form.addEventListener("submit", () =>
    document.querySelector("dialog:modal")?.closest("dialog")?.close(),
  );
}

/** @param {MouseEvent} event */
function isOnBackdrop({ target, x, y }) {
  if (!(target instanceof HTMLDialogElement)) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}
