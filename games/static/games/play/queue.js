/**
 * This game's commands on their way to the server, whichever tab gave them, and the line that they should lead to.
 *
 * A command that the page expects to be refused is a question: it is not shown or kept, and is sent only to get
 * the server's reason.
 */

import { read, write } from "../ui/storage.js";
import { afterFrame, morph } from "../ui/table/dom.js";
import { contains, end, fromStartOf, notation, without } from "./batches.js";
import { playTime } from "./clock.js";
import { lineAfterRun, readLine } from "./line.js";
import { keptBoard, Outbox } from "./outbox.js";
import { Sender } from "./sender.js";
import { boardSwapper } from "./swap.js";

/**
 * @typedef {object} Listener
 * @property {(board: HTMLElement) => void} answered The server's latest board. The line may be ahead of it.
 * @property {(reason: string) => void} dropped Commands were given up, with no board to say why.
 * @property {(trouble: import("./sender.js").Trouble) => void} troubled
 * @property {() => void} lockedOut
 */

export class CommandQueue {
  /** Whether `line` is not yet known to be where the commands lead. */
  blind = false;
  lockedOut = false;
  /** @type {import("./batches.js").Batch} */
  #batch;
  /** @type {import("./sender.js").Batch | null} */
  #question = null;
  #isKept = true;
  /** The server's latest board: as it was sent, and as it was read. */
  #html;
  #confirmed;
  #listener;
  #outbox;
  #sender;
  #swap;

  /** @param {{form: HTMLFormElement, container: HTMLElement, board: HTMLElement}} page @param {Listener} listener */
  constructor({ form, container, board }, listener) {
    const fields = new FormData(form);
    const [ticket, player, token] = ["ticket", "player", "csrfmiddlewaretoken"].map(
      (name) => `${fields.get(name)}`,
    );
    const game = board.dataset.game ?? "";
    this.#listener = listener;
    this.#swap = boardSwapper(container);
    this.#html = board.outerHTML;
    const kept = keptBoard(game);
    if (seqOf(kept) > seqOf(this.#html)) {
      this.#html = kept;
      this.#swap(kept, (newer) => {
        newer.querySelector(".refusal")?.replaceChildren();
        morph(board, newer);
      });
    }
    this.#confirmed = readBoard(board);
    this.line = this.#confirmed.line;
    this.#batch = { game, url: form.action, ticket, player, seq: this.#confirmed.seq, commands: [] };
    this.#outbox = new Outbox(player);
    this.#sender = new Sender(this.#outbox, token, {
      game,
      next: () => (this.#batch.commands.length ? this.#batch : this.#question),
      judged: (verdict) => this.#receive(verdict),
      troubled: (trouble) => this.#noteTrouble(trouble),
      lockedOut: (reload) => this.#lockOut(reload),
    });
  }

  get idle() {
    return !this.#batch.commands.length && !this.#question;
  }

  get unsent() {
    return this.#batch.commands.map(({ command }) => command);
  }

  /** Take up what other pages left unsent, and follow them from now on. */
  resume() {
    if (!this.#adopt()) this.#adoptUnanswered();
    this.#predict();
    if (this.#outbox.holdsOthers(this.#batch.game)) this.#listener.lockedOut();
    addEventListener("storage", () => this.#adopt() && this.#show());
    for (const name of ["pagehide", "visibilitychange"])
      addEventListener(name, () => this.#isKept || this.#flush());
    const backlog = this.#outbox.waiting.length;
    this.#sender.send().then(() => {
      if (this.#outbox.waiting.length < backlog) document.dispatchEvent(new Event("outbox:sent"));
    });
  }

  /**
   * @param {string | string[]} gesture A command, or a run of moves that goes in one request.
   * @returns {boolean} Whether the server is expected to accept it.
   */
  add(gesture) {
    const run = [gesture].flat().map((command) => (command === "undo:1" ? "undo" : command));
    const next = this.blind ? "unknown" : lineAfterRun(this.line, run);
    const [time, at] = [playTime(), Date.now()];
    const commands = run.map((command, index) => ({ command, joined: index > 0, time, at }));
    this.#question = null;
    if (next !== "refused") {
      this.#batch = { ...this.#batch, commands: [...this.#batch.commands, ...commands] };
      this.#isKept = false;
      if (next === "unknown") this.blind = true;
      else this.line = next;
    } else if (run.length === 1) {
      // The server would keep the legal start of a longer run.
      this.#question = { ...this.#batch, seq: end(this.#batch), commands, isQuestion: true };
    }
    // A hidden tab draws no frames.
    if (document.hidden) this.#flush();
    else afterFrame(() => this.#flush());
    return next !== "refused";
  }

  /** @param {import("./sender.js").Verdict} verdict */
  #receive({ sent, status, board, reason }) {
    if (sent.game !== this.#batch.game) return;
    const isRefused = status !== 200 && !sent.isQuestion && contains(this.#batch, sent);
    if (status === 200) this.#batch = without(this.#batch, sent);
    if (isRefused) {
      this.#outbox.refuse(this.#batch, status === 409 ? "" : null);
      this.#batch = { ...this.#batch, commands: [] };
    }
    if (isRefused || sent.commands[0].at === this.#question?.commands[0].at) this.#question = null;
    // Answers to different tabs may overtake each other. Only a 409 can mean that the log has shrunk.
    if (board && (seqOf(board) >= this.#confirmed.seq || status === 409)) this.#html = board;
    write("reloaded", null);
    this.#show();
    if (!board) this.#listener.dropped(reason);
  }

  #show() {
    this.#swap(this.#html, (board) => {
      this.#confirmed = readBoard(board);
      if (!this.#batch.commands.length) this.#batch = { ...this.#batch, seq: this.#confirmed.seq };
      this.#adopt();
      this.#predict();
      this.#listener.answered(board);
    });
  }

  /** Take over the commands of another page that played on from where this one stands. @returns {boolean} */
  #adopt() {
    const before = this.#batch;
    for (const waiting of this.#outbox.waiting) {
      const own = this.#batch;
      // The other page may have heard of an arrival that this one has not.
      const other = fromStartOf(waiting, own);
      if (other.game !== own.game || end(other) <= end(own)) continue;
      const playsOn = own.commands.length ? contains(other, own) : other.seq > own.seq || this.#meets(other);
      if (playsOn) this.#batch = { ...own, seq: other.seq, commands: other.commands };
    }
    if (this.#batch === before) return false;
    this.#question = null;
    return true;
  }

  /** Commands that arrived unanswered still wait in other tabs, which follow only a batch that overlaps them. */
  #adoptUnanswered() {
    const own = this.#batch;
    const other = this.#outbox.waiting.find(
      (batch) => batch.game === own.game && end(batch) === end(own) && this.#meets(batch),
    );
    if (other && !own.commands.length) this.#batch = { ...own, seq: other.seq, commands: other.commands };
  }

  /** Whether a batch passes through the confirmed board, as far as the page can tell. @param {import("./batches.js").Batch} batch */
  #meets({ seq, commands }) {
    const logged = this.#confirmed.seq - seq;
    return !logged || commands[logged - 1]?.command === this.#confirmed.last;
  }

  #predict() {
    this.line = this.#confirmed.line;
    this.blind = !this.#meets(this.#batch);
    const ahead = notation(this.#batch.commands.slice(this.#confirmed.seq - this.#batch.seq));
    for (const run of ahead.match(/\S+/g) ?? []) {
      const next = this.blind ? "unknown" : lineAfterRun(this.line, run.split(","));
      if (typeof next === "string") this.blind = true;
      else this.line = next;
    }
  }

  /** @param {import("./sender.js").Trouble} trouble */
  #noteTrouble(trouble) {
    this.#listener.troubled(trouble);
    if (trouble !== "offline" || !this.#question) return;
    this.#question = null;
    this.#show();
    this.#listener.dropped("That can’t be played.");
  }

  /** Reload once, as the server asks; but not twice, nor where that would lose the commands. @param {boolean} asked */
  #lockOut(asked) {
    const { game } = this.#batch;
    this.lockedOut = true;
    if (this.#keep() && asked && read("reloaded") !== game && write("reloaded", game)) location.reload();
    else this.#listener.lockedOut();
  }

  #flush() {
    if (!this.#isKept) this.#keep();
    this.#sender.send();
  }

  #keep() {
    this.#isKept = true;
    return this.#outbox.keep(this.#batch);
  }
}

/** @param {string} html */
const seqOf = (html) => Number(html.match(/data-seq="(\d+)"/)?.[1]);

/** @param {HTMLElement} board */
const readBoard = (board) => ({
  line: readLine(board),
  seq: Number(board.dataset.seq),
  last: board.dataset.last,
});
