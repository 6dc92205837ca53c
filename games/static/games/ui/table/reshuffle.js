/** A reshuffle, shown as what it does: in every pile the bottom card is drawn out and laid on top. */

import { HEAD_START } from "./flights.js";
import { applyStep, formatPosition, RESHUFFLE } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

/** How many times longer it takes than a move. */
const SLOWNESS = 2.8;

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

/**
 * Move each pile's bottom card to its top, or with `spent` at -1 back again, in a wave from the left.
 * @param {HTMLElement[]} piles
 * @param {number} spent
 * @param {number} beat A move's duration; 0 for no animation.
 * @returns {(() => void)[]} Each ends one pile's animation.
 */
export function turnPiles(piles, spent, beat) {
  const turning = piles.filter((pile) => pile.childElementCount > 1);
  const sizes = beat ? turning.map(measure) : [];
  return turning.flatMap((pile, index) => {
    const card = pile.children[spent > 0 ? 0 : pile.childElementCount - 1];
    pile.insertBefore(card, spent > 0 ? null : pile.firstChild);
    if (!beat) return [];
    return goRound(pile, card, sizes[index], spent, {
      duration: beat * SLOWNESS,
      delay: (index * beat) / 16 + HEAD_START,
    });
  });
}

/** @param {HTMLElement} pile */
function measure(pile) {
  const [bottom, next] = [0, 1].map((index) => pile.children[index].getBoundingClientRect());
  return { strip: next.top - bottom.top, width: bottom.width, height: bottom.height };
}

/**
 * The pile slides by one strip, as a whole, while its one card goes round it.
 * @param {HTMLElement} pile
 * @param {Element} card Already in its new place.
 * @param {ReturnType<typeof measure>} size
 * @param {number} spent
 * @param {KeyframeAnimationOptions} timing
 */
function goRound(pile, card, { strip, width, height }, spent, timing) {
  const options = /** @type {KeyframeAnimationOptions} */ ({ ...timing, fill: "backwards" });
  const start = -spent * strip * pile.childElementCount;
  const clear = `translate(${width * 0.14}px, ${Math.min(start, 0) - height * 0.5}px) rotate(7deg)`;
  const [offset, first, last] = spent > 0 ? [0.35, -1, 1] : [0.65, 1, -1];
  const uncovered = spent > 0 ? card.previousElementSibling : card;
  const slide = pile.animate(
    { transform: [`translateY(${spent * strip}px)`, "none"] },
    { ...options, easing: "cubic-bezier(0.7, 0, 0.3, 1)" },
  );
  pile.setAttribute("data-flight-turning", "");
  uncovered?.setAttribute("data-flight-bare", "");
  const animations = [
    slide,
    card.animate(
      [
        { transform: `translateY(${start}px)`, easing: "ease-out" },
        { transform: clear, offset, easing: "ease-in-out" },
        { transform: "none" },
      ],
      options,
    ),
    // Apart, so that the two above can run off the main thread.
    card.animate({ zIndex: [first, first, last, last], offset: [0, offset, offset, 1] }, options),
  ];
  const end = () => {
    for (const animation of animations.splice(0)) animation.cancel();
    pile.removeAttribute("data-flight-turning");
    uncovered?.removeAttribute("data-flight-bare");
  };
  slide.onfinish = end;
  return end;
}
