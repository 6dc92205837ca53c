/**
 * The steps of a replay, read from the page. Step 0 is the deal.
 *
 * Each step either plays a move on the position of an earlier step, or returns to such a position. One position
 * in every `CHECKPOINT_GAP` of a line is kept, so that no seek plays more moves than that.
 */

import { applyStep, cardsHome, parsePosition, stepOf, takeBack } from "../ui/table/position.js";

/** @typedef {import("../ui/table/position.js").Position} Position */
/** @typedef {{kind: string, text: string, spoken: string}} Phrase */

const CHECKPOINT_GAP = 32;

/** @param {string} text */
const numbers = (text) => Uint32Array.from(text ? text.split(" ") : [], Number);

export class Timeline {
  /** For each step, its move as the board writes one; empty if it plays none. @type {string[]} */
  #moves = [""];
  /** @type {Map<number, Position>} */
  #checkpoints = new Map();
  #bases;
  #depths;
  /** For the final line and the best, the steps that make it up. @type {Record<string, Uint32Array>} */
  #lines;
  #said;
  #phrases;
  #pauses;
  #pauseUnit;

  /** @param {DOMStringMap} data */
  constructor(data) {
    const { start = "", steps = "", pauses = "", pauseUnit, phrases = "", said = "", kept = "", best } = data;
    const written = steps.split(" ");
    this.last = written.length - 1;
    this.view = data.view ?? "final";
    this.cardsHome = new Uint8Array(written.length);
    this.#bases = new Uint32Array(written.length);
    this.#depths = new Uint32Array(written.length);
    this.#lines = { final: numbers(kept), best: numbers(best || kept) };
    this.#said = numbers(said);
    this.#pauses = numbers(pauses);
    this.#pauseUnit = Number(pauseUnit);
    this.#phrases = /** @type {Phrase[]} */ (JSON.parse(phrases));
    this.#walk(parsePosition(start), written);
  }

  /** @param {number} number */
  positionAt(number) {
    const moves = [];
    let step = this.#reachedBy(number);
    for (; !this.#checkpoints.has(step); step = this.#bases[step]) moves.push(this.#moves[step]);
    return moves.reduceRight(applyStep, /** @type {Position} */ (this.#checkpoints.get(step)));
  }

  /** The moves from the deal to a step's position, in notation. @param {number} number */
  lineTo(number) {
    const moves = [];
    for (let step = this.#reachedBy(number); step; step = this.#bases[step]) {
      moves.push(this.#moves[step].replace(/[.SHDC]+$/, ""));
    }
    return moves.reverse().join(" ");
  }

  /** @param {number} number @returns {Phrase} */
  phrase(number) {
    return this.#phrases[this.#said[number]];
  }

  /** How long the player took over a step, in milliseconds. @param {number} number */
  pauseBefore(number) {
    return this.#pauses[number] * this.#pauseUnit;
  }

  /** The move of a line whose position a step shows; null off that line. @param {number} number */
  moveAt(number, line = "final") {
    const depth = this.#depths[number];
    if (this.view === line) return depth;
    return this.#lines[line][depth] === this.#stepInLog(this.#reachedBy(number)) ? depth : null;
  }

  /** Whether a step plays a move that was later taken back. @param {number} number */
  isUndone(number) {
    return this.view === "all" && Boolean(this.#moves[number]) && this.moveAt(number) === null;
  }

  /** The step that shows a move of a line; null if this view does not hold it. @param {number} move */
  stepShowing(move, line = "final") {
    if (this.view === line) return move;
    if (this.view === "all") return this.#lines[line].at(move) ?? this.last;
    return move <= this.last && this.moveAt(move, line) !== null ? move : null;
  }

  /** The nearest place in another view. @param {number} number @param {string} view */
  counterpart(number, view) {
    const step = this.#stepInLog(number);
    return view === "all" ? step : this.#lines[view].findLastIndex((each) => each <= step);
  }

  /** A step's number in the view of everything. @param {number} number */
  #stepInLog(number) {
    return this.view === "all" ? number : this.#lines[this.view][number];
  }

  /** The step whose move led to a step's position. @param {number} number */
  #reachedBy(number) {
    return this.#moves[number] ? number : this.#bases[number];
  }

  /** @param {Position} start @param {string[]} written A move, or the length that the line is cut to. */
  #walk(start, written) {
    const line = [0];
    let position = start;
    this.#checkpoints.set(0, start);
    for (const [number, text] of written.entries()) {
      const cutTo = Number(text);
      const move = Number.isNaN(cutTo) ? stepOf(position, text) : "";
      while (line.length - 1 > cutTo) position = takeBack(position, this.#moves[line.pop() ?? 0]);
      this.#moves[number] = move;
      this.#bases[number] = line[line.length - 1];
      if (move) {
        position = applyStep(position, move);
        if (line.length % CHECKPOINT_GAP === 0) this.#checkpoints.set(number, position);
        line.push(number);
      }
      this.#depths[number] = line.length - 1;
      this.cardsHome[number] = cardsHome(position);
    }
  }
}
