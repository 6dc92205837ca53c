/** A review at the board: the trapped cards, and a note that repeats the review's link to the position. */

import { markTrap } from "../coach/traps.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("./review.js").Review} Review */

/**
 * On a phone the review lies out of sight, and the note lets its words be read beside the cards they name.
 * @param {HTMLElement} board @param {HTMLElement} note @param {Player} player @param {Review} review
 * @returns {(link: Element) => void} Shows a link's words in the note, until the replay moves.
 */
export function connectReviewMarks(board, note, player, review) {
  const showTrap = () => markTrap(board, review.trapAt(player.number));
  review.follow(showTrap);
  player.follow(() => {
    note.hidden = true;
    showTrap();
  });

  /** @param {Element} link */
  const showNote = (link) => {
    const copy = document.createElement("div");
    copy.className = link.className;
    copy.append(...link.cloneNode(true).childNodes);
    note.replaceChildren(copy);
    note.hidden = false;
  };
  const mark = new URLSearchParams(location.search).get("mark");
  for (const link of document.querySelectorAll(".replay-review [data-seek]")) {
    const number = review.stepShowing(Number(link.getAttribute("data-seek")));
    if (number === player.number && link.getAttribute("data-mark") === mark) showNote(link);
  }
  return showNote;
}
