/** The scripts' words in the page's language. They are embedded in the page, so they work offline. */

/** @typedef {Record<string, string | number>} Values */

const page = globalThis.document;
const language = page?.documentElement.lang || "en-GB";
/** @type {Record<string, string | string[]>} */
const catalogue = JSON.parse(page?.getElementById("script-messages")?.textContent ?? "{}");

/** @param {number} number */
export const formatNumber = (number) => number.toLocaleString(language);

/** @param {string} text @param {Values} values */
function fill(text, values) {
  return text.replace(/%\((\w+)\)s|%%/g, (_, name) => {
    const value = name ? values[name] : "%";
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

/** @param {string} message @param {Values} [values] */
export const gettext = (message, values = {}) => fill(`${catalogue[message] ?? message}`, values);

/** @param {string} context @param {string} message @param {Values} [values] */
export const pgettext = (context, message, values = {}) =>
  fill(`${catalogue[`${context}\x04${message}`] ?? message}`, values);

/** `%(count)s` is filled in. @param {string} one @param {string} many @param {number} count @param {Values} [values] */
export function ngettext(one, many, count, values = {}) {
  const forms = catalogue[one] ?? [one, many];
  const rules = new Intl.PluralRules(language);
  // A catalogue lists the forms that its language has in this order, and its last serves for the rest.
  const order = /** @type {const} */ (["zero", "one", "two", "few", "many", "other"]).filter((category) =>
    rules.resolvedOptions().pluralCategories.includes(category),
  );
  const form = forms[order.indexOf(rules.select(count))] ?? forms.at(-1);
  return fill(form, { count, ...values });
}
