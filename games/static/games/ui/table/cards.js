/** Cards as elements. games/ui/cards.py draws the same. */

import { find, setAttribute } from "./dom.js";
import { rankLabel } from "./words.js";

/** @type {Record<string, string>} */
const SUIT_CLASSES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const COURTS = { J: " court jack", Q: " court queen", K: " court king" };

/**
 * @param {string} card
 * @param {{inPile?: boolean}} [options] Only a card in one of the sixteen piles carries the hooks for scripts.
 */
export function cardElement(card, { inPile = false } = {}) {
  const element = document.createElement("span");
  const rank = element.appendChild(document.createElement("b"));
  element.className = `card ${SUIT_CLASSES[card[1]]}${COURTS[card[0]] ?? ` r${"A23456789T".indexOf(card[0]) + 1}`}`;
  rank.textContent = rankLabel(card);
  if (inPile) hookCard(element, card);
  return element;
}

/**
 * Tell scripts which card lies here, or with null that it is in no pile. No style may depend on this.
 * @param {Element} element
 * @param {string | null} card
 */
export function hookCard(element, card) {
  setAttribute(element, "data-card", card);
  setAttribute(find("b", element), "data-rank", card && rankLabel(card));
}

/** Cards that are in no pile or foundation, in an element that sizes them. @param {string[]} cards */
export function holderOf(...cards) {
  const holder = document.createElement("span");
  holder.className = "holder";
  holder.append(...cards.map((card) => cardElement(card)));
  return holder;
}
