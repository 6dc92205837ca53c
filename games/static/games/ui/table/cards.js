/** Cards as elements. games/ui/cards.py draws the same. */

import { rankLabel, SUIT_NAMES } from "./words.js";

/** @type {Record<string, string>} */
const COURTS = { J: " court jack", Q: " court queen", K: " court king" };

/**
 * @param {string} card
 * @param {{inPile?: boolean}} [options] Only a card in one of the sixteen piles carries the hooks for scripts.
 */
export function cardElement(card, { inPile = false } = {}) {
  const element = document.createElement("span");
  const rank = element.appendChild(document.createElement("b"));
  element.className = `card ${SUIT_NAMES[card[1]]}${COURTS[card[0]] ?? ""}`;
  rank.textContent = rankLabel(card);
  if (inPile) hookCard(element, card);
  return element;
}

/** Tell scripts which card this is. No style may depend on these attributes. @param {Element} element @param {string} card */
export function hookCard(element, card) {
  element.setAttribute("data-card", card);
  element.firstElementChild?.setAttribute("data-rank", rankLabel(card));
}

/** Cards that are in no pile or foundation, in an element that sizes them. @param {string[]} cards */
export function holderOf(...cards) {
  const holder = document.createElement("span");
  holder.className = "holder";
  holder.append(...cards.map((card) => cardElement(card)));
  return holder;
}
