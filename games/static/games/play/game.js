/**
 * The game on the page: commands go in, and the table shows where they lead.
 *
 * Events on the document: `board:change` when the position shown changes, `board:played` as each command is shown,
 * `board:update` whenever anything may have changed, and `board:drained` when the server has confirmed it all.
 * The first three come once the table is redrawn, which is a frame after a card has set off.
 */

import { gettext } from "../ui/i18n.js";
import { copyAttributes, find, morph, prefersStillness, setAttribute } from "../ui/table/dom.js";
import { TableView } from "../ui/table/view.js";
import { isRepeat } from "./double-clicks.js";
import { lineAfter } from "./line.js";
import { Notices } from "./notices.js";
import { CommandQueue } from "./queue.js";
import { Playback } from "./runs.js";

const RUN_FLIGHT_MS = 300;

/** @param {string} name @param {unknown} [detail] */
export const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`board:${name}`, { detail }));

export class Game {
  stage = find("#game");
  form = /** @type {HTMLFormElement} */ (find("#move-form"));
  board = find("[data-position]");
  notices = new Notices();
  #address = /** @type {HTMLFormElement} */ (find("#pick-form")).action;
  #stored = !document.querySelector("#pick-form [name=ticket]");
  #queue;
  #playback = new Playback((played) => this.#showPlayed(played));
  /** @type {HTMLElement | null} An answer that waits for its run to be shown. */
  #heldAnswer = null;

  constructor() {
    const page = { form: this.form, container: find("#board"), board: this.board };
    this.#queue = new CommandQueue(page, {
      answered: (board) => this.#swap(board),
      dropped: (reason) => {
        this.#playback.skip();
        this.#show();
        this.say(reason);
        tell("drained", this.confirmed);
      },
      troubled: (trouble) => this.#showConnection(trouble),
      lockedOut: () => this.notices.lockedOut(),
    });
    this.view = new TableView(this.stage, this.line.position);
    // Nobody has to wait for a run: a gesture always meets the position as it is.
    for (const name of ["pointerup", "keydown"]) {
      addEventListener(name, (event) => this.#catchUp(event), true);
    }
  }

  /** Where play stands once the unsent commands have landed. */
  get line() {
    return this.#queue.line;
  }

  /** The line as far as the table shows it, which during a run is short of `line`. */
  get shown() {
    return this.#playback.reached ?? this.line;
  }

  /** The server's last word. */
  get confirmed() {
    const { position = "", seq, status = "", game: id = "" } = this.board.dataset;
    return { position, seq: Number(seq), status, id };
  }

  get idle() {
    return this.#queue.idle && !this.running;
  }

  /** Whether the cards shown are still catching up with a run. */
  get running() {
    return this.#playback.running;
  }

  /** Whether commands are on their way, and can be expected to arrive. */
  get saving() {
    return !this.#queue.idle && !this.#queue.lockedOut;
  }

  /** Whether leaving the page now would lose commands, since the browser could not store them. */
  get atRisk() {
    return !this.#queue.store();
  }

  /** Whether the cards shown are the ones in play. */
  get playable() {
    return !this.#queue.positionUnknown && !this.line.over;
  }

  get unfinished() {
    return (this.#stored || this.#queue.unsent > 0) && !this.line.over;
  }

  start() {
    this.#noteOutlook();
    this.#queue.resume();
    this.#show({ animate: false });
  }

  /**
   * @param {string} command
   * @param {Parameters<TableView["show"]>[1]} [motion]
   * @returns {boolean} Whether the server is expected to accept it.
   */
  send(command, motion) {
    const before = this.line;
    if (!this.#enqueue(command)) return false;
    this.#show(motion);
    this.#tellPlayed({ command, before, after: this.line });
    return true;
  }

  /**
   * Send moves as one run: one request, which one Undo takes back. They are shown one after another.
   * @param {string[]} commands
   * @param {{beat?: number}} [pace] Milliseconds from one card to the next.
   * @returns {boolean} Whether the server is expected to accept them.
   */
  sendRun(commands, { beat } = {}) {
    if (commands.length === 1) return this.send(commands[0]);
    let line = this.line;
    if (!this.#enqueue(commands)) return false;
    const run = commands.map((command) => {
      const [before, after] = [line, this.#queue.positionUnknown ? "unknown" : lineAfter(line, command)];
      if (typeof after !== "string") line = after;
      return { command, before, after: line };
    });
    this.#playback.start(prefersStillness() ? run.slice(-1) : run, beat);
    return true;
  }

  /** @returns {Promise<void>} */
  async drained() {
    if (this.idle) return;
    await new Promise((resolve) => document.addEventListener("board:drained", resolve, { once: true }));
  }

  /** @param {string | null} move */
  mark(move) {
    this.view.mark(move);
    find("[data-action=reshuffle]").toggleAttribute("data-mark", move === "r");
  }

  /** @param {string} text */
  say(text) {
    this.notices.say(text);
  }

  noteStored() {
    this.#stored = true;
    this.pinAddress();
    tell("update");
  }

  /** Make a reload find this game: by its ticket until the server has stored it. */
  pinAddress() {
    const ticket = `?${new URLSearchParams({ ticket: `${new FormData(this.form).get("ticket")}` })}`;
    const address = this.#address + (this.#stored ? "" : ticket);
    if (location.href !== address) history.replaceState(null, "", address);
  }

  /** @param {Event} gesture */
  #catchUp(gesture) {
    if (gesture instanceof KeyboardEvent ? !gesture.repeat : !isRepeat()) this.#playback.skip();
    this.view.drawNow();
  }

  /** @param {string | string[]} commands */
  #enqueue(commands) {
    if (this.stage.hasAttribute("data-paused")) return false;
    this.#playback.skip();
    if (!this.#queue.add(commands)) {
      if (this.notices.trouble) this.say(gettext("That can’t be played."));
      this.#show();
      return false;
    }
    this.notices.clear();
    return true;
  }

  /** @param {import("./commentary.js").Played} played One move of a run. */
  #showPlayed(played) {
    const answer = this.running ? null : this.#heldAnswer;
    this.#show({ duration: RUN_FLIGHT_MS });
    this.#tellPlayed(played);
    if (answer) this.#swap(answer);
  }

  /** @param {import("./commentary.js").Played} played */
  #tellPlayed(played) {
    this.view.whenDrawn(() => {
      this.pinAddress();
      tell("played", played);
    });
  }

  /** @param {Parameters<TableView["show"]>[1]} [motion] */
  #show(motion) {
    const changed = this.view.show(this.shown.position, motion);
    this.stage.toggleAttribute("data-pending", !this.idle);
    this.view.whenDrawn(() => {
      this.stage.toggleAttribute("data-running", this.running);
      this.#showConnection();
      if (changed) {
        find("[data-action=reshuffle]").removeAttribute("data-mark");
        tell("change");
      }
      tell("update");
    });
  }

  /**
   * Merge the server's board into the page. While commands are still on their way the cards shown are ahead of
   * it, and only its attributes are taken.
   * @param {HTMLElement} answer
   */
  #swap(answer) {
    this.#heldAnswer = this.running ? answer : null;
    if (this.running) return;
    copyAttributes(this.board, answer);
    find("[name=seq]", this.board).setAttribute("value", `${this.confirmed.seq}`);
    if (this.confirmed.seq && !this.#stored) this.noteStored();
    this.#show();
    if (!this.idle) return;
    this.view.drawNow();

    // Without scripts a refusal stays on the board. Here it is a passing notice.
    const refusal = find(".refusal", answer);
    const reason = refusal.textContent;
    refusal.replaceChildren();
    const focused = document.activeElement;
    // Cards in motion are already on their way to this very position.
    morph(this.board, answer, this.view.busy ? ".piles, .foundations" : undefined);
    this.view.decorate();
    this.#noteOutlook();
    tell("update");
    if (focused && !focused.isConnected) this.view.spots.a.focus({ preventScroll: true });
    tell("drained", this.confirmed);
    if (reason) this.say(reason);
  }

  #showConnection(trouble = this.notices.trouble) {
    this.notices.connection(trouble, this.#queue.unsent, Boolean(trouble) && this.atRisk);
  }

  #noteOutlook() {
    setAttribute(this.stage, "data-outlook", find(".status", this.board).dataset.kind);
  }
}
