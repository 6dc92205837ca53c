/** A review at the board: the trapped cards, and a note that repeats the review's link to the position. */

import { markTrap } from "../coach/traps.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("./review.js").Review} Review */
/** @typedef {import("../ui/table/view.js").TableView} TableView */

/**
 * On a phone the review lies out of sight, and the note lets its words be read beside the cards they name.
 * @param {TableView} view @param {HTMLElement} note @param {Player} player @param {Review} review
 * @returns {{showNote: (link: Element) => void, showNoteOf: (mark: string | null) => void}}
 *   Each shows a link's words until the replay moves. The second finds the link of a move from this position.
 */
export function connectReviewMarks(view, note, player, review) {
  const showTrap = () => {
    const marks = review.trapAt(player.number);
    // A mark goes by a card's place, which a moving card has not reached.
    if (Object.keys(marks).length) view.settle();
    markTrap(view.stage, marks);
  };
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
  /** @param {string | null} mark */
  const showNoteOf = (mark) => {
    for (const link of document.querySelectorAll(".replay-review [data-seek]")) {
      const number = review.stepShowing(Number(link.getAttribute("data-seek")));
      if (number === player.number && link.getAttribute("data-mark") === mark) showNote(link);
    }
  };
  showNoteOf(new URLSearchParams(location.search).get("mark"));
  return { showNote, showNoteOf };
}
