/** The page that the service worker shows in place of one that it cannot fetch. */

import { today } from "../ui/preferences.js";
import { find } from "../ui/table/dom.js";
import { firstCached, gamesAt } from "./choosing.js";
import { lastOutbox, savedGames } from "./saved.js";

const PROBE_EVERY_MS = 2000;
const PROBE_TIMEOUT_MS = 4000;

const button = find("[data-try-again]");
const { probe = "", ownAddress } = button.dataset;
/** A form that could not be sent leads to this page's own address. The form is one step back. */
const isAfterForm = location.hash === "#form";

/** @param {string} address */
const cachedAt = (address) => firstCached(gamesAt(address, savedGames(lastOutbox()), today()));

const tryAgain = () => (isAfterForm ? history.back() : location.reload());

/** The browser's `online` event comes before a new connection works, and never when only the site was down. */
async function waitForSite() {
  const answer = await fetch(probe, { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).catch(() => null);
  if (answer?.ok) tryAgain();
  else setTimeout(waitForSite, PROBE_EVERY_MS);
}

button.addEventListener("click", (event) => {
  event.preventDefault();
  tryAgain();
});

const game = await cachedAt(location.pathname + location.search);
if (game) location.replace(game.page);
else {
  for (const element of document.querySelectorAll("[data-needs]")) {
    element.toggleAttribute("hidden", !(await cachedAt(element.getAttribute("data-needs") ?? "")));
  }
  find("body").removeAttribute("data-deciding");
  if (isAfterForm || location.pathname !== ownAddress) setTimeout(waitForSite, PROBE_EVERY_MS);
}
