/**
 * Shows any position on a stage, and animates from one to the next. It knows nothing of input or the network.
 *
 * A gesture's first frame holds only what starts the movement, which the browser then carries on by itself.
 * The piles are redrawn after that frame, and until then the stage has `data-redrawing`.
 */

import { cardElement, hookCard } from "./cards.js";
import { afterFrame, find, prefersStillness, setAttribute } from "./dom.js";
import { boxOfNextCard, boxOfPlace, Flights } from "./flights.js";
import { aidsFor, targetsOf } from "./moves.js";
import { FOUNDATIONS, isPile, neededBy, PILES, SPOTS, spotsOf, stepOf } from "./position.js";
import { reshufflesBetween, startWave, Turn } from "./reshuffle.js";
import { beneath, rankLabel, spotLabel } from "./words.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./flights.js").Box} Box */
/** @typedef {{spot: string, index: number, card: string}} Place */

const MOVE_MS = 220;

export class TableView {
  /** @type {Record<string, HTMLElement>} */
  spots;
  /** @type {string | null} */
  selected;
  /** @type {string[]} */
  #marked = [];
  /** @type {string | null} The spot that the last move ended on. */
  #landed = null;
  /** @type {Turn[]} */
  #turns = [];
  /** @type {(() => void)[]} */
  #afterFrame = [];

  /** @param {HTMLElement} stage @param {Position} position The one that the stage already holds. */
  constructor(stage, position) {
    this.stage = stage;
    this.position = position;
    this.flights = new Flights(stage);
    const hook = (/** @type {string} */ spot) => `[data-${isPile(spot) ? "pile" : "foundation"}="${spot}"]`;
    this.spots = Object.fromEntries(SPOTS.map((spot) => [spot, find(hook(spot), stage)]));
    this.selected = SPOTS.find((spot) => this.spots[spot].ariaPressed) ?? null;
    this.#marked = ["from", "to"].flatMap((end) =>
      SPOTS.filter((spot) => this.spots[spot].dataset.mark === end),
    );
    this.#markLead();
  }

  /**
   * @param {Position} position
   * @param {{animate?: boolean, duration?: number, from?: Box}} [options] `from` is where a dragged card was let go.
   * @returns {boolean} Whether it differs from the one that was shown.
   */
  show(position, { animate = true, duration = MOVE_MS, from } = {}) {
    const before = this.position;
    const spent = reshufflesBetween(before, position);
    const [left, arrived] = spent ? [[], []] : [differences(before, position), differences(position, before)];
    if (!left.length && before.reshuffles === position.reshuffles) return false;
    this.settle();
    this.position = position;
    this.selected = null;
    this.#marked = [];
    this.#landed = new Set(arrived.map(({ spot }) => spot)).size === 1 ? arrived[0].spot : null;

    const moving = animate && !prefersStillness() && !document.hidden;
    if (spent || !moving) this.flights.landAll();
    if (spent) this.#turnPiles(spent, moving ? duration : 0);
    else if (!moving) this.#replace(left, arrived);
    else if (left.length === 1) this.#flyOne(left[0], arrived[0], duration, from);
    else this.#flyMany(left, arrived, duration);
    this.#later(() => {
      this.#label();
      this.#sizePiles();
      this.#markLead();
      this.decorate();
      this.flights.correctCourses();
    });
    if (!moving) this.drawNow();
    return true;
  }

  /** Whether a card is still moving. */
  get busy() {
    return this.#turns.length > 0 || this.flights.busy;
  }

  /** Do something once the position last shown is drawn. @param {() => void} work */
  whenDrawn(work) {
    if (this.#afterFrame.length) this.#afterFrame.push(work);
    else work();
  }

  /** Do at once what was left until after the frame. */
  drawNow() {
    while (this.#afterFrame.length) this.#afterFrame.shift()?.();
    this.stage.removeAttribute("data-redrawing");
  }

  /** Draw now, and cut a reshuffle's animation short, so that the piles are where they seem to be. */
  settle() {
    this.drawNow();
    if (!this.#turns.length) return;
    for (const turn of this.#turns.splice(0)) turn.end();
    this.#drawAids();
  }

  /** Mark a move of the position shown, until the next one is. @param {string | null} move */
  mark(move) {
    this.#marked = move ? spotsOf(stepOf(this.position, move)) : [];
    this.whenDrawn(() => this.#drawRings());
  }

  /** Show a spot's top card as picked up, with the places it may go. @param {string | null} spot */
  select(spot) {
    this.settle();
    this.selected = spot;
    this.#drawRings();
    this.#later(() => this.#drawAids());
    if (prefersStillness()) this.drawNow();
  }

  /** @param {string} spot */
  topCard(spot) {
    return this.spots[spot].lastElementChild ?? this.spots[spot];
  }

  /** Draw the selection, the marked move and the planning aids. */
  decorate() {
    this.#drawRings();
    this.#drawAids();
  }

  /** @param {() => void} work */
  #later(work) {
    if (this.#afterFrame.push(work) > 1) return;
    this.stage.setAttribute("data-redrawing", "");
    afterFrame(() => this.drawNow());
  }

  #drawRings() {
    const { position, selected } = this;
    const targets = selected ? targetsOf(position, selected) : [];
    for (const [spot, element] of Object.entries(this.spots)) {
      setAttribute(element, "aria-pressed", spot === selected ? "true" : null);
      setAttribute(element, "data-target", targets.includes(spot) ? "" : null);
      setAttribute(element, "data-landed", spot === this.#landed ? "" : null);
      setAttribute(element, "data-mark", ["from", "to"][this.#marked.indexOf(spot)]);
    }
  }

  #drawAids() {
    const { position, selected } = this;
    if (this.#turns.length) return;
    const aidFor = aidsFor(position, selected);
    for (const pile of PILES) {
      for (const [index, card] of position.spots[pile].entries()) {
        const inHand = pile === selected && index === position.spots[pile].length - 1;
        setAttribute(this.spots[pile].children[index], "data-aid", inHand ? null : aidFor(card));
      }
    }
  }

  /** @param {Place} place */
  #cardAt({ spot, index }) {
    return this.spots[spot].children[index];
  }

  #sizePiles() {
    const size = (/** @type {number} */ index) =>
      String(this.position.spots[PILES[index % 16]].length).padStart(2, "0");
    for (const [index, pile] of PILES.entries()) {
      setAttribute(this.spots[pile], "data-size", size(index));
      setAttribute(this.spots[pile], "data-mate", size(index + 8));
    }
  }

  /** The pile that a reshuffle would turn first. */
  #markLead() {
    const lead = PILES.find((pile) => this.position.spots[pile].length > 1);
    for (const pile of PILES) this.spots[pile].toggleAttribute("data-flight-lead", pile === lead);
  }

  #label() {
    const { position } = this;
    for (const spot of SPOTS) setAttribute(this.spots[spot], "aria-label", spotLabel(position, spot));
    for (const pile of PILES) setAttribute(this.spots[pile], "aria-description", beneath(position, pile));
    for (const foundation of FOUNDATIONS) {
      const needed = neededBy(position, foundation);
      setAttribute(this.spots[foundation], "data-next", needed ? rankLabel(needed) : "");
    }
  }

  /** @param {Place[]} left @param {Place[]} arrived */
  #replace(left, arrived) {
    for (const element of left.map((place) => this.#cardAt(place))) {
      this.flights.land(element);
      element.remove();
    }
    for (const { spot, card } of arrived) {
      this.spots[spot].append(cardElement(card, { inPile: isPile(spot) }));
    }
  }

  /**
   * The card sets off for where it should land, and its node follows after the frame.
   * @param {Place} source
   * @param {Place} target
   * @param {number} duration
   * @param {Box} [from]
   */
  #flyOne(source, target, duration, from) {
    const card = this.#cardAt(source);
    const end = boxOfNextCard(this.spots[target.spot]);
    if (from || this.flights.isFlying(card)) {
      this.flights.measure();
      this.flights.fly(card, source.card, from ?? this.flights.boxOf(card), end, { duration });
    } else {
      this.#later(this.flights.setOff(card, source.card, end, duration));
    }
    this.#later(() => {
      this.spots[target.spot].append(card);
      hookCard(card, isPile(target.spot) ? target.card : null);
      card.removeAttribute("data-aid");
    });
  }

  /** @param {Place[]} left @param {Place[]} arrived @param {number} duration */
  #flyMany(left, arrived, duration) {
    const origins = left.map((place) => this.flights.boxOf(this.#cardAt(place)));
    const sources = pairUp(left, arrived);
    this.flights.measure();
    this.#replace(left, arrived);
    this.#sizePiles();
    const boxes = arrived.map((place) => boxOfPlace(this.#cardAt(place)));
    for (const [at, place] of arrived.entries()) {
      this.flights.fly(this.#cardAt(place), place.card, origins[sources[at]], boxes[at], { duration });
    }
  }

  /** @param {number} spent @param {number} beat 0 for no animation. */
  #turnPiles(spent, beat) {
    const { spots } = this.position;
    const piles = PILES.filter((pile) => spots[pile].length > 1);
    const hook = (/** @type {string} */ pile) => {
      for (const [index, card] of spots[pile].entries()) hookCard(this.spots[pile].children[index], card);
    };
    this.#turns = piles.map((pile) => new Turn(this.spots[pile], spent, () => hook(pile)));
    if (!beat) return this.settle();
    const playTheRest = startWave(this.#turns, beat);
    this.#later(() => {
      // Scripts read the new order now, though a pile's nodes move only when its card has landed.
      piles.forEach(hook);
      const wave = this.#turns;
      playTheRest().then(() => wave === this.#turns && this.settle());
    });
  }
}

/** The cards of one position that do not lie the same way in another. @param {Position} one @param {Position} other */
function differences(one, other) {
  return SPOTS.flatMap((spot) => {
    const cards = one.spots[spot];
    if (cards === other.spots[spot]) return [];
    const first = cards.findIndex((card, index) => card !== other.spots[spot][index]);
    return first < 0 ? [] : cards.slice(first).map((card, at) => ({ spot, index: first + at, card }));
  });
}

/**
 * For each card that arrived, the index of the one that left. Of two twins, the one in the same pile is meant.
 * @param {Place[]} left
 * @param {Place[]} arrived
 */
function pairUp(left, arrived) {
  const free = new Set(left.keys());
  const sources = arrived.map(() => -1);
  for (const inSameSpot of [true, false]) {
    for (const [at, to] of arrived.entries()) {
      if (sources[at] >= 0) continue;
      sources[at] = left.findIndex(
        (from, index) => from.card === to.card && free.has(index) && (!inSameSpot || from.spot === to.spot),
      );
      free.delete(sources[at]);
    }
  }
  return sources;
}
