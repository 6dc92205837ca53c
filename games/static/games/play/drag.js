/** One card being dragged. */

import { prefersStillness } from "../ui/table/dom.js";
import { conceal } from "../ui/table/flights.js";
import { targetsOf } from "../ui/table/moves.js";
import { SPOTS, topOf } from "../ui/table/position.js";

/** @typedef {import("../ui/table/flights.js").Box} Box */

export class Drag {
  #hand;
  #from;
  #card;
  #element;
  #size;
  #grip;
  #copy;
  #reveal;
  #boxes;
  #targets;
  /** @type {Box} */
  #box;

  /** @param {import("./hand.js").Hand} hand @param {string} from @param {{x: number, y: number}} pressed */
  constructor(hand, from, pressed) {
    const { view } = hand;
    view.settle();
    this.#hand = hand;
    this.#from = from;
    this.#card = topOf(view.position, from) ?? "";
    this.#element = view.topCard(from);
    this.#targets = targetsOf(view.position, from);
    this.#boxes = Object.fromEntries(SPOTS.map((spot) => [spot, view.spots[spot].getBoundingClientRect()]));
    this.#size = this.#element.getBoundingClientRect();
    this.#box = this.#size;
    // Pressed on a buried card, the top one comes to the pointer.
    const { left, top, width, height } = this.#size;
    this.#grip =
      pressed.y < top ? { x: width / 2, y: height / 2 } : { x: pressed.x - left, y: pressed.y - top };
    view.flights.measure();
    view.flights.land(this.#element);
    this.#copy = view.flights.copy(this.#card, this.#size);
    this.#reveal = conceal(this.#element);
    view.stage.dataset.dragging = "";
    hand.pickUp(from);
  }

  /** @param {{x: number, y: number}} pointer */
  follow({ x, y }) {
    const { view } = this.#hand;
    const { width, height } = this.#size;
    this.#box = { left: x - this.#grip.x, top: y - this.#grip.y, width, height };
    this.#copy.style.transform = view.flights.over(this.#box);
    const over = this.#landing();
    for (const target of this.#targets) view.spots[target].dataset.target = target === over ? "over" : "";
  }

  drop() {
    const to = this.#landing();
    this.#end();
    if (!to || !this.#hand.carry(this.#from, to, this.#box)) this.#slideBack();
  }

  cancel() {
    this.#end();
    this.#slideBack();
  }

  /** Leave things as the drag found them, for the tap that it really was. @param {boolean} wasHeld */
  settle(wasHeld) {
    this.#end();
    this.#hand.view.select(wasHeld ? this.#from : null);
  }

  /** The legal target that the card overlaps most; failing that, the place it was tried on. */
  #landing() {
    const share = (/** @type {string} */ spot) => overlap(this.#box, this.#boxes[spot]);
    const most = (/** @type {string[]} */ spots) =>
      spots.filter(share).sort((a, b) => share(b) - share(a))[0];
    if (share(this.#from) > 0.6) return undefined;
    return most(this.#targets) ?? most(SPOTS.filter((spot) => spot !== this.#from && share(spot) > 0.25));
  }

  #end() {
    this.#copy.remove();
    this.#reveal();
    delete this.#hand.view.stage.dataset.dragging;
  }

  #slideBack() {
    const { view } = this.#hand;
    view.select(null);
    if (prefersStillness() || !this.#element.isConnected) return;
    view.flights.fly(this.#element, this.#card, this.#box, this.#element.getBoundingClientRect(), {
      duration: 260,
    });
    view.flights.correctCourses();
  }
}

/** How much of a card lies over a box, from 0 to 1. @param {Box} card @param {Box} box */
function overlap(card, box) {
  const width = Math.min(card.left + card.width, box.left + box.width) - Math.max(card.left, box.left);
  const height = Math.min(card.top + card.height, box.top + box.height) - Math.max(card.top, box.top);
  return (Math.max(width, 0) * Math.max(height, 0)) / (card.width * card.height);
}
