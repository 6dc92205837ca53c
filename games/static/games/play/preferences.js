/** The switches in the menu: each takes effect at once and is saved in the background. */

import { request } from "../ui/http.js";
import { find } from "../ui/table/dom.js";

/** These are classes of <html>, since other pages draw cards too. */
const SITE_WIDE = ["four_colours", "large_print"];

let saved = Promise.resolve();

/**
 * One at a time, because a guest's preferences share a cookie.
 * @param {import("./game.js").Game} game
 * @param {string} name
 * @param {string} value
 */
export function savePreference(game, name, value) {
  const token = `${new FormData(game.form).get("csrfmiddlewaretoken")}`;
  const values = { csrfmiddlewaretoken: token, [name]: value };
  saved = saved.then(async () => {
    const answer = await request("POST", find("#switches").getAttribute("action") ?? "", values);
    if (!answer?.ok && name !== "pointers")
      game.say("That choice couldn’t be saved, so it holds for this page only.");
  });
}

/** @param {import("./game.js").Game} game */
export function connectSwitches(game) {
  game.stage.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.closest(".switch"))) return;
    const { name, checked } = target;
    const [layout, hook] = [checked ? "rows" : "crescent", name.replaceAll("_", "-")];
    if (name === "layout") game.stage.dataset.layout = layout;
    else if (SITE_WIDE.includes(name)) document.documentElement.classList.toggle(hook, checked);
    else game.stage.toggleAttribute(`data-${hook}`, checked);
    // The tips repeat a switch of the menu.
    for (const twin of game.stage.querySelectorAll("input")) if (twin.name === name) twin.checked = checked;
    savePreference(game, name, name === "layout" ? layout : `${checked}`);
  });
}
