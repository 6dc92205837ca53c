// Marks the cards of a trap on any table. The page includes `coach/trap_styles.html`.

/**
 * Replace the table's marks. They belong to one position, so clear them when it changes.
 * @param {Element} stage
 * @param {Record<string, string>} [marks] As `Trap.marks` gives them: `{f3: "trapped", f1: "taker"}`.
 */
export function markTrap(stage, marks = {}) {
  for (const card of stage.querySelectorAll("[data-trap]")) card.removeAttribute("data-trap");
  for (const [place, mark] of Object.entries(marks)) cardAt(stage, place)?.setAttribute("data-trap", mark);
}

/** @param {Element} stage @param {string} place A pile, and how many cards lie beneath: "f3". */
export function cardAt(stage, place) {
  return stage.querySelector(`[data-pile="${place[0]}"]`)?.children[Number(place.slice(1))];
}
