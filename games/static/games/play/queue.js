/**
 * Commands on their way to the server, in order and exactly once, and the line that they should lead to.
 *
 * A command that the page expects to be refused is a question: it is not shown or kept, and is sent only to get
 * the server's reason, so its refusal leaves the commands behind it standing.
 */

import { lineAfter, readLine } from "./line.js";
import { keepUnsent, recallUnsent } from "./outbox.js";
import { Sender } from "./sender.js";

/**
 * @typedef {object} Listener
 * @property {(board: HTMLElement) => void} answered The server sent a board.
 * @property {(reason: string) => void} dropped Commands were given up, with no board to say why.
 * @property {(trouble: import("./sender.js").Trouble) => void} troubled
 * @property {() => void} lockedOut
 */

const OVERTAKEN = "This game has moved on elsewhere, so your unsent moves were dropped.";

export class CommandQueue {
  /** Whether `line` is not yet known to be where the commands lead. */
  blind = false;
  lockedOut = false;
  /** @type {{command: string, question: boolean}[]} */
  #entries = [];
  #sending = false;
  #reloaded = false;
  /** The page before this one got further than this one was drawn. */
  #behind = false;
  #seq;
  #confirmed;
  #gameId;
  #page;
  #listener;
  #sender;

  /**
   * @param {{form: HTMLFormElement, container: HTMLElement, board: HTMLElement, address: string}} page
   * @param {Listener} listener
   */
  constructor(page, listener) {
    this.#page = page;
    this.#listener = listener;
    this.#gameId = page.board.dataset.game ?? "";
    this.#seq = Number(page.board.dataset.seq);
    this.#confirmed = readLine(page.board);
    this.line = this.#confirmed;
    this.#sender = new Sender(
      page.container,
      (board, status) => this.#receive(board, status),
      listener.troubled,
    );
  }

  get idle() {
    return !this.#entries.length && !this.#behind;
  }

  get unsent() {
    return this.#entries.filter(({ question }) => !question).map(({ command }) => command);
  }

  /** Take up what an earlier page of this game left unsent. */
  resume() {
    const kept = recallUnsent(this.#gameId);
    if (!kept) return;
    this.#entries = kept.commands.map((command) => ({ command, question: false }));
    this.#reloaded = kept.reloaded && kept.commands.length > 0;
    this.#behind = kept.seq > this.#seq;
    this.#seq = kept.seq;
    if (!this.#behind) this.#catchUp(this.#page.board);
    this.#predict();
    this.#send();
  }

  /** @param {string} command @returns {boolean} Whether the server is expected to accept it. */
  add(command) {
    const next = this.blind ? "unknown" : lineAfter(this.line, command);
    // Nobody is waiting any more for the answer to an earlier question.
    this.#entries = this.#entries.filter(
      ({ question }, index) => !question || (index === 0 && this.#sending),
    );
    this.#entries.push({ command: command === "undo:1" ? "undo" : command, question: next === "refused" });
    if (next === "unknown") this.blind = true;
    else if (next !== "refused") this.line = next;
    this.#keep();
    this.#send();
    return next !== "refused";
  }

  async #send() {
    if (this.#sending) return;
    this.#sending = true;
    // The gesture's own frame comes first.
    await new Promise((resolve) => setTimeout(resolve));
    while (!this.idle && !this.lockedOut) {
      const { form, address } = this.#page;
      const outcome = await (this.#behind
        ? this.#sender.deliver("GET", address)
        : this.#sender.deliver("POST", form.action, {
            ...Object.fromEntries(new FormData(form)),
            seq: `${this.#seq}`,
            move: this.#entries[0].command,
          }));
      if (outcome.kind === "locked-out") this.#lockOut(outcome.reload);
      if (outcome.kind === "rejected") this.#drop(outcome.reason);
    }
    this.#sending = false;
  }

  /** @param {HTMLElement} board @param {number} status */
  #receive(board, status) {
    if (this.#behind) {
      this.#behind = false;
      this.#catchUp(board);
    } else {
      const expected = this.#entries.shift()?.question ? 422 : 200;
      if (status !== expected) this.#entries = [];
    }
    this.#seq = Number(board.dataset.seq);
    this.#confirmed = readLine(board);
    this.#reloaded = false;
    this.#predict();
    this.#keep();
    this.#listener.answered(board);
  }

  /** Line the kept commands up with a board that was drawn without regard to them. @param {HTMLElement} board */
  #catchUp({ dataset }) {
    const seq = Number(dataset.seq);
    // The first may have arrived and only its answer been lost.
    if (seq === this.#seq + 1 && dataset.last === this.#entries[0]?.command) this.#entries.shift();
    else if (seq !== this.#seq && this.#entries.length) this.#drop(OVERTAKEN);
    this.#seq = seq;
    this.#keep();
  }

  #predict() {
    this.line = this.#confirmed;
    this.blind = this.#behind;
    for (const command of this.unsent) {
      const next = this.blind ? "unknown" : lineAfter(this.line, command);
      if (typeof next === "string") this.blind = true;
      else this.line = next;
    }
  }

  /** @param {string} reason */
  #drop(reason) {
    this.#entries = [];
    this.#behind = false;
    this.#predict();
    this.#keep();
    this.#listener.dropped(reason);
  }

  /** Reload once, as the server asks; but not twice, nor where that would lose the commands. @param {boolean} asked */
  #lockOut(asked) {
    const again = this.#reloaded;
    this.lockedOut = true;
    this.#reloaded = true;
    if (this.#keep() && asked && !again) location.reload();
    else this.#listener.lockedOut();
  }

  #keep() {
    return keepUnsent(this.#gameId, { seq: this.#seq, commands: this.unsent, reloaded: this.#reloaded });
  }
}
