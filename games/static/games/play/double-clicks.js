/**
 * A habitual double-click does a thing once. When a press has done its work, the rest of its double or triple
 * click is ignored, whatever has come under the pointer since.
 */

import { closest } from "../ui/table/dom.js";

/** Pressing these again and again is how they are used. */
const REPEATABLE = "[data-pile], [data-foundation], [data-action=undo], [data-action=redo]";
/** A mouse's clicks are counted by the system. A finger's taps count together within this time and distance. */
const GAP_MS = 300;
const REACH_PX = 24;
const TRIPLE_MS = 600;

/** The latest press, and its place in a series of quick ones. */
let press = { count: 0, x: 0, y: 0, at: 0, byMouse: true };
/** @type {{count: number, at: number} | null} The press of this series that did its work. */
let worked = null;

/** The latest press's place in its series: 2 for the second click of a double-click. */
export const pressCount = () => press.count;

/** Note that the latest press has done its work. */
export function ignoreRepeats() {
  worked = { ...press };
}

export function isRepeat() {
  if (!worked || press.count <= worked.count) return false;
  return press.count === worked.count + 1 || press.at - worked.at < TRIPLE_MS;
}

/** Whether the latest press, on this button, is to do its work. @param {Element | null} button */
export function countsAsPress(button) {
  if (isRepeat()) return false;
  if (button && !button.matches(REPEATABLE)) ignoreRepeats();
  return true;
}

export function watchForDoubleClicks() {
  const count = (/** @type {number} */ place) => {
    if (place <= press.count) worked = null;
    press.count = place;
  };
  /** @param {PointerEvent} event */
  const pressed = ({ x, y, timeStamp, pointerType }) => {
    const follows = timeStamp - press.at < GAP_MS && Math.hypot(x - press.x, y - press.y) < REACH_PX;
    press = { count: press.count, x, y, at: timeStamp, byMouse: pointerType === "mouse" };
    if (!press.byMouse) count(follows ? press.count + 1 : 1);
  };
  /** @param {MouseEvent} event */
  const clicked = (event) => {
    // A key's click has no detail.
    if (!event.detail || countsAsPress(closest(event, "button"))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("pointerdown", pressed, true);
  addEventListener("mousedown", ({ detail }) => press.byMouse && count(detail), true);
  addEventListener("click", clicked, true);
}
