// Asking the coach about the confirmed position, and following its search until there is an answer.

import { game } from "../play/page.js";
import { request } from "../ui/http.js";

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
  let answer = await ask("POST", url, signal);
  if (answer) game.noteStored();
  let pause = FIRST_PAUSE_MS;
  while (answer?.dataset.forSeq === seq && !signal.aborted) {
    yield answer;
    if (!("mayChange" in answer.dataset)) return;
    await new Promise((resolve) => setTimeout(resolve, pause));
    pause = Math.min(pause * PAUSE_GROWTH, LONGEST_PAUSE_MS);
    answer = await ask("GET", url, signal);
  }
}

/**
 * A request that has left is never called off: a post may be the one that stores the game.
 * @param {"GET" | "POST"} method
 * @param {string} url
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement | null>} null when there is nothing to show for this position any more
 */
async function ask(method, url, signal) {
  if (signal.aborted) return null;
  const answer = await request(method, url, method === "POST" ? new FormData(game.form) : {});
  if (answer?.asksForReload) {
    location.reload();
    return null;
  }
  if (answer?.status === 204) return null;
  if (answer?.reason) throw new Refusal(answer.reason, answer.status);
  const found = answer?.find("[data-for-seq]");
  if (found) return found;
  throw new Error(`Unexpected answer: ${answer?.status}`);
}
