/** This game's commands on their way to the server, whichever tab gave them, and the line that they should lead to. */

import { gettext } from "../ui/i18n.js";
import { read, write } from "../ui/storage.js";
import { afterFrame, morph } from "../ui/table/dom.js";
import { end, extend, notation, parseBoard, passesThrough, reconcile } from "./batches.js";
import { playTime } from "./clock.js";
import { lineAfterRun, readLine } from "./line.js";
import { keptBoard, Outbox } from "./outbox.js";
import { Sender } from "./sender.js";

/**
 * @typedef {object} Listener
 * @property {(board: HTMLElement) => void} answered The server's latest board. The line may be ahead of it.
 * @property {(reason: string) => void} dropped Commands were given up, with no board to say why.
 * @property {(trouble: import("./sender.js").Trouble) => void} troubled
 * @property {() => void} lockedOut
 */

export class CommandQueue {
  /** Whether only the server knows where the commands lead, so that `line` is behind. */
  positionUnknown = false;
  lockedOut = false;
  /** @type {import("./batches.js").TabState} */
  #state;
  #isStored = true;
  #listener;
  #outbox;
  #sender;
  #swap;

  /** @param {{form: HTMLFormElement, container: HTMLElement, board: HTMLElement}} page @param {Listener} listener */
  constructor({ form, container, board: element }, listener) {
    const fields = new FormData(form);
    const [ticket, player, token] = ["ticket", "player", "csrfmiddlewaretoken"].map(
      (name) => `${fields.get(name)}`,
    );
    const game = element.dataset.game ?? "";
    this.#listener = listener;
    this.#swap = boardSwapper(container);
    let board = /** @type {import("./batches.js").Board} */ (parseBoard(element.outerHTML));
    const kept = keptBoard(game);
    if (kept && kept.seq > board.seq) {
      board = kept;
      this.#swap(kept.html, (newer) => {
        newer.querySelector(".refusal")?.replaceChildren();
        morph(element, newer);
      });
    }
    this.line = readLine(element);
    const batch = { game, url: form.action, ticket, player, seq: board.seq, commands: [] };
    this.#state = { board, batch, expectedRefusal: null };
    this.#outbox = new Outbox(player);
    this.#sender = new Sender(this.#outbox, token, {
      game,
      next: () => (this.unsent ? this.#state.batch : this.#state.expectedRefusal),
      answered: (answer) => this.#receive(answer),
      troubled: (trouble) => this.#noteTrouble(trouble),
      lockedOut: (reload) => this.#lockOut(reload),
    });
  }

  get idle() {
    return !this.unsent && !this.#state.expectedRefusal;
  }

  /** How many commands are not known to have arrived. */
  get unsent() {
    return this.#state.batch.commands.length;
  }

  /** Take over what other pages left unsent, and follow them from now on. */
  resume() {
    this.#reconcile();
    this.#predict(this.line);
    if (this.#outbox.holdsOthers(this.#state.batch.game)) this.#listener.lockedOut();
    addEventListener("storage", () => {
      const { commands } = this.#state.batch;
      if (this.#reconcile().batch.commands !== commands) this.#show();
    });
    for (const name of ["pagehide", "visibilitychange"])
      addEventListener(name, () => this.#isStored || this.#flush());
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
    const next = this.positionUnknown ? "unknown" : lineAfterRun(this.line, run);
    const [time, at] = [playTime(), Date.now()];
    /** @type {import("./batches.js").Played[]} */
    const commands = run.map((command, index) => ({ command, joined: index > 0, time, at }));
    const state = this.#state;
    state.expectedRefusal = null;
    if (next !== "refused") {
      if (next === "unknown") this.positionUnknown = true;
      else this.line = next;
      if (this.line.over) commands[run.length - 1].ends = run.includes("resign") ? "given-up" : "won";
      state.batch = extend(state, this.#outbox.waiting, commands);
      this.#isStored = false;
    } else if (run.length === 1) {
      // The server would keep the legal start of a longer run.
      state.expectedRefusal = { ...state.batch, seq: end(state.batch), commands, expectsRefusal: true };
    }
    // A hidden tab draws no frames.
    if (document.hidden) this.#flush();
    else afterFrame(() => this.#flush());
    return next !== "refused";
  }

  /** Put the unsent commands in the outbox. @returns {boolean} False if the browser cannot store them. */
  store() {
    this.#isStored ||= this.#outbox.keep(this.#state.batch);
    return this.#isStored;
  }

  /** @param {import("./batches.js").Answer} [answer] */
  #reconcile(answer) {
    const state = reconcile(this.#state, { answer, waiting: this.#outbox.waiting });
    this.#state = state;
    return state;
  }

  /** @param {import("./batches.js").Answer} answer */
  #receive(answer) {
    if (answer.sent.game !== this.#state.batch.game) return;
    const { refused } = this.#reconcile(answer);
    if (refused) this.#outbox.refuse(refused, answer, true);
    write("reloaded", null);
    this.#show();
    if (!answer.board) this.#listener.dropped(answer.reason);
  }

  #show() {
    this.#swap(this.#state.board.html, (element) => {
      this.#predict(readLine(element));
      this.#listener.answered(element);
    });
  }

  /** @param {import("./line.js").Line} confirmed */
  #predict(confirmed) {
    const { batch, board } = this.#state;
    this.line = confirmed;
    this.positionUnknown = !passesThrough(batch, board);
    const ahead = notation(batch.commands.slice(board.seq - batch.seq));
    for (const run of ahead.match(/\S+/g) ?? []) {
      const next = this.positionUnknown ? "unknown" : lineAfterRun(this.line, run.split(","));
      if (typeof next === "string") this.positionUnknown = true;
      else this.line = next;
    }
  }

  /** @param {import("./sender.js").Trouble} trouble */
  #noteTrouble(trouble) {
    this.#listener.troubled(trouble);
    if ((trouble !== "offline" && trouble !== "failing") || !this.#state.expectedRefusal) return;
    this.#state.expectedRefusal = null;
    this.#show();
    this.#listener.dropped(gettext("That can’t be played."));
  }

  /** Reload once, as the server asks; but not twice, nor where that would lose the commands. @param {boolean} asked */
  #lockOut(asked) {
    const { game } = this.#state.batch;
    this.lockedOut = true;
    if (this.store() && asked && read("reloaded") !== game && write("reloaded", game)) location.reload();
    else this.#listener.lockedOut();
  }

  #flush() {
    this.store();
    this.#sender.send();
  }
}

/**
 * The htmx swap that brings a board into the page. The page merges it, so that the cards stay the same elements.
 * @param {HTMLElement} target The stable container of the board.
 * @returns {(html: string, merge: (board: HTMLElement) => void) => void}
 */
function boardSwapper(target) {
  /** @type {(board: HTMLElement) => void} */
  let merging;
  htmx.defineExtension("board", {
    handleSwap(style, _, fragment) {
      if (style !== "board") return false;
      try {
        merging(/** @type {HTMLElement} */ (fragment.querySelector("[data-position]")));
      } catch (error) {
        // After an error htmx would fall back on replacing the board, and the page would lose its cards.
        reportError(error);
      }
      return true;
    },
  });
  return (html, merge) => {
    merging = merge;
    htmx.swap(target, html, { swapStyle: "board", ignoreTitle: true }, { contextElement: target });
  };
}
