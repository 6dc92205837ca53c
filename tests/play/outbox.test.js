import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { fieldsOf } from "../../games/static/games/play/batches.js";
import { deleteOldBatches, keepBoard, keptBoard, Outbox } from "../../games/static/games/play/outbox.js";
import { installStorage } from "../support/node.js";

const outbox = new Outbox("p");
const batchOf = (seq, count) => ({
  game: "g",
  player: "p",
  seq,
  commands: Array.from({ length: count }, (_, index) => ({ command: `move${seq + index}` })),
});
const html = `<div data-position="" data-seq="1">${"card".repeat(100)}</div>`;
const stale = (sent) => ({ sent, status: 409, board: { status: "given-up" }, reason: "" });

let storage;
beforeEach(() => {
  storage = installStorage();
});

test("moves stored by release 1.0.0 are sent, and leave once they have arrived", () => {
  localStorage.setItem("unsent:g", JSON.stringify({ seq: 1, commands: ["ie", "r"], reloaded: false, at: 5 }));
  const [sent] = outbox.waiting;
  assert.deepEqual(
    [sent.url, fieldsOf(sent).seq, fieldsOf(sent).commands],
    ["/games/g/commands/", "1", "ie r"],
  );
  outbox.settle({ sent, status: 200 }, false);
  assert.deepEqual(Object.keys(localStorage), []);
});

test("moves and reports stored by release 1.1.0 reach the account that claimed their guest", () => {
  const commands = [{ command: "g+", joined: false, time: 0, at: 4 }];
  const kept = {
    game: "g",
    url: "/games/g/commands/",
    ticket: "t",
    player: "guest",
    seq: 0,
    commands,
    at: 5,
  };
  localStorage.setItem("unsent:g:1,2", JSON.stringify({ ...kept, key: "unsent:g:1,2" }));
  localStorage.setItem("refused:g:3,4", JSON.stringify({ ...kept, key: "refused:g:3,4", reason: "" }));
  assert.deepEqual([outbox.waiting, outbox.holdsOthers("g")], [[], true]);
  localStorage.setItem("claimed", JSON.stringify({ guest: "p" }));
  assert.deepEqual([outbox.waiting[0].commands, outbox.refused[0].commands], [commands, commands]);
});

test("batches are deleted after 30 days", () => {
  const daysAgo = (days) => JSON.stringify({ ...batchOf(0, 1), at: Date.now() - days * 86_400_000 });
  localStorage.setItem("unsent:old", daysAgo(31));
  localStorage.setItem("unsent:recent", daysAgo(29));
  deleteOldBatches();
  assert.deepEqual(Object.keys(localStorage), ["unsent:recent"]);
});

test("a full storage gives up its boards, the oldest first, and then says no", () => {
  for (const game of ["other", "g"]) keepBoard(game, html);
  storage.quota = storage.used();
  assert.ok(outbox.keep(batchOf(0, 1)));
  assert.deepEqual([keptBoard("g")?.seq, keptBoard("other")], [1, null]);
  assert.ok(outbox.keep(batchOf(0, 20)));
  assert.equal(keptBoard("g"), null);
  assert.equal(outbox.keep(batchOf(0, 200)), false);
  assert.equal(outbox.waiting[0].commands.length, 20);
});

test("a long batch gets shorter even in a full storage", () => {
  outbox.keep(batchOf(0, 300));
  storage.quota = storage.used();
  outbox.settle({ sent: batchOf(0, 200), status: 200 }, false);
  assert.deepEqual(
    outbox.waiting.map(({ seq, commands }) => [seq, commands.length]),
    [[200, 100]],
  );
});

test("a refusal is reported once even in a full storage", () => {
  outbox.keep(batchOf(0, 3));
  storage.quota = 0;
  outbox.settle(stale(batchOf(0, 3)), true);
  outbox.refuse(batchOf(0, 3), stale(batchOf(0, 3)), true);
  assert.deepEqual([outbox.waiting, outbox.refused.map(({ hasEnded }) => hasEnded)], [[], [true]]);
  outbox.dismiss(outbox.refused[0]);
  assert.deepEqual(outbox.refused, []);
});
