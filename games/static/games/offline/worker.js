/**
 * The service worker. Pages come from the network, and from the cache only when that fails; stocking.js fills the
 * cache. Moves and other posts never pass through here.
 */

const PATIENCE_MS = 5000;
const ANY_COPY = { ignoreSearch: true, ignoreVary: true };
const HASHED = /\.[0-9a-f]{12}\./;
const STARTS = ["/", "/daily/"];

// The view that serves the worker sets SITE. TypeScript cannot mix a worker's types with a page's.
const worker = /** @type {any} */ (self);
/** @type {{static: string, fallback: string}} */
const site = worker.SITE;
let timedOutAt = 0;

// Take over once the page that registered this has filled the cache.
worker.oninstall = (/** @type {any} */ event) =>
  event.waitUntil(navigator.locks.request("stock", () => worker.skipWaiting()));
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());

worker.onfetch = (/** @type {{request: Request, respondWith(answer: Promise<Response>): void}} */ event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (request.url.includes(site.static)) event.respondWith(file(request));
};

/** @param {Request} request */
async function page(request) {
  const fetched = fetch(request).catch(() => null);
  const board = await caches.match(request, ANY_COPY);
  const fallback = board ?? (await caches.match(site.fallback, ANY_COPY));
  const canPlay = fallback && (board || STARTS.includes(new URL(request.url).pathname));
  return (await (canPlay ? inTime(fetched) : fetched)) ?? fallback ?? Response.error();
}

/** A weak signal may never answer. The offline page leads on to a board, which need not wait again. @param {Promise<Response | null>} fetched */
async function inTime(fetched) {
  if (Date.now() - timedOutAt < PATIENCE_MS / 2) return null;
  /** @type {Promise<"late">} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, "late"));
  const first = await Promise.race([fetched, late]);
  if (first !== "late") return first;
  timedOutAt = Date.now();
  return null;
}

/** A file with a hash in its name never changes. @param {Request} request */
async function file(request) {
  const cached = await caches.match(request, ANY_COPY);
  if (cached && HASHED.test(request.url)) return cached;
  return fetch(request).catch(() => cached ?? Response.error());
}
