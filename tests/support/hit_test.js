// Runs in the page, for hit_test.py.

/** Words that may wrap out of sight, so long as all of them do. */
const MAY_GIVE_WAY = ".tool > span, .facts > span:not(:first-child, #target), .replay-title > * *";
const CONTROLS = "a, button, input, select, summary";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const shown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
const name = (element) => (element.ariaLabel ?? element.textContent).trim().replace(/\s+/g, " ").slice(0, 30);
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
const fitsAcross = (box, frame) => box.left >= frame.left - 1 && box.right <= frame.right + 1;
const fitsDown = (box, frame) => box.top >= frame.top - 2 && box.bottom <= frame.bottom + 2;

function isHit(element, { x, y, width, height }) {
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

function contentsOf(node) {
  const range = document.createRange();
  range.selectNodeContents(node);
  return range;
}

/** How one line of text fares inside its ancestors, up to `root`: "whole", "cut" or "gone". */
function fate(line, element, root) {
  let scrolls = false;
  for (let frame = element; root.contains(frame); frame = frame.parentElement) {
    const { overflowY, clipPath, display } = getComputedStyle(frame);
    if (clipPath !== "none") return "whole";
    if (display === "contents") continue;
    if (overflowY === "visible" && !frame.matches("button, .button")) continue;
    const box = frame.getBoundingClientRect();
    scrolls ||= overflowY === "auto";
    if (!fitsAcross(line, box) || !(scrolls || fitsDown(line, box)))
      return overlap(line, box) ? "cut" : "gone";
  }
  return "whole";
}

/** Words that are cut off, or stand out of their button. */
function cutWords(elements, root) {
  return elements.flatMap((each) => {
    const found = [];
    const walker = document.createTreeWalker(each, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { currentNode: text } = walker;
      const element = text.parentElement;
      if (!text.data.trim() || !shown(element)) continue;
      const fates = [...contentsOf(text).getClientRects()].map((line) => fate(line, element, root));
      const gaveWay = element.matches(MAY_GIVE_WAY) && fates.every((one) => one === "gone");
      if (!gaveWay && fates.some((one) => one !== "whole")) found.push(`${name(element)} is cut`);
    }
    return found;
  });
}

function collisions(parts) {
  return parts.flatMap(([one, box], index) =>
    parts
      .slice(index + 1)
      .filter(([other, otherBox]) => overlap(box, otherBox) && !one.contains(other) && !other.contains(one))
      .map(([other]) => `${name(other)} lies on ${name(one)}`),
  );
}

/** Words take no clicks, so a hit test alone would miss them. A plain message is only as large as its words. */
function boxOf(element) {
  const isWords = element.matches(".message") && !element.querySelector(".button");
  return (isWords ? contentsOf(element) : element).getBoundingClientRect();
}

function faultsAtOneSize(frame, words, showing) {
  // The cards are hidden during a pause.
  const spots = all("#game :is(.pile, .foundation)").filter(shown);
  const ranks = spots.flatMap((spot) => all("[data-rank], .foundation > :last-child > b", spot));
  // A rank's glyph box is taller than a squeezed strip, and would seem to cover the card beneath.
  for (const rank of ranks) rank.style.pointerEvents = "none";
  const controls = all(`#game :is(${CONTROLS}):not(.pile, .foundation)`).filter(shown);
  const texts = all(".message, #connection, .facts, .counters, #paused").filter(shown);
  const parts = [...spots, ...controls, ...texts].map((each) => [each, boxOf(each)]);
  const screen = frame.getBoundingClientRect();
  return [
    ...ranks
      .filter((rank) => !isHit(rank.parentElement, rank.getBoundingClientRect()))
      .map((rank) => `${name(rank)} in ${name(rank.closest("button"))} is covered`),
    ...[...spots, ...controls]
      .filter((each) => !each.closest("[inert]") && !isHit(each, each.getClientRects()[0]))
      .map((each) => `${name(each)} is covered`),
    ...parts
      .filter(([, box]) => !fitsAcross(box, screen) || !fitsDown(box, screen))
      .map(([each]) => `${name(each)} is off the screen`),
    ...collisions(parts),
    ...cutWords([...controls, ...texts], frame),
    // biome-ignore lint/performance/useDomNodeTextContent: only the words on show count
    ...(parts.some(([each]) => each.innerText.includes(words)) ? [] : [`"${words}" is not shown`]),
    ...(all(showing).some(shown) ? [] : [`${showing} is not shown`]),
  ];
}

/**
 * The board fills the window and is laid out by container queries, so resizing its frame stands for resizing the
 * window. That saves a round trip to the browser and a repaint for each size.
 */
// biome-ignore lint/correctness/noUnusedVariables: hit_test.py calls it
function boardFaults(windows, words, showing) {
  const frame = document.querySelector("main");
  const game = document.querySelector("#game");
  const arrange = (layout, leftHanded) => {
    game.dataset.layout = layout;
    game.toggleAttribute("data-left-handed", leftHanded);
  };
  const chosen = [game.dataset.layout, game.hasAttribute("data-left-handed")];
  const faults = windows.flatMap((window) => {
    const [width, height, layout] = window;
    Object.assign(frame.style, { width: `${width}px`, height: `${height}px` });
    arrange(...(layout ? [layout, true] : chosen));
    return [...new Set(faultsAtOneSize(frame, words, showing))].map((text) => `${window.join("x")}: ${text}`);
  });
  frame.removeAttribute("style");
  arrange(...chosen);
  return faults;
}

// biome-ignore lint/correctness/noUnusedVariables: hit_test.py calls it
function panelFaults(selector) {
  const panel = document.querySelector(selector);
  if (!panel || !shown(panel)) return [`${selector} is not shown`];
  const screen = new DOMRect(0, 0, document.documentElement.clientWidth, innerHeight);
  // A dialog's buttons stay in place while the rest scrolls under them, so look from its end.
  panel.scrollTop = panel.scrollHeight;
  const boxes = [panel, ...all(CONTROLS, panel).filter(shown)].map((each) => [
    each,
    each.getClientRects()[0],
  ]);
  return [
    ...(fitsDown(boxes[0][1], screen) ? [] : [`${selector} is off the screen`]),
    ...boxes.filter(([, box]) => !fitsAcross(box, screen)).map(([each]) => `${name(each)} is off the screen`),
    ...collisions(boxes),
    ...cutWords([panel], panel),
  ];
}
