/** The end of a game. After a win, all 104 cards leave the foundations and fan out into a crescent moon. */

import { holderOf } from "../ui/table/cards.js";
import { find, prefersStillness } from "../ui/table/dom.js";
import { FOUNDATIONS, isWon } from "../ui/table/position.js";

const SWEEP_DEGREES = 190;
const SWEEP_MS = 1500;
const STARS = 36;

/** @param {import("./game.js").Game} game */
export function watchForTheEnd(game) {
  const { view } = game;
  const celebrates = () => isWon(view.position) && !view.stage.hasAttribute("data-exercise");
  /** @type {HTMLElement | null} */
  let moon = celebrates() ? fanOut(view, false) : null;
  let status = game.confirmed.status;

  // The moon rises with the last card, and sets again should the server disagree.
  document.addEventListener("board:change", () => {
    moon?.remove();
    moon = celebrates() ? fanOut(view, !prefersStillness()) : null;
    view.stage.toggleAttribute("data-won", moon !== null);
  });
  document.addEventListener("board:drained", () => {
    if (game.confirmed.status === status) return;
    status = game.confirmed.status;
    view.select(null);
    find("#ending-title").focus({ preventScroll: true });
  });
  // The panel is not modal, so that the last position can be studied, and the browser leaves Escape to us.
  document.addEventListener("keydown", ({ key }) => {
    const panel = document.querySelector(".ending[open]");
    if (key !== "Escape" || !(panel instanceof HTMLDialogElement) || document.querySelector(":modal")) return;
    panel.close();
    find('[data-action="menu"]').focus({ preventScroll: true });
  });
}

/** The stylesheet lays each card by its --turn, so the moon keeps its shape when the window does not. */
function fanOut(/** @type {import("../ui/table/view.js").TableView} */ view, /** @type {boolean} */ animate) {
  const moon = document.createElement("div");
  moon.className = "moon";
  moon.ariaHidden = "true";
  moon.translate = false;
  find(".scene", view.stage).prepend(moon);

  // Two fans that meet at the horns: the up foundations' cards outside, the down foundations' within.
  const laid = [..."+-"].flatMap((direction, fan) => {
    const spots = [..."SHCD"].map((suit) => suit + direction);
    const cards = spots.flatMap((spot) => view.position.spots[spot].map((card) => ({ spot, card })));
    return cards.map(({ spot, card }, index) => {
      const element = moon.appendChild(holderOf(card));
      const along = index / (cards.length - 1);
      element.style.setProperty("--turn", `${(along - 0.5) * SWEEP_DEGREES}deg`);
      element.style.setProperty("--fan", `${fan}`);
      return { spot, element, along };
    });
  });
  if (!animate) return moon;

  const centre = moon.getBoundingClientRect();
  const homes = Object.fromEntries(
    FOUNDATIONS.map((spot) => [spot, view.spots[spot].getBoundingClientRect()]),
  );
  for (const { spot, element, along } of laid) {
    const { left, top, width, height } = homes[spot];
    const start = `translate(${left + width / 2 - centre.left}px, ${top + height / 2 - centre.top}px)`;
    element.animate(
      [
        { transform: `${start} rotate(-360deg) translateY(0) scale(0.9)`, opacity: 0, offset: 0 },
        { opacity: 1, offset: 0.05 },
      ],
      {
        duration: 1100,
        delay: 200 + along * SWEEP_MS,
        easing: "cubic-bezier(0.3, 0.6, 0.2, 1)",
        fill: "backwards",
      },
    );
  }
  for (let count = 0; count < STARS; count++) twinkle(moon);
  return moon;
}

/** @param {HTMLElement} moon */
function twinkle(moon) {
  const star = moon.appendChild(document.createElement("i"));
  star.style.translate = `${(Math.random() - 0.5) * 96}cqw ${(Math.random() - 0.65) * 90}cqh`;
  const timing = { duration: 900 + Math.random() * 700, delay: 500 + Math.random() * 2600 };
  star.animate({ scale: [0, 0.6 + Math.random(), 0], rotate: ["0deg", "90deg"] }, timing).onfinish = () =>
    star.remove();
}
