/** What the sender makes of each kind of answer. The server is a list of answers, and no pause is waited out. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../games/static/games/play/outbox.js";
import { Sender } from "../../games/static/games/play/sender.js";
import { installStorage } from "../support/node.js";

const BOARD = { status: 200, text: '<div data-position="" data-seq="1" data-status="playing">' };

const batchOf = (game, count = 1) => ({
  game,
  url: `/games/${game}/commands/`,
  player: "p",
  seq: 0,
  commands: Array(count).fill({ command: "r" }),
});

/** Send the batches from a page that shows the game "shown". An answer of null is a network error. */
async function send(context, batches, answers) {
  installStorage();
  const seen = { posts: [], troubles: [], pauses: [], lockedOut: [] };
  const source = { setAttribute() {}, remove() {} };
  Object.assign(document, { createElement: () => source, body: { appendChild: () => source } });
  Object.assign(globalThis, { addEventListener() {}, removeEventListener() {}, reportError: assert.fail });
  Object.defineProperty(globalThis, "navigator", { value: {}, configurable: true });
  globalThis.BroadcastChannel = class {
    postMessage() {}
  };
  globalThis.htmx = {
    async ajax(_, url, { values, handler }) {
      seen.posts.push(`${url.split("/")[2]} ${values.seq}`);
      const answer = answers.length ? answers.shift() : BOARD;
      const getResponseHeader = (name) => answer.headers?.[name] ?? null;
      if (answer) handler(null, { xhr: { ...answer, responseText: answer.text ?? "", getResponseHeader } });
    },
  };
  context.mock.method(globalThis, "clearTimeout", clearImmediate);
  context.mock.method(globalThis, "setTimeout", (work, milliseconds) =>
    setImmediate(() => {
      seen.pauses.push(milliseconds);
      work();
    }),
  );
  const outbox = new Outbox("p");
  for (const batch of batches) outbox.keep(batch);
  await new Sender(outbox, "token", {
    game: "shown",
    next: () => null,
    answered() {},
    troubled: (trouble) => trouble && seen.troubles.push(trouble),
    lockedOut: (reload) => seen.lockedOut.push(reload),
  }).send();
  return { ...seen, outbox };
}

test("limits, failures and strange answers are retried, with growing pauses", async (context) => {
  const answers = [
    null,
    { status: 502 },
    { status: 200, text: "<h1>Welcome to the hotel</h1>" },
    { status: 408 },
  ];
  answers.push({ status: 429, headers: { "Retry-After": "7" } });
  const { posts, troubles, pauses, outbox } = await send(context, [batchOf("shown")], answers);
  assert.deepEqual(posts, Array(6).fill("shown 0"));
  assert.deepEqual(troubles, ["offline", "failing", "offline", "offline", "limited"]);
  assert.deepEqual(pauses, [300, 1000, 2000, 3000, 7000]);
  assert.deepEqual([outbox.waiting, outbox.refused], [[], []]);
});

test("a long backlog goes in a few requests", async (context) => {
  const { posts } = await send(context, [batchOf("other", 450)], []);
  assert.deepEqual(posts, ["other 0", "other 200", "other 400"]);
});

test("a game that keeps failing holds up no other", async (context) => {
  const { posts } = await send(context, [batchOf("a"), batchOf("b")], [{ status: 500 }]);
  assert.deepEqual(posts, ["a 0", "b 0", "a 0"]);
});

for (const status of [401, 403, 404]) {
  test(`after a ${status} the moves wait for their player`, async (context) => {
    const answer = { status, headers: { "HX-Refresh": "true" } };
    const { posts, lockedOut, outbox } = await send(context, [batchOf("shown")], [answer]);
    assert.deepEqual([posts.length, lockedOut, outbox.waiting.length], [1, [true], 1]);
  });
}

test("a refusal in a game that is not on the page is reported with its reason", async (context) => {
  const answer = { status: 400, text: "No such move.", headers: { "Content-Type": "text/plain" } };
  const { outbox } = await send(context, [batchOf("other")], [answer]);
  assert.deepEqual([outbox.waiting, outbox.refused.map(({ reason }) => reason)], [[], ["No such move."]]);
});
