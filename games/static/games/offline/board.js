/** The board without a connection, and a daily that is left open overnight or through a login. */

import { game } from "../play/page.js";
import { gettext } from "../ui/i18n.js";
import { today } from "../ui/preferences.js";
import { find, setText } from "../ui/table/dom.js";
import { formatPosition, isWon } from "../ui/table/position.js";

const DAY_CHECK_MS = 10_000;

const parts = /** @type {HTMLTemplateElement} */ (find("#offline"));
/** @param {string} selector */
const copyOf = (selector) => find(selector, document.importNode(parts.content, true));

// A cached page may have been drawn before its game was stored.
if (game.confirmed.seq && document.querySelector("#pick-form [name=ticket]")) game.noteStored();

// A hint waits for the unsent moves, so the connection may prove to be down only after the press.
let isHintWaiting = false;
addEventListener(
  "board:hint",
  (event) => {
    if (game.notices.isCutOff) event.stopPropagation();
    isHintWaiting = game.notices.isCutOff || !game.idle;
    excuseHint();
  },
  true,
);
document.addEventListener("board:trouble", excuseHint);
document.addEventListener("board:drained", () => {
  isHintWaiting = false;
});

for (const name of ["board:update", "board:trouble"]) document.addEventListener(name, standIn);
standIn();
if (parts.dataset.day === today()) watchForMidnight(parts.dataset.day);

addEventListener("storage", ({ key }) => key === "player" && followPlayer());
document.addEventListener("device:player", followPlayer);

// Safari deletes a site's storage after a week without a visit, and any browser may when the disk is full.
document.addEventListener("board:trouble", function askToKeep() {
  if (!game.notices.isCutOff) return;
  document.removeEventListener("board:trouble", askToKeep);
  navigator.storage?.persist();
});

// Loaded while the connection or the cache can still supply it. A first visit waits for a move.
if (navigator.serviceWorker?.controller) loadForms();
else if (navigator.serviceWorker) document.addEventListener("board:played", loadForms, { once: true });

function excuseHint() {
  if (!(isHintWaiting && game.notices.isCutOff)) return;
  isHintWaiting = false;
  game.say(gettext("Hints need a connection."));
}

function loadForms() {
  import("./forms.js").catch(() => {});
}

/** Stand in for the server while its board cannot be had. That board replaces all this. */
function standIn() {
  const isAhead = !game.idle && !game.running && Boolean(game.notices.trouble);
  // The ending speaks of the connection itself.
  find("#connection").toggleAttribute("hidden", isAhead && game.line.over);
  if (!isAhead) return;
  // The advice was about an earlier position.
  setText(find(".status", game.board), "");
  const hasLeft = formatPosition(game.line.position) !== game.confirmed.position;
  game.board.querySelector(".stuck")?.toggleAttribute("hidden", hasLeft || game.line.over);
  if (game.line.over && !document.getElementById("ending")) showEnding();
}

function showEnding() {
  const [status, other] = isWon(game.line.position) ? ["won", "given-up"] : ["given-up", "won"];
  const panel = copyOf("dialog");
  panel.id = "ending";
  panel.classList.add(status);
  find(`h2[data-for=${other}]`, panel).remove();
  find("h2", panel).id = "ending-title";
  find("form[action]", panel).append(find("[name=csrfmiddlewaretoken]", game.form).cloneNode());
  find("[data-kept]", panel).hidden = game.atRisk;
  find("[data-at-risk]", panel).hidden = !game.atRisk;
  find("[data-time]", panel).textContent = find("#clock").textContent;
  find("[data-count]", panel).textContent = find("#move-count").textContent;
  find(".outcome", game.board).replaceChildren(panel);
  find("#ending-title").focus({ preventScroll: true });
}

/** A daily's id follows from its player. After a login in another tab, this one would begin a second game. */
function followPlayer() {
  const { day } = parts.dataset;
  if (day && day <= today() && !game.unfinished && !game.line.over) location.replace(`/daily/${day}/`);
}

/** An unplayed daily moves on to the new day's. One in progress says that its day has passed. @param {string} day */
function watchForMidnight(day) {
  const timer = setInterval(check, DAY_CHECK_MS);
  document.addEventListener("visibilitychange", check);

  function check() {
    if (today() <= day) return;
    clearInterval(timer);
    document.removeEventListener("visibilitychange", check);
    const message = copyOf("[data-day-passed]");
    if (game.unfinished) {
      find("#coach").after(message);
      document.addEventListener("board:played", () => message.remove(), { once: true });
    } else if (!game.line.over) location.replace(find("a", message).getAttribute("href") ?? "");
  }
}
