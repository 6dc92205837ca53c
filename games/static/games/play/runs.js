/** The two buttons that play several moves: Keep going and Finish. */

import { closest, find, setText } from "../ui/table/dom.js";
import { looksLegal } from "../ui/table/moves.js";
import { applyStep, formatPosition, isPile, moveOf, spotsOf, stepOf, topOf } from "../ui/table/position.js";
import { cardLabel } from "../ui/table/words.js";

/**
 * The cards that can follow the one just played: from the same pile to the same place, one after another.
 * @param {import("./line.js").Line} line
 * @returns {{move: string, cards: string[]}}
 */
export function followers({ position, past, redoable, over }) {
  const step = past.at(-1) ?? "";
  const [move, from] = [moveOf(step), step && spotsOf(step)[0]];
  const cards = [];
  if (from && isPile(from) && !redoable && !over) {
    for (
      let now = position;
      looksLegal(now, move) && stepOf(now, move) === step;
      now = applyStep(now, step)
    ) {
      cards.push(topOf(now, from) ?? "");
    }
  }
  return { move, cards };
}

/** @param {import("./game.js").Game} game */
export function connectRuns(game) {
  const button = find("[data-action=keep-going]");

  document.addEventListener("board:update", () => {
    const isOffered = game.playable && !game.running && !game.board.querySelector("[data-action=finish]");
    const cards = isOffered ? followers(game.line).cards.map(cardLabel) : [];
    if (!cards.length && document.activeElement === button) game.view.spots.a.focus({ preventScroll: true });
    button.toggleAttribute("hidden", !cards.length);
    if (cards.length)
      setText(find("#run-cards"), cards.length > 1 ? `${cards[0]}–${cards.at(-1)}` : cards[0]);
  });

  document.addEventListener("click", (event) => {
    const action = closest(event, "[data-action]")?.dataset.action;
    if (action === "keep-going") keepGoing(game);
    if (action === "finish") finish(game);
  });
}

/** @param {import("./game.js").Game} game */
export function keepGoing(game) {
  const { move, cards } = followers(game.line);
  if (cards.length && game.playable) game.sendRun(cards.map(() => move));
  else game.say("No card can follow the last one.");
}

/** Play the winning moves that the server found for this position. @param {import("./game.js").Game} game */
async function finish(game) {
  const askedAt = formatPosition(game.line.position);
  await game.drained();
  const moves = game.board.querySelector("[data-action=finish]")?.getAttribute("data-moves");
  if (moves && game.idle && game.confirmed.position === askedAt) game.sendRun(moves.split(" "));
}
