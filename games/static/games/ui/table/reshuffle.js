/**
 * A reshuffle, shown as what it does: in every pile the bottom card is drawn out and laid on top.
 * A pile's nodes change only when its card is furthest out, so nothing is laid out before the first movement.
 */

import { afterFrame } from "./dom.js";
import { HEAD_START } from "./flights.js";
import { applyStep, formatPosition, RESHUFFLE } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

/** How many piles set off in the first frame. Each one makes that frame later. */
const LEADERS = 2;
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
  /** @type {Element[]} */
  #bared = [];
  #turned = false;
  #pile;
  #spent;
  #card;
  #onTurned;

  /** @param {HTMLElement} pile @param {number} spent @param {() => void} onTurned The nodes have moved. */
  constructor(pile, spent, onTurned) {
    this.#pile = pile;
    this.#spent = spent;
    this.#card = pile.children[spent > 0 ? 0 : pile.childElementCount - 1];
    this.#onTurned = onTurned;
  }

  /** @param {number} beat A move's duration. @param {number} delay @returns {Promise<void>} Never, if cut short. */
  play(beat, delay) {
    const [pile, card, spent] = [this.#pile, this.#card, this.#spent];
    const [bottom, next] = [0, 1].map((index) => pile.children[index].getBoundingClientRect());
    const strip = next.top - bottom.top;
    const depth = strip * (pile.childElementCount - 1);
    /** Half clear of the pile, for a card that lies this far down it. @param {number} down */
    const clear = (down) =>
      `translate(${bottom.width * 0.14}px, ${-down - bottom.height / 2}px) rotate(7deg)`;

    const wayOut = card.animate(
      { transform: ["none", clear(spent > 0 ? 0 : depth)] },
      { duration: beat, delay, easing: "ease-out", fill: "forwards" },
    );
    this.#animations = [wayOut];
    return new Promise((resolve) => {
      wayOut.onfinish = () => {
        this.#turn();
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

  /** Draw the faces that will come into view. It changes no layout, so it can wait until the card is moving. */
  bare() {
    const { children, childElementCount: size } = this.#pile;
    this.#bared = [this.#card, children[size - (this.#spent > 0 ? 1 : 2)]];
    for (const card of this.#bared) card.setAttribute("data-flight-bare", "");
  }

  end() {
    this.#turn();
    for (const card of this.#bared.splice(0)) card.removeAttribute("data-flight-bare");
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
 * Play the turns in a wave from the left.
 * @param {Turn[]} turns Emptying the list calls off those that have not begun.
 * @param {number} beat
 * @param {() => void} onEnd
 */
export function playWave(turns, beat, onEnd) {
  const play = (/** @type {Turn} */ turn, /** @type {number} */ index) =>
    turn.play(beat, (index * beat) / 16 + HEAD_START);
  const leaders = turns.slice(0, LEADERS).map((turn) => play(turn, 0));
  afterFrame(() => {
    if (!turns.length) return;
    const others = turns.slice(LEADERS).map(play);
    for (const turn of turns) turn.bare();
    Promise.all([...leaders, ...others]).then(() => turns.length && onEnd());
  });
}
