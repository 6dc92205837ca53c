/** Which planning aid each card shows. */

import { connects } from "./moves.js";
import { neededBy, topOf } from "./position.js";

/**
 * With a card in hand, its twin and neighbours; otherwise the cards that a foundation needs next.
 * @param {import("./position.js").Position} position
 * @param {string | null} selected
 * @returns {(card: string) => string | null}
 */
export function aidsFor(position, selected) {
  const held = selected && topOf(position, selected);
  return (card) => {
    if (card === held) return "twin";
    if (held) return connects(card, held, position.rules) ? "neighbour" : null;
    const [up, down] = [..."+-"].map((direction) => neededBy(position, card[1] + direction) === card);
    if (up) return down ? "both" : "up";
    return down ? "down" : null;
  };
}
