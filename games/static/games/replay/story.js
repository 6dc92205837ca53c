/** Shows a review's moment while the board stands at it, and plays its better moves out on request. */

import { drawArrow } from "../coach/arrow.js";
import { markTrap } from "../coach/traps.js";
import { closest, find, setText } from "../ui/table/dom.js";
import { applyStep, spotsOf, stepOf } from "../ui/table/position.js";
import { describe } from "../ui/table/words.js";
import { isPlainClick, withCards } from "./text.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("./review.js").Review} Review */
/** @typedef {import("../ui/table/position.js").Position} Position */
/** @typedef {import("../ui/table/view.js").TableView} TableView */

const BEAT_MS = 900;
const LAST_LOOK_MS = 2000;

export class Story {
  /** @type {(() => void)[]} */
  #erasers = [];
  #timer = 0;
  #caption = find("[data-words]");

  /** @param {HTMLElement} panel @param {TableView} view @param {Player} player @param {Review} review */
  constructor(panel, view, player, review) {
    this.panel = panel;
    this.view = view;
    this.player = player;
    this.review = review;
    const openedAt = player.number;
    let isUntouched = !new URLSearchParams(location.search).has("move");
    player.follow(() => {
      isUntouched &&= player.number === openedAt;
      this.#show();
    });
    review.follow(() => {
      // Someone who is watching the game, or followed a link to a move, is left where they are.
      const lead = this.#stepOf(panel.querySelector(".moment"));
      if (isUntouched && lead !== null) player.seek(lead, { animate: false });
      else this.#show();
    });
    panel.addEventListener("click", (event) => {
      if (!closest(event, "[data-play-out]") || !isPlainClick(event)) return;
      const moment = closest(event, ".moment");
      const number = this.#stepOf(moment);
      if (number === null) return;
      event.preventDefault();
      const wasPlaying = panel.hasAttribute("data-playing");
      player.seek(number, { animate: false });
      if (!wasPlaying) this.#playOut(player.position, moment?.dataset.better?.split(" ") ?? []);
    });
  }

  /** The step at which this view shows a moment, if it does. @param {Element | null} moment */
  #stepOf(moment) {
    const move = moment?.getAttribute("data-moment");
    return move ? this.review.stepShowing(Number(move)) : null;
  }

  #show() {
    const { panel, view, player } = this;
    this.#erase();
    const moments = [...panel.querySelectorAll("article")];
    const here = moments.find((moment) => this.#stepOf(moment) === player.number);
    panel.toggleAttribute("data-elsewhere", !here);
    if (!here || player.playing) return;
    for (const moment of moments) moment.hidden = moment !== here;
    // Marks go by a card's place, which a moving card has not reached.
    view.settle();
    const { marks = "{}", played, better, caption } = here.dataset;
    if (caption) setText(this.#caption, caption);
    markTrap(view.stage, JSON.parse(marks));
    // The address marks the played move for a page without scripts. Here it gets an arrow instead.
    if (played === new URLSearchParams(location.search).get("mark")) view.mark(null);
    if (played) this.#draw(played, better ? "loses" : "wins");
    if (better) this.#draw(better.split(" ")[0], "wins");
  }

  /** @param {string} move @param {"wins" | "loses"} tone */
  #draw(move, tone) {
    const { stage, spots, position } = this.view;
    const ends = spotsOf(stepOf(position, move)).map((spot) => spots[spot]);
    // The two moves often join the same piles, so their arrows bend opposite ways.
    if (ends.length) this.#erasers.push(drawArrow(stage, { ends, tone, arches: tone === "loses" }));
    else stage.closest(".replay-board")?.setAttribute("data-reshuffle", tone);
  }

  #erase() {
    clearTimeout(this.#timer);
    this.panel.removeAttribute("data-playing");
    for (const erase of this.#erasers.splice(0)) erase();
    markTrap(this.view.stage);
    this.view.stage.closest(".replay-board")?.removeAttribute("data-reshuffle");
  }

  /** Ends back at the moment. @param {Position} position @param {string[]} moves */
  #playOut(position, [move, ...rest]) {
    this.#erase();
    this.panel.setAttribute("data-playing", "");
    this.#caption.replaceChildren(...withCards(describe(position, move)));
    const next = applyStep(position, stepOf(position, move));
    this.view.show(next);
    this.#timer = rest.length
      ? setTimeout(() => this.#playOut(next, rest), move === "r" ? 2 * BEAT_MS : BEAT_MS)
      : setTimeout(() => this.player.seek(this.player.number), LAST_LOOK_MS);
  }
}
