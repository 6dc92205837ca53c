// The way out of a dead end, and the warning that a move has trapped a card.

import { game } from "../play/page.js";
import { gettext, ngettext } from "../ui/i18n.js";
import { read, write } from "../ui/storage.js";
import { find } from "../ui/table/dom.js";
import { formatPosition, takeBack } from "../ui/table/position.js";
import { answers } from "./asking.js";
import { markHint } from "./hint_marks.js";
import { hasTrap, isDeadEnd } from "./outlook.js";

/** @typedef {ReturnType<typeof import("./hint.js").offerHints>} Hints */

/** The most that the server takes in one request. */
const MOST_COMMANDS = 200;

/**
 * @param {Hints} hints
 * @param {string} url
 * @param {import("../ui/table/position.js").Position} start Where the game stood when the page was opened.
 * @param {() => boolean} isWanted
 */
export function warnOfTraps(hints, url, start, isWanted) {
  let isKnown = hasTrap(start);
  async function check() {
    const { position, over } = game.line;
    if (over || !game.idle) return;
    if (!hasTrap(position)) isKnown = false;
    // A dead end shows its trap itself.
    else if (!isWanted() || isDeadEnd(position)) isKnown = true;
    // A warning that the next move overtook is given after that move.
    else if (!isKnown && (await hints.ask(url))) isKnown = true;
  }
  document.addEventListener("board:drained", check);
  check();
}

/**
 * @param {Hints} hints
 * @param {(route: string) => string} urlOf
 * @param {boolean} isDealWinnable
 */
export function offerRescue(hints, urlOf, isDealWinnable) {
  const region = find("#coach");
  /** @type {Set<string>} The positions that this page has been told are winnable. */
  const winnable = new Set();
  let asking = new AbortController();
  /** How many moves the rescue took back, until another command is played. */
  let rescued = 0;

  /** To the last position known to be winnable without the server. 0 if there is none. */
  function knownMovesBack() {
    const { past, undoable, depth } = game.line;
    let { position } = game.line;
    for (const [index, step] of [...past].reverse().entries()) {
      position = takeBack(position, step);
      if (winnable.has(formatPosition(position))) return index + 1;
    }
    return isDealWinnable && undoable === depth ? depth : 0;
  }

  function knownWayBack() {
    const count = knownMovesBack();
    if (!count) return element("p", "muted", gettext("No earlier position is known to be winnable."));
    const label = ngettext("Rescue: back %(count)s move", "Rescue: back %(count)s moves", count);
    const button = element("button", "button small primary", label);
    const attributes = { "data-action": "rescue", "data-unaided": "", form: game.form.id, name: "move" };
    for (const [name, value] of Object.entries(attributes)) button.setAttribute(name, value);
    button.setAttribute("value", `undo:${count}`);
    return button;
  }

  /** Settle the button of the dead end that the server has drawn. */
  async function settle() {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    region.querySelector("[data-dead-end]")?.remove();
    const panel = game.board.querySelector(".stuck");
    if (!(panel instanceof HTMLElement)) return;
    markHint(panel);
    const socket = find("#rescue", panel);
    try {
      for await (const answer of answers(urlOf("rescue"), signal)) {
        if (!("mayChange" in answer.dataset)) socket.replaceChildren(answer);
      }
    } catch {
      if (!signal.aborted) socket.replaceChildren(knownWayBack());
    }
  }

  /** Stand in for the server at a dead end that it has not seen. */
  function standIn() {
    const isUnseen = !game.idle && !game.running && game.notices.isCutOff && game.playable;
    if (!isUnseen || region.childElementCount || !isDeadEnd(game.line.position)) return;
    game.board.querySelector("#rescue")?.replaceChildren();
    const panel = element("div", "hint", "");
    panel.dataset.deadEnd = "";
    panel.append(element("p", "hint-lead", gettext("No more cards can go home.")), knownWayBack());
    region.append(panel);
  }

  /** @param {HTMLButtonElement} button */
  function goBack(button) {
    const count = Number(button.value.split(":")[1]);
    const isAided = !("unaided" in button.dataset);
    const { id, seq } = game.confirmed;
    if (!game.send(button.value)) return;
    if (isAided) write("rescue", { id, seq: seq + 1, position: formatPosition(game.line.position), count });
    // After the events of this command, which clear the coach's words.
    game.view.whenDrawn(() => arrive(count, isAided));
  }

  /** @param {number} count @param {boolean} isAided */
  function arrive(count, isAided) {
    rescued = count;
    if (isAided) hints.ask(`${urlOf("hint")}?rescued`);
    else game.say(gettext("This position can be won."));
  }

  /** A reload shows the mistake again. Its hint has been counted, so that costs nothing. */
  function resume() {
    const [last, { id, seq, position }] = [read("rescue"), game.confirmed];
    if (last?.id === id && last.seq === seq && last.position === position) arrive(last.count, true);
  }

  function redoAll() {
    for (let left = rescued; left > 0; left -= MOST_COMMANDS) {
      game.sendRun(Array(Math.min(left, MOST_COMMANDS)).fill("redo"));
    }
  }

  addEventListener(
    "submit",
    (event) => {
      const button = event.submitter;
      const action = button?.dataset.action;
      if (!(button instanceof HTMLButtonElement && (action === "rescue" || (action === "redo" && rescued))))
        return;
      event.preventDefault();
      event.stopPropagation();
      if (action === "rescue") goBack(button);
      else redoAll();
    },
    true,
  );
  document.addEventListener("coach:hint", (event) => {
    if (/** @type {CustomEvent} */ (event).detail === "winnable") winnable.add(game.confirmed.position);
  });
  document.addEventListener("board:change", () => {
    rescued = 0;
    asking.abort();
    markHint(null);
  });
  document.addEventListener("board:drained", settle);
  for (const name of ["board:update", "board:trouble"]) document.addEventListener(name, standIn);
  if (game.idle) {
    settle();
    resume();
  } else standIn();
}

/** @param {string} tag @param {string} className @param {string} textContent */
function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}
