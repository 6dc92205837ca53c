// Marks the cards of a trap on any table. The page includes `coach/trap_styles.html`.

/**
 * Replace the table's marks. They belong to one position, so clear them when it changes.
 * @param {Element} stage
 * @param {Record<string, string>} [marks] As `Trap.marks` gives them: `{f3: "trapped", f1: "taker"}`.
 */
export function markTrap(stage, marks = {}) {
  for (const card of stage.querySelectorAll("[data-trap]")) card.removeAttribute("data-trap");
  for (const [place, mark] of Object.entries(marks)) {
    const pile = stage.querySelector(`[data-pile="${place[0]}"]`);
    pile?.children[Number(place.slice(1))]?.setAttribute("data-trap", mark);
  }
}
