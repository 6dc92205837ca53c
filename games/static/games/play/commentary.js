/** Tells a screen reader what each command did, and when the outlook changes. */

import { find } from "../ui/table/dom.js";
import { cardsHome, isPile, moveOf, spotsOf, stepOf, topOf } from "../ui/table/position.js";
import { cardName, counted, describe, spotName } from "../ui/table/words.js";
import { followers } from "./runs.js";

/** @typedef {{command: string, before: import("./line.js").Line, after: import("./line.js").Line}} Played */

/** @param {(played: Played) => void} listener */
export function onPlayed(listener) {
  document.addEventListener("board:played", (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @param {import("./game.js").Game} game */
export function commentOn(game) {
  let [latest, outlook] = ["", ""];
  onPlayed((played) => {
    latest = account(played);
    if (played.command === "restart") game.say("Back at the start. Redo plays your moves again.");
    else game.notices.announce(latest);
  });
  document.addEventListener("board:drained", () => {
    const { dataset, textContent } = find(".status", game.board);
    if (dataset.kind === outlook) return;
    outlook = dataset.kind ?? "";
    const offer = outlook === "finish" ? ". Press W to finish." : "";
    if (outlook !== "plain") game.notices.announce(`${latest} ${textContent}${offer}`);
  });
}

/** @param {Played} played */
function account({ command, before, after }) {
  if (command === "resign") return "Game lost.";
  if (before === after) return "Going there.";
  if (after.depth < before.depth - 1) {
    return `${counted(before.depth - after.depth, "move")} undone. ${cardsHome(after.position)} cards home.`;
  }
  if (after.depth < before.depth) return `Undone: ${inWords(after.position, after.future[0])}.`;

  const step = command === "redo" ? before.future[0] : stepOf(before.position, command);
  const [from] = spotsOf(step);
  if (!from) return `Reshuffled. ${counted(after.position.reshuffles, "reshuffle")} left.`;
  const uncovered = topOf(after.position, from);
  const rest = uncovered ? `now shows ${cardName(uncovered)}` : "is empty";
  const offer = followers(after).cards.length ? " Press G to keep going." : "";
  return `${inWords(before.position, step)}.${isPile(from) ? ` ${spotName(from)} ${rest}.` : ""}${offer}`;
}

/** @param {import("../ui/table/position.js").Position} position @param {string} step */
const inWords = (position, step) => describe(position, moveOf(step), { spoken: true });
