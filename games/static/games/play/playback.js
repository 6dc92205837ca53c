/** Shows the moves of a run one after another. The whole run has been sent before the first card sets off. */

/** @typedef {import("./commentary.js").Played} Played */

const BEAT_MS = 85;
/** A reshuffle waits for the cards before it to land, and the cards after it wait for the piles to turn. */
const BEFORE_RESHUFFLE_MS = 300;
const AFTER_RESHUFFLE_MS = 760;

/** @param {Played} played */
const reshuffles = ({ before, after }) => before.position.reshuffles !== after.position.reshuffles;

export class Playback {
  /** @type {Played[]} */
  #waiting = [];
  #timer = 0;
  #show;

  /** @param {(played: Played) => void} show */
  constructor(show) {
    this.#show = show;
    // A hidden page's timers crawl.
    document.addEventListener("visibilitychange", () => this.skip());
  }

  /** Whether some moves have yet to be shown. */
  get running() {
    return this.#waiting.length > 0;
  }

  /** @param {Played[]} run @param {number} [beat] Milliseconds from one card to the next. */
  start(run, beat = BEAT_MS) {
    this.#waiting = [...run];
    const step = () => {
      const [played] = this.#waiting.splice(0, 1);
      const [next] = this.#waiting;
      if (next) {
        const pause = reshuffles(played) ? AFTER_RESHUFFLE_MS : reshuffles(next) ? BEFORE_RESHUFFLE_MS : 0;
        this.#timer = setTimeout(step, Math.max(pause, beat));
      }
      this.#show(played);
    };
    step();
  }

  /** Go straight to the last move. */
  skip() {
    clearTimeout(this.#timer);
    const last = this.#waiting.splice(0).at(-1);
    if (last) this.#show(last);
  }
}
