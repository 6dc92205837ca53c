/**
 * Two tabs and another device play one game, in seeded random histories. Requests, answers and storage events are
 * delayed and lost, and overtake each other. The tabs use the real `reconcile` and `Outbox`.
 */

import assert from "node:assert/strict";
import { test } from "node:test";
import { end, extend, passesThrough, reconcile } from "../../games/static/games/play/batches.js";
import { Outbox } from "../../games/static/games/play/outbox.js";
import { installStorage, seeded } from "../support/node.js";

const HISTORIES = 300;
const STEPS = 60;

const batchOf = (seq, ...words) => ({
  game: "g",
  player: "p",
  seq,
  commands: words.map((command) => ({ command, at: command })),
});
const wordsOf = ({ commands }) => commands.map(({ command }) => command);
const boardOf = (log) => ({ seq: log.length, last: log.at(-1) ?? "", status: "playing" });

/** The command route: what the log holds is a retry, and what differs from it is stale. */
function judge(log, sent) {
  const words = wordsOf(sent);
  const logged = log.slice(sent.seq, end(sent));
  const isStale = sent.seq > log.length || logged.some((word, index) => word !== words[index]);
  if (!isStale) log.push(...words.slice(logged.length));
  return { sent, status: isStale ? 409 : 200, board: boardOf(log), reason: "" };
}

class Tab {
  outbox = new Outbox("p");
  /** Answers on their way here. Each of the two lists arrives in order. */
  fromServer = [];
  fromOtherTab = [];

  constructor(log) {
    const board = boardOf(log);
    this.state = { board, batch: batchOf(board.seq), expectedRefusal: null };
    this.hear();
  }

  hear(news) {
    this.state = reconcile(this.state, { ...news, waiting: this.outbox.waiting });
    if (this.state.refused) this.outbox.refuse(this.state.refused, news.answer, true);
  }

  play(word) {
    this.state.batch = extend(this.state, this.outbox.waiting, batchOf(0, word).commands);
    assert.ok(this.outbox.keep(this.state.batch));
  }

  get next() {
    return this.state.batch.commands.length ? this.state.batch : this.outbox.waiting[0];
  }

  /** Hear all that the other tab has said and stored. */
  catchUp() {
    for (const answer of this.fromOtherTab.splice(0)) this.hear({ answer });
    this.hear();
  }

  receive(other) {
    const answer = this.fromServer.shift();
    if (!answer) return;
    this.outbox.settle(answer, true);
    other.fromOtherTab.push(answer);
    this.hear({ answer });
  }
}

/** `isOnePlayer`: no other device, and each tab has seen the other's moves before it is played in. */
function runHistory(seed, isOnePlayer) {
  installStorage();
  const [random, log, shown, requests] = [seeded(seed), [], [], []];
  const tabs = [new Tab(log), new Tab(log)];
  const request = (tab, isAnswered) => {
    const answer = judge(log, tab.next);
    if (isAnswered) tab.fromServer.push(answer);
  };
  const receiveAll = () => {
    for (const index of [0, 1]) while (tabs[index].fromServer.length) tabs[index].receive(tabs[1 - index]);
    for (const tab of tabs) tab.catchUp();
  };

  for (let step = 0; step < STEPS; step++) {
    const index = random(2);
    const [tab, other] = [tabs[index], tabs[1 - index]];
    const play = () => {
      if (isOnePlayer) tab.catchUp();
      shown.push(`move${step}`);
      tab.play(shown.at(-1));
    };
    const events = [
      play,
      play,
      play,
      () => tab.receive(other),
      () => tab.receive(other),
      () => tab.hear({ answer: tab.fromOtherTab.shift() }),
      () => tab.next && request(tab, true),
      () => tab.next && request(tab, true),
      () => tab.next && request(tab, false),
      // A request that timed out may still arrive, much later.
      () => tab.next && requests.push(tab.next),
      () => requests.length && judge(log, requests.shift()),
      () => tabs.splice(index, 1, new Tab(log)),
      () => isOnePlayer || random(3) || log.push(`elsewhere${step}`),
    ];
    events[random(events.length)]();
  }

  receiveAll();
  for (let round = 0; tabs.some((tab) => tab.next); round++) {
    assert.ok(round < STEPS, `seed ${seed}: the outbox never empties`);
    if (tabs[round % 2].next) request(tabs[round % 2], true);
    receiveAll();
  }
  return { log, shown, reported: tabs[0].outbox.refused.flatMap(wordsOf), tabs };
}

test("one player's moves are stored in order, whichever tab made them", () => {
  for (let seed = 1; seed <= HISTORIES; seed++) {
    const { log, shown, reported } = runHistory(seed, true);
    assert.deepEqual({ seed, log, reported }, { seed, log: shown, reported: [] });
  }
});

test("against another device, every move shown is stored once or reported", () => {
  let conflicts = 0;
  for (let seed = 1; seed <= HISTORIES; seed++) {
    const { log, shown, reported, tabs } = runHistory(seed, false);
    const lost = shown.filter((word) => !log.includes(word) && !reported.includes(word));
    assert.deepEqual({ seed, lost, stored: new Set(log).size }, { seed, lost: [], stored: log.length });
    for (const { state } of tabs) assert.ok(passesThrough(state.batch, state.board), `seed ${seed}`);
    conflicts += Number(reported.length > 0);
  }
  assert.ok(conflicts > HISTORIES / 2);
});

const standing = (log, batch, news) =>
  reconcile({ board: boardOf(log), batch, expectedRefusal: null }, { waiting: [], ...news });

test("a tab follows another that has heard of more arrivals", () => {
  const { batch } = standing(["a"], batchOf(1, "b", "c"), { waiting: [batchOf(2, "c", "d")] });
  assert.deepEqual(batch, batchOf(1, "b", "c", "d"));
});

test("a new batch begins with moves that arrived unanswered, so that their tab can follow it", () => {
  const state = { board: boardOf(["a", "b"]), batch: batchOf(2) };
  assert.deepEqual(extend(state, [batchOf(1, "b")], batchOf(0, "c").commands), batchOf(1, "b", "c"));
});

test("a tab does not follow a line that parts from its own", () => {
  assert.deepEqual(standing([], batchOf(0, "a"), { waiting: [batchOf(0, "b", "c")] }).batch, batchOf(0, "a"));
});

test("a refusal takes back the moves made since, too", () => {
  const answer = { sent: batchOf(0, "a"), status: 409, board: boardOf(["x"]) };
  const { batch, refused } = standing([], batchOf(0, "a", "b"), { answer, waiting: [batchOf(0, "a", "b")] });
  assert.deepEqual([batch, refused], [batchOf(1), batchOf(0, "a", "b")]);
});

test("an overtaken answer leaves the board alone, but a restored database does not", () => {
  const answer = { sent: batchOf(0, "a"), board: boardOf(["a"]) };
  const seqAfter = (status) => standing(["a", "b"], batchOf(2), { answer: { ...answer, status } }).board.seq;
  assert.deepEqual([seqAfter(200), seqAfter(409)], [2, 1]);
});
