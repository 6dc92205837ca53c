/** Which sound a move makes. The sounds themselves are fetched only once the player has turned them on. */

import { cardsHome } from "../ui/table/position.js";
import { onPlayed } from "./commentary.js";

/** @param {import("./commentary.js").Played} played */
function soundOf({ before, after }) {
  if (after.over) return "win";
  if (after.position.reshuffles !== before.position.reshuffles) return "reshuffle";
  if (after.depth < before.depth) return "undo";
  return cardsHome(after.position) > cardsHome(before.position) ? "home" : "build";
}

/** @param {HTMLElement} stage */
export function playSounds(stage) {
  const load = () => (stage.hasAttribute("data-sound") ? import("../sounds/cards.js") : null);
  // Ready before the card is put down, so that the first move is heard too.
  for (const gesture of ["pointerdown", "keydown"]) stage.addEventListener(gesture, load);
  onPlayed(async (played) => {
    if (played.command !== "resign") (await load())?.SOUNDS[soundOf(played)]();
  });
}
