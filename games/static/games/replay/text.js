/** Moves, written as the server writes them. */

import { ngettext } from "../ui/i18n.js";

const CARD_NAME = /((?:10|[2-9AJQK])[♠♥♦♣])/;
/** @type {Record<string, string>} */
const SUITS = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };

/** @param {number} count */
export const cardsHomeText = (count) => ngettext("%(count)s card home", "%(count)s cards home", count);

/** A move's words, with each card that they name drawn as a small card. @param {string} words */
export function withCards(words) {
  return words.split(CARD_NAME).map((part, index) => {
    if (index % 2 === 0) return part;
    const card = document.createElement("span");
    card.className = `card-name ${SUITS[part.slice(-1)]}`;
    card.translate = false;
    card.textContent = part;
    return card;
  });
}

/** Whether a click on a link means "here", not a new tab or window. @param {MouseEvent} event */
export const isPlainClick = (event) => !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
