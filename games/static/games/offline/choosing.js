/** Choosing the saved game that the server would have shown. */

import { read } from "../ui/storage.js";
import { isOpen, isOver } from "./saved.js";

/** The order in which the server prefers a day's games. */
const DAILY_ORDER = ["won", "playing", "given-up", "new"];

/** @typedef {import("./saved.js").SavedGame} SavedGame */

/** Leave out spare deals whose cards another game has used since. @param {SavedGame[]} games */
export function withoutSpent(games) {
  const played = games.filter(({ status }) => status !== "new").map(({ deal }) => deal);
  return games.filter(
    ({ status, spareOf, deal }) => !(status === "new" && spareOf && deal && played.includes(deal)),
  );
}

/**
 * Deals kept to be played next. Gentle ones follow the results that the manifest has not counted yet.
 * @param {SavedGame[]} games
 */
export function spareDeals(games) {
  const deals = withoutSpent(games).filter(({ status, spareOf }) => status === "new" && spareOf);
  /** @type {{step: number, last: number, after: Record<string, number>} | null} */
  const slope = read("slope");
  if (!slope) return deals;
  const wanted = games
    .filter((game) => isOver(game) && typeof game.step === "number")
    .reduceRight(
      (step, { status }) => Math.max(0, Math.min(step + slope.after[status], slope.last)),
      slope.step,
    );
  const distance = (/** @type {SavedGame} */ { step }) =>
    Math.abs((step ?? Number.MAX_SAFE_INTEGER) - wanted);
  return deals.sort((a, b) => distance(a) - distance(b));
}

/**
 * The games that the server might show at an address, likeliest first.
 * @param {string} address A path and its query.
 * @param {SavedGame[]} games
 * @param {string} today
 */
export function gamesAt(address, games, today) {
  const daily = address.match(/^\/daily\/(?:([\d-]+)\/)?$/);
  if (daily) {
    const tries = games.filter((game) => game.day === (daily[1] ?? today) && isOpen(game, today));
    return tries.sort((a, b) => DAILY_ORDER.indexOf(a.status) - DAILY_ORDER.indexOf(b.status));
  }
  const lookedAt = games.filter(({ status, path }) => status === "new" && path === address);
  if (address !== "/") return lookedAt;
  return [...games.filter(({ status }) => status === "playing"), ...lookedAt, ...spareDeals(games)];
}

/** The first of these whose page is cached. @param {SavedGame[]} games */
export async function firstCached(games) {
  for (const game of games)
    if (await caches.match(game.page.split("?")[0], { ignoreVary: true })) return game;
}
