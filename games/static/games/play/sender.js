/**
 * Sends what waits in the outbox, and tries again until the server has answered it.
 *
 * Tabs take turns under a Web Lock and share the answers. Plain HTTP has no Web Locks, so two tabs may send the same
 * commands there. That is as safe as a retry: the server skips what it already has.
 *
 * Each answer is announced on the document as `outbox:answered`.
 */

import { request } from "../ui/http.js";
import { gettext } from "../ui/i18n.js";
import { fieldsOf, firstPart, parseBoard } from "./batches.js";
import { deleteOldBatches, keepBoard } from "./outbox.js";

const TIMEOUT_MS = 8000;
const PAUSES_MS = [300, 1000, 2000, 3000];
const SLOW_MS = 3000;
/** How long another tab has to send its own commands. */
const OTHER_TAB_DELAY_MS = 2000;

/**
 * @typedef {import("./batches.js").Batch} Batch
 * @typedef {import("./batches.js").Answer} Answer
 * @typedef {"slow" | "offline" | "failing" | "limited" | null} Trouble
 *
 * @typedef {object} Page What a page with a board adds. Its game goes first.
 * @property {string} game
 * @property {() => Batch | null} next
 * @property {(answer: Answer) => void} answered
 * @property {(trouble: Trouble) => void} troubled
 * @property {(reload: boolean) => void} lockedOut
 */

export class Sender {
  /** @type {Promise<void> | null} */
  #sending = null;
  /** Games that this page's login cannot reach. A later page tries them again. */
  #forbidden = new Set();
  #tabs = new BroadcastChannel("answers");
  #outbox;
  #token;
  #page;

  /** @param {import("./outbox.js").Outbox} outbox @param {string} token Against CSRF. @param {Page} [page] */
  constructor(outbox, token, page) {
    this.#outbox = outbox;
    this.#token = token;
    this.#page = page;
    this.#tabs.onmessage = ({ data }) => page?.answered(data);
    let timer = 0;
    addEventListener("storage", ({ key }) => {
      if (!key?.startsWith("unsent:")) return;
      clearTimeout(timer);
      timer = setTimeout(() => this.send(), OTHER_TAB_DELAY_MS);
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
      const failure = await underLock(() => this.#sendNext(failures));
      clearTimeout(slow);
      this.#page?.troubled(failure?.trouble ?? null);
      if (failure) await pause(failure.wait || PAUSES_MS[Math.min(failures, PAUSES_MS.length - 1)]);
      failures = failure ? failures + 1 : 0;
    }
    this.#page?.troubled(null);
    deleteOldBatches();
  }

  /** @param {number} failures Rotates the choice, so that one failing game holds up no other. @returns {Batch | undefined} */
  #next(failures) {
    const own = this.#page?.next();
    if (own && !this.#forbidden.has(own.game)) return own;
    const waiting = this.#outbox.waiting.filter(({ game }) => !this.#forbidden.has(game));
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
    const board = parseBoard(answer?.text ?? "");
    if ([401, 403, 404].includes(status)) {
      this.#forbidden.add(sent.game);
      if (sent.game === this.#page?.game) this.#page.lockedOut(Boolean(answer?.asksForReload));
    } else if (board || (status >= 400 && status < 500 && status !== 408 && status !== 429)) {
      this.#settle({ sent, status, board, reason: answer?.reason || gettext("That can’t be played.") });
    } else {
      const trouble = status === 429 ? "limited" : status >= 500 ? "failing" : "offline";
      return { trouble, wait: Number(answer?.header("Retry-After")) * 1000 };
    }
  }

  /** @param {Answer} answer */
  #settle(answer) {
    const { sent, status, board } = answer;
    if (board) keepBoard(sent.game, board.html);
    this.#outbox.settle(answer, sent.game === this.#page?.game);
    document.dispatchEvent(new CustomEvent("outbox:answered", { detail: answer }));
    if (status === 200 || !sent.expectsRefusal) this.#tabs.postMessage(answer);
    this.#page?.answered(answer);
  }
}

/** @template T @param {() => Promise<T>} task @returns {Promise<T | undefined>} */
async function underLock(task) {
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
