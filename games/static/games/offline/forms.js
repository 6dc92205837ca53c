/** The board's forms without a connection. A new game opens a cached deal; the others say that they need the server. */

import { game } from "../play/page.js";
import { request } from "../ui/http.js";
import { gettext } from "../ui/i18n.js";
import { currentPreferences } from "../ui/preferences.js";
import { find } from "../ui/table/dom.js";
import { firstCached, spareDeals } from "./choosing.js";
import { lastOutbox, savedGames, withGame } from "./saved.js";

const PROBE_MS = 4000;

const { newGame, probe = "" } = find("#offline").dataset;
let isReachable = false;

document.addEventListener(
  "submit",
  async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const isNewGame = form.getAttribute("action") === newGame;
    const isOffline = !navigator.onLine || game.notices.isCutOff;
    if (isReachable || form === game.form || form.method !== "post" || !(isNewGame || isOffline)) return;
    event.preventDefault();
    event.stopPropagation();
    // Only the site can say if it is there: a weak signal counts as online, and a site on this very computer needs
    // no network.
    isReachable = Boolean((await request("GET", probe, {}, PROBE_MS))?.ok);
    if (isReachable) form.requestSubmit(event.submitter);
    else if (isNewGame) deal(new FormData(form, event.submitter));
    else game.say(gettext("That needs a connection."));
    isReachable = false;
  },
  true,
);

/** @param {FormData} chosen */
async function deal(chosen) {
  document.querySelector("dialog:modal")?.closest("dialog")?.close();
  const usual = currentPreferences();
  if (
    chosen.get("deal") ||
    ["rules", "level"].some((name) => (chosen.get(name) ?? usual[name]) !== usual[name])
  ) {
    return game.say(gettext("With no connection, a new deal must have your usual rules and level."));
  }
  const givesUp = chosen.get("give_up") && game.unfinished;
  const games = savedGames(lastOutbox());
  const current = games.find(({ id }) => id === game.confirmed.id);
  const deals = spareDeals(givesUp && current ? withGame(games, { ...current, status: "given-up" }) : games);
  // A player who passes over deals goes round them all.
  const present = deals.findIndex(({ id }) => id === game.confirmed.id);
  const next = await firstCached([...deals.slice(present + 1), ...deals.slice(0, Math.max(present, 0))]);
  if (!next) return game.say(gettext("More deals need a connection."));
  if (givesUp) game.send("resign");
  location.assign(next.page);
}
