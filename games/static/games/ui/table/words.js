/** Cards, spots and moves in words, as the server says them. */

import { gettext, ngettext } from "../i18n.js";
import { isPile, neededBy, spotsOf, stepOf, topOf } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

/** @type {Record<string, string>} */
export const SUIT_NAMES = {
  S: gettext("spades"),
  H: gettext("hearts"),
  D: gettext("diamonds"),
  C: gettext("clubs"),
};
/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };
/** @type {Record<string, string>} */
const RANK_NAMES = {
  A: gettext("Ace"),
  T: "10",
  J: gettext("Jack"),
  Q: gettext("Queen"),
  K: gettext("King"),
};

/** @param {string} card */
export const rankLabel = (card) => (card[0] === "T" ? "10" : card[0]);

/** For the eye: "10♥". It is the same in every language. @param {string} card */
export const cardLabel = (card) => rankLabel(card) + SUIT_SYMBOLS[card[1]];

/** For the ear: "10 of hearts". @param {string} card */
export const cardName = (card) =>
  gettext("%(rank)s of %(suit)s", { rank: RANK_NAMES[card[0]] ?? card[0], suit: SUIT_NAMES[card[1]] });

/** A sentence in any language, with each card's label replaced by its name. @param {string} text */
export const spelt = (text) =>
  text.replace(/(10|[2-9AJQK])([♠♥♦♣])/g, (_, rank, symbol) =>
    cardName((rank === "10" ? "T" : rank) + "SHDC"["♠♥♦♣".indexOf(symbol)]),
  );

/** @param {string} spot */
export function spotName(spot) {
  if (isPile(spot)) return gettext("Pile %(letter)s", { letter: spot.toUpperCase() });
  const suit = SUIT_NAMES[spot[0]];
  return spot[1] === "+"
    ? gettext("Up foundation of %(suit)s", { suit })
    : gettext("Down foundation of %(suit)s", { suit });
}

/** A spot's name and what matters of it now. @param {Position} position @param {string} spot */
export function spotLabel(position, spot) {
  const place = spotName(spot);
  if (!isPile(spot)) {
    const needed = neededBy(position, spot);
    return needed
      ? gettext("%(place)s: needs %(card)s", { place, card: cardName(needed) })
      : gettext("%(place)s: complete", { place });
  }
  const top = topOf(position, spot);
  if (!top) return gettext("%(place)s: empty", { place });
  const size = position.spots[spot].length;
  const values = { place, card: cardName(top) };
  return size > 1
    ? ngettext("%(place)s: %(card)s, %(count)s card", "%(place)s: %(card)s, %(count)s cards", size, values)
    : gettext("%(place)s: %(card)s, alone", values);
}

/** The rest of a pile, from the top down. @param {Position} position @param {string} pile */
export function beneath(position, pile) {
  const names = position.spots[pile].slice(0, -1).reverse().map(cardName);
  return names.length ? gettext("Beneath it: %(cards)s", { cards: names.join(", ") }) : "";
}

/** A legal move in words. @param {Position} position @param {string} move @param {{spoken?: boolean}} [options] */
export function describe(position, move, { spoken = false } = {}) {
  const [from, to] = spotsOf(stepOf(position, move));
  if (!from) return gettext("Reshuffle");
  const say = (/** @type {string} */ spot) => (spoken ? cardName : cardLabel)(topOf(position, spot) ?? "");
  const card = say(from);
  if (isPile(to)) return gettext("%(card)s onto %(other)s", { card, other: say(to) });
  if (isPile(from)) {
    return to[1] === "+"
      ? gettext("%(card)s to its up foundation", { card })
      : gettext("%(card)s to its down foundation", { card });
  }
  return to[1] === "+"
    ? gettext("%(card)s across to the up foundation", { card })
    : gettext("%(card)s across to the down foundation", { card });
}
