/** The page that the service worker shows in place of one that it cannot fetch. */

import { today } from "../ui/preferences.js";
import { find } from "../ui/table/dom.js";
import { firstCached, gamesAt } from "./choosing.js";
import { lastOutbox, savedGames } from "./saved.js";

/** @param {string} address */
const cachedAt = (address) => firstCached(gamesAt(address, savedGames(lastOutbox()), today()));

/** A form that could not be sent leads to this page's own address. The form is one step back. @param {Event} event */
function tryAgain(event) {
  event.preventDefault();
  if (location.hash === "#form") history.back();
  else location.reload();
}

addEventListener("online", tryAgain);
find("[data-try-again]").addEventListener("click", tryAgain);

const game = await cachedAt(location.pathname + location.search);
if (game) location.replace(game.page);
else {
  for (const element of document.querySelectorAll("[data-needs]")) {
    element.toggleAttribute("hidden", !(await cachedAt(element.getAttribute("data-needs") ?? "")));
  }
  find("body").removeAttribute("data-deciding");
}
