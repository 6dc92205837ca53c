/** The game list: filters apply as they change, and giving up asks in a dialog. Both also work as plain pages. */

import { request } from "../ui/http.js";
import { closest, find } from "../ui/table/dom.js";

const TYPING_PAUSE_MS = 400;

/** One part of another page. @param {string} url @param {string} selector */
async function fetchPart(url, selector) {
  return (await request("GET", url))?.find(selector);
}

/** A date field reports the years 0002, 0020 and 0202 on the way to 2026. @param {Element | null} field */
function isHalfTyped(field) {
  return field instanceof HTMLInputElement && field.type === "date" && field.value.startsWith("0");
}

/** @param {HTMLFormElement} form */
function filterAsItChanges(form) {
  let latest = 0;
  let timer = 0;

  async function update() {
    const chosen = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    const url = new URL(form.action);
    url.search = String(
      new URLSearchParams(chosen.filter(([, value]) => value && value !== form.dataset.usualSort)),
    );
    const turn = ++latest;
    const results = await fetchPart(url.href, "#results");
    if (turn !== latest) return;
    if (!results) return location.assign(url);
    find("#results").replaceWith(results);
    find("#history-status").textContent = find("[data-summary]", results).textContent;
    history.replaceState(null, "", url);
    // The list now names any fault itself.
    for (const errors of form.querySelectorAll(".errorlist")) errors.remove();
    for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  }

  form.addEventListener("input", (event) => {
    const isTyped = closest(event, "[type=text], [type=date]");
    clearTimeout(timer);
    if (isHalfTyped(isTyped)) return;
    timer = setTimeout(update, isTyped ? TYPING_PAUSE_MS : 0);
  });
  form.addEventListener("focusout", (event) => isHalfTyped(closest(event, "[type=date]")) && update());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    update();
  });
}

/** @param {HTMLDialogElement} dialog */
function askBeforeGivingUp(dialog) {
  document.addEventListener("click", async (event) => {
    const link = /** @type {HTMLAnchorElement | null} */ (closest(event, "a"));
    if (link?.matches("[data-close]")) {
      event.preventDefault();
      dialog.close();
    } else if (link?.matches("[data-give-up]")) {
      event.preventDefault();
      const form = await fetchPart(link.href, "#give-up-form");
      if (!form) return location.assign(link.href);
      dialog.replaceChildren(form);
      dialog.showModal();
    }
  });
}

/** A click anywhere else in a row, unless it selects text, follows the row's first link. @param {MouseEvent} event */
function openRow(event) {
  if (closest(event, "a") || String(getSelection())) return;
  closest(event, ".game-row")?.querySelector("a")?.click();
}

document.addEventListener("click", openRow);
const filters = document.querySelector("#filters");
if (filters instanceof HTMLFormElement) filterAsItChanges(filters);
askBeforeGivingUp(/** @type {HTMLDialogElement} */ (find("#give-up")));
