/** Brings the server's chart to life: a cursor, a tip, seeking by click or drag, and a review's colours. */

import { formatNumber, gettext } from "../ui/i18n.js";
import { find } from "../ui/table/dom.js";
import { cardsHomeText, withCards } from "./text.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("./review.js").Review} Review */

const ALL_CARDS = 104;
/** A review is painted from this many steps at most, which is more than the chart has pixels. */
const MOST_SAMPLES = 1000;

/** @param {HTMLElement} figure @param {Player} player @param {Review} review */
export function connectChart(figure, player, review) {
  const { timeline } = player;
  const cursor = drawn("[data-cursor]", figure);
  const dot = drawn("circle", cursor);
  const here = find("[data-chances-here]", figure);
  const moveCursor = () => {
    const chances = review.chancesAt(player.number);
    cursor.setAttribute("x", across(player.number, timeline.last));
    dot.setAttribute("cy", `${100 - (chances ?? (100 * timeline.cardsHome[player.number]) / ALL_CARDS)}%`);
    here.textContent = chances === undefined ? "" : percent(chances);
  };
  player.follow(moveCursor);
  review.follow(moveCursor);
  connectPointer(find(".chart-plot", figure), player, review);
  review.follow(() => paintReview(figure, review));
}

/** @param {number} number */
const percent = (number) => gettext("%(number)s%%", { number });

/** @param {string} selector @param {Element} within */
const drawn = (selector, within) => /** @type {SVGElement} */ (within.querySelector(selector));

/** @param {number} number @param {number} last */
const across = (number, last) => `${(100 * number) / Math.max(last, 1)}%`;

/** @param {HTMLElement} plot @param {Player} player @param {Review} review */
function connectPointer(plot, player, review) {
  const { timeline } = player;
  const tip = find(".chart-tip", plot);
  /** @param {MouseEvent} event */
  const stepUnder = (event) => {
    const mark = /** @type {Element} */ (event.target).getAttribute("data-step");
    if (mark) return Number(mark);
    const { left, width } = plot.getBoundingClientRect();
    return Math.round(Math.min(Math.max((event.clientX - left) / width, 0), 1) * timeline.last);
  };

  plot.addEventListener("click", (event) => player.seek(stepUnder(event)));
  plot.addEventListener("pointermove", (event) => {
    const number = stepUnder(event);
    // A finger that is scrolling the page moves mostly up or down, and the browser soon cancels it.
    if (event.buttons && Math.abs(event.movementX) > Math.abs(event.movementY)) {
      plot.setPointerCapture(event.pointerId);
      player.seek(number, { animate: false });
    }
    const before = number > timeline.last / 2;
    tip.classList.toggle("chart-tip-before", before);
    tip.style.left = before ? "" : across(number, timeline.last);
    tip.style.right = before ? across(timeline.last - number, timeline.last) : "";
    tip.children[0].replaceChildren(`${formatNumber(number)}. `, ...withCards(timeline.phrase(number).text));
    const chances = review.chancesAt(number);
    tip.children[1].textContent =
      chances === undefined ? cardsHomeText(timeline.cardsHome[number]) : percent(chances);
    tip.classList.toggle("is-shown", event.pointerType === "mouse");
  });
  plot.addEventListener("pointerleave", () => tip.classList.remove("is-shown"));
}

/** @param {HTMLElement} figure @param {Review} review */
function paintReview(figure, review) {
  const { last } = review.timeline;
  const bands = verdictRuns(review).map(({ verdict, from, to }) => {
    // Each position owns the half step on either side of it.
    const [start, end] = [Math.max(from - 0.5, 0), Math.min(to + 0.5, Math.max(last, 1))];
    const size = { x: across(start, last), width: across(end - start, last), height: "100%" };
    return shape("rect", { ...size, "data-verdict": verdict });
  });
  drawn("[data-stretches]", figure).replaceChildren(...bands);

  const x = review.turningStep === null ? null : across(review.turningStep - 0.5, last);
  drawn("[data-turning]", figure).replaceChildren(
    ...(x ? [shape("line", { x1: x, x2: x, y2: "100%" })] : []),
  );
  find("[data-legend]", figure).hidden = !review.stretches.length;
}

/** @param {Review} review */
function verdictRuns(review) {
  const { last } = review.timeline;
  const stride = Math.ceil((last + 1) / MOST_SAMPLES);
  /** @type {{verdict: string, from: number, to: number}[]} */
  const runs = [];
  for (let from = 0; from <= last; from += stride) {
    const [verdict, to, run] = [review.verdictAt(from), from + stride - 1, runs.at(-1)];
    if (run?.verdict === verdict && run.to === from - 1) run.to = to;
    else if (verdict) runs.push({ verdict, from, to });
  }
  return runs;
}

/** @param {string} name @param {Record<string, string>} attributes */
function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  return element;
}
