/** Makes modals of the menu and the dialogs, which open as popovers without scripts. */

import { closest, find } from "../ui/table/dom.js";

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
      // With no move left, there is nothing to ask.
      else if (dialog.id === "give-up" && document.querySelector("#board .stuck")) game.send("resign");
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

/**
 * The menu is a popover, not a <dialog>, because a wide screen shows some of its entries while it is closed.
 * While it is open the table is inert, and a click or a key meant for the table does nothing there.
 */
function connectMenu() {
  const menu = find("#menu");
  const opener = find('[data-action="menu"]');
  const isOpen = () => menu.matches(":popover-open");
  /** @type {Element | null} */
  let focusedBefore = null;

  // The browser would close it on release, and leave the click to whatever lies under the finger.
  menu.popover = "manual";

  /** @param {boolean} open */
  function setOpen(open) {
    if (open) focusedBefore = document.activeElement;
    menu.togglePopover(open);
    for (const other of find(".scene").children) other.toggleAttribute("inert", open && other !== menu);
    menu.role = open ? "dialog" : "group";
    menu.ariaModal = open ? "true" : null;
    const before = focusedBefore instanceof HTMLElement && focusedBefore !== document.body && focusedBefore;
    (open ? find("button", menu) : before || opener).focus({ preventScroll: true });
  }

  // Captured, so that the menu has closed and given the focus back before a choice opens a dialog.
  addEventListener(
    "click",
    (event) => {
      const isInside = closest(event, "#menu") !== null;
      if (!isOpen()) {
        if (!closest(event, '[data-action="menu"]')) return;
        event.preventDefault();
        setOpen(true);
      } else if (isInside ? closest(event, "button") : event.detail < 2) setOpen(false);
    },
    { capture: true },
  );

  addEventListener(
    "keydown",
    (event) => {
      if (!isOpen()) return;
      event.stopPropagation();
      if (event.key === "Escape" || (event.code === "KeyM" && !event.repeat)) setOpen(false);
      if (event.key === "Tab") keepFocusIn(menu, event);
    },
    { capture: true },
  );
}

/** Tab goes round the entries. @param {HTMLElement} menu @param {KeyboardEvent} event */
function keepFocusIn(menu, event) {
  const entries = [...menu.querySelectorAll("a, button, input, select, summary")].filter(
    (entry) => entry.getClientRects().length && !entry.matches("details:not([open]) > :not(summary) *"),
  );
  if (event.shiftKey) entries.reverse();
  if (document.activeElement !== entries.at(-1)) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (entries[0]).focus();
}
