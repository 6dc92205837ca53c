/** The controls under the board, the keys that stand for them, and the caption. */

import { formatNumber, ngettext, pgettext } from "../ui/i18n.js";
import { closest, find, setAttribute } from "../ui/table/dom.js";
import { stepUrl } from "./address.js";
import { cardsHomeText, isPlainClick, withCards } from "./text.js";

/** @typedef {import("./player.js").Player} Player */

const LONG_STRIDE = 10;

/** @param {HTMLElement} root @param {Player} player */
export function connectTransport(root, player) {
  const { timeline } = player;
  /** @type {Record<string, (stride: number) => number>} */
  const goals = {
    first: () => 0,
    previous: (stride) => Math.max(player.number - stride, 0),
    next: (stride) => Math.min(player.number + stride, timeline.last),
    last: () => timeline.last,
  };
  connectButtons(root, player, goals);
  connectSlider(/** @type {HTMLInputElement} */ (find("[type=range]", root)), player);
  connectCaption(root, player);

  /** @type {Record<string, string>} */
  const keys = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (closest(event, "input:not([type=range]), select, textarea, dialog")) return;
    if (event.key in keys) player.seek(goals[keys[event.key]](event.shiftKey ? LONG_STRIDE : 1));
    else if (event.key === " " && !closest(event, "button, summary")) player.toggle();
    else return;
    event.preventDefault();
  });
}

/** @param {HTMLElement} root @param {Player} player @param {Record<string, (stride: number) => number>} goals */
function connectButtons(root, player, goals) {
  for (const [name, goal] of Object.entries(goals)) {
    const link = find(`[data-go="${name}"]`, root);
    link.addEventListener("click", (event) => {
      if (!isPlainClick(event)) return;
      event.preventDefault();
      player.seek(goal(1));
    });
    player.follow(() => {
      setAttribute(link, "href", stepUrl(goal(1)));
      setAttribute(link, "aria-disabled", goal(1) === player.number ? "true" : null);
    });
  }

  const play = find("[data-play]", root);
  play.addEventListener("click", () => player.toggle());
  player.follow(() => {
    setAttribute(play, "data-play", player.playing ? "playing" : "paused");
    const label = player.playing ? pgettext("a recording", "Pause") : pgettext("a recording", "Play");
    setAttribute(play, "aria-label", label);
  });

  const speed = /** @type {HTMLSelectElement} */ (find("[data-speed]", root));
  speed.addEventListener("change", () => player.setSpeed(speed.value));
  player.setSpeed(speed.value);
}

/** @param {HTMLInputElement} slider @param {Player} player */
function connectSlider(slider, player) {
  slider.addEventListener("input", () => {
    const number = slider.valueAsNumber;
    player.seek(number, { animate: Math.abs(number - player.number) === 1 });
  });
  player.follow(() => {
    const { number, timeline } = player;
    slider.valueAsNumber = number;
    slider.style.setProperty("--played", String(number / Math.max(timeline.last, 1)));
    setAttribute(slider, "aria-valuetext", `${formatNumber(number)}: ${timeline.phrase(number).spoken}`);
  });
}

/** @param {HTMLElement} root @param {Player} player */
function connectCaption(root, player) {
  const [count, words, home, reshuffles, announcer] = [
    "number",
    "words",
    "home",
    "reshuffles",
    "announcer",
  ].map((name) => find(`[data-${name}]`, root));
  let announced = player.number;
  player.follow(() => {
    const { number, timeline } = player;
    const phrase = timeline.phrase(number);
    count.textContent = formatNumber(number);
    words.replaceChildren(...withCards(phrase.text));
    home.textContent = ngettext("%(count)s home", "%(count)s home", timeline.cardsHome[number]);
    reshuffles.textContent = String(player.position.reshuffles);
    // Speech cannot keep up with playing, so only the place where it stops is read out.
    if (player.playing || number === announced) return;
    announced = number;
    announcer.textContent = `${formatNumber(number)}: ${phrase.spoken}. ${cardsHomeText(timeline.cardsHome[number])}.`;
  });
}
