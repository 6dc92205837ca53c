/**
 * The player's preferences on this device: what the server last said, and the changes that it has yet to get. A cached
 * page may have been drawn with older ones.
 */

import { request } from "./http.js";
import { read, write } from "./storage.js";

/** These are classes of <html>, since other pages draw cards too. */
const CLASSES = ["four_colours", "large_print"];
const UNSENT = "unsent-preferences";

/** @typedef {Record<string, string | boolean>} Preferences */

/** @type {Preferences} */
const shown = JSON.parse(document.getElementById("page-preferences")?.textContent ?? "{}");
/** Changes that the storage had no room for. @type {Preferences} */
const unstored = {};
let sending = Promise.resolve(true);

export const currentPreferences = () => ({ ...shown });

/** The player's date, as 2026-12-31. */
export const today = () =>
  new Date().toLocaleDateString("sv", { timeZone: `${shown.time_zone ?? ""}` || undefined });

/** @param {boolean} isCached Whether this page is a copy. */
export function restorePreferences(isCached) {
  if (!isCached && Object.keys(shown).length) write("preferences", { ...shown, ...read(UNSENT) });
  const latest = { ...(isCached && read("preferences")), ...read(UNSENT) };
  for (const [name, value] of Object.entries(latest)) if (value !== shown[name]) show(name, value);
  if (shown.pointers === false) document.getElementById("tips")?.remove();
}

/** @param {string} name @param {string | boolean} value @returns {boolean} False if it will not outlast the page. */
export function changePreference(name, value) {
  show(name, value);
  write("preferences", { ...read("preferences"), [name]: value });
  const isStored = write(UNSENT, { ...read(UNSENT), [name]: value });
  if (!isStored) unstored[name] = value;
  return isStored;
}

/**
 * One request at a time, because a guest's preferences share a cookie.
 * @param {string} token Against CSRF.
 * @returns {Promise<boolean>} Whether the server has them all.
 */
export function sendPreferences(token) {
  sending = sending.then(async () => {
    const changes = { ...read(UNSENT), ...unstored };
    if (!Object.keys(changes).length) return true;
    const url = document.getElementById("device")?.dataset.preferences ?? "";
    const status = (await request("POST", url, { ...changes, csrfmiddlewaretoken: token }))?.status;
    // A value that is refused would be refused again.
    if (status !== 204 && status !== 400) return false;
    const rest = Object.entries(read(UNSENT) ?? {}).filter(([name, value]) => value !== changes[name]);
    write(UNSENT, rest.length ? Object.fromEntries(rest) : null);
    for (const name in unstored) if (unstored[name] === changes[name]) delete unstored[name];
    document.dispatchEvent(new Event("preferences:saved"));
    return status === 204;
  });
  return sending;
}

/** @param {string} name @param {string | boolean} value */
function show(name, value) {
  shown[name] = value;
  const [root, stage] = [document.documentElement, document.getElementById("game")];
  const hook = name.replaceAll("_", "-");
  if (typeof value === "string") {
    for (const element of [root, stage]) {
      if (element?.hasAttribute(`data-${hook}`)) element.setAttribute(`data-${hook}`, value);
    }
    document.querySelector(`link[data-choice="${value}"]`)?.removeAttribute("disabled");
  } else if (CLASSES.includes(name)) root.classList.toggle(hook, value);
  else stage?.toggleAttribute(`data-${hook}`, value);
  // The tips repeat a switch of the menu.
  for (const input of stage?.querySelectorAll("input") ?? []) {
    if (input.name !== name) continue;
    input.checked = input.type === "radio" ? input.value === value : value === true || value === "rows";
  }
}
