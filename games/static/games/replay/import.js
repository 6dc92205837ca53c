/** The form that opens a record. */

import { gettext } from "../ui/i18n.js";
import { find } from "../ui/table/dom.js";

const form = /** @type {HTMLFormElement} */ (find("#record-form"));
const text = /** @type {HTMLTextAreaElement} */ (find("textarea", form));
const file = /** @type {HTMLInputElement} */ (find("[type=file]", form));

// Far past the limit the server would refuse the post unread, and what was typed would be lost.
form.addEventListener("input", () => {
  const refusal = (/** @type {Blob | undefined} */ record) =>
    record && record.size > Number(form.dataset.mostBytes) ? gettext("The record is larger than 1 MB.") : "";
  text.setCustomValidity(refusal(new Blob([text.value])));
  file.setCustomValidity(refusal(file.files?.[0]));
});

/** Such as "Line 3, move 2:" in any language. A move alone is named as "Move 2 (ab):". */
const LINE_NAMED = /^\p{L}+\s(\d+)\s?[,:]/u;
// A refusal that names a line selects it, so that nobody has to count lines.
const faultyLine = Number(form.querySelector("#id_text_error")?.textContent?.match(LINE_NAMED)?.[1]);
if (faultyLine) {
  const lines = text.value.split("\n").slice(0, faultyLine);
  const end = lines.join("\n").length;
  text.setSelectionRange(end - lines[lines.length - 1].length, end);
}

// A long record's link keeps it in the fragment, which the server never sees. A reload comes here too.
const packed = location.hash.slice(1);
if (/^[\w-]{20,}$/.test(packed)) {
  form.append(
    Object.assign(document.createElement("input"), { type: "hidden", name: "packed", value: packed }),
  );
  form.action += location.search;
  form.submit();
}
