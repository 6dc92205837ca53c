/** Explore is drawn by the server. This keeps the focus, says what changed, and reports a failed request. */

import { gettext } from "../../ui/i18n.js";
import { closest, find } from "../../ui/table/dom.js";

const main = find("#main");
const fault = find("#explore-fault");
const announcement = find("#explore-announcement");
let hadFocus = false;

/** @param {string} name @param {(detail: any) => void} listener */
const on = (name, listener) =>
  main.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));

/** @param {string} text */
function report(text) {
  fault.textContent = text;
  fault.hidden = false;
  // The moves are asked about only once, so after a failure the player needs the button.
  main.querySelector("#explore-here form .js-only")?.remove();
  main.querySelector("#explore-here form button")?.classList.remove("no-js-only");
}

/** What a screen reader would say of an element. @param {string} selector */
function spoken(selector) {
  const copy = /** @type {Element} */ (find(selector).cloneNode(true));
  for (const drawn of copy.querySelectorAll("[aria-hidden], button")) drawn.remove();
  return copy.textContent;
}

// The first half of a double click brings another move under the pointer.
main.addEventListener("click", (event) => {
  if (event.detail > 1 && closest(event, ".explore-options")) event.preventDefault();
});
on("htmx:beforeSwap", (detail) => {
  hadFocus = main.contains(document.activeElement);
  // A refused move comes with its board and the reason.
  if (detail.xhr.status === 422) Object.assign(detail, { shouldSwap: true, isError: false });
});
on("htmx:afterSettle", () => {
  fault.hidden = true;
  announcement.textContent = `${spoken("#explore-caption")} ${spoken("#explore-here")}`;
  if (hadFocus && !main.contains(document.activeElement))
    find("#explore-moves").focus({ preventScroll: true });
});
on("htmx:responseError", ({ xhr }) => {
  const isWorded = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  report(isWorded ? xhr.responseText : gettext("Something went wrong. Reload the page to go on."));
});
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  on(name, () => report(gettext("Explore needs a connection.")));
}
