/** Pause stops the clock and hides the cards. Playing on in any way ends it. */

import { find } from "../ui/table/dom.js";

/** @param {import("./game.js").Game} game */
export function offerPause(game) {
  const panel = find("#paused");
  const resume = find("button", panel);
  /** @type {Element | null} */
  let focused = null;

  /** @param {boolean} paused */
  function pause(paused) {
    if (paused !== panel.hidden) return;
    if (paused) focused = document.activeElement;
    panel.hidden = !paused;
    find("#board").inert = paused;
    game.stage.toggleAttribute("data-paused", paused);
    document.querySelector("[data-action=pause]")?.setAttribute("aria-pressed", `${paused}`);
    const next = paused ? resume : focused;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    document.dispatchEvent(new Event("board:pause"));
  }

  document.addEventListener(
    "click",
    ({ target }) => {
      const action =
        target instanceof Element && target.closest("[data-action]")?.getAttribute("data-action");
      if (action === "pause") pause(Boolean(panel.hidden) && !game.line.over);
      else if (action && action !== "menu") pause(false);
    },
    true,
  );
  panel.addEventListener("click", () => pause(false));
  panel.addEventListener("keydown", (event) => event.key === "Escape" && pause(false));
  document.addEventListener("board:played", () => pause(false));
}
