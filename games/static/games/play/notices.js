/** What the board says, to the eye and to a screen reader. */

import { find, setText } from "../ui/table/dom.js";
import { counted, spelt } from "../ui/table/words.js";

const SHOWN_MS = 5000;
const TROUBLES = {
  slow: "The connection is slow.",
  offline: "You’re offline. Retrying…",
  failing: "The server isn’t answering. Retrying…",
  limited: "Too many moves at once. Retrying…",
};

export class Notices {
  /** @type {import("./sender.js").Trouble} */
  trouble = null;
  #announcer = find("#announcer");
  #notice = find("#notice");
  #connection = find("#connection");
  #timer = setTimeout(() => this.clear(), SHOWN_MS);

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

  /** @param {import("./sender.js").Trouble} trouble @param {number} unsent */
  connection(trouble, unsent) {
    const changed = trouble !== this.trouble;
    this.trouble = trouble;
    const waiting = unsent ? ` ${counted(unsent, "move")} to save; play on.` : "";
    setText(this.#connection, trouble ? TROUBLES[trouble] + waiting : "");
    if (changed) document.dispatchEvent(new Event("board:trouble"));
  }

  lockedOut() {
    find("#locked-out").hidden = false;
  }
}
