/** Carries one request at a time through htmx, and tries again until the server has answered it. */

import { request } from "../ui/http.js";

const TIMEOUT_MS = 8000;
const BOARD_STATUSES = [200, 409, 422];
const PAUSES_MS = [300, 1000, 2000, 3000];
const SLOW_MS = 3000;

/**
 * @typedef {import("../ui/http.js").Answer} Answer
 * @typedef {{kind: "swapped"} | {kind: "locked-out", reload: boolean} | {kind: "rejected", reason: string}} Outcome
 * @typedef {"slow" | "offline" | "failing" | "limited" | null} Trouble
 */

export class Sender {
  #status = 0;
  #swapped = false;
  #target;
  #onTrouble;

  /**
   * @param {HTMLElement} target The stable container of the board.
   * @param {(board: HTMLElement, status: number) => void} onBoard Does the swap.
   * @param {(trouble: Trouble) => void} onTrouble
   */
  constructor(target, onBoard, onTrouble) {
    this.#target = target;
    this.#onTrouble = onTrouble;
    htmx.defineExtension("board", {
      handleSwap: (style, _, fragment) => {
        if (style !== "board") return false;
        // A hotel's login page answers 200 too.
        const board = fragment.querySelector("[data-position]");
        this.#swapped = board instanceof HTMLElement;
        try {
          if (board instanceof HTMLElement) onBoard(board, this.#status);
        } catch (error) {
          // After an error htmx would fall back on replacing the board, and the page would lose its cards.
          reportError(error);
        }
        return true;
      },
    });
  }

  /**
   * @param {"GET" | "POST"} method
   * @param {string} url
   * @param {Record<string, string>} [values]
   * @returns {Promise<Outcome>}
   */
  async deliver(method, url, values) {
    for (let failures = 0; ; failures++) {
      const slow = failures ? 0 : setTimeout(this.#onTrouble, SLOW_MS, "slow");
      const answer = await request(method, url, values, TIMEOUT_MS);
      clearTimeout(slow);
      const outcome = this.#swap(answer)
        ? /** @type {Outcome} */ ({ kind: "swapped" })
        : finalOutcome(answer);
      if (outcome) {
        this.#onTrouble(null);
        return outcome;
      }
      const status = answer?.status ?? 0;
      this.#onTrouble(status === 429 ? "limited" : status >= 500 ? "failing" : "offline");
      const asked = Number(answer?.header("Retry-After")) * 1000;
      await pause(asked || PAUSES_MS[Math.min(failures, PAUSES_MS.length - 1)]);
    }
  }

  /** @param {Answer | null} answer @returns {boolean} Whether it held a board. */
  #swap(answer) {
    if (!answer || !BOARD_STATUSES.includes(answer.status)) return false;
    this.#status = answer.status;
    this.#swapped = false;
    htmx.swap(
      this.#target,
      answer.text,
      { swapStyle: "board", ignoreTitle: true },
      { contextElement: this.#target },
    );
    return this.#swapped;
  }
}

/** An answer that sending again would not change. @param {Answer | null} answer @returns {Outcome | null} */
function finalOutcome(answer) {
  if (!answer || answer.status < 400 || answer.status >= 500 || [408, 429].includes(answer.status))
    return null;
  if ([401, 403, 404].includes(answer.status)) return { kind: "locked-out", reload: answer.asksForReload };
  return { kind: "rejected", reason: answer.reason || "The server could not read that move." };
}

/** Wait, but no longer than until the network is back. @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      removeEventListener("online", wake);
      resolve(undefined);
    };
    const timer = setTimeout(wake, milliseconds);
    addEventListener("online", wake);
  });
}
