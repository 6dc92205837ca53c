/**
 * A reshuffle, shown as what it does: in every pile the bottom card is drawn out and laid on top.
 * A pile's nodes change only when its card is furthest out, so nothing is laid out before the first movement.
 */

import { HEAD_START } from "./flights.js";
import { applyStep, formatPosition, RESHUFFLE } from "./position.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {{strip: number, width: number, height: number}} Size Of a pile's cards. */

/** How many piles set off in the first frame. Each one makes that frame later. */
const LEADERS = 1;
/** How many times longer than a move the card's way back in takes. */
const WAY_IN = 1.4;

/**
 * @param {Position} before
 * @param {Position} after
 * @returns {number} 1 if a reshuffle alone leads from one to the other, -1 if undoing one does, otherwise 0.
 */
export function reshufflesBetween(before, after) {
  const spent = before.reshuffles - after.reshuffles;
  if (Math.abs(spent) !== 1) return 0;
  const [early, late] = spent > 0 ? [before, after] : [after, before];
  return formatPosition(applyStep(early, RESHUFFLE)) === formatPosition(late) ? spent : 0;
}

/** One pile's bottom card going to its top, or with `spent` at -1 back again. */
export class Turn {
  /** @type {Animation[]} */
  #animations = [];
  #turned = false;
  #pile;
  #spent;
  #card;
  #covered;
  #onTurned;

  /** @param {HTMLElement} pile @param {number} spent @param {() => void} onTurned The nodes have moved. */
  constructor(pile, spent, onTurned) {
    this.#pile = pile;
    this.#spent = spent;
    this.#card = pile.children[spent > 0 ? 0 : pile.childElementCount - 1];
    // The top card of the others.
    this.#covered = pile.children[pile.childElementCount - (spent > 0 ? 1 : 2)];
    this.#onTurned = onTurned;
  }

  /** @returns {Size} */
  measure() {
    const [bottom, next] = [0, 1].map((index) => this.#pile.children[index].getBoundingClientRect());
    return { strip: next.top - bottom.top, width: bottom.width, height: bottom.height };
  }

  /**
   * @param {Size} size
   * @param {number} beat A move's duration.
   * @param {number} delay
   * @returns {Promise<void>} Never, if cut short.
   */
  play({ strip, width, height }, beat, delay) {
    const [pile, card, spent] = [this.#pile, this.#card, this.#spent];
    const depth = strip * (pile.childElementCount - 1);
    /** Half clear of the pile, for a card that lies this far down it. @param {number} down */
    const clear = (down) => `translate(${width * 0.14}px, ${-down - height / 2}px) rotate(7deg)`;

    const wayOut = card.animate(
      { transform: ["none", clear(spent > 0 ? 0 : depth)] },
      { duration: beat, delay, easing: "ease-out", fill: "forwards" },
    );
    this.#animations = [wayOut];
    return new Promise((resolve) => {
      wayOut.onfinish = () => {
        this.#turn();
        this.uncover();
        pile.setAttribute("data-flight-turning", "");
        // The pile slides by one strip, as a whole, to make room.
        const timing = { duration: beat * WAY_IN, easing: "ease-in-out" };
        const wayIn = card.animate(
          { transform: [clear(spent > 0 ? depth + strip : -strip), "none"] },
          timing,
        );
        this.#animations = [
          wayIn,
          pile.animate({ transform: [`translateY(${spent * strip}px)`, "none"] }, timing),
        ];
        wayIn.onfinish = () => resolve();
      };
    });
  }

  /** Keep the picture of the card that is on show while the turning one is away. */
  uncover() {
    this.#covered.setAttribute("data-flight-bare", "");
  }

  end() {
    this.#turn();
    this.#covered.removeAttribute("data-flight-bare");
    this.#pile.removeAttribute("data-flight-turning");
  }

  #turn() {
    for (const animation of this.#animations.splice(0)) {
      animation.onfinish = null;
      animation.cancel();
    }
    if (this.#turned) return;
    this.#turned = true;
    this.#pile.insertBefore(this.#card, this.#spent > 0 ? null : this.#pile.firstChild);
    this.#onTurned();
  }
}

/**
 * Play the turns in a wave from the left, beginning with the few that one frame has time for.
 * @param {Turn[]} turns
 * @param {number} spent
 * @param {number} beat
 * @returns {() => Promise<unknown>} Starts the rest.
 */
export function startWave(turns, spent, beat) {
  /** Measuring between two starts would cost a layout each time. @param {Turn[]} some @param {number} delay */
  const play = (some, delay) => {
    const sizes = some.map((turn) => turn.measure());
    return some.map((turn, index) => turn.play(sizes[index], beat, delay + (index * beat) / 12));
  };
  const leaders = play(turns.slice(0, LEADERS), HEAD_START);
  return () => {
    const others = play(turns.slice(LEADERS), 0);
    if (spent < 0) for (const turn of turns) turn.uncover();
    return Promise.all([...leaders, ...others]);
  };
}
