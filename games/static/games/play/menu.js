/**
 * Makes the menu modal. It is a popover, not a <dialog>, because a wide screen shows some of its entries while it
 * is closed. While it is open the table is inert, and a click or a key meant for the table does nothing there.
 */

import { closest, find } from "../ui/table/dom.js";

export function connectMenu() {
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
    menu.role = open ? "dialog" : null;
    menu.ariaModal = open ? "true" : null;
    menu.ariaLabel = open ? "Menu" : null;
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
  const entries = [...menu.querySelectorAll("a, button, input")].filter(
    (entry) => entry.getClientRects().length,
  );
  if (event.shiftKey) entries.reverse();
  if (document.activeElement !== entries.at(-1)) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (entries[0]).focus();
}
