/**
 * What the server does not have yet, kept for all the tabs of this browser.
 *
 * localStorage has no transactions, so a stored batch is never changed. A new one is written under a new key, and
 * only then are those that it contains removed. Tabs that race may leave a duplicate, but cannot lose a command.
 */

import { keysFrom, read, write } from "../ui/storage.js";
import { contains, without } from "./batches.js";

const WAITING = "unsent:";
const REFUSED = "refused:";
const BOARDS_KEPT = 10;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * @typedef {import("./batches.js").Batch} Batch
 * @typedef {Batch & {key: string, at: number, reason?: string}} Stored
 */

export class Outbox {
  /** @param {string} player Only this player's batches are seen. */
  constructor(player) {
    this.player = player;
  }

  /** Oldest first. */
  get waiting() {
    return stored(WAITING).filter((batch) => this.owns(batch));
  }

  /** Batches that the server will never take, of which the player has yet to hear. */
  get refused() {
    return stored(REFUSED).filter((batch) => this.owns(batch));
  }

  /** A guest's commands follow it into its account. @param {{player: string}} batch */
  owns({ player }) {
    return !player || player === this.player || read("claimed")?.[player] === this.player;
  }

  /** Whether someone else's commands wait for this game. @param {string} game */
  holdsOthers(game) {
    return stored(WAITING).some((batch) => batch.game === game && !this.owns(batch));
  }

  /** @param {Batch} batch @returns {boolean} False where the browser stores nothing. */
  keep(batch) {
    return add(WAITING, batch, this.waiting);
  }

  /** @param {Batch} logged The server has these commands. */
  confirm(logged) {
    for (const batch of this.waiting) {
      const rest = without(batch, logged);
      if (rest !== batch && add(WAITING, rest, [])) write(batch.key, null);
    }
  }

  /** Stop sending a batch. @param {Batch} batch @param {string | null} reason To report; null if it is on show. */
  refuse(batch, reason) {
    const given = this.waiting.filter((other) => contains(batch, other));
    if (reason !== null) add(REFUSED, { ...batch, reason }, this.refused);
    for (const { key } of given) write(key, null);
    document.dispatchEvent(new Event("outbox:refused"));
  }
}

/** @param {string} prefix @param {Batch & {reason?: string}} batch @param {Stored[]} others */
function add(prefix, batch, others) {
  if (!batch.commands.length || others.some((other) => other.player && contains(other, batch))) return true;
  const key = `${prefix}${batch.game}:${crypto.getRandomValues(new Uint32Array(2))}`;
  if (!write(key, { ...batch, key, at: Date.now() })) return false;
  for (const other of others) if (contains(batch, other)) write(other.key, null);
  return true;
}

/** @param {string} [prefix] @returns {Stored[]} */
function stored(prefix = WAITING) {
  return keysFrom(prefix)
    .flatMap((key) => {
      const batch = read(key);
      if (!Number.isInteger(batch?.seq) || !batch.commands?.length) return [];
      return batch.game ? batch : fromRelease1(key, batch);
    })
    .sort((a, b) => a.at - b.at);
}

/**
 * Release 1.0.0 kept bare commands under `unsent:<game id>`. With no ticket, they reach only a game that its
 * sender already owns, or the one on the page.
 * @param {string} key
 * @param {{seq: number, commands: string[], at: number}} kept
 * @returns {Stored}
 */
function fromRelease1(key, { seq, commands, at }) {
  const game = key.slice(WAITING.length);
  const url = `/games/${game}/commands/`;
  return {
    key,
    at,
    game,
    url,
    ticket: "",
    player: "",
    seq,
    commands: commands.map((command) => ({ command })),
  };
}

/** Call once all that can be sent has gone: the rest has waited long enough for its player to log in. */
export function forgetOldBatches() {
  for (const key of keysFrom(WAITING)) if (!(Date.now() - read(key)?.at < KEPT_MS)) write(key, null);
}

/**
 * Keep a game's latest board for a page drawn before it: one from the cache, or a reload that overtook a move.
 * @param {string} game
 * @param {string} html
 */
export function keepBoard(game, html) {
  const games = [game, ...(read("boards") ?? []).filter((/** @type {string} */ other) => other !== game)];
  for (const old of games.splice(BOARDS_KEPT)) write(`board:${old}`, null);
  write("boards", games);
  write(`board:${game}`, html);
}

/** @param {string} game @returns {string} */
export const keptBoard = (game) => read(`board:${game}`) ?? "";
