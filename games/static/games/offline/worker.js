/**
 * The service worker. Pages come from the network, and from the cache only when that fails; cache.js fills the cache.
 * Moves never pass through here.
 */

const TIMEOUT_MS = 5000;
const HASHED = /\.[0-9a-f]{12}\./;
const STARTS = ["/", "/daily/"];
/** What a proxy answers while the site behind it is down. */
const GATEWAY_ERRORS = [502, 503, 504];

// The view that serves the worker sets SITE. TypeScript cannot mix a worker's types with a page's.
const worker = /** @type {any} */ (self);
/** @type {{static: string, fallback: string}} */
const site = worker.SITE;
let timedOutAt = 0;

// The offline page comes first, so that no visitor meets the browser's error page before the cache is filled.
worker.oninstall = (/** @type {any} */ event) => {
  const fallback = new Request(site.fallback, { headers: { "X-Offline-Copy": "1" } });
  worker.skipWaiting();
  event.waitUntil(caches.open("install").then((cache) => cache.add(fallback)));
};
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());

worker.onfetch = (/** @type {{request: Request, respondWith(answer: Promise<Response>): void}} */ event) => {
  const { request } = event;
  if (request.mode === "navigate")
    event.respondWith(request.method === "GET" ? page(request) : form(request));
  else if (request.method === "GET" && request.url.includes(site.static)) event.respondWith(file(request));
};

/** Copies are stored without a query, since `ignoreSearch` makes every lookup a scan. @param {string} url */
const copyOf = (url) => caches.match(url.split("?")[0], { ignoreVary: true });

/** @param {Request} request */
const fetchOrError = (request) => fetch(request).catch(() => Response.error());

/** @param {Response} response */
const hasFailed = ({ type, status }) => type === "error" || GATEWAY_ERRORS.includes(status);

/** @param {Request} request */
async function page(request) {
  const fetched = fetchOrError(request);
  const board = await copyOf(request.url);
  const fallback = board ?? (await copyOf(site.fallback));
  const canPlay = fallback && (board || STARTS.includes(new URL(request.url).pathname));
  const response = await (canPlay ? inTime(fetched) : fetched);
  return (hasFailed(response) && fallback) || response;
}

/** A weak signal may never answer. The offline page leads on to a board, which need not wait again. @param {Promise<Response>} fetched */
async function inTime(fetched) {
  if (Date.now() - timedOutAt < TIMEOUT_MS / 2) return Response.error();
  /** @type {Promise<"late">} */
  const late = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS, "late"));
  const first = await Promise.race([fetched, late]);
  if (first !== "late") return first;
  timedOutAt = Date.now();
  return Response.error();
}

/** A redirect, so that a reload of the offline page posts nothing. @param {Request} request */
async function form(request) {
  const response = await fetchOrError(request);
  return hasFailed(response) && (await copyOf(site.fallback))
    ? Response.redirect(`${site.fallback}#form`, 303)
    : response;
}

/** A file with a hash in its name never changes. @param {Request} request */
async function file(request) {
  const copy = await copyOf(request.url);
  if (copy && HASHED.test(request.url)) return copy;
  const response = await fetchOrError(request);
  return (hasFailed(response) && copy) || response;
}
