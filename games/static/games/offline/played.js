/** The games last played on this device, latest first. They say which is in progress when the server cannot. */

import { read, write } from "../ui/storage.js";

const GAMES_KEPT = 10;

/**
 * @typedef {object} PlayedGame
 * @property {string} game
 * @property {string} page Its address, with its ticket.
 * @property {string} player
 * @property {string} day The date of a daily deal, or "".
 * @property {boolean} over
 */

/** @param {import("../play/outbox.js").Outbox} outbox Its player's. @returns {PlayedGame[]} */
export const playedGames = (outbox) => all().filter((entry) => outbox.owns(entry));

/** @param {PlayedGame} entry */
export function notePlayed(entry) {
  const others = all().filter(({ game }) => game !== entry.game);
  // Looking back at an old game must not push a current one off the list.
  if (entry.over && others.length === all().length) return;
  write("played", [entry, ...others].slice(0, GAMES_KEPT));
}

/** @returns {PlayedGame[]} */
const all = () => read("played") ?? [];
