/** Picking a card up, putting it down and looking into a pile, whichever device does it. */

import { gettext } from "../ui/i18n.js";
import { holderOf } from "../ui/table/cards.js";
import { find, prefersStillness } from "../ui/table/dom.js";
import { canLift, moveBetween, obviousTarget, targetsOf } from "../ui/table/moves.js";
import { isPile, topOf } from "../ui/table/position.js";
import { cardLabel, cardName, spotName } from "../ui/table/words.js";

const SMALLEST_READABLE_PX = 15;

export class Hand {
  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    this.view = game.view;
  }

  /** @param {string} spot */
  canLift(spot) {
    return this.game.playable && canLift(this.view.position, spot);
  }

  /** @param {string} spot */
  pickUp(spot) {
    const { position } = this.view;
    const places = targetsOf(position, spot).map(spotName).join("; ");
    const card = cardName(topOf(position, spot) ?? "");
    this.view.select(spot);
    this.game.notices.announce(
      places
        ? gettext("Picked up: %(card)s. It can go to: %(places)s.", { card, places })
        : gettext("Picked up: %(card)s. It has no move.", { card }),
    );
  }

  putBack() {
    if (!this.view.selected) return;
    this.view.select(null);
    this.game.notices.announce(gettext("Put back."));
  }

  get playsInOneTap() {
    return this.view.stage.hasAttribute("data-one-tap");
  }

  /**
   * @param {string} spot
   * @param {boolean} [oneTap] Whether a card with an obvious move plays it, rather than being picked up.
   * @returns {boolean} Whether a card moved.
   */
  tap(spot, oneTap = this.playsInOneTap) {
    const { selected: held, position } = this.view;
    if (!this.game.playable) return false;
    if (held === spot) {
      this.putBack();
      return false;
    }
    if (held && this.carry(held, spot)) return true;
    // A card of another suit is more likely the next one to look at than a place to go.
    const isAnother = !held || (isPile(spot) && topOf(position, spot)?.[1] !== topOf(position, held)?.[1]);
    if (isAnother && this.canLift(spot)) {
      const target = oneTap && obviousTarget(position, spot);
      if (target) return this.carry(spot, target);
      this.pickUp(spot);
    } else if (held) {
      this.#shake(held);
    }
    return false;
  }

  /** @param {string} spot @returns {boolean} Whether a card moved. */
  sendHome(spot) {
    if (!this.canLift(spot)) return false;
    const { position } = this.view;
    const card = cardLabel(topOf(position, spot) ?? "");
    const homes = targetsOf(position, spot).filter((target) => !isPile(target));
    // Under classic rules a transfer undoes the choice, so there is none to make.
    if (homes.length > 1 && position.rules !== "classic") {
      this.view.select(spot);
      this.game.say(gettext("Both foundations take the %(card)s. Choose one.", { card }));
      return false;
    }
    if (homes.length) return this.carry(spot, homes[0]);
    this.view.select(null);
    this.#shake(spot);
    this.game.say(gettext("No foundation takes the %(card)s yet.", { card }));
    return false;
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {import("../ui/table/flights.js").Box} [released] Where a dragged card was let go.
   * @returns {boolean} Whether the card moved.
   */
  carry(from, to, released) {
    const move = moveBetween(this.view.position, from, to);
    if (move && this.game.send(move, { from: released })) return true;
    this.view.select(null);
    if (move) return false;
    this.game.say(
      isPile(to)
        ? gettext("A card never comes back from a foundation.")
        : gettext("That foundation is for another suit."),
    );
    return false;
  }

  /** @param {string} spot */
  #shake(spot) {
    if (prefersStillness()) return;
    this.view.topCard(spot).animate({ rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, 240);
  }
}

/** A pile laid out large, for one that has grown too long to read in place. */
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
