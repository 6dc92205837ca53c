/**
 * Cards in the air. The real card is hidden and put in its new place while a copy flies there, so a quick
 * player always aims at the position as it is.
 */

import { holderOf } from "./cards.js";

export const GLIDE = "cubic-bezier(0.2, 0.7, 0.25, 1)";
/** As a delay: the first frame then shows a card already under way. */
export const HEAD_START = -16;
/** @type {KeyframeAnimationOptions} */
const FLIGHT = { easing: GLIDE, fill: "both", delay: HEAD_START };

/** @typedef {{left: number, top: number, width: number, height: number}} Box In the viewport's coordinates. */

/**
 * Keep a card from view, and draw the one beneath it whole.
 * @param {Element} element
 * @returns {() => void} Shows it again.
 */
export function conceal(element) {
  const beneath = element.previousElementSibling;
  element.setAttribute("data-flight-away", "");
  beneath?.setAttribute("data-flight-bare", "");
  return () => {
    element.removeAttribute("data-flight-away");
    beneath?.removeAttribute("data-flight-bare");
  };
}

/** A card's box. The cards under a foundation's top are not drawn, and take its box. @param {Element} card */
export function boxOfPlace(card) {
  const isStacked = card.parentElement?.matches(".foundation");
  return ((isStacked && card.parentElement) || card).getBoundingClientRect();
}

/** About where one more card would lie on a pile or foundation. @param {Element} spot @returns {Box} */
export function boxOfNextCard(spot) {
  const card = spot.matches(".pile") ? spot.lastElementChild : null;
  const { left, top, width, height } = (card ?? spot).getBoundingClientRect();
  const strip = card ? Number.parseFloat(getComputedStyle(spot).getPropertyValue("--strip")) : 0;
  return { left, top: top + strip, width, height };
}

export class Flights {
  /** @type {Map<Element, {copy: HTMLElement, land: () => void, uncover: () => void, correct: () => void}>} By the real card. */
  #flights = new Map();
  #layer = document.createElement("div");
  #origin = { left: 0, top: 0 };

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#layer.className = "flights";
    this.#layer.ariaHidden = "true";
    stage.append(this.#layer);
  }

  /** Call with the other measurements, before any copy is placed: measuring in between costs a layout each time. */
  measure() {
    this.#origin = this.#layer.getBoundingClientRect();
  }

  /** A loose copy of a card, for the caller to move and remove. @param {string} card @param {Box} size */
  copy(card, { width, height }) {
    const copy = holderOf(card);
    copy.style.setProperty("--width", `${width}px`);
    copy.style.setProperty("--face-height", `${height}px`);
    return this.#layer.appendChild(copy);
  }

  /** The transform that lays a copy of some size over a box. @param {Box} box @param {Box} size */
  over(box, size = box) {
    const x = box.left - this.#origin.left + (box.width - size.width) / 2;
    const y = box.top - this.#origin.top + (size.height * (box.width / size.width - 1)) / 2;
    return `translate(${x}px, ${y}px) scale(${box.width / size.width})`;
  }

  /** Where a card appears to be, which for one in flight is where its copy is. @param {Element} element */
  boxOf(element) {
    return this.#flights.get(element)?.copy.getBoundingClientRect() ?? boxOfPlace(element);
  }

  /**
   * Start a flight with the real card, which costs the first frame far less than a new copy.
   * @param {Element} element
   * @param {string} card
   * @param {Box} end
   * @param {number} duration
   * @returns {() => void} Lets a copy take over in mid-air. Call it before the real card is moved.
   */
  setOff(element, card, end, duration) {
    const start = this.boxOf(element);
    const spot = /** @type {HTMLElement} */ (element.parentElement);
    const way = `${end.left - start.left}px ${end.top - start.top}px`;
    // A spot with a card in hand is above the others already.
    spot.toggleAttribute("data-flight-from", !spot.ariaPressed);
    const lead = element.animate({ translate: ["0px", way] }, { ...FLIGHT, duration });
    return () => {
      const startTime = lead.startTime ?? document.timeline.currentTime;
      this.measure();
      lead.cancel();
      spot.removeAttribute("data-flight-from");
      this.fly(element, card, start, end, { duration }).startTime = startTime;
    };
  }

  /** @param {Element} element */
  isFlying(element) {
    return this.#flights.has(element);
  }

  /**
   * @param {Element} element The real card. If it is moved or resized, call `correctCourses`.
   * @param {string} card
   * @param {Box} start
   * @param {Box} end Where it is expected to land.
   * @param {KeyframeAnimationOptions} timing
   */
  fly(element, card, start, end, timing) {
    this.land(element);
    const copy = this.copy(card, end);
    element.setAttribute("data-flight-away", "");
    /** @type {Element | null} */
    let beneath = null;
    const frames = { transform: [this.over(start, end), this.over(end)] };
    const flight = copy.animate(frames, { ...FLIGHT, ...timing });
    const land = () => {
      flight.cancel();
      element.removeAttribute("data-flight-away");
      beneath?.removeAttribute("data-flight-bare");
      copy.remove();
      this.#flights.delete(element);
    };
    flight.onfinish = land;
    const uncover = () => {
      beneath = element.previousElementSibling;
      beneath?.setAttribute("data-flight-bare", "");
    };
    const correct = () => {
      const goal = this.over(boxOfPlace(element), end);
      if (goal === frames.transform[1]) return;
      frames.transform[1] = goal;
      /** @type {KeyframeEffect} */ (flight.effect).setKeyframes(frames);
    };
    this.#flights.set(element, { copy, land, uncover, correct });
    return flight;
  }

  get busy() {
    return this.#flights.size > 0;
  }

  /** Aim each copy at its card as it now lies, and draw the card beneath that place whole. */
  correctCourses() {
    for (const { uncover } of this.#flights.values()) uncover();
    if (this.busy) this.measure();
    for (const { correct } of this.#flights.values()) correct();
  }

  /** End a card's flight at once. @param {Element} element */
  land(element) {
    this.#flights.get(element)?.land();
  }

  landAll() {
    for (const { land } of this.#flights.values()) land();
  }
}
