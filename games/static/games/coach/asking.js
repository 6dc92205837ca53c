// Asking the coach about the confirmed position, and following its search until there is an answer.

import { game } from "../play/page.js";

const TIMEOUT_MS = 15_000;
const FIRST_PAUSE_MS = 120;
const LONGEST_PAUSE_MS = 1000;
const PAUSE_GROWTH = 1.2;

/** A reason that the server gave, fit to show. */
export class Refusal extends Error {
  /** @param {string} reason @param {number} status */
  constructor(reason, status) {
    super(reason);
    /** The game has been played on elsewhere. */
    this.isStale = status === 409;
  }
}

/**
 * Yield each state of the answer. It ends when the answer is final, when the game has moved on, or on `signal`.
 * @param {string} url
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<HTMLElement>}
 */
export async function* answers(url, signal) {
  const seq = String(game.confirmed.seq);
  let answer = await request(url, signal, { method: "POST", body: new FormData(game.form) });
  if (answer) game.noteStored();
  let pause = FIRST_PAUSE_MS;
  while (answer?.dataset.forSeq === seq && !signal.aborted) {
    yield answer;
    if (!("mayChange" in answer.dataset)) return;
    await new Promise((resolve) => setTimeout(resolve, pause));
    pause = Math.min(pause * PAUSE_GROWTH, LONGEST_PAUSE_MS);
    answer = await request(url, signal, {});
  }
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 * @param {RequestInit} options
 * @returns {Promise<HTMLElement | null>} null when there is nothing to show for this position any more
 */
async function request(url, signal, options) {
  if (signal.aborted) return null;
  const response = await fetch(url, {
    ...options,
    headers: { "HX-Request": "true" },
    // A post is never called off: it may be the one that stores the game.
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.headers.has("HX-Refresh")) {
    location.reload();
    return null;
  }
  if (response.status === 204) return null;
  const text = await response.text();
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) {
    throw new Refusal(text, response.status);
  }
  const template = document.createElement("template");
  template.innerHTML = text;
  const answer = template.content.querySelector("[data-for-seq]");
  if (answer instanceof HTMLElement) return answer;
  throw new Error(`Unexpected answer: ${response.status}`);
}
