/** Cards, spots and moves in words, as the server says them. */

import { isPile, neededBy, spotsOf, stepOf, topOf } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

/** @type {Record<string, string>} */
export const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };

/** @param {string} card */
export const rankLabel = (card) => (card[0] === "T" ? "10" : card[0]);

/** For the eye: "10♥". @param {string} card */
export const cardLabel = (card) => rankLabel(card) + SUIT_SYMBOLS[card[1]];

/** For the ear: "10 of hearts". @param {string} card */
export const cardName = (card) => `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;

/** A sentence with its card symbols spelt out. @param {string} text */
export function spelt(text) {
  let words = text;
  for (const [suit, symbol] of Object.entries(SUIT_SYMBOLS)) {
    const card = new RegExp(`(10|[2-9AJQK])${symbol}`, "g");
    words = words.replace(card, (_, rank) => cardName((rank === "10" ? "T" : rank) + suit));
  }
  return words;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} foundation */
const way = (foundation) => (foundation[1] === "+" ? "up" : "down");

/** @param {string} spot */
export function spotName(spot) {
  if (isPile(spot)) return `Pile ${spot.toUpperCase()}`;
  return `${spot[1] === "+" ? "Up" : "Down"} foundation of ${SUIT_NAMES[spot[0]]}`;
}

/** A spot's name and what matters of it now. @param {Position} position @param {string} spot */
export function spotLabel(position, spot) {
  if (!isPile(spot)) {
    const needed = neededBy(position, spot);
    return `${spotName(spot)}: ${needed ? `needs ${cardName(needed)}` : "complete"}`;
  }
  const top = topOf(position, spot);
  const size = position.spots[spot].length;
  return `${spotName(spot)}: ${top ? `${cardName(top)}, ${size > 1 ? `${size} cards` : "alone"}` : "empty"}`;
}

/** The rest of a pile, from the top down. @param {Position} position @param {string} pile */
export function beneath(position, pile) {
  const names = position.spots[pile].slice(0, -1).reverse().map(cardName);
  return names.length ? `Beneath it: ${names.join(", ")}` : "";
}

/** A legal move in words. @param {Position} position @param {string} move @param {{spoken?: boolean}} [options] */
export function describe(position, move, { spoken = false } = {}) {
  const [from, to] = spotsOf(stepOf(position, move));
  if (!from) return "Reshuffle";
  const say = (/** @type {string} */ spot) => (spoken ? cardName : cardLabel)(topOf(position, spot) ?? "");
  if (isPile(to)) return `${say(from)} onto ${say(to)}`;
  return `${say(from)} ${isPile(from) ? "to its" : "across to the"} ${way(to)} foundation`;
}
