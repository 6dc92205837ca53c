/** The count of cards home. It follows the predicted line, so it never lags a move. */

import { find, setText } from "../ui/table/dom.js";
import { cardsHome } from "../ui/table/position.js";

/** @param {import("./game.js").Game} game */
export function countCardsHome(game) {
  const count = find("#home-count");
  document.addEventListener("board:update", () => setText(count, `${cardsHome(game.line.position)}`));
}
