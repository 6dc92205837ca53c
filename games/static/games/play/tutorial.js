/** A newcomer's four tips. Each move turns to the next. */

import { closest, find } from "../ui/table/dom.js";
import { targetsOf } from "../ui/table/moves.js";
import { isPile, PILES } from "../ui/table/position.js";
import { onPlayed } from "./commentary.js";
import { savePreference } from "./preferences.js";

/** @param {import("./game.js").Game} game */
export function showTips(game) {
  const panel = document.getElementById("tips");
  if (!panel) return;
  const { view } = game;
  const tips = [...panel.querySelectorAll("p")];
  let shown = 0;
  game.stage.dataset.pointsAt = tips[shown].dataset.at;

  const dismiss = () => {
    if (panel.contains(document.activeElement)) view.spots.a.focus({ preventScroll: true });
    panel.remove();
    delete game.stage.dataset.pointsAt;
    savePreference(game, "pointers", false);
  };

  const next = () => {
    tips[shown].hidden = true;
    const tip = tips[++shown];
    if (!tip) return dismiss();
    tip.hidden = false;
    game.stage.dataset.pointsAt = tip.dataset.at;
    const button = find("[data-action=next-tip]");
    if (shown === tips.length - 1) button.textContent = button.dataset.lastLabel ?? "";
    pointAtBuilds();
  };

  const pointAtBuilds = () => {
    if (game.stage.dataset.pointsAt !== "piles") return;
    for (const pile of PILES) {
      view.spots[pile].toggleAttribute("data-pointed", targetsOf(view.position, pile).some(isPile));
    }
  };

  panel.addEventListener("click", (event) => {
    const action = closest(event, "[data-action]")?.dataset.action;
    if (action === "next-tip") next();
    if (action === "dismiss-tips") dismiss();
  });
  onPlayed(({ after }) => {
    if (panel.isConnected) (after.over ? dismiss : next)();
  });
  document.addEventListener("board:drained", pointAtBuilds);
}
