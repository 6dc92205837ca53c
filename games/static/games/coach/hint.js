// The hint: asked for with the button or the key, and dropped the moment the position changes.

import { game } from "../play/page.js";
import { answers, Refusal } from "./asking.js";

// An answer that comes sooner than this needs no sign that it is on its way.
const PATIENCE_MS = 250;

/**
 * @param {HTMLElement} region
 * @param {string} url
 */
export function offerHints(region, url) {
  let asking = new AbortController();
  /** @type {number | null} */
  let askedAt = null;

  /** Take the words away, and leave the move marked. */
  function setAside() {
    asking.abort();
    if (region.contains(document.activeElement)) focusHintButton();
    if (region.childElementCount) region.replaceChildren();
  }

  function dismiss() {
    askedAt = null;
    setAside();
  }

  /** @param {HTMLElement} hint */
  function show(hint) {
    // The same words again would be announced again, and would take a button from under the finger.
    if (wording(hint) === wording(region) && region.querySelector("[data-hint]")) return;
    const focused = region.contains(document.activeElement) ? document.activeElement?.id : "";
    region.replaceChildren(hint);
    if (focused) document.getElementById(focused)?.focus();
    game.mark(hint.dataset.move ?? null);
  }

  async function ask() {
    dismiss();
    asking = new AbortController();
    const { signal } = asking;
    await game.drained();
    if (signal.aborted || game.confirmed.status !== "playing") return;
    askedAt = game.confirmed.seq;
    const slow = setTimeout(() => signal.aborted || show(note("Thinking…")), PATIENCE_MS);
    try {
      let isFinal = false;
      for await (const hint of answers(url, signal)) {
        clearTimeout(slow);
        show(hint);
        isFinal = !("mayChange" in hint.dataset);
      }
      if (!isFinal && !signal.aborted) dismiss();
    } catch (error) {
      if (!signal.aborted) show(excuse(error));
    } finally {
      clearTimeout(slow);
    }
  }

  function close() {
    if (askedAt !== null || region.childElementCount) game.mark(null);
    dismiss();
  }

  document.addEventListener("board:hint", ask);
  document.addEventListener("board:change", dismiss);
  // Giving up moves the game on and leaves the position as it was.
  document.addEventListener(
    "board:drained",
    () => askedAt === null || askedAt === game.confirmed.seq || close(),
  );
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());
  region.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("[data-dismiss]")) {
      event.preventDefault();
      // On a phone the panel may have been covering the card that it suggests.
      setAside();
    }
  });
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
  if (!(error instanceof Refusal)) return note("The hint didn’t get through. Ask again.");
  const paragraph = note(error.message);
  if (error.isStale) {
    const link = Object.assign(document.createElement("a"), { href: location.href, textContent: "Catch up" });
    paragraph.append(" ", link);
  }
  return paragraph;
}

function focusHintButton() {
  const button = document.querySelector('[data-action="hint"]');
  if (button instanceof HTMLElement) button.focus();
}
