/** The count of cards home. It follows the cards shown, so it never waits for the server. */

import { find, setText } from "../ui/table/dom.js";
import { cardsHome } from "../ui/table/position.js";

/** @param {import("./game.js").Game} game */
export function countCardsHome(game) {
  const count = find("#home-count");
  document.addEventListener("board:update", () => setText(count, `${cardsHome(game.shown.position)}`));
}
