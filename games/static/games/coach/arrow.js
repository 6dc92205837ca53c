// An arrow for the move that is marked on a table. Of two twins, it shows which one is meant.

const SVG = "http://www.w3.org/2000/svg";
const BEND = 0.18;
const LEAST_LENGTH = 130;

/**
 * Draw it, and keep it on its cards until the function that is returned removes it.
 * @param {Element} stage
 * @param {{ends?: Element[], tone?: string, arches?: boolean}} [other] For a move that is not the marked
 *   one: its two spots, a class for the arrow, and whether it bends up.
 * @returns {() => void}
 */
export function drawArrow(stage, { ends = markedSpots(stage), tone = "", arches = false } = {}) {
  const arrow = document.createElementNS(SVG, "svg");
  arrow.setAttribute("class", `move-arrow ${tone}`);
  arrow.ariaHidden = "true";
  // The first is a dark edge, so that the second shows on cards and on felt alike.
  const strokes = [0, 1].map(() => arrow.appendChild(document.createElementNS(SVG, "path")));
  if (ends.length < 2) return () => {};
  stage.append(arrow);

  const watcher = new ResizeObserver(() => {
    const [from, to] = ends.map((spot) => anchor(spot, arrow.getBoundingClientRect()));
    for (const stroke of strokes) stroke.setAttribute("d", outline(from, to, arches ? -BEND : BEND));
  });
  for (const element of [stage, ...ends, ...stage.querySelectorAll("#coach")]) watcher.observe(element);
  return () => {
    watcher.disconnect();
    arrow.remove();
  };
}

/** @param {Element} stage */
const markedSpots = (stage) =>
  ["from", "to"].flatMap((end) => stage.querySelector(`.scene [data-mark="${end}"]`) ?? []);

/** Low on the spot's top card, clear of its rank. @param {Element} spot @param {DOMRect} frame */
function anchor(spot, frame) {
  const card = (spot.lastElementChild ?? spot).getBoundingClientRect();
  return new DOMPoint(card.left + card.width / 2 - frame.left, card.top + card.height * 0.7 - frame.top);
}

/** A shaft that sags a little, and a head. @param {DOMPoint} from @param {DOMPoint} to @param {number} bend */
function outline(from, to, bend) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // A short arrow bends more, or two between the same piles would lie on one another.
  const sag = ((dx || dy) < 0 ? -bend : bend) * Math.max(1, LEAST_LENGTH / Math.hypot(dx, dy, 1));
  const [x, y] = [from.x + dx / 2 - dy * sag, from.y + dy / 2 + dx * sag];
  const heading = Math.atan2(to.y - y, to.x - x);
  const barb = (/** @type {number} */ turn) =>
    `${to.x - 13 * Math.cos(heading + turn)} ${to.y - 13 * Math.sin(heading + turn)}`;
  return `M${from.x} ${from.y}Q${x} ${y} ${to.x} ${to.y}M${barb(0.5)}L${to.x} ${to.y}L${barb(-0.5)}`;
}
