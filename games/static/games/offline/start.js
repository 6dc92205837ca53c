/** Runs first on every page. It loads the rest only when there is something to send or to report. */

import { keysFrom, write } from "../ui/storage.js";

// The server sets this cookie at a logout or a deletion.
if (document.cookie.split("; ").includes("forget=1")) forgetPlayer();

addEventListener("storage", ({ key }) => {
  if (key === null) leaveForgottenPlayer();
  else if (key.startsWith("refused:")) report();
  else if (key.startsWith("unsent:")) send();
});
document.addEventListener("outbox:refused", report);
for (const name of ["load", "online"]) {
  addEventListener(name, () => {
    send();
    if (keysFrom("refused:").length) report();
  });
}

/** A board has a sender of its own. */
function send() {
  if (document.getElementById("move-form") || !keysFrom("unsent:").length) return;
  import("./sending.js").then(({ sendWaiting }) => sendWaiting(), ignore);
}

function report() {
  import("./reports.js").then(({ showReport }) => showReport(), ignore);
}

/** What waits stays stored, so the next page tries again. */
function ignore() {}

async function forgetPlayer() {
  // Clearing tells the other tabs only if there was something to clear.
  if (write("forgetting", true)) localStorage.clear();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = "forget=; Path=/; Max-Age=0";
  for (const name of (await globalThis.caches?.keys()) ?? []) await caches.delete(name);
}

/** Another tab logged out. A board would go on storing its player's game. */
function leaveForgottenPlayer() {
  if (!document.getElementById("move-form")) return;
  // The clock stores its time as the page goes.
  for (const name of ["pagehide", "visibilitychange"]) addEventListener(name, () => write("clock", null));
  location.replace("/");
}
