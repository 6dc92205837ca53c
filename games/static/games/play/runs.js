/** Several moves by one gesture: how they are shown, and the buttons Keep going and Finish. */

import { gettext } from "../ui/i18n.js";
import { closest, find, setText } from "../ui/table/dom.js";
import { looksLegal } from "../ui/table/moves.js";
import {
  applyStep,
  formatPosition,
  isPile,
  isWon,
  moveOf,
  PILES,
  spotsOf,
  stepOf,
  topOf,
} from "../ui/table/position.js";
import { cardLabel } from "../ui/table/words.js";

/** @typedef {import("./commentary.js").Played} Played */

const BEAT_MS = 85;
/** A reshuffle waits for the cards before it to land, and the cards after it wait for the piles to turn. */
const BEFORE_RESHUFFLE_MS = 300;
const AFTER_RESHUFFLE_MS = 820;

/** @param {Played} played */
const reshuffles = ({ before, after }) => before.position.reshuffles !== after.position.reshuffles;

/** Shows the moves of a run one after another. The whole run was sent before the first card set off. */
export class Playback {
  /** @type {Played[]} */
  #waiting = [];
  #timer = 0;
  #show;

  /** @param {(played: Played) => void} show */
  constructor(show) {
    this.#show = show;
    // A hidden page's timers crawl.
    document.addEventListener("visibilitychange", () => this.skip());
  }

  /** Whether some moves have yet to be shown. */
  get running() {
    return this.#waiting.length > 0;
  }

  /** The line as shown so far, while that is so. */
  get reached() {
    return this.#waiting.at(0)?.before;
  }

  /** @param {Played[]} run @param {number} [beat] Milliseconds from one card to the next. */
  start(run, beat = BEAT_MS) {
    this.#waiting = [...run];
    const step = () => {
      const [played] = this.#waiting.splice(0, 1);
      const [next] = this.#waiting;
      if (next) {
        const pause = reshuffles(played) ? AFTER_RESHUFFLE_MS : reshuffles(next) ? BEFORE_RESHUFFLE_MS : 0;
        this.#timer = setTimeout(step, Math.max(pause, beat));
      }
      this.#show(played);
    };
    step();
  }

  /** Go straight to the last move. */
  skip() {
    clearTimeout(this.#timer);
    const last = this.#waiting.splice(0).at(-1);
    if (last) this.#show(last);
  }
}

/**
 * The cards that can follow the one just played: from the same pile to the same place, one after another.
 * @param {import("./line.js").Line} line
 * @returns {{move: string, cards: string[]}}
 */
export function followers({ position, past, redoable, over }) {
  const step = past.at(-1) ?? "";
  const [move, from] = [moveOf(step), step && spotsOf(step)[0]];
  const cards = [];
  if (from && isPile(from) && !redoable && !over) {
    for (
      let now = position;
      looksLegal(now, move) && stepOf(now, move) === step;
      now = applyStep(now, step)
    ) {
      cards.push(topOf(now, from) ?? "");
    }
  }
  return { move, cards };
}

/** @param {import("./game.js").Game} game */
export function connectRuns(game) {
  const button = find("[data-action=keep-going]");

  function update() {
    // With no answer from the server, Finish may be left over from an earlier position.
    if (game.notices.trouble && !game.running) {
      finishButton(game)?.toggleAttribute("hidden", !finishingMoves(game).length);
    }
    const isOffered = game.playable && !game.running && !finishButton(game)?.matches(":not([hidden])");
    const cards = isOffered ? followers(game.line).cards.map(cardLabel) : [];
    if (!cards.length && document.activeElement === button) game.view.spots.a.focus({ preventScroll: true });
    button.toggleAttribute("hidden", !cards.length);
    if (cards.length)
      setText(find("#run-cards"), cards.length > 1 ? `${cards[0]}–${cards.at(-1)}` : cards[0]);
  }
  for (const name of ["board:update", "board:trouble"]) document.addEventListener(name, update);

  document.addEventListener("click", (event) => {
    const action = closest(event, "[data-action]")?.dataset.action;
    if (action === "keep-going") keepGoing(game);
    if (action === "finish") finish(game);
  });
}

/** @param {import("./game.js").Game} game */
export function keepGoing(game) {
  const { move, cards } = followers(game.line);
  if (cards.length && game.playable) game.sendRun(cards.map(() => move));
  else game.say(gettext("No card can follow the last one."));
}

/** @param {import("./game.js").Game} game */
const finishButton = (game) => game.board.querySelector("[data-action=finish]");

/** @param {import("./game.js").Game} game */
async function finish(game) {
  const askedAt = formatPosition(game.line.position);
  if (!game.notices.trouble) {
    const trouble = new Promise((resolve) =>
      document.addEventListener("board:trouble", resolve, { once: true }),
    );
    await Promise.race([game.drained(), trouble]);
  }
  const moves = formatPosition(game.line.position) === askedAt ? finishingMoves(game) : [];
  if (moves.length) game.sendRun(moves);
}

/** The server's winning moves, or the page's own for a position that the server has not seen. @param {import("./game.js").Game} game */
function finishingMoves(game) {
  const moves = finishButton(game)?.getAttribute("data-moves");
  if (!moves || !game.playable) return [];
  const { position } = game.line;
  return formatPosition(position) === game.confirmed.position ? moves.split(" ") : movesHome(position);
}

/**
 * Send every card home as soon as it can go, and reshuffle when none can. Empty unless that wins.
 * @param {import("../ui/table/position.js").Position} position
 */
export function movesHome(position) {
  const choices = [...PILES.flatMap((pile) => [`${pile}+`, `${pile}-`]), "r"];
  const moves = [];
  for (let now = position; !isWon(now); ) {
    const move = choices.find((choice) => looksLegal(now, choice));
    if (!move) return [];
    moves.push(move);
    now = applyStep(now, stepOf(now, move));
  }
  return moves;
}
