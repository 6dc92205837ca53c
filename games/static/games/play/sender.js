/**
 * Sends what waits in the outbox, and tries again until the server has answered it.
 *
 * Tabs take turns under a Web Lock and share the answers. Plain HTTP has no Web Locks, so two tabs may send the same
 * commands there. That is as safe as a retry: the server skips what it already has.
 */

import { request } from "../ui/http.js";
import { contains, fieldsOf, firstPart } from "./batches.js";
import { forgetOldBatches, keepBoard } from "./outbox.js";

const TIMEOUT_MS = 8000;
const PAUSES_MS = [300, 1000, 2000, 3000];
const SLOW_MS = 3000;
/** How long another tab has to send its own commands. */
const COURTESY_MS = 2000;

/**
 * @typedef {import("./batches.js").Batch & {isQuestion?: boolean}} Batch
 * @typedef {"slow" | "offline" | "failing" | "limited" | null} Trouble
 *
 * @typedef {object} Verdict
 * @property {Batch} sent
 * @property {number} status
 * @property {string} board The partial, or "" if there is only a reason.
 * @property {string} reason
 *
 * @typedef {object} Page What a page with a board adds. Its game goes first.
 * @property {string} game
 * @property {() => Batch | null} next
 * @property {(verdict: Verdict) => void} judged
 * @property {(trouble: Trouble) => void} troubled
 * @property {(reload: boolean) => void} lockedOut
 */

export class Sender {
  /** @type {Promise<void> | null} */
  #sending = null;
  /** Games that this page's login cannot reach. A later page tries them again. */
  #barred = new Set();
  #tabs = new BroadcastChannel("outbox");
  #outbox;
  #token;
  #page;

  /** @param {import("./outbox.js").Outbox} outbox @param {string} token Against CSRF. @param {Page} [page] */
  constructor(outbox, token, page) {
    this.#outbox = outbox;
    this.#token = token;
    this.#page = page;
    this.#tabs.onmessage = ({ data }) => page?.judged(data);
    let timer = 0;
    addEventListener("storage", ({ key }) => {
      if (!key?.startsWith("unsent:")) return;
      clearTimeout(timer);
      timer = setTimeout(() => this.send(), COURTESY_MS);
    });
  }

  /** Resolves when nothing is left that this page can send. */
  send() {
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = null;
    });
    return this.#sending;
  }

  async #sendAll() {
    for (let failures = 0; this.#next(failures); ) {
      const slow = failures ? 0 : setTimeout(() => this.#page?.troubled("slow"), SLOW_MS);
      const failure = await inTurn(() => this.#sendNext(failures));
      clearTimeout(slow);
      this.#page?.troubled(failure?.trouble ?? null);
      if (failure) await pause(failure.wait || PAUSES_MS[Math.min(failures, PAUSES_MS.length - 1)]);
      failures = failure ? failures + 1 : 0;
    }
    this.#page?.troubled(null);
    forgetOldBatches();
  }

  /** @param {number} failures Rotates the choice, so that one failing game holds up no other. @returns {Batch | undefined} */
  #next(failures) {
    const own = this.#page?.next();
    if (own && !this.#barred.has(own.game)) return own;
    const waiting = this.#outbox.waiting.filter(({ game }) => !this.#barred.has(game));
    return waiting[failures % waiting.length];
  }

  /** @param {number} failures @returns {Promise<{trouble: Trouble, wait: number} | undefined>} */
  async #sendNext(failures) {
    const batch = this.#next(failures);
    if (!batch) return;
    const sent = firstPart(batch);
    const fields = { ...fieldsOf(sent), player: this.#outbox.player, csrfmiddlewaretoken: this.#token };
    const answer = await request("POST", sent.url, fields, TIMEOUT_MS);
    const status = answer?.status ?? 0;
    // A hotel's login page answers 200 too.
    const board = answer?.text.includes("data-position=") ? answer.text : "";
    if ([401, 403, 404].includes(status)) {
      this.#barred.add(sent.game);
      if (sent.game === this.#page?.game) this.#page.lockedOut(Boolean(answer?.asksForReload));
    } else if (board || (status >= 400 && status < 500 && status !== 408 && status !== 429)) {
      this.#settle({ sent, status, board, reason: answer?.reason || "The server refused a move." });
    } else {
      const trouble = status === 429 ? "limited" : status >= 500 ? "failing" : "offline";
      return { trouble, wait: Number(answer?.header("Retry-After")) * 1000 };
    }
  }

  /** @param {Verdict} verdict */
  #settle(verdict) {
    const { sent, status, board, reason } = verdict;
    if (board) keepBoard(sent.game, board);
    if (status === 200) this.#outbox.confirm(sent);
    else if (!sent.isQuestion) {
      const report = status === 409 ? "" : sent.game === this.#page?.game ? null : reason;
      for (const batch of this.#outbox.waiting) if (contains(batch, sent)) this.#outbox.refuse(batch, report);
    }
    if (status === 200 || !sent.isQuestion) this.#tabs.postMessage(verdict);
    this.#page?.judged(verdict);
  }
}

/** @template T @param {() => Promise<T>} task @returns {Promise<T | undefined>} */
async function inTurn(task) {
  if (!navigator.locks) return task();
  /** @param {LockOptions} options @returns {Promise<T | undefined>} */
  const ask = (options) =>
    navigator.locks.request("outbox", options, task).catch((error) => {
      // A phone may freeze the tab that holds the lock.
      if (options.signal?.aborted && error === options.signal.reason) return ask({ steal: true });
      if (error.name !== "AbortError") throw error;
    });
  return ask({ signal: AbortSignal.timeout(TIMEOUT_MS) });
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
