/** The htmx swap that brings a board into the page. The page merges it, so that the cards stay the same elements. */

/**
 * @param {HTMLElement} target The stable container of the board.
 * @returns {(html: string, merge: (board: HTMLElement) => void) => void}
 */
export function boardSwapper(target) {
  /** @type {(board: HTMLElement) => void} */
  let merging;
  htmx.defineExtension("board", {
    handleSwap(style, _, fragment) {
      if (style !== "board") return false;
      try {
        merging(/** @type {HTMLElement} */ (fragment.querySelector("[data-position]")));
      } catch (error) {
        // After an error htmx would fall back on replacing the board, and the page would lose its cards.
        reportError(error);
      }
      return true;
    },
  });
  return (html, merge) => {
    merging = merge;
    htmx.swap(target, html, { swapStyle: "board", ignoreTitle: true }, { contextElement: target });
  };
}
