/**
 * A reshuffle, shown as what it does: in every pile the bottom card is drawn out and laid on top.
 * Each card's whole way is one animation, and the nodes change only once it has landed, so a busy page cannot
 * hold a card up in the air.
 */

import { HEAD_START } from "./flights.js";
import { applyStep, RESHUFFLE, SPOTS } from "./position.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {{strip: number, width: number, height: number}} Size Of a pile's cards. */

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
  const { spots } = applyStep(early, RESHUFFLE);
  return SPOTS.every((spot) => spots[spot].join() === late.spots[spot].join()) ? spent : 0;
}

/** One pile's bottom card going to its top, or with `spent` at -1 back again. */
export class Turn {
  /** @type {Animation[]} The card's own comes first. */
  #animations = [];
  #turned = false;
  #pile;
  #spent;
  #card;
  /** The card that is the top one afterwards. */
  #top;
  #onTurned;

  /** @param {HTMLElement} pile @param {number} spent @param {() => void} onTurned The nodes have moved. */
  constructor(pile, spent, onTurned) {
    this.#pile = pile;
    this.#spent = spent;
    this.#card = pile.children[spent > 0 ? 0 : pile.childElementCount - 1];
    this.#top = spent > 0 ? this.#card : pile.children[pile.childElementCount - 2];
    this.#onTurned = onTurned;
  }

  /** @returns {Size} */
  measure() {
    const [bottom, next] = [0, 1].map((index) => this.#pile.children[index].getBoundingClientRect());
    return { strip: next.top - bottom.top, width: bottom.width, height: bottom.height };
  }

  /**
   * Send the card out, half clear of the pile, and back in at the other end.
   * @param {Size} size
   * @param {number} beat A move's duration.
   * @param {number} delay
   * @returns {() => Promise<void>} Starts what goes with that. It never resolves if the turn is cut short.
   */
  play({ strip, width, height }, beat, delay) {
    const [pile, card, spent] = [this.#pile, this.#card, this.#spent];
    const count = pile.childElementCount;
    const rise = height / 2 + (spent > 0 ? 0 : strip * (count - 1));
    const flight = card.animate(
      {
        transform: [
          "translate(0) rotate(0deg)",
          `translate(${width * 0.14}px, ${-rise}px) rotate(7deg)`,
          `translate(0, ${spent * strip * count}px) rotate(0deg)`,
        ],
        offset: [0, 1 / (1 + WAY_IN), 1],
        easing: ["ease-out", "ease-in-out"],
      },
      { duration: beat * (1 + WAY_IN), delay, fill: "forwards" },
    );
    this.#animations = [flight];

    return () => {
      pile.setAttribute("data-flight-turning", "");
      if (spent < 0) this.#top.setAttribute("data-flight-bare", "");
      // The pile slides by one strip, as a whole, to make room.
      const slide = pile.animate(
        { transform: ["none", `translateY(${-spent * strip}px)`] },
        { duration: beat * WAY_IN, delay: delay + beat, easing: "ease-in-out", fill: "forwards" },
      );
      const furthestOut = pile.animate(null, { delay: delay + beat });
      furthestOut.onfinish = () => {
        card.setAttribute("data-flight-goes", spent > 0 ? "over" : "under");
        this.#top.toggleAttribute("data-flight-bare", true);
      };
      if (flight.startTime !== null) slide.startTime = furthestOut.startTime = flight.startTime;
      this.#animations.push(slide, furthestOut);
      return new Promise((resolve) => {
        flight.onfinish = () => resolve(this.end());
      });
    };
  }

  end() {
    if (this.#turned) return;
    this.#turned = true;
    for (const animation of this.#animations) {
      animation.onfinish = null;
      animation.cancel();
    }
    this.#top.removeAttribute("data-flight-bare");
    this.#card.removeAttribute("data-flight-goes");
    this.#pile.removeAttribute("data-flight-turning");
    this.#pile.insertBefore(this.#card, this.#spent > 0 ? null : this.#pile.firstChild);
    this.#onTurned();
  }
}

/**
 * Play the turns in a wave from the left. The first frame has time for one.
 * @param {Turn[]} turns
 * @param {number} beat
 * @returns {() => Promise<unknown>} Starts the rest.
 */
export function startWave(turns, beat) {
  /** Measuring between two starts would cost a layout each time. @param {Turn[]} some @param {number} delay */
  const play = (some, delay) => {
    const sizes = some.map((turn) => turn.measure());
    return some.map((turn, index) => turn.play(sizes[index], beat, delay + (index * beat) / 12));
  };
  const first = play(turns.slice(0, 1), HEAD_START);
  return () => Promise.all([...first, ...play(turns.slice(1), 0)].map((follow) => follow()));
}
