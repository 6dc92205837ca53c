/** Small helpers for the document. */

/** An element that the page is known to hold. @param {string} selector @param {ParentNode} [within] */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
export const closest = (event, selector) =>
  event.target instanceof Element ? event.target.closest(selector) : null;

/**
 * Set an attribute, or remove it with null, leaving it untouched if it already is so.
 * @param {Element} element
 * @param {string} name
 * @param {string | null | undefined} value
 */
export function setAttribute(element, name, value) {
  if (value === null || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element @param {Element} model */
export function copyAttributes(element, model) {
  for (const name of element.getAttributeNames()) {
    // What flights.js notes about a card in flight outlives a swap.
    if (!model.hasAttribute(name) && !name.startsWith("data-flight")) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) setAttribute(element, name, value);
}

/**
 * Make an element equal to `model`, keeping the nodes it can, and with them focus, hover and animations.
 * @param {Element} element
 * @param {Element} model It is taken apart.
 * @param {string} [except] A selector for children to leave as they are.
 */
export function morph(element, model, except) {
  copyAttributes(element, model);
  const [present, wanted] = [[...element.childNodes], [...model.childNodes]];
  for (const [index, node] of wanted.entries()) {
    const old = present[index];
    if (!old) element.append(node);
    else if ((except && old instanceof Element && old.matches(except)) || old.isEqualNode(node)) continue;
    else if (old instanceof Element && node instanceof Element && old.tagName === node.tagName)
      morph(old, node, except);
    else old.replaceWith(node);
  }
  for (const old of present.slice(wanted.length)) old.remove();
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const prefersStillness = () => stillness.matches;

/** Do something once the next frame is on its way to the screen. @param {() => void} work */
export const afterFrame = (work) => requestAnimationFrame(() => setTimeout(work));
