/** Runs first on every page. It notes what the server has said, and loads the rest only when there is work for it. */

import { keptBoard } from "../play/outbox.js";
import { restorePreferences, today } from "../ui/preferences.js";
import { keysFrom, read, write } from "../ui/storage.js";
import {
  isOpen,
  isOver,
  lastOutbox,
  noteAnswer,
  noteEnding,
  recognise,
  savedGames,
  updateGames,
  withGame,
} from "./saved.js";

/** A first visit is left alone for this long, so that the cache never competes with the page. */
const FIRST_VISIT_DELAY_MS = 3000;
/** How long another tab has to send its own commands. */
const OTHER_TAB_DELAY_MS = 2000;

/** @param {string} selector @returns {DOMStringMap | undefined} */
const dataOf = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.dataset;

const { worker = "", cached } = dataOf("#device") ?? {};
const isCached = cached !== undefined;
const board = dataOf("#offline");
/** @type {Promise<unknown> | undefined} */
let registering;

// The server sets this cookie at a logout or a deletion.
const forgetting = document.cookie.split("; ").includes("forget=1") && forgetPlayer();
if (board) (isCached ? checkCachedBoard : noteFreshBoard)(board);
restorePreferences(isCached);

addEventListener("storage", ({ key }) => {
  if (key === null) leaveForgottenPlayer();
  else if (key.startsWith("refused:")) report();
  else if (key.startsWith("unsent:")) setTimeout(send, OTHER_TAB_DELAY_MS);
});
document.addEventListener("outbox:refused", report);
document.addEventListener("outbox:answered", (event) => {
  if (noteAnswer(/** @type {CustomEvent} */ (event).detail)) refresh();
});
for (const name of ["load", "online"]) {
  addEventListener(name, () => {
    send();
    if (keysFrom("refused:").length) report();
    if (hasCache()) refresh();
    else if (board) register().then(() => setTimeout(refresh, FIRST_VISIT_DELAY_MS), ignore);
  });
}
document.addEventListener("preferences:saved", refresh);
// Another device may have played meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || refresh());

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.getAttribute("action")?.endsWith("/logout/") || !keysFrom("unsent:").length) return;
  event.preventDefault();
  import("./reports.js").then(({ confirmLogout }) => confirmLogout(form), ignore);
});
// A game that a form is ending counts as ended at once, in case the connection fails before the next manifest.
addEventListener("submit", ({ target, submitter, defaultPrevented }) => {
  // Whoever took the form over may have removed its button too.
  if (defaultPrevented) return;
  const form = /** @type {HTMLFormElement} */ (target);
  const inAction = form.getAttribute("action")?.match(/([\w-]+)\/give-up\//)?.[1];
  const ended = inAction ?? new FormData(form, submitter).get("give_up");
  if (ended) noteEnding(`${ended}`);
});

/** The server chose this page's game without the moves that still wait here. @param {DOMStringMap} data */
function noteFreshBoard({ id = "", page = "", player = "", stage: status = "", day = "", ...data }) {
  const { step, deal, member } = data;
  const outbox = recognise(player, member !== undefined);
  const path = location.pathname + location.search;
  const waiting = outbox.waiting.map(({ game }) => game);
  const isStart = /^\/(daily\/[\d/-]*)?$/.test(path);
  const latest = savedGames(outbox).find((saved) =>
    path === "/" ? saved.status === "playing" : saved.day === day,
  );
  // The server has counted the result of a game that is over.
  const place = step && !isOver({ status }) ? Number(step) : null;
  const game = { id, page, player, status, day, path, deal: Number(deal), step: place, heardAt: Date.now() };
  // A form may have failed to end this game.
  updateGames((games) =>
    withGame(
      games.filter((old) => old.id !== id || !isOver(old)),
      game,
    ),
  );
  if (!isStart) return;
  if (latest && latest.id !== id && waiting.includes(latest.id)) location.replace(latest.page);
  else if (waiting.length && status === "new") {
    // The deal on the table may be one that those moves have won. A first move here changes the address.
    document.addEventListener("outbox:sent", () => location.pathname === path && location.reload());
  }
}

/** Leave a copy of a game that has ended since, or whose day has not come. @param {DOMStringMap} data */
function checkCachedBoard({ id = "", stage: status = "" }) {
  const outbox = lastOutbox();
  const game = savedGames(outbox).find((saved) => saved.id === id);
  const showsEnding =
    isOver({ status }) ||
    isOver(keptBoard(id) ?? { status }) ||
    outbox.waiting.some((batch) => batch.game === id && batch.commands.at(-1)?.ends);
  if (!game || (isOver(game) && !showsEnding)) location.replace("/");
  else if (!isOpen(game, today())) location.replace("/daily/");
}

/** Release 1.1.0 called its manifest "shelf". The first refresh replaces that cache. */
function hasCache() {
  return Boolean(read("manifest") ?? read("shelf"));
}

/** Resolves to nothing where there are no service workers, as on plain HTTP. */
async function register() {
  registering ??= navigator.serviceWorker?.register(worker).catch(() => {
    registering = undefined;
  });
  return registering;
}

async function refresh() {
  await forgetting;
  if (!(board || hasCache()) || !(await register())) return;
  await import("./cache.js").then(({ refreshCache }) => refreshCache()).catch(ignore);
}

/** A board has a sender of its own. The offline page leaves it to the next, which would miss what was sent. */
function send() {
  if (isCached || document.getElementById("move-form") || !keysFrom("unsent").length) return;
  import("./sending.js").then(({ sendWaiting }) => sendWaiting(), ignore);
}

function report() {
  import("./reports.js").then(({ showReport }) => showReport(), ignore);
}

/** With no connection or no room, what is stored stays as it is, and the next page tries again. */
function ignore() {}

async function forgetPlayer() {
  // Clearing tells the other tabs only if there was something to clear.
  if (write("forgetting", true) || keysFrom("").length) localStorage.clear();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = "forget=; Path=/; Max-Age=0";
  for (const name of (await globalThis.caches?.keys()) ?? []) await caches.delete(name);
}

/** Another tab logged out. A board would go on storing its player's game. */
function leaveForgottenPlayer() {
  if (!document.getElementById("move-form")) return;
  // The clock stores its time as the page goes.
  for (const name of ["pagehide", "visibilitychange"]) addEventListener(name, () => write("clock", null));
  location.replace("/");
}
