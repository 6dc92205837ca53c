/** Sending what waits from a page that has no board. */

import { Sender } from "../play/sender.js";
import { request } from "../ui/http.js";
import { sendPreferences } from "../ui/preferences.js";
import { keysFrom, read } from "../ui/storage.js";
import { find } from "../ui/table/dom.js";
import { recognise } from "./saved.js";

/** Pages that are out of date once what waits has been stored. */
const SUMMARIES = /^\/(games|stats|preferences|daily\/calendar)\/$/;

/** @type {ReturnType<typeof connect> | null} */
let connecting = null;
/** @type {Sender | undefined} */
let sender;
let isUntouched = true;

/** Who is logged in, with their outbox and a token to post with. Null without a connection. */
export async function session() {
  connecting ??= connect();
  const found = await connecting;
  if (!found) connecting = null;
  return found;
}

async function connect() {
  const loader = /** @type {HTMLTemplateElement} */ (find("#device"));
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
export async function sendWaiting() {
  const found = await session();
  if (!found) return;
  const { outbox, token } = found;
  if (sender) return sender.send();
  sender = new Sender(outbox, token);
  // Moves that a board is sending from another tab are no reason to reload this one.
  const older = outbox.waiting.filter(({ at }) => at < performance.timeOrigin + 100);
  const backlog = [...older.map(({ key }) => key), ...keysFrom("unsent-preferences")];
  await Promise.all([sendPreferences(token), sender.send()]);
  const isOutOfDate = SUMMARIES.test(location.pathname) && backlog.some((key) => !read(key));
  if (isOutOfDate && isUntouched) location.reload();
}

for (const name of ["pointerdown", "keydown"]) {
  addEventListener(name, () => {
    isUntouched = false;
  });
}
