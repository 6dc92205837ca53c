// What a hint draws on the table. It is loaded, with its styles, when first needed.

import { game } from "../play/page.js";
import { find } from "../ui/table/dom.js";
import { drawArrow } from "./arrow.js";
import { cardAt, markTrap } from "./traps.js";

const href = find("#coach-script").dataset.trapStyles;
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

let removeArrow = () => {};

/** Replace the marks with those of a hint, or with none. @param {HTMLElement | null} hint */
export function markHint(hint) {
  const { goal, trapMarks = "{}" } = hint?.dataset ?? {};
  removeArrow();
  // A mark goes by a card's place, which a reshuffled card may not have reached.
  if (hint) game.view.settle();
  game.stage.querySelector("[data-goal-card]")?.removeAttribute("data-goal-card");
  if (goal) cardAt(game.stage, goal)?.setAttribute("data-goal-card", "");
  markTrap(game.stage, JSON.parse(trapMarks));
  if (hint) removeArrow = drawArrow(game.stage);
}
