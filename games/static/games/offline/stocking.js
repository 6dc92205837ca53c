/**
 * Filling the cache that the service worker answers from.
 *
 * Each edition (a release, a player, their preferences and a day) has a cache of its own, which replaces the last
 * only when it is complete. Moves are never in the cache, so none can go with it.
 */

import { Outbox } from "../play/outbox.js";
import { request } from "../ui/http.js";
import { write } from "../ui/storage.js";
import { playedGames } from "./played.js";
import { readShelf } from "./shelf.js";

/**
 * Rejects if something could not be fetched or stored.
 * @param {string} url Where the server lists the stock.
 * @param {string} page The board that is open.
 * @param {boolean} hasBegun Whether its game has.
 */
export async function restock(url, page, hasBegun) {
  const old = readShelf();
  const held = old && (await caches.has(old.edition)) ? old : null;
  const answer = await request("GET", url, {
    edition: held?.edition ?? "",
    deals: `${held?.deals.length ?? 0}`,
  });
  const { files, fallback, ...shelf } = JSON.parse(answer?.text ?? "");
  const kept = held?.edition === shelf.edition ? held : null;
  const outbox = new Outbox(shelf.player);
  const played = playedGames(outbox);
  if (!hasBegun && !played.length) Object.assign(shelf, { deals: [], dailies: {} });
  const dailies = { ...shelf.dailies, ...kept?.dailies };

  const cache = await caches.open(shelf.edition);
  if (!kept) {
    await cache.addAll(files);
    const waiting = new Set(outbox.waiting.map(({ game }) => game));
    const needed = played.filter(({ game, day, over }) => !over || waiting.has(game) || day in dailies);
    // One that has been deleted must not hold up the rest.
    for (const entry of needed) if (entry.page !== page) await cache.add(entry.page).catch(() => {});
  }
  const days = Object.keys(dailies).filter((day) => !kept?.dailies[day]);
  // One at a time, so that a move never waits behind them.
  for (const board of [page, ...shelf.deals, ...days.map((day) => dailies[day])]) await cache.add(board);
  if (!kept) await cache.add(fallback);

  write("shelf", { ...shelf, dailies, deals: [...(kept?.deals ?? []), ...shelf.deals] });
  for (const name of await caches.keys()) if (name !== shelf.edition) await caches.delete(name);
}
