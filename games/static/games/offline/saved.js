/**
 * The games that this device can open with no connection.
 *
 * The stored list holds only what the server has said: in its manifest, on a page, or in answer to a move. What was
 * played since comes from the outbox, each time that the list is read.
 */

import { Outbox, writeMakingRoom } from "../play/outbox.js";
import { keysFrom, read, write } from "../ui/storage.js";

const GAMES_KEPT = 30;
/** A manifest asked for this soon after a form was sent may have overtaken it. */
const FORM_MS = 5000;

/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {string} page Its address, with a ticket if it needs one.
 * @property {string} player
 * @property {string} status "new" until its first move, and then the game's own.
 * @property {string} day The date of a daily deal, or "".
 * @property {number} heardAt When a page or an answer last spoke of it. 0 for the manifest.
 * @property {number | null} [deal]
 * @property {number} [seq] As the manifest gave it.
 * @property {number | null} [step] Its place on the gentle slope, if its result counts there.
 * @property {string} [path] The address at which it was looked at.
 * @property {string} [spareOf] The cache version, for a deal that is kept to be played next.
 */

/** @param {{status: string}} game */
export const isOver = ({ status }) => status !== "new" && status !== "playing";

/** @returns {SavedGame[]} */
const stored = () => read("games") ?? [];

/** Change the stored list. @param {(games: SavedGame[]) => SavedGame[]} change */
export function updateGames(change) {
  const [before, after] = [stored(), change(stored()).slice(0, GAMES_KEPT)];
  if (writeMakingRoom("games", after)) return;
  // With no room, forget what has changed. The list may be short, but never wrong.
  write(
    "games",
    before.filter((old) => after.some(({ id, status }) => id === old.id && status === old.status)),
  );
}

/** Put a game first. Its status only goes forward, since news may be late. @param {SavedGame[]} games @param {SavedGame} game */
export function withGame(games, game) {
  const old = games.find(({ id }) => id === game.id);
  const status = old && (isOver(old) || game.status === "new") ? old.status : game.status;
  return [{ ...old, ...game, status }, ...games.filter((other) => other !== old)];
}

/** A player's games as they will stand once the outbox is sent, latest first. @param {Outbox} outbox */
export function savedGames(outbox) {
  let games = stored().filter((game) => outbox.owns(game));
  for (const { game: id, url, ticket, player, commands } of outbox.waiting) {
    // Puzzles and lessons use the outbox too.
    if (!url.endsWith(`/games/${id}/commands/`)) continue;
    const page = `/games/${id}/?${new URLSearchParams({ ticket })}`;
    const known = games.find((game) => game.id === id) ?? { id, page, player, day: "", heardAt: 0 };
    games = withGame(games, { ...known, status: commands.at(-1)?.ends ?? "playing" });
  }
  return games;
}

/** @param {import("../play/batches.js").Answer} answer @returns {boolean} Whether a game has begun or ended. */
export function noteAnswer({ sent, board }) {
  if (!board?.seq) return false;
  const [latest] = stored();
  const game = stored().find(({ id }) => id === sent.game);
  const isNews = board.status !== (game?.status ?? "playing");
  if (game && (isNews || game.id !== latest.id)) {
    updateGames((games) => withGame(games, { ...game, status: board.status, heardAt: Date.now() }));
  }
  return isNews;
}

/** A form that ends this game has been sent. @param {string} id */
export function noteEnding(id) {
  const ended = { status: "given-up", step: null, heardAt: Date.now() + FORM_MS };
  updateGames((games) => games.map((game) => (game.id === id ? { ...game, ...ended } : game)));
}

/** Tomorrow's daily is held, but not to be played yet. @param {SavedGame} game @param {string} today */
export const isOpen = ({ status, day }, today) => status !== "new" || day <= today;

/** The outbox of whoever played here last. */
export const lastOutbox = () => new Outbox(read("player") ?? "");

/**
 * Note who the server says is playing. The server hands a guest's games to the account that logs in next in the same
 * browser, so the guest's waiting moves go to that account and to no other. Of anyone else, only waiting moves stay.
 * @param {string} player
 * @param {boolean} isMember
 */
export function recognise(player, isMember) {
  const [guest, last, outbox] = [read("guest"), read("player"), new Outbox(player)];
  if (isMember && guest) writeMakingRoom("claimed", { [guest]: player, ...read("claimed") });
  if (!outbox.owns({ player: last })) {
    for (const key of [...keysFrom("board"), "games", "clock", "paused", "rescue", "unsent-preferences"])
      write(key, null);
  }
  write("guest", isMember ? null : player);
  // Other tabs hear of it from the storage.
  if (write("player", player) && last && last !== player) document.dispatchEvent(new Event("device:player"));
  return outbox;
}
