/** A pile laid out large, for one that has grown too long to read in place. */

import { gettext } from "../ui/i18n.js";
import { holderOf } from "../ui/table/cards.js";
import { find } from "../ui/table/dom.js";
import { isPile } from "../ui/table/position.js";
import { spotName } from "../ui/table/words.js";

const SMALLEST_READABLE_PX = 15;

export class Peek {
  #panel = find("#peek");
  #view;

  /** @param {import("../ui/table/view.js").TableView} view */
  constructor(view) {
    this.#view = view;
    document.addEventListener("board:change", () => this.hide());
  }

  /** @param {string} spot */
  isCrowded(spot) {
    const bottom = this.#view.spots[spot].firstElementChild;
    if (!isPile(spot) || !bottom || bottom === this.#view.topCard(spot)) return false;
    return Number.parseFloat(getComputedStyle(bottom).fontSize) < SMALLEST_READABLE_PX;
  }

  /** @param {string} spot @returns {boolean} */
  showIfCrowded(spot) {
    const crowded = this.isCrowded(spot);
    if (crowded) this.show(spot);
    return crowded;
  }

  /** @param {string} spot */
  show(spot) {
    const title = document.createElement("p");
    title.textContent = gettext("%(pile)s, from bottom to top", { pile: spotName(spot) });
    this.#panel.replaceChildren(title, holderOf(...this.#view.position.spots[spot]));
    this.#panel.hidden = false;
  }

  hide() {
    this.#panel.toggleAttribute("hidden", true);
  }
}
