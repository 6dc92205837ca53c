/**
 * What a review says of one line of the game. Its panel may say so at any time, in data attributes:
 * `data-line` (the view of that line), `data-chances` (a percentage for each position), `data-stretch`
 * (a verdict) with `data-from` and `data-to`, and `data-turning-point` (a move's number).
 */

/** @typedef {import("./timeline.js").Timeline} Timeline */

export class Review {
  /** @type {{verdict: string, from: number, to: number}[]} */
  stretches = [];
  /** @type {number | null} */
  turningStep = null;
  line = "final";
  /** @type {number[]} */
  #chances = [];
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {HTMLElement} panel Where the elements are looked for. @param {Timeline} timeline */
  constructor(panel, timeline) {
    this.timeline = timeline;
    this.#read(panel);
    new MutationObserver(() => this.#read(panel)).observe(panel, { childList: true, subtree: true });
  }

  /** Called now, then whenever the review changes. @param {() => void} listener */
  follow(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** A detour has no verdict. @param {number} number */
  verdictAt(number) {
    const move = this.timeline.moveAt(number, this.line);
    if (move === null) return null;
    return this.stretches.find(({ from, to }) => from <= move && move <= to)?.verdict ?? null;
  }

  /** In percent. Only the view of the reviewed line has them. @param {number} number */
  chancesAt(number) {
    return this.timeline.view === this.line ? this.#chances.at(number) : undefined;
  }

  /** The step that shows a move of the reviewed line, if this view has one. @param {number} move */
  stepShowing(move) {
    return this.timeline.stepShowing(move, this.line);
  }

  /** @param {HTMLElement} panel */
  #read(panel) {
    /** @param {string} name */
    const value = (name) => panel.querySelector(`[data-${name}]`)?.getAttribute(`data-${name}`);
    const turning = value("turning-point");
    this.line = value("line") ?? "final";
    this.#chances = value("chances")?.split(" ").map(Number) ?? [];
    this.stretches = [...panel.querySelectorAll("[data-stretch]")].map((element) => ({
      verdict: element.getAttribute("data-stretch") ?? "",
      from: Number(element.getAttribute("data-from")),
      to: Number(element.getAttribute("data-to")),
    }));
    this.turningStep = turning ? this.stepShowing(Number(turning)) : null;
    for (const listener of this.#listeners) listener();
  }
}
