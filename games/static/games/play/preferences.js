/** The switches in the menu: each takes effect at once and is saved in the background. */

import { request } from "../ui/http.js";
import { find } from "../ui/table/dom.js";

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
  find("#switches").addEventListener("change", (event) => {
    const { name, checked } = /** @type {HTMLInputElement} */ (event.target);
    const layout = checked ? "rows" : "crescent";
    if (name === "layout") game.stage.dataset.layout = layout;
    else if (name === "four_colours") document.documentElement.classList.toggle("four-colours", checked);
    else game.stage.toggleAttribute(`data-${name}`, checked);
    savePreference(game, name, name === "layout" ? layout : `${checked}`);
  });
}
