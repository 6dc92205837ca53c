/**
 * What the server does not have yet, kept for all the tabs of this browser.
 *
 * localStorage has no transactions, so a stored batch is never changed. A new one is written under a new key, and
 * only then are those that it contains removed. Tabs that race may leave a duplicate, but cannot lose a command.
 */

import { keysFrom, read, write } from "../ui/storage.js";
import { contains, parseBoard, without } from "./batches.js";

const WAITING = "unsent:";
const REFUSED = "refused:";
const BOARD = "board:";
const BOARDS_KEPT = 10;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * @typedef {import("./batches.js").Batch} Batch
 * @typedef {{reason: string, hasEnded: boolean}} Report `reason` is "" where the game has changed elsewhere.
 * @typedef {Batch & Partial<Report> & {key: string, at: number, practice?: string}} Stored
 */

/** Refused batches that the storage had no room for. This page can still report them. @type {Map<string, Stored>} */
const unstored = new Map();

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
    return [...stored(REFUSED), ...unstored.values()].filter((batch) => this.owns(batch));
  }

  /** A guest's commands follow it into its account. @param {{player: string}} batch */
  owns({ player }) {
    return !player || player === this.player || read("claimed")?.[player] === this.player;
  }

  /** Whether someone else's commands wait for this game. @param {string} game */
  holdsOthers(game) {
    return stored(WAITING).some((batch) => batch.game === game && !this.owns(batch));
  }

  /** @param {Batch} batch @returns {boolean} False if the storage is full or blocked. */
  keep(batch) {
    return add(WAITING, batch, this.waiting);
  }

  /**
   * Remove what the server has accepted or refused.
   * @param {import("./batches.js").Answer} answer
   * @param {boolean} isShown Whether this page shows the game, and so gives the reason for a refusal itself.
   */
  settle(answer, isShown) {
    const { sent, status } = answer;
    for (const batch of this.waiting) {
      if (status === 200) {
        const rest = without(batch, sent);
        // With no room for a copy, shorten it in place.
        if (rest !== batch) write(batch.key, add(WAITING, rest, []) ? null : rest);
      } else if (!sent.expectsRefusal && contains(batch, sent)) this.refuse(batch, answer, isShown);
    }
  }

  /** Stop sending a batch. @param {Batch} batch @param {import("./batches.js").Answer} answer @param {boolean} isShown */
  refuse(batch, { status, board, reason }, isShown) {
    const parts = this.waiting.filter((other) => contains(batch, other));
    const hasEnded = Boolean(board && board.status !== "playing");
    const report = { ...batch, reason: status === 409 ? "" : reason, hasEnded };
    const store = () => (isShown && status !== 409) || add(REFUSED, report, this.refused);
    const isStored = store();
    for (const { key } of parts) write(key, null);
    if (!isStored && !store() && !this.refused.some((other) => contains(other, batch))) {
      const key = newKey(REFUSED, batch);
      unstored.set(key, { ...report, key, at: Date.now() });
    }
    document.dispatchEvent(new Event("outbox:refused"));
  }

  /** @param {Stored} batch A refused one. @param {string} practice The address of the game that it became. */
  notePractice(batch, practice) {
    if (unstored.has(batch.key) || !writeMakingRoom(batch.key, { ...batch, practice })) {
      write(batch.key, null);
      unstored.set(batch.key, { ...batch, practice });
    }
  }

  /** The player has heard of a refused batch. @param {Stored} batch */
  dismiss(batch) {
    unstored.delete(batch.key);
    write(batch.key, null);
  }
}

/** @param {string} prefix @param {Batch} batch */
const newKey = (prefix, { game }) => `${prefix}${game}:${crypto.getRandomValues(new Uint32Array(2))}`;

/** @param {string} prefix @param {Batch} batch @param {Stored[]} others */
function add(prefix, batch, others) {
  if (!batch.commands.length || others.some((other) => other.player && contains(other, batch))) return true;
  const key = newKey(prefix, batch);
  if (!writeMakingRoom(key, { ...batch, key, at: Date.now() })) return false;
  for (const other of others) {
    if (!contains(batch, other)) continue;
    write(other.key, null);
    unstored.delete(other.key);
  }
  return true;
}

/**
 * Boards can be fetched again, so in a full storage they make room, the oldest first.
 * @param {string} key
 * @param {unknown} value
 */
export function writeMakingRoom(key, value) {
  const games = read("boards") ?? [];
  while (!write(key, value)) {
    if (!games.length) return false;
    write(BOARD + games.pop(), null);
  }
  return true;
}

/** @param {string} prefix @returns {Stored[]} */
function stored(prefix) {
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

/** Whose moves wait on this device. */
export const waitingPlayers = () => new Set(stored(WAITING).flatMap(({ player }) => player || []));

/** Of every player. A move that two tabs have stored counts once. */
export function countWaitingMoves() {
  const moves = stored(WAITING).flatMap(({ game, seq, commands }) =>
    commands.map((_, at) => `${game} ${seq + at}`),
  );
  return new Set(moves).size;
}

/** @param {string} player */
export function deleteBatchesOf(player) {
  for (const batch of [...stored(WAITING), ...stored(REFUSED)])
    if (batch.player === player) write(batch.key, null);
}

/** Delete batches over 30 days old. Call it after sending, so that only those of other players are left. */
export function deleteOldBatches() {
  for (const key of keysFrom(WAITING)) if (!(Date.now() - read(key)?.at < KEPT_MS)) write(key, null);
}

/**
 * Keep a game's latest board for a page drawn before it: one from the cache, or a reload that overtook a move.
 * @param {string} game
 * @param {string} html
 */
export function keepBoard(game, html) {
  const games = [game, ...(read("boards") ?? []).filter((/** @type {string} */ other) => other !== game)];
  for (const old of games.splice(BOARDS_KEPT)) write(BOARD + old, null);
  write("boards", games);
  write(BOARD + game, html);
}

/** @param {string} game */
export const keptBoard = (game) => parseBoard(read(BOARD + game) ?? "");
