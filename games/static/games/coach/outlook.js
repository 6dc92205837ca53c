// The page's copies of two of the server's proofs: `has_trap`, and the quick part of `is_dead_end`.
// With the first the page need only ask when there is something to warn of, and with the second it sees a dead end
// that it reached with no connection.

import { connects } from "../ui/table/moves.js";
import { FOUNDATIONS, isWon, neededBy, PILES, RANKS, rankOf, topOf } from "../ui/table/position.js";

/** @typedef {import("../ui/table/position.js").Position} Position */

const RESHUFFLES = 3;

/** @param {Position} position */
const pilesOf = (position) => PILES.map((pile) => [...position.spots[pile]]).filter((pile) => pile.length);

/** @param {string[]} pile */
const top = (pile) => pile[pile.length - 1];

/**
 * Whether a foundation takes the card, or could after transfers once the `freed` cards have filled the gap.
 * @param {Position} position @param {string} card @param {Set<string>} freed
 */
function couldGoHome(position, card, freed) {
  if (FOUNDATIONS.some((spot) => neededBy(position, spot) === card)) return true;
  if (position.rules !== "classic") return false;
  const [up, down] = [..."+-"].map((direction) => rankOf(topOf(position, card[1] + direction) ?? ""));
  return up < down && [...RANKS.slice(up, down - 1)].every((rank) => freed.has(rank + card[1]));
}

/** @param {Position} position @param {string} card @param {string[]} others */
const hasTaker = (position, card, others) => others.some((other) => connects(card, other, position.rules));

/** True proves that some card can never move. @param {Position} position */
export function hasTrap(position) {
  /** @type {Set<string>} */
  const freed = new Set();
  let piles = pilesOf(position);
  for (let stage = 0; stage <= position.reshuffles; stage++) {
    if (stage === RESHUFFLES) {
      for (const card of piles.filter((pile) => pile.length === 2).flat()) freed.add(card);
      piles = piles.filter((pile) => pile.length !== 2);
    }
    if (stage) piles = piles.map((pile) => [...pile.slice(1), pile[0]]);
    for (;;) {
      const inReach = [...freed, ...piles.map(top)];
      const movable = piles.filter(
        (pile) => couldGoHome(position, top(pile), freed) || hasTaker(position, top(pile), inReach),
      );
      if (!movable.length) break;
      for (const pile of movable) freed.add(pile.splice(-1)[0]);
      piles = piles.filter((pile) => pile.length);
    }
  }
  return piles.length > 0;
}

/** True proves that no card can go home any more. @param {Position} position */
export function isDeadEnd(position) {
  if (position.reshuffles || isWon(position)) return false;
  const piles = pilesOf(position);
  const uncovered = piles.map(top);
  while (!uncovered.some((card) => couldGoHome(position, card, new Set()))) {
    const movable = piles.filter((pile) => pile.length && hasTaker(position, top(pile), uncovered));
    if (!movable.length) return true;
    for (const pile of movable) {
      pile.pop();
      uncovered.push(...pile.slice(-1));
    }
  }
  return false;
}
