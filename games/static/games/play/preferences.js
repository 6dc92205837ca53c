/** The switches in the menu: each takes effect at once, and is saved when there is a connection. */

import { gettext } from "../ui/i18n.js";
import { changePreference, sendPreferences } from "../ui/preferences.js";

/** @param {import("./game.js").Game} game */
const send = (game) => sendPreferences(`${new FormData(game.form).get("csrfmiddlewaretoken")}`);

/** @param {import("./game.js").Game} game @param {string} name @param {string | boolean} value */
export async function savePreference(game, name, value) {
  const isStored = changePreference(name, value);
  if (!(await send(game)) && !isStored && name !== "pointers") {
    game.say(gettext("That choice couldn’t be saved, so it holds for this page only."));
  }
}

/** @param {import("./game.js").Game} game */
export function connectSwitches(game) {
  game.stage.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.closest(".switch"))) return;
    const { name, checked } = target;
    const layout = checked ? "rows" : "crescent";
    savePreference(game, name, name === "layout" ? layout : checked);
  });
  for (const name of ["load", "online"]) addEventListener(name, () => send(game));
  document.addEventListener("board:trouble", () => game.notices.trouble || send(game));
}
