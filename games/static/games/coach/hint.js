// The hint: asked for with the button or the key, and dropped the moment the position changes.
// The first press gives the goal, and the second the move.

import { game } from "../play/page.js";
import { gettext } from "../ui/i18n.js";
import { closest } from "../ui/table/dom.js";
import { answers, Refusal } from "./asking.js";

// An answer that comes sooner than this needs no sign that it is on its way.
const PATIENCE_MS = 250;

/**
 * @param {HTMLElement} region
 * @param {string} hintUrl
 */
export function offerHints(region, hintUrl) {
  let asking = new AbortController();
  /** @type {number | null} */
  let askedAt = null;
  let wantsMove = false;
  /** The last plan whose move was shown. The rest of it needs no second press. */
  let toldPlan = "";
  /** @type {Promise<typeof import("./hint_marks.js")> | undefined} */
  let marks;

  const shownHint = () => /** @type {HTMLElement | null} */ (region.querySelector("[data-hint]"));

  /** @param {HTMLElement | null} hint */
  function draw(hint) {
    if (hint) marks ??= import("./hint_marks.js");
    // The words and the rings say it all, so marks that cannot be fetched are done without.
    marks?.then(
      ({ markHint }) => markHint(hint),
      () => {},
    );
  }

  /** @param {HTMLElement} hint */
  function mark(hint) {
    const { move, wrong } = hint.dataset;
    const isTold = !hint.querySelector("#hint-move[hidden]");
    game.mark((isTold ? move : wrong) ?? null);
    game.stage.toggleAttribute("data-marks-mistake", Boolean(wrong) && !isTold);
    draw(hint);
  }

  /** @param {HTMLElement} hint */
  function tell(hint) {
    const [button, play] = ["#hint-tell", "#hint-play"].map((id) => hint.querySelector(id));
    if (!button || !(play instanceof HTMLElement)) return;
    toldPlan = hint.dataset.plan ?? "";
    hint.querySelector("#hint-move")?.removeAttribute("hidden");
    hint.querySelector("#hint-wrong")?.remove();
    play.classList.add("primary");
    if (button === document.activeElement) play.focus();
    button.remove();
  }

  /** Take the words away, and leave the move marked. */
  function setAside() {
    asking.abort();
    if (region.contains(document.activeElement)) focusHintButton();
    if (region.childElementCount) region.replaceChildren();
  }

  function dismiss() {
    askedAt = null;
    wantsMove = false;
    game.stage.removeAttribute("data-marks-mistake");
    setAside();
    draw(null);
  }

  /** @param {HTMLElement} hint */
  function show(hint) {
    if (wantsMove || toldPlan.endsWith(` ${hint.dataset.plan}`)) tell(hint);
    // The same words again would be announced again, and would take a button from under the finger.
    if (wording(hint) === wording(region) && mayChange(shownHint()) === mayChange(hint)) return;
    const focused = region.contains(document.activeElement) ? document.activeElement?.id : "";
    region.replaceChildren(hint);
    if (focused) document.getElementById(focused)?.focus();
    mark(hint);
    document.dispatchEvent(new CustomEvent("coach:hint", { detail: hint.dataset.hint }));
  }

  function press() {
    const hint = shownHint();
    if (hint?.dataset.hint !== "winnable") return ask();
    tell(hint);
    return mark(hint);
  }

  /** @param {string} [url] Of anything that answers as a hint does. @returns {Promise<boolean>} Whether it did. */
  async function ask(url = hintUrl) {
    const isSecondPress = askedAt !== null && url === hintUrl;
    dismiss();
    wantsMove = isSecondPress;
    asking = new AbortController();
    const { signal } = asking;
    await game.drained();
    if (signal.aborted || game.confirmed.status !== "playing") return false;
    askedAt = game.confirmed.seq;
    // What the player did not press Hint for makes no fuss if it is slow, or fails.
    const isAsked = url === hintUrl;
    const slow = setTimeout(
      () => signal.aborted || !isAsked || show(note(gettext("Thinking…"))),
      PATIENCE_MS,
    );
    let isFinal = false;
    try {
      for await (const hint of answers(url, signal)) {
        clearTimeout(slow);
        show(hint);
        isFinal = !mayChange(hint);
      }
      if (!isFinal && !signal.aborted) dismiss();
    } catch (error) {
      if (!signal.aborted && isAsked) show(excuse(error));
    } finally {
      clearTimeout(slow);
    }
    return isFinal;
  }

  function close() {
    if (askedAt !== null || region.childElementCount) game.mark(null);
    dismiss();
  }

  document.addEventListener("board:hint", press);
  document.addEventListener("board:change", dismiss);
  // Ending the game moves it on and leaves the position as it was.
  document.addEventListener(
    "board:drained",
    () => askedAt === null || askedAt === game.confirmed.seq || close(),
  );
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());
  region.addEventListener("click", (event) => {
    const plan = shownHint()?.dataset.plan;
    if (closest(event, "#hint-tell")) {
      press();
    } else if (closest(event, "#hint-play") && plan && event.detail < 2) {
      // Not on a double click, whose first half may have moved this button under the pointer.
      dismiss();
      game.sendRun(plan.split(" "));
    } else if (closest(event, "[data-dismiss]")) {
      event.preventDefault();
      setAside();
    }
  });
  return { ask };
}

/** @param {HTMLElement | null} hint */
function mayChange(hint) {
  return hint?.hasAttribute("data-may-change");
}

/** @param {HTMLElement} element */
function wording(element) {
  return element.textContent?.trim();
}

/** @param {string} text */
function note(text) {
  const paragraph = document.createElement("p");
  paragraph.textContent = text;
  return paragraph;
}

/** @param {unknown} error */
function excuse(error) {
  if (!(error instanceof Refusal)) {
    return note(
      navigator.onLine
        ? gettext("The hint didn’t get through. Ask again.")
        : gettext("Hints need a connection."),
    );
  }
  const paragraph = note(error.message);
  if (error.isStale) {
    const link = Object.assign(document.createElement("a"), {
      href: location.href,
      textContent: gettext("Catch up"),
    });
    paragraph.append(" ", link);
  }
  return paragraph;
}

function focusHintButton() {
  const button = document.querySelector('[data-action="hint"]');
  if (button instanceof HTMLElement) button.focus();
}
