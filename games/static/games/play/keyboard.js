/** The whole game from the keyboard. Enter and Space need nothing here: every spot is a button. */

import { gettext } from "../ui/i18n.js";
import { afterFrame, closest, find } from "../ui/table/dom.js";
import { targetsOf } from "../ui/table/moves.js";
import { isPile } from "../ui/table/position.js";
import { beneath, spotLabel } from "../ui/table/words.js";
import { spotAt } from "./pointer.js";
import { keepGoing } from "./runs.js";

/** Keys that press a `data-action` control. @type {Record<string, string>} */
const CONTROLS = {
  u: "undo",
  y: "redo",
  r: "reshuffle",
  p: "preview",
  b: "back",
  h: "hint",
  w: "finish",
  k: "pause",
  n: "new",
  m: "menu",
  "?": "help",
};
const REPEATABLE = ["undo", "redo"];

/** @param {import("./hand.js").Hand} hand @param {import("./hand.js").Peek} peek */
export function listenToKeys(hand, peek) {
  const { view, game } = hand;
  /** As they are laid out. */
  const order = [...view.stage.querySelectorAll(".pile, .foundation")].map(
    (element) => Object.keys(view.spots).find((spot) => view.spots[spot] === element) ?? "",
  );
  let latest = order[0];

  /** The spots after one, round to itself. @param {string | undefined} spot */
  const after = (spot) => order.map((_, by) => order[(order.indexOf(spot ?? "") + 1 + by) % order.length]);

  /** @param {string | undefined} spot */
  function focus(spot) {
    if (spot) view.spots[spot].focus({ preventScroll: true });
  }

  /** The nearest spot that lies wholly above or below. @param {string} spot @param {1 | -1} way */
  function beyond(spot, way) {
    const from = view.spots[spot].getBoundingClientRect();
    const cost = (/** @type {string} */ other) => {
      const to = view.spots[other].getBoundingClientRect();
      const gap = way > 0 ? to.top - from.bottom : from.top - to.bottom;
      return gap < 0 ? Number.POSITIVE_INFINITY : gap + 8 * Math.abs(to.left - from.left);
    };
    // The ends of the arch hang beside the foundations, neither above nor below them.
    const fallback = isPile(spot) ? order.find((other) => !isPile(other)) : undefined;
    return (
      order.filter((other) => Number.isFinite(cost(other))).sort((a, b) => cost(a) - cost(b))[0] ?? fallback
    );
  }

  /** @param {string | undefined} spot */
  function focusNextChoice(spot) {
    const { position, selected } = view;
    const next = after(spot).find((other) =>
      selected ? targetsOf(position, selected).includes(other) : targetsOf(position, other).length,
    );
    if (next) focus(next);
    else game.say(selected ? gettext("This card has no move.") : gettext("No card can move."));
  }

  /** @param {string} spot */
  function readOut(spot) {
    game.notices.announce(
      `${spotLabel(view.position, spot)}. ${isPile(spot) ? beneath(view.position, spot) : ""}`,
    );
    peek.show(spot);
  }

  /** @type {Record<string, (spot: string | undefined) => void>} */
  const keys = {
    arrowright: (spot) => focus(spot ? after(spot)[0] : latest),
    arrowleft: (spot) => focus(spot ? after(spot).at(-2) : latest),
    arrowdown: (spot) => focus(spot ? beyond(spot, 1) : latest),
    arrowup: (spot) => focus(spot ? beyond(spot, -1) : latest),
    t: focusNextChoice,
    f: (spot) => hand.sendHome(view.selected ?? spot ?? latest),
    g: () => keepGoing(game),
    i: (spot) => readOut(spot ?? latest),
    escape: () => hand.putBack(),
  };

  for (const name of ["focusin", "pointerdown"]) {
    view.stage.addEventListener(name, (event) => {
      latest = spotAt(event) ?? latest;
    });
  }

  // After a win the cards have left the table, and only the menu's button is sure to be there.
  whenFocusIsDropped(() => [view.spots[latest], find("[data-action=menu]")]);

  document.addEventListener("keydown", (event) => {
    if (document.querySelector(":modal") || closest(event, "input:not([type=checkbox]), textarea, select"))
      return;
    const key = keyOf(event);
    const action = controlFor(event);
    peek.hide();
    if (event.repeat && actsOnce(key, event)) {
      event.preventDefault();
    } else if (action) {
      event.preventDefault();
      const control = document.querySelector(`[data-action="${action}"]:not([hidden])`);
      if (control instanceof HTMLElement && (!event.repeat || REPEATABLE.includes(action))) control.click();
    } else if (key in keys && !hasModifier(event) && !closest(event, "dialog")) {
      if (find("#menu").matches(":popover-open")) return;
      event.preventDefault();
      keys[key](spotAt(event));
    }
  });
}

/**
 * When the control that has the focus is removed, hidden or disabled, the focus goes to the first place that takes it.
 * @param {() => HTMLElement[]} places
 */
function whenFocusIsDropped(places) {
  /** @type {Element | null} */
  let control = null;
  // A frame later, so that whatever removed the control may first put the focus somewhere better.
  const changes = new MutationObserver(() => afterFrame(check));

  function check() {
    if (!control) return;
    const isThere =
      control.getClientRects().length &&
      getComputedStyle(control).visibility === "visible" &&
      !control.matches(":disabled");
    if (isThere && document.activeElement === control) return;
    control = null;
    changes.disconnect();
    if (isThere) return;
    places().some((place) => {
      place.focus({ preventScroll: true });
      return document.activeElement === place;
    });
  }

  document.addEventListener("focusin", (event) => {
    changes.disconnect();
    control = spotAt(event) ? null : document.activeElement;
    if (control) changes.observe(find("main"), { subtree: true, childList: true, attributes: true });
  });
}

/**
 * A key by its letter or name. Where the layout has no Latin letters, by the one in its place on a US keyboard.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code, shiftKey }) {
  // The Hebrew layout has an apostrophe in W's place.
  const isForeign = /[^\p{ASCII}\p{Script=Latin}]/u.test(key) || (key === "'" && code === "KeyW");
  if (isForeign && code.startsWith("Key")) return code[3].toLowerCase();
  return isForeign && code === "Slash" && shiftKey ? "?" : key.toLowerCase();
}

/** Whether holding the key down must not do its work again. @param {string} key @param {KeyboardEvent} event */
const actsOnce = (key, event) =>
  ["f", "g"].includes(key) ||
  (["enter", " "].includes(key) && closest(event, ".pile, .foundation, .reshuffle"));

/** @param {KeyboardEvent} event */
const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** @param {KeyboardEvent} event */
function controlFor(event) {
  const key = keyOf(event);
  if (!hasModifier(event)) return CONTROLS[key];
  if (event.altKey) return undefined;
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" && event.ctrlKey ? "redo" : undefined;
}
