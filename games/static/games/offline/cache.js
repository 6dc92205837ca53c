/**
 * Keeps the cache that the service worker answers from in step with the server's manifest.
 *
 * A release's files have one cache, and the pages of each version have another, which replaces the last only when it
 * is complete. Moves are never in a cache, so none can go with it.
 */

import { parseBoard } from "../play/batches.js";
import { deleteBatchesOf, waitingPlayers } from "../play/outbox.js";
import { read, write } from "../ui/storage.js";
import { spareDeals, withoutSpent } from "./choosing.js";
import { lastOutbox, recognise, savedGames, updateGames } from "./saved.js";

const TIMEOUT_MS = 15_000;
const LOOKED_AT_KEPT = 3;

/**
 * @typedef {import("./saved.js").SavedGame} SavedGame
 *
 * @typedef {object} Manifest As games/offline/manifest.py describes it.
 * @property {string} version
 * @property {string} release
 * @property {string} player
 * @property {boolean} is_member
 * @property {string[]} gone
 * @property {Record<string, string | boolean>} preferences
 * @property {object | null} slope
 * @property {string[]} files
 * @property {string} fallback
 * @property {SavedGame[]} games
 * @property {SavedGame[]} deals
 */

/** Rejects if something could not be fetched or stored. Tabs take turns. */
export const refreshCache = () => navigator.locks.request("cache", refresh);

async function refresh() {
  const [askedAt, held, preferences] = [Date.now(), read("manifest"), JSON.stringify(read("preferences"))];
  // The manifest may overtake these on their way to the server.
  const unsent = read("unsent-preferences");
  const manifest = await fetchManifest(held && (await caches.has(held.version)) ? held.version : "");
  // This player has logged out meanwhile.
  if (held && !read("manifest")) return;
  const { version, release, player } = manifest;
  const outbox = recognise(player, manifest.is_member);
  for (const gone of manifest.gone) if (!outbox.owns({ player: gone })) deleteBatchesOf(gone);
  const isSamePlayer = !held || outbox.owns(held);
  if (!isSamePlayer) await deleteCachesBut(release);
  if (preferences === JSON.stringify(read("preferences"))) {
    write("preferences", { ...manifest.preferences, ...(isSamePlayer && unsent) });
  }

  const spares = manifest.deals.map((game) => ({ ...game, spareOf: version }));
  const listed = [...manifest.games, ...spares].map((game) => ({ ...game, player, heardAt: 0 }));
  write("slope", manifest.slope);
  updateGames((games) => withManifest(games, listed, askedAt, outbox));
  // The last version's spare deals serve until this one's are all there.
  const outdated = spareDeals(savedGames(outbox)).filter(({ spareOf }) => spareOf !== version);
  const isCurrent = (/** @type {SavedGame} */ game) => !outdated.some(({ id }) => id === game.id);

  const files = await caches.open(release);
  if (!(await files.keys()).length) await files.addAll(manifest.files);
  await cachePages(version, [...savedGames(outbox).filter(isCurrent), { page: manifest.fallback }]);

  if (held && !read("manifest")) return;
  updateGames((games) => games.filter((game) => game.status !== "new" || isCurrent(game)));
  write("manifest", { version, player });
  // The lists that release 1.1.0 kept for its own cache.
  for (const key of ["shelf", "played"]) write(key, null);
  await deleteCachesBut(release, version);
}

/**
 * The list once a manifest has arrived. A game that it leaves out has ended, unless the server cannot know of it.
 * @param {SavedGame[]} held
 * @param {SavedGame[]} listed
 * @param {number} askedAt
 * @param {import("../play/outbox.js").Outbox} outbox
 */
export function withManifest(held, listed, askedAt, outbox) {
  const own = held.filter((game) => outbox.owns(game));
  const waiting = outbox.waiting.map(({ game }) => game);
  const unplayed = withoutSpent([...own, ...listed]).filter(({ status }) => status === "new");
  const games = [
    ...own.filter(({ heardAt }) => heardAt > askedAt),
    ...listed,
    ...own.filter(({ id }) => waiting.includes(id)),
    ...unplayed.filter(({ path }) => path).slice(0, LOOKED_AT_KEPT),
    ...unplayed.filter(({ spareOf }) => spareOf),
  ];
  return games.filter((game, index) => games.findIndex(({ id }) => id === game.id) === index);
}

/** @param {string} version The one that is cached. @returns {Promise<Manifest>} */
async function fetchManifest(version) {
  const deals = spareDeals(savedGames(lastOutbox())).filter(({ spareOf }) => spareOf === version);
  const query = new URLSearchParams({ version, deals: `${deals.length}` });
  for (const player of waitingPlayers()) query.append("players", player);
  return (await fetchCopy(`${document.getElementById("device")?.dataset.manifest}?${query}`)).json();
}

/**
 * Make a cache hold just these pages, each as new as its `seq`. A page is stored without its query.
 * @param {string} name
 * @param {{page: string, seq?: number}[]} wanted
 */
async function cachePages(name, wanted) {
  const cache = await caches.open(name);
  const paths = wanted.map(({ page }) => page.split("?")[0]);
  // One at a time, so that a move never waits behind them.
  for (const [index, { page, seq }] of wanted.entries()) {
    const copy = await cache.match(paths[index], { ignoreVary: true });
    if (copy && (!seq || parseBoard(await copy.text())?.seq === seq)) continue;
    const response = await fetchCopy(page);
    // A game that has been deleted must not hold up the rest.
    if (response.ok && !response.redirected) await cache.put(paths[index], response);
  }
  for (const key of await cache.keys()) {
    if (!paths.includes(new URL(key.url).pathname)) await cache.delete(key, { ignoreVary: true });
  }
}

/** The header has the server mark a page as a copy. @param {string} url */
async function fetchCopy(url) {
  const options = { headers: { "X-Offline-Copy": "1" }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const response = await fetch(url, options);
  if (response.status >= 500) throw new Error(`${url} answered ${response.status}.`);
  return response;
}

/** @param {string[]} kept */
async function deleteCachesBut(...kept) {
  for (const name of await caches.keys()) if (!kept.includes(name)) await caches.delete(name);
}
