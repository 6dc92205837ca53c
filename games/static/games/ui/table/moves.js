/** The moves that the page expects the server to accept. It shows them early; the server still judges each. */

import { isPile, isWon, neededBy, opposite, rankOf, SPOTS, spotsOf, stepOf, topOf } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

/** Whether either card may lie on the other in a pile. @param {string} card @param {string} other @param {string} rules */
export function connects(card, other, rules) {
  const gap = Math.abs(rankOf(card) - rankOf(other));
  return card[1] === other[1] && (gap === 1 || (gap === 12 && rules === "classic"));
}

/** Whether a spot has a card that may be picked up. @param {Position} position @param {string} spot */
export function canLift(position, spot) {
  const size = position.spots[spot].length;
  return isPile(spot) ? size > 0 : size > 1 && position.rules === "classic";
}

/** @param {Position} position @param {string} from @param {string} to */
function takes(position, from, to) {
  const card = topOf(position, from);
  if (!card || !canLift(position, from)) return false;
  if (!isPile(to)) return neededBy(position, to) === card && (isPile(from) || from === opposite(to));
  const other = topOf(position, to);
  return isPile(from) && other !== undefined && connects(card, other, position.rules);
}

/** Where the top card of a spot may go. @param {Position} position @param {string} from */
export const targetsOf = (position, from) => SPOTS.filter((to) => takes(position, from, to));

/** The one foundation that takes a card, or else the one place that does. @param {Position} position @param {string} from */
export function obviousTarget(position, from) {
  const targets = targetsOf(position, from);
  return [targets.filter((to) => !isPile(to)), targets].find((places) => places.length === 1)?.[0];
}

/** @param {Position} position @param {string} move */
export function looksLegal(position, move) {
  if (isWon(position)) return false;
  if (move === "r") return position.reshuffles > 0;
  const [from, to] = spotsOf(stepOf(position, move));
  return from in position.spots && to in position.spots && takes(position, from, to);
}

/**
 * The notation for carrying a card from one spot to another, legal or not. Some tries have none.
 * @param {Position} position
 * @param {string} from
 * @param {string} to
 */
export function moveBetween(position, from, to) {
  if (!isPile(from)) return to === opposite(from) ? `x${to.toLowerCase()}` : null;
  if (isPile(to)) return from + to;
  return topOf(position, from)?.[1] === to[0] ? from + to[1] : null;
}

/**
 * The planning aid for each card. With a card in hand, its twin and neighbours have one; otherwise the cards
 * that a foundation needs next.
 * @param {Position} position
 * @param {string | null} selected
 * @returns {(card: string) => string | null}
 */
export function aidsFor(position, selected) {
  const held = selected && topOf(position, selected);
  return (card) => {
    if (card === held) return "twin";
    if (held) return connects(card, held, position.rules) ? "neighbour" : null;
    const [up, down] = [..."+-"].map((direction) => neededBy(position, card[1] + direction) === card);
    if (up) return down ? "both" : "up";
    return down ? "down" : null;
  };
}
