/** What an exercise adds to the board: the marks of a wrong move, a verdict that comes late, and its own hints. */

import { markTrap } from "../coach/traps.js";
import { tell } from "../play/game.js";
import { game } from "../play/page.js";
import { request } from "../ui/http.js";
import { gettext } from "../ui/i18n.js";
import { find, morph } from "../ui/table/dom.js";

/** Between one question and the next, while a worker looks at the position. */
const PAUSES_MS = [200, 300, 500, 500, 1000, 1000, 2000, 2000, 4000, 8000, 16000];

const coach = find("#coach");
let latestQuestion = 0;

document.addEventListener("board:change", () => {
  coach.replaceChildren();
  markTrap(game.stage);
});

document.addEventListener("board:drained", () => {
  showObjection();
  if (game.board.querySelector("[data-check]")) awaitVerdict();
});
if (game.board.querySelector("[data-check]")) awaitVerdict();

document.addEventListener("board:hint", async () => {
  const offline = gettext("Hints need a connection.");
  if (!navigator.onLine) return game.say(offline);
  await game.drained();
  if (!hasSeenCost()) return;
  for await (const answer of answersTo("hint")) {
    if (!answer?.ok) return game.say(answer?.reason || offline);
    const { words, move, position, pending } = JSON.parse(answer.text);
    if (position !== game.confirmed.position) return;
    game.notices.clear();
    coach.textContent = words;
    game.mark(move || null);
    // The hint may have made the try unrated, or brought a verdict.
    if (!pending) return awaitVerdict();
  }
});

/** The first press of Hint on a rated puzzle only says what it costs. */
function hasSeenCost() {
  const cost = document.querySelector("#hint-cost[hidden]");
  if (!cost) return true;
  game.notices.clear();
  cost.removeAttribute("hidden");
  game.notices.announce(find("p", cost).textContent ?? "");
  return false;
}

async function showObjection() {
  const objection = game.board.querySelector(".objection");
  if (!(objection instanceof HTMLElement)) return;
  game.notices.announce(find("p", objection).textContent ?? "");
  // A mark names a card by its place in the pile, which a moving card has not reached yet.
  while (game.view.busy) await new Promise(requestAnimationFrame);
  game.view.whenDrawn(() => {
    if (game.idle && objection.isConnected) markTrap(game.stage, JSON.parse(objection.dataset.marks ?? "{}"));
  });
}

async function awaitVerdict() {
  for await (const answer of answersTo("check")) {
    const board = answer?.find("[data-position]");
    if (!board || board.querySelector("[data-check]")) continue;
    if (Number(board.dataset.seq) !== game.confirmed.seq) return;
    const isCostShown = document.querySelector("#hint-cost:not([hidden])");
    if (isCostShown) board.querySelector("#hint-cost")?.removeAttribute("hidden");
    if (board.querySelector(".objection, #ending")) coach.replaceChildren();
    morph(game.board, board, ".piles, .foundations");
    return tell("drained", game.confirmed);
  }
}

/** Asks again and again, until the player moves on or something else is asked. @param {"hint" | "check"} question */
async function* answersTo(question) {
  const [asked, { seq }] = [++latestQuestion, game.confirmed];
  const isCurrent = () => asked === latestQuestion && seq === game.confirmed.seq && !game.running;
  const fields = new FormData(game.form);
  fields.set(question, "1");
  for (const pause of PAUSES_MS) {
    const answer = await request("POST", game.form.action, fields);
    if (!isCurrent() || (answer && !game.idle)) return;
    yield answer;
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (!isCurrent()) return;
  }
}
