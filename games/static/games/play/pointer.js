/** Mouse, pen and touch: taps, double taps, drags and holds. */

import { closest, find } from "../ui/table/dom.js";
import { countsAsPress, ignoreRepeats, isRepeat, pressCount } from "./double-clicks.js";
import { Drag } from "./drag.js";

const DRAG_PX = { mouse: 3, finger: 8 };
/** A drag no longer than this was a tap with an unsteady hand. */
const SLIP_PX = 12;
const DOUBLE_TAP_MS = 400;
const HOLD_MS = 450;
/** The click that follows a release comes within this time, if it comes at all. */
const ECHO_MS = 700;
const MOVE_BUTTONS = "[data-action=undo], [data-action=redo], [data-action=reshuffle]";

/** Whether the finger was lifted over an element. @param {TouchEvent} event @param {Element} element */
function endsOn({ changedTouches: [{ clientX: x, clientY: y }] }, element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** The pile or foundation that an event happened in. @param {Event} event */
export function spotAt(event) {
  const { pile, foundation } = closest(event, "[data-pile], [data-foundation]")?.dataset ?? {};
  return pile ?? foundation;
}

/** @param {import("./hand.js").Hand} hand @param {import("./hand.js").Peek} peek */
export function listenToPointers(hand, peek) {
  const { stage } = hand.view;
  /**
   * @type {{id: number, type: string, spot: string, x: number, y: number, wasHeld: boolean, strayed: boolean, timer: number,
   *   drag?: Drag, spent?: boolean} | null}
   */
  let press = null;
  let previous = { spot: "", at: 0, moved: false, wasDouble: false };
  let handledAt = Number.NEGATIVE_INFINITY;
  let latestKey = "";

  /**
   * Two taps are a double tap only if the first moved nothing: a quick player often lifts the card just put down.
   * @param {string} spot
   * @param {number} at
   * @param {number} count Its place in a run of quick taps.
   */
  function tap(spot, at, count) {
    if (isRepeat()) return;
    const follows = count > 1 && previous.spot === spot;
    if (follows && !previous.moved && !previous.wasDouble) {
      previous = { spot, at, moved: hand.sendHome(spot), wasDouble: true };
    } else {
      // The third click of three is nothing by itself, though a fourth makes a second double click.
      const isStray = follows && count > 2 && previous.wasDouble;
      previous = { spot, at, moved: !isStray && hand.tap(spot), wasDouble: false };
    }
    // A second tap would play a second card.
    if (previous.moved && hand.playsInOneTap) ignoreRepeats();
  }

  /** Whatever comes between two taps keeps them from being a double tap. */
  function forgetTaps() {
    previous.spot = "";
  }

  /** End a press early. It still swallows its own release. */
  function abandon() {
    if (!press) return;
    const { drag } = press;
    clearTimeout(press.timer);
    Object.assign(press, { drag: undefined, spent: true, strayed: true, timer: 0 });
    drag?.cancel();
  }

  stage.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const spot = spotAt(event);
    // A resting thumb or palm: it began on no card, or while another contact holds one.
    const isAnother = press && !press.spent && !(event.isPrimary && event.pointerType === press.type);
    if (event.pointerType === "touch" && isAnother) return;
    abandon();
    peek.hide();
    handledAt = Number.NEGATIVE_INFINITY;
    press = null;
    if (!spot) {
      if (event.pointerType !== "touch" || closest(event, "button, a")) forgetTaps();
      return;
    }
    // The press that dismisses the menu must not also pick up a card.
    const spent = find("#menu").matches(":popover-open");
    const timer = setTimeout(() => {
      if (press && peek.showIfCrowded(spot)) press.spent = event.pointerType !== "mouse";
    }, HOLD_MS);
    const wasHeld = hand.view.selected === spot;
    const { pointerId: id, pointerType: type, x, y } = event;
    press = { id, type, spot, x, y, wasHeld, strayed: false, spent, timer };
  });

  addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    // A second button, pressed in mid-drag, arrives as a move.
    if (event.button > 0) return abandon();
    const distance = Math.hypot(event.x - press.x, event.y - press.y);
    const isDragging = distance > DRAG_PX[event.pointerType === "mouse" ? "mouse" : "finger"];
    // With another card in hand, a slip must still put that one down here.
    const isPlacing = hand.view.selected !== null && !press.wasHeld && distance <= SLIP_PX;
    if (!press.drag && press.timer && isDragging && !isPlacing && hand.canLift(press.spot)) {
      clearTimeout(press.timer);
      peek.hide();
      Object.assign(press, { drag: new Drag(hand, press.spot, press), spent: false });
    }
    press.strayed ||= distance > SLIP_PX;
    press.drag?.follow(event);
  });

  addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { spot, drag, strayed, spent, wasHeld, timer } = press;
    press = null;
    clearTimeout(timer);
    if (drag && !strayed) drag.settle(wasHeld);
    const isTap = !spent && !(drag && strayed) && (!strayed || spotAt(event) === spot);
    // Not left to the click, which is lost if the card that was pressed has moved meanwhile.
    handledAt = event.timeStamp;
    if (isTap) {
      const taps = event.timeStamp - previous.at < DOUBLE_TAP_MS ? 2 : 1;
      tap(spot, event.timeStamp, event.pointerType === "mouse" ? pressCount() : taps);
    } else {
      forgetTaps();
      drag?.drop();
    }
  });

  // Moving the focus would restyle two piles or buttons before the first frame. The keyboard still carries on from here.
  stage.addEventListener("mousedown", (event) => {
    if (!spotAt(event) && !closest(event, MOVE_BUTTONS)) return;
    event.preventDefault();
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && focused !== document.body) focused.blur();
  });

  // After a finger lifts, the browser acts out a mouse: hover, focus, click. That would hold up the first frame.
  // Beside a resting thumb it does not click at all.
  stage.addEventListener("touchend", (event) => {
    const button = closest(event, event.touches.length ? "button:not(.pile, .foundation)" : MOVE_BUTTONS);
    if (!event.cancelable || !(spotAt(event) || (button && endsOn(event, button)))) return;
    event.preventDefault();
    if (button && countsAsPress(button)) button.click();
  });

  stage.addEventListener("click", (event) => {
    const spot = spotAt(event);
    // Without scripts these buttons submit a form.
    if (spot) event.preventDefault();
    if (event.detail && (press || event.timeStamp - handledAt < ECHO_MS)) return;
    // The keyboard cannot drag, so Space always picks a card up.
    if (spot && !event.detail) hand.tap(spot, hand.playsInOneTap && latestKey !== " ");
    else if (spot) tap(spot, event.timeStamp, event.detail);
    else if (!closest(event, "button, a")) {
      forgetTaps();
      hand.putBack();
    }
  });

  stage.addEventListener("pointerover", (event) => {
    if (event.pointerType !== "mouse" || press) return;
    const spot = spotAt(event);
    if (!spot || !peek.showIfCrowded(spot)) peek.hide();
  });

  stage.addEventListener("contextmenu", (event) => {
    if (press || spotAt(event)) event.preventDefault();
  });

  addEventListener("pointercancel", ({ pointerId }) => press?.id === pointerId && abandon());
  addEventListener("resize", abandon);
  addEventListener("blur", abandon);
  addEventListener("keydown", (event) => {
    forgetTaps();
    latestKey = event.key;
    if (event.key === "Escape") abandon();
  });
  document.addEventListener("board:change", () => press?.drag && abandon());
}
