/** What is cached to play without a connection, and which of those boards to open. */

import { Outbox } from "../play/outbox.js";
import { read } from "../ui/storage.js";
import { playedGames } from "./played.js";

/**
 * @typedef {object} Shelf As games/offline/stock.py describes it. The boards are given by address.
 * @property {string} edition
 * @property {string} player
 * @property {string} zone
 * @property {string} rules
 * @property {string} level
 * @property {string[]} deals
 * @property {Record<string, string>} dailies By date.
 */

/** @returns {Shelf | null} Without the deals that have been played. */
export function readShelf() {
  /** @type {Shelf | null} */
  const shelf = read("shelf");
  if (!shelf) return null;
  const played = playedGames(new Outbox(shelf.player));
  return { ...shelf, deals: shelf.deals.filter((page) => !played.some(({ game }) => page.includes(game))) };
}

/** The cached board that the server would show at this path, if any. @param {string} path */
export async function boardAt(path) {
  const shelf = readShelf();
  if (!shelf) return null;
  const played = playedGames(new Outbox(shelf.player));
  const daily = path.match(/^\/daily\/(?:([\d-]+)\/)?$/);
  const today = new Date().toLocaleDateString("sv", { timeZone: shelf.zone });
  const day = daily?.[1] ?? today;
  const pages = [];
  if (path === "/") pages.push(...played.filter(({ over }) => !over).map(({ page }) => page), ...shelf.deals);
  if (daily && day <= today) {
    pages.push(...played.filter((entry) => entry.day === day).map(({ page }) => page), shelf.dailies[day]);
  }
  for (const page of pages) {
    if (page && (await caches.match(page, { ignoreSearch: true, ignoreVary: true }))) return page;
  }
  return null;
}
