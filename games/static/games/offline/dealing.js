/** The board's forms without a connection. "New game" opens a cached deal; the others say that they need the server. */

import { game } from "../play/page.js";
import { request } from "../ui/http.js";
import { find } from "../ui/table/dom.js";
import { readShelf } from "./shelf.js";

const PROBE_MS = 4000;

const { newGame, probe = "" } = find("#offline").dataset;
let isReachable = false;

document.addEventListener(
  "submit",
  async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const isNewGame = form.getAttribute("action") === newGame;
    const isOffline = !navigator.onLine || game.notices.trouble === "offline";
    if (isReachable || form === game.form || form.method !== "post" || !(isNewGame || isOffline)) return;
    event.preventDefault();
    event.stopPropagation();
    // A post that fails would leave the player on the browser's error page. Only the site can say if it is there:
    // a weak signal counts as online, and a site on this very computer needs no network.
    isReachable = Boolean((await request("GET", probe, {}, PROBE_MS))?.ok);
    if (isReachable) form.requestSubmit(event.submitter);
    else if (isNewGame) deal(new FormData(form, event.submitter));
    else game.say("That needs a connection.");
    isReachable = false;
  },
  true,
);

/** @param {FormData} chosen */
function deal(chosen) {
  const shelf = readShelf();
  const deals = shelf?.deals ?? [];
  const present = deals.findIndex((page) => page.includes(game.confirmed.id));
  const next = [...deals.slice(present + 1), ...deals.slice(0, Math.max(present, 0))][0];
  const isUsual = /** @type {const} */ (["rules", "level"]).every(
    (name) => !chosen.has(name) || chosen.get(name) === shelf?.[name],
  );
  document.querySelector("dialog:modal")?.closest("dialog")?.close();
  if (!next) return game.say("You have played every deal kept on this device. More need a connection.");
  if (chosen.get("deal") || !isUsual) {
    return game.say("Without a connection, you can start only a new deal with your usual rules and level.");
  }
  if (chosen.get("give_up") && game.unfinished) game.send("resign");
  location.assign(next);
}
