/** The moves in words. Only the rows near those in sight exist; padding stands in for the others. */

import { formatNumber, gettext } from "../ui/i18n.js";
import { find, setAttribute } from "../ui/table/dom.js";
import { stepUrl } from "./address.js";
import { cardsHomeText, withCards } from "./text.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("./review.js").Review} Review */

const SPARE_ROWS = 12;

export class MoveList {
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  #rowHeight = 1;

  /** @param {HTMLElement} scroller @param {Player} player @param {Review} review */
  constructor(scroller, player, review) {
    this.scroller = scroller;
    this.list = find("ol", scroller);
    this.player = player;
    this.review = review;
    this.#measure();
    this.list.replaceChildren();
    this.#fill();

    scroller.addEventListener("scroll", () => this.#fill(), { passive: true });
    new ResizeObserver(() => {
      this.#measure();
      this.#showCurrent();
    }).observe(scroller);
    player.follow(() => this.#showCurrent());
    review.follow(() => this.#fill());
  }

  #measure() {
    this.#rowHeight = this.list.firstElementChild?.getBoundingClientRect().height || this.#rowHeight;
  }

  /** A row in sight scrolls only to keep its neighbours in sight; any other comes to the middle. */
  #showCurrent() {
    const { scroller } = this;
    const hadFocus = scroller.contains(document.activeElement);
    const top = this.player.number * this.#rowHeight;
    const middle = (scroller.clientHeight - this.#rowHeight) / 2;
    const isInSight = Math.abs(top - middle - scroller.scrollTop) < middle + this.#rowHeight;
    const margin = isInSight ? Math.min(2 * this.#rowHeight, middle) : middle;
    const lowest = top + this.#rowHeight + margin - scroller.clientHeight;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), top - margin);
    this.#fill();
    if (hadFocus) find("[aria-current]", this.list).focus({ preventScroll: true });
  }

  #fill() {
    const { scroller, list, player, review } = this;
    const count = player.timeline.last + 1;
    const top = scroller.scrollTop / this.#rowHeight;
    const first = Math.max(Math.floor(top) - SPARE_ROWS, 0);
    const end = Math.min(Math.ceil(top + scroller.clientHeight / this.#rowHeight) + SPARE_ROWS, count);
    for (const [number, row] of this.#rows) {
      if (number >= first && number < end) continue;
      row.remove();
      this.#rows.delete(number);
    }
    /** @type {HTMLElement | null} */
    let next = null;
    for (let number = end - 1; number >= first; number--) {
      /** @type {HTMLElement} */
      const row = this.#rows.get(number) ?? list.insertBefore(this.#newRow(number), next);
      const link = /** @type {HTMLElement} */ (row.firstElementChild);
      const isCurrent = number === player.number;
      setAttribute(link, "aria-current", isCurrent ? "step" : null);
      setAttribute(link, "data-verdict", review.verdictAt(number));
      setAttribute(link, "data-turning", number === review.turningStep ? "" : null);
      // One tab stop for the whole list, where the arrow keys then move the replay.
      link.tabIndex =
        isCurrent || (number === first && (player.number < first || player.number >= end)) ? 0 : -1;
      next = row;
    }
    list.style.paddingBlock = `${first * this.#rowHeight}px ${(count - end) * this.#rowHeight}px`;
  }

  /** @param {number} number */
  #newRow(number) {
    const { timeline } = this.player;
    const phrase = timeline.phrase(number);
    const row = document.createElement("li");
    const link = row.appendChild(document.createElement("a"));
    link.href = stepUrl(number);
    Object.assign(link.dataset, { step: number, kind: phrase.kind });
    const isUndone = link.toggleAttribute("data-undone", timeline.isUndone(number));
    const move = isUndone ? gettext("%(move)s, later undone", { move: phrase.spoken }) : phrase.spoken;
    link.ariaLabel = `${formatNumber(number)}: ${move}. ${cardsHomeText(timeline.cardsHome[number])}.`;
    for (const cell of [
      [formatNumber(number)],
      withCards(phrase.text),
      [String(timeline.cardsHome[number])],
    ]) {
      link.appendChild(document.createElement("span")).append(...cell);
    }
    this.#rows.set(number, row);
    return row;
  }
}
