/**
 * Positions and reversible steps, in the server's notation.
 *
 * A card is its code ("TH"). A spot is a pile ("a") or a foundation ("H+"). A step is a move padded to three
 * characters, with the suit after a foundation move: "ab.", "a+H", "xh+", "r..".
 */

/**
 * @typedef {object} Position
 * @property {string} rules
 * @property {number} reshuffles How many are left.
 * @property {Readonly<Record<string, readonly string[]>>} spots The cards at each spot, bottom first.
 */

export const RANKS = "A23456789TJQK";
export const PILES = [..."abcdefghijklmnop"];
export const FOUNDATIONS = [..."+-"].flatMap((direction) => [..."SHDC"].map((suit) => suit + direction));
export const SPOTS = [...PILES, ...FOUNDATIONS];
export const RESHUFFLE = "r..";

/** @param {string} spot */
export const isPile = (spot) => spot.length === 1;

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** The other foundation of the same suit. @param {string} foundation */
export const opposite = (foundation) => foundation[0] + (foundation[1] === "+" ? "-" : "+");

/** @param {Position} position @param {string} spot */
export const topOf = (position, spot) => position.spots[spot].at(-1);

/** @param {Position} position */
export const cardsHome = (position) =>
  FOUNDATIONS.reduce((sum, spot) => sum + position.spots[spot].length, 0);

/** @param {Position} position */
export const isWon = (position) => PILES.every((pile) => !position.spots[pile].length);

/** All thirteen cards of a foundation, in the order it takes them. @param {string} foundation */
function runOf([suit, direction]) {
  const cards = [...RANKS].map((rank) => rank + suit);
  return direction === "+" ? cards : cards.reverse();
}

const RUNS = Object.fromEntries(FOUNDATIONS.map((spot) => [spot, runOf(spot)]));

/**
 * The card that continues a foundation, unless it is complete.
 * @param {Position} position
 * @param {string} foundation
 */
export const neededBy = (position, foundation) => RUNS[foundation].at(position.spots[foundation].length);

/** @param {string} text @returns {Position} */
export function parsePosition(text) {
  const [rules, reshuffles, up, down, piles] = text.split(" ");
  /** @type {Record<string, string[]>} */
  const spots = {};
  for (const [index, pile] of piles.split("/").entries()) spots[PILES[index]] = pile.match(/../g) ?? [];
  for (const [index, spot] of FOUNDATIONS.entries()) {
    spots[spot] = RUNS[spot].slice(0, RUNS[spot].indexOf((up + down)[index] + spot[0]) + 1);
  }
  return { rules, reshuffles: Number(reshuffles), spots };
}

/** @param {Position} position */
export function formatPosition(position) {
  const tops = FOUNDATIONS.map((spot) => topOf(position, spot)?.[0]).join("");
  const piles = PILES.map((pile) => position.spots[pile].join("") || "-").join("/");
  return `${position.rules} ${position.reshuffles} ${tops.slice(0, 4)} ${tops.slice(4)} ${piles}`;
}

/** @param {string} text @returns {string[]} */
export const splitSteps = (text) => text.match(/.../g) ?? [];

/** @param {Position} position @param {string} move */
export function stepOf(position, move) {
  const suit = /^[a-p][+-]$/.test(move) ? (topOf(position, move[0])?.[1] ?? "") : "";
  return (move + suit).padEnd(3, ".");
}

/** @param {string} step */
export const moveOf = (step) => step.replace(/[.A-Z]/g, "");

/** Where a step takes its card from and to. A reshuffle has no spots. @param {string} step */
export function spotsOf(step) {
  if (step === RESHUFFLE) return [];
  if (step[0] !== "x") return [step[0], "+-".includes(step[1]) ? step[2] + step[1] : step[1]];
  const target = step.slice(1).toUpperCase();
  return [opposite(target), target];
}

/** @param {Position} position @param {string} step */
export function applyStep(position, step) {
  const [from, to] = spotsOf(step);
  return from ? withTopMoved(position, from, to) : rotated(position, 1);
}

/** @param {Position} position @param {string} step */
export function takeBack(position, step) {
  const [from, to] = spotsOf(step);
  return from ? withTopMoved(position, to, from) : rotated(position, -1);
}

/** @param {Position} position @param {string} from @param {string} to @returns {Position} */
function withTopMoved(position, from, to) {
  const { [from]: source, [to]: target } = position.spots;
  const changed = { [from]: source.slice(0, -1), [to]: [...target, ...source.slice(-1)] };
  return { ...position, spots: { ...position.spots, ...changed } };
}

/** @param {Position} position @param {1 | -1} by @returns {Position} */
function rotated(position, by) {
  const spots = { ...position.spots };
  for (const pile of PILES) spots[pile] = [...spots[pile].slice(by), ...spots[pile].slice(0, by)];
  return { ...position, reshuffles: position.reshuffles - by, spots };
}
