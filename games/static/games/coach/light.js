// The light: after each move it says whether the position is winnable, lost or unknown.

import { game } from "../play/page.js";
import { gettext, pgettext } from "../ui/i18n.js";
import { answers, Refusal } from "./asking.js";

// A quick run of moves asks once, at its end.
const SETTLE_MS = 150;
/** @type {Record<string, string>} */
const PROVEN = { winnable: pgettext("position", "Winnable"), lost: pgettext("position", "Lost") };

/**
 * @param {HTMLElement} socket
 * @param {string} url
 * @param {AbortSignal} off
 */
export function keepLightOn(socket, url, off) {
  socket.role = "status";
  let asking = new AbortController();
  /** @type {number | null} */
  let askedAt = null;

  /**
   * @param {string} state
   * @param {string} word
   * @param {string} [title]
   */
  function showOwn(state, word, title = "") {
    const light = Object.assign(document.createElement("span"), { className: "light", title });
    light.dataset.light = state;
    light.textContent = word;
    // A screen reader hears the answer after each move, and not the wait for it.
    light.ariaHidden = `${state === "thinking"}`;
    socket.replaceChildren(light);
  }

  function forget() {
    asking.abort();
    askedAt = null;
    if (game.notices.trouble) showOwn("failed", gettext("No answer"), gettext("Hints need a connection."));
    else showOwn("thinking", gettext("Checking"));
  }

  async function read() {
    const { seq, status } = game.confirmed;
    if (askedAt === seq || off.aborted) return;
    forget();
    // Looking at a deal stores nothing, so the light comes on with the first move.
    if (status !== "playing" || seq === 0) {
      socket.replaceChildren();
      return;
    }
    askedAt = seq;
    asking = new AbortController();
    const { signal } = asking;
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    try {
      for await (const light of answers(url, signal)) {
        if (!("mayChange" in light.dataset)) socket.replaceChildren(light);
      }
    } catch (error) {
      if (!signal.aborted)
        showOwn("failed", gettext("No answer"), error instanceof Refusal ? error.message : "");
    }
  }

  /** @param {string} name @param {(event: Event) => unknown} listener */
  const listen = (name, listener) => document.addEventListener(name, listener, { signal: off });
  off.addEventListener("abort", () => {
    asking.abort();
    socket.replaceChildren();
  });
  // A hint may prove what the light could not, and the two must not disagree.
  listen("coach:hint", (event) => {
    const state = /** @type {CustomEvent} */ (event).detail;
    if (askedAt === null || !PROVEN[state] || socket.querySelector(`[data-light="${state}"]`)) return;
    asking.abort();
    showOwn(state, PROVEN[state]);
  });
  listen("board:change", forget);
  listen("board:trouble", () => game.idle || forget());
  listen("board:drained", read);
  game.drained().then(read);
}
