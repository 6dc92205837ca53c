/** Sending what waits from a page that has no board. */

import { Sender } from "../play/sender.js";
import { request } from "../ui/http.js";
import { find } from "../ui/table/dom.js";
import { recognise } from "./player.js";

/** Pages that are out of date once waiting moves have been stored. */
const SUMMARIES = /^\/(games|stats|daily\/calendar)\/$/;
const FORM_PATIENCE_MS = 5000;

/** @type {ReturnType<typeof connect> | null} */
let connecting = null;
/** @type {Promise<void> | null} */
let sending = null;
let isUntouched = true;

/** Who is logged in, with their outbox and a token to post with. Null without a connection. */
export async function session() {
  connecting ??= connect();
  const found = await connecting;
  if (!found) connecting = null;
  return found;
}

async function connect() {
  const loader = /** @type {HTMLTemplateElement} */ (find("#htmx-loader"));
  if (!("htmx" in globalThis)) {
    const tags = document.importNode(loader.content, true);
    await new Promise((resolve) => {
      Object.assign(find("script", tags), { onload: resolve, onerror: resolve });
      document.head.append(tags);
    });
  }
  const answer = "htmx" in globalThis ? await request("GET", loader.dataset.player ?? "") : null;
  if (!answer?.ok || answer.header("Content-Type") !== "application/json") return null;
  const { player, is_member: isMember, token } = JSON.parse(answer.text);
  return { outbox: recognise(player, isMember), token: String(token) };
}

/** Once started, the sender watches the outbox itself. */
export function sendWaiting() {
  sending ??= session().then(async (found) => {
    if (!found) {
      sending = null;
      return;
    }
    const { outbox, token } = found;
    const backlog = outbox.waiting.length;
    // Moves that a board is sending from another tab are no reason to reload this one.
    const isOutOfDate = outbox.waiting.some(({ at }) => at < performance.timeOrigin + 100);
    await new Sender(outbox, token).send();
    const isShown = SUMMARIES.test(location.pathname);
    if (isOutOfDate && isShown && isUntouched && outbox.waiting.length < backlog) location.reload();
  });
}

for (const name of ["pointerdown", "keydown"]) {
  addEventListener(name, () => {
    isUntouched = false;
  });
}

// Logging out empties the outbox, so let what waits go first.
document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!sending || !form.action.endsWith("/logout/")) return;
  event.preventDefault();
  await Promise.race([sending, new Promise((resolve) => setTimeout(resolve, FORM_PATIENCE_MS))]);
  form.submit();
});
