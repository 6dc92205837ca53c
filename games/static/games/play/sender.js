/** Carries one request at a time through htmx, and tries again until the server has answered it. */

const BOARD_STATUSES = [200, 409, 422];
const PAUSES_MS = [300, 1000, 2000, 3000];
const SLOW_MS = 3000;

/**
 * @typedef {{kind: "swapped"} | {kind: "locked-out", reload: boolean} | {kind: "rejected", reason: string}} Outcome
 * @typedef {"slow" | "offline" | "failing" | "limited" | null} Trouble
 */

export class Sender {
  /** @type {XMLHttpRequest | null} */
  #answer = null;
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
        if (board instanceof HTMLElement) onBoard(board, this.#answer?.status ?? 0);
        return true;
      },
    });
    document.addEventListener("htmx:beforeOnLoad", (event) => {
      if (event.detail.target !== target) return;
      this.#answer = event.detail.xhr;
      // Left to itself, htmx would obey HX-Refresh for ever.
      if (!BOARD_STATUSES.includes(event.detail.xhr.status)) event.preventDefault();
    });
    target.addEventListener("htmx:beforeSwap", (event) => {
      Object.assign(event.detail, { shouldSwap: true, isError: false, ignoreTitle: true });
    });
  }

  /**
   * @param {"GET" | "POST"} method
   * @param {string} url
   * @param {HTMLElement} source
   * @param {Record<string, string>} [values]
   * @returns {Promise<Outcome>}
   */
  async deliver(method, url, source, values) {
    for (let failures = 0; ; failures++) {
      const slow = failures ? 0 : setTimeout(this.#onTrouble, SLOW_MS, "slow");
      const answer = await this.#request(method, url, source, values);
      clearTimeout(slow);
      const outcome = this.#swapped ? /** @type {Outcome} */ ({ kind: "swapped" }) : finalOutcome(answer);
      if (outcome) {
        this.#onTrouble(null);
        return outcome;
      }
      const status = answer?.status ?? 0;
      this.#onTrouble(status === 429 ? "limited" : status >= 500 ? "failing" : "offline");
      const asked = Number(answer?.getResponseHeader("Retry-After")) * 1000;
      await pause(asked || PAUSES_MS[Math.min(failures, PAUSES_MS.length - 1)]);
    }
  }

  /**
   * @param {string} method
   * @param {string} url
   * @param {HTMLElement} source
   * @param {Record<string, string>} [values]
   * @returns {Promise<XMLHttpRequest | null>} Null after a network error or a timeout.
   */
  async #request(method, url, source, values) {
    this.#answer = null;
    this.#swapped = false;
    await htmx.ajax(method, url, { source, target: this.#target, swap: "board", values }).catch(() => {});
    return this.#answer;
  }
}

/** An answer that sending again would not change. @param {XMLHttpRequest | null} answer @returns {Outcome | null} */
function finalOutcome(answer) {
  if (!answer || answer.status < 400 || answer.status >= 500 || [408, 429].includes(answer.status))
    return null;
  if ([401, 403, 404].includes(answer.status)) {
    return { kind: "locked-out", reload: answer.getResponseHeader("HX-Refresh") === "true" };
  }
  const isPlain = answer.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return { kind: "rejected", reason: isPlain ? answer.responseText : "The server could not read that move." };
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
