// Copying a page's result or link, or handing it to the device's share sheet.

import { gettext } from "../i18n.js";

const source = document.getElementById("share-text");
const status = document.getElementById("share-status");
const send = document.getElementById("share-send");

if (source && status && send) {
  const text = source.textContent ?? "";

  document.getElementById("share-copy")?.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = gettext("Copied.");
    } catch {
      // There is no clipboard over plain HTTP, and a browser may refuse it anywhere.
      getSelection()?.selectAllChildren(source);
      status.textContent = gettext("The text is selected: copy it from there.");
    }
  });

  send.hidden = !("share" in navigator);
  send.addEventListener("click", () =>
    navigator.share({ text }).catch((error) => {
      if (error.name !== "AbortError")
        status.textContent = gettext("Sharing did not work. Copy the text instead.");
    }),
  );
}
