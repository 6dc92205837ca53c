/** Tells a screen reader what each command did, and when the outlook changes. */

import { gettext, ngettext } from "../ui/i18n.js";
import { find } from "../ui/table/dom.js";
import { cardsHome, isPile, moveOf, spotsOf, stepOf, topOf } from "../ui/table/position.js";
import { cardName, describe } from "../ui/table/words.js";
import { followers } from "./runs.js";

/** @typedef {{command: string, before: import("./line.js").Line, after: import("./line.js").Line}} Played */

/** @param {(played: Played) => void} listener */
export function onPlayed(listener) {
  document.addEventListener("board:played", (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @param {import("./game.js").Game} game */
export function commentOn(game) {
  let [latest, outlook] = ["", ""];
  onPlayed((played) => {
    latest = sentencesFor(played).join(" ");
    if (played.command === "restart") game.say(gettext("Back at the start. Redo plays your moves again."));
    else game.notices.announce(latest);
  });
  document.addEventListener("board:drained", () => {
    const { dataset, textContent } = find(".status", game.board);
    if (dataset.kind === outlook) return;
    outlook = dataset.kind ?? "";
    const offer = outlook === "finish" ? `. ${gettext("Press W to finish.")}` : "";
    if (outlook !== "plain") game.notices.announce(`${latest} ${textContent}${offer}`);
  });
}

/** @param {Played} played @returns {string[]} */
function sentencesFor({ command, before, after }) {
  if (command === "resign") return [gettext("Game ended.")];
  // Only the server knows where the command leads.
  if (before === after) return [gettext("One moment…")];
  if (after.depth < before.depth - 1) {
    return [
      ngettext("%(count)s move undone.", "%(count)s moves undone.", before.depth - after.depth),
      ngettext("%(count)s card home.", "%(count)s cards home.", cardsHome(after.position)),
    ];
  }
  if (after.depth < before.depth) {
    return [gettext("Undone: %(move)s.", { move: inWords(after.position, after.future[0]) })];
  }

  const step = command === "redo" ? before.future[0] : stepOf(before.position, command);
  const [from] = spotsOf(step);
  if (!from) {
    const left = after.position.reshuffles;
    return [
      ngettext("Reshuffled. %(count)s reshuffle left.", "Reshuffled. %(count)s reshuffles left.", left),
    ];
  }
  const sentences = [`${inWords(before.position, step)}.`];
  if (isPile(from)) {
    const [letter, top] = [from.toUpperCase(), topOf(after.position, from)];
    sentences.push(
      top
        ? gettext("Pile %(letter)s now shows %(card)s.", { letter, card: cardName(top) })
        : gettext("Pile %(letter)s is empty.", { letter }),
    );
  }
  if (followers(after).cards.length) sentences.push(gettext("Press G to keep going."));
  return sentences;
}

/** @param {import("../ui/table/position.js").Position} position @param {string} step */
const inWords = (position, step) => describe(position, moveOf(step), { spoken: true });
