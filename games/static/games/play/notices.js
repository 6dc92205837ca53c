/** What the board says, to the eye and to a screen reader. */

import { gettext, ngettext } from "../ui/i18n.js";
import { find, setText } from "../ui/table/dom.js";
import { spelt } from "../ui/table/words.js";

const SHOWN_MS = 5000;
const TROUBLES = {
  slow: gettext("The connection is slow."),
  offline: gettext("You’re offline."),
  failing: gettext("The server isn’t answering."),
  limited: gettext("Too many moves at once."),
};

export class Notices {
  /** @type {import("./sender.js").Trouble} */
  trouble = null;
  #announcer = find("#announcer");
  #notice = find("#notice");
  #connection = find("#connection");
  #timer = setTimeout(() => this.clear(), SHOWN_MS);

  /** Whether the server cannot be reached at all. */
  get isCutOff() {
    return this.trouble === "offline" || this.trouble === "failing";
  }

  /** For a screen reader alone. @param {string} text */
  announce(text) {
    // The same words twice running would be taken for no change.
    const words = spelt(text);
    this.#announcer.textContent = this.#announcer.textContent === words ? `${words}\u00a0` : words;
  }

  /** A passing notice. @param {string} text */
  say(text) {
    this.clear();
    this.#notice.textContent = text;
    this.#timer = setTimeout(() => this.clear(), SHOWN_MS);
    this.announce(text);
  }

  clear() {
    clearTimeout(this.#timer);
    setText(this.#notice, "");
  }

  /** @param {import("./sender.js").Trouble} trouble @param {number} unsent @param {boolean} atRisk */
  connection(trouble, unsent, atRisk) {
    const changed = trouble !== this.trouble;
    this.trouble = trouble;
    const advice = atRisk
      ? gettext("This device can’t store your moves. Keep this page open.")
      : ngettext("%(count)s move to save; play on.", "%(count)s moves to save; play on.", unsent);
    setText(this.#connection, trouble ? `${TROUBLES[trouble]} ${unsent ? advice : ""}`.trim() : "");
    if (changed) document.dispatchEvent(new Event("board:trouble"));
  }

  lockedOut() {
    find("#locked-out").hidden = false;
  }
}
