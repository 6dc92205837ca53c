/** The buttons and counters around the table. They follow the predicted line, so they never lag a gesture. */

import { formatNumber, gettext, ngettext } from "../ui/i18n.js";
import { closest, find, setAttribute, setText } from "../ui/table/dom.js";
import { cardsHome, PILES } from "../ui/table/position.js";
import { cardName } from "../ui/table/words.js";
import { tell } from "./game.js";
import { backCommand, redoCommands, undoCommand } from "./line.js";

const PREVIEW_DELAY_MS = 500;

/** @param {string} action */
const control = (action) => find(`[data-action="${action}"]`);

/** @param {import("./game.js").Game} game */
export function connectControls(game) {
  /** @type {Record<string, () => void>} */
  const actions = {
    preview: connectPreview(game),
    reload: () => location.reload(),
  };
  document.addEventListener("click", (event) => {
    actions[closest(event, "[data-action]")?.dataset.action ?? ""]?.();
  });

  game.form.addEventListener("submit", (event) => {
    const button = event.submitter;
    event.preventDefault();
    if (!(button instanceof HTMLButtonElement)) return;
    if (button.dataset.action === "undo") game.send(undoCommand(game.line));
    else if (button.dataset.action === "redo") game.sendRun(redoCommands(game.line));
    else if (button.name === "move") game.send(button.value);
    else if (!game.line.over) {
      game.pinAddress();
      tell("hint");
    }
  });

  document.addEventListener("board:update", () => update(game));
}

/** @param {import("./game.js").Game} game */
function update(game) {
  const { position, undoable, redoable, depth, over } = game.shown;
  const usable = {
    undo: undoable,
    redo: redoable,
    hint: true,
    preview: position.reshuffles,
    reshuffle: position.reshuffles,
  };
  for (const [action, left] of Object.entries(usable)) {
    setAttribute(control(action), "aria-disabled", left && !over ? null : "true");
  }
  const back = backCommand(game.line);
  setAttribute(control("back"), "value", back);
  control("back").toggleAttribute("hidden", !back);
  setText(find("#reshuffles-left"), `${position.reshuffles}`);
  setText(find("#move-count"), formatNumber(depth));
  setText(find("#move-noun"), ngettext("move", "moves", depth));
  setText(find("#home-count"), `${cardsHome(position)}`);
  find("main").toggleAttribute("data-unfinished", game.unfinished);
}

/**
 * The preview is switched on by its button, or glimpsed by resting the mouse on Reshuffle.
 * @param {import("./game.js").Game} game
 * @returns {() => void} Switches it.
 */
function connectPreview(game) {
  let [switchedOn, timer] = [false, 0];
  const show = (/** @type {boolean} */ on) => {
    game.stage.toggleAttribute("data-preview", on);
    find("#preview-note").toggleAttribute("hidden", !on);
  };
  const set = (/** @type {boolean} */ on) => {
    clearTimeout(timer);
    switchedOn = on;
    show(on);
    setAttribute(control("preview"), "aria-pressed", `${on}`);
  };
  control("reshuffle").addEventListener("pointerenter", ({ pointerType }) => {
    if (pointerType !== "mouse" || !game.line.position.reshuffles || !game.playable) return;
    timer = setTimeout(() => show(true), PREVIEW_DELAY_MS);
  });
  control("reshuffle").addEventListener("pointerleave", () => set(switchedOn));
  document.addEventListener("board:change", () => set(false));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && set(false));
  return () => {
    if (control("preview").ariaDisabled) return game.say(gettext("There is no reshuffle left to preview."));
    set(!switchedOn);
    game.notices.clear();
    if (!switchedOn) return;
    const cards = PILES.flatMap((pile) => game.line.position.spots[pile].slice(0, 1)).map(cardName);
    game.notices.announce(
      gettext("A reshuffle brings these to the top: %(cards)s.", { cards: cards.join(", ") }),
    );
  };
}
