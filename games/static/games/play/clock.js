/**
 * The game's play time, measured here and reported with each command.
 *
 * It runs from the first move while the page is visible and not paused. Storage carries it over a reload and to
 * other tabs. The highest reading wins, so two tabs never count the same minute twice.
 */

import { find, setText } from "../ui/table/dom.js";

const KEY = "clock";
const GAMES_KEPT = 10;
/** With no key or pointer for this long, the player has left. */
const IDLE_MS = 300_000;

let elapsed = 0;
let running = false;
let readAt = 0;
let activeAt = 0;

/** In whole milliseconds. */
export function playTime() {
  const now = performance.now();
  if (running) elapsed += Math.max(Math.min(now, activeAt + IDLE_MS) - readAt, 0);
  readAt = now;
  return Math.floor(elapsed);
}

/** @param {number} milliseconds */
function format(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ value) => `${value}`.padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** Store the game's time if it is the highest yet, and return the highest. @param {string} id @param {number} time */
function share(id, time) {
  try {
    const { [id]: kept = 0, ...others } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    if (kept >= time) return Number(kept);
    const games = [...Object.entries(others), [id, time]].slice(-GAMES_KEPT);
    localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(games)));
  } catch {
    // Without storage, a reload goes back to the time of the last command.
  }
  return time;
}

/** @param {import("./game.js").Game} game */
export function runClock(game) {
  const face = find("#clock");
  let played = false;
  let timer = 0;

  function tick() {
    const { id, seq, status } = game.confirmed;
    const stored = Number(game.board.dataset.elapsed);
    const own = playTime();
    elapsed = status === "playing" ? Math.max(elapsed, stored, share(id, own)) : stored;
    const started = played || seq > 0 || elapsed > 0;
    running = started && !game.line.over && !document.hidden && !game.stage.hasAttribute("data-paused");
    setText(face, format(elapsed));
    clearTimeout(timer);
    if (running) timer = setTimeout(tick, 1000 - (elapsed % 1000));
  }

  function noteActivity() {
    playTime();
    activeAt = readAt;
  }

  for (const name of ["pointerdown", "pointermove", "keydown", "visibilitychange"]) {
    document.addEventListener(name, noteActivity, true);
  }
  document.addEventListener("board:played", () => {
    played = true;
    noteActivity();
    tick();
  });
  for (const name of ["board:update", "board:pause", "visibilitychange"])
    document.addEventListener(name, tick);
  addEventListener("pagehide", tick);
  // "New game" gives this one up as it is shown.
  document.addEventListener("formdata", (event) => {
    const { formData } = /** @type {FormDataEvent} */ (event);
    if (!formData.has("give_up")) return;
    formData.set("time", `${playTime()}`);
    formData.set("seq", `${game.confirmed.seq}`);
  });
  noteActivity();
}
