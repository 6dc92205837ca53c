/** The device's list of games is what the server last said, plus the outbox. */

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { withManifest } from "../../games/static/games/offline/cache.js";
import { gamesAt } from "../../games/static/games/offline/choosing.js";
import {
  noteAnswer,
  noteEnding,
  recognise,
  savedGames,
  updateGames,
  withGame,
} from "../../games/static/games/offline/saved.js";
import { keepBoard, keptBoard, Outbox } from "../../games/static/games/play/outbox.js";
import { installStorage, seeded } from "../support/node.js";

const TODAY = "2026-03-10";
const outbox = new Outbox("p");

const saved = (id, status, more) => ({
  id,
  page: `/games/${id}/`,
  player: "p",
  status,
  day: "",
  heardAt: 0,
  ...more,
});
const batchOf = (game, ends) => ({
  game,
  url: `/games/${game}/commands/`,
  ticket: "t",
  player: "p",
  seq: 0,
  commands: [{ command: ends ?? "move", ends }],
});
const offered = (address) => gamesAt(address, savedGames(outbox), TODAY).map(({ id }) => id);
const hearManifest = (listed, askedAt = Date.now()) =>
  updateGames((games) => withManifest(games, listed, askedAt, outbox));

let storage;
beforeEach(() => {
  storage = installStorage();
});

test("the home page offers waiting moves first, then the server's games, then a spare deal", () => {
  hearManifest([saved("a", "playing"), saved("b", "playing"), saved("c", "new", { spareOf: "v" })]);
  outbox.keep(batchOf("b"));
  outbox.keep(batchOf("unheard"));
  outbox.keep({ ...batchOf("puzzle"), url: "/puzzles/1/commands/" });
  assert.deepEqual(offered("/"), ["unheard", "b", "a", "c"]);
});

test("a board that was only looked at is offered at its own address", () => {
  updateGames((games) => withGame(games, saved("a", "new", { path: "/deal/5/" })));
  hearManifest([]);
  assert.deepEqual([offered("/deal/5/"), offered("/")], [["a"], []]);
});

test("tomorrow's daily is not offered, unless it was begun further east", () => {
  hearManifest([saved("today", "new", { day: TODAY }), saved("tomorrow", "new", { day: "2026-03-11" })]);
  assert.deepEqual(["/", "/daily/", "/daily/2026-03-11/"].map(offered), [[], ["today"], []]);
  outbox.keep(batchOf("tomorrow"));
  assert.deepEqual(offered("/daily/2026-03-11/"), ["tomorrow"]);
});

test("the next gentle deal follows the results that still wait", () => {
  localStorage.setItem("slope", JSON.stringify({ step: 3, last: 4, after: { won: 1, "given-up": -2 } }));
  hearManifest([3, 4, 1, 2, 0].map((step) => saved(`step${step}`, "new", { step, spareOf: "v" })));
  const dealt = ["won", "given-up", "given-up", "won"].map((ends) => {
    const [next] = offered("/");
    outbox.keep(batchOf(next, ends));
    return next;
  });
  assert.deepEqual(dealt, ["step3", "step4", "step2", "step0"]);
});

test("a spare deal is not dealt once another game has used its cards", () => {
  hearManifest([7, 8].map((deal) => saved(`spare${deal}`, "new", { deal, spareOf: "v" })));
  updateGames((games) => withGame(games, saved("table", "new", { deal: 7 })));
  assert.deepEqual(offered("/"), ["spare7", "spare8"]);
  noteEnding("table");
  assert.deepEqual(offered("/"), ["spare8"]);
  hearManifest([], Number.POSITIVE_INFINITY);
  assert.deepEqual(offered("/"), ["spare8"]);
});

test("a manifest that an answer overtook brings no game back", () => {
  hearManifest([saved("a", "playing")]);
  noteAnswer({ sent: batchOf("a"), board: { seq: 2, status: "won" } });
  hearManifest([saved("a", "playing")], Date.now() - 1000);
  assert.deepEqual(offered("/"), []);
});

test("nor does one that overtook a form, but a later one is believed", () => {
  hearManifest([saved("a", "playing")]);
  noteEnding("a");
  hearManifest([saved("a", "playing")]);
  assert.deepEqual(offered("/"), []);
  hearManifest([saved("a", "playing")], Date.now() + 60_000);
  assert.deepEqual(offered("/"), ["a"]);
});

test("a guest's games pass to the account, and nobody else's stay", () => {
  recognise("guest", false);
  updateGames(() => [saved("a", "playing", { player: "guest" })]);
  keepBoard("a", '<div data-position="" data-seq="1">');
  recognise("p", true);
  assert.deepEqual([offered("/"), keptBoard("a").seq], [["a"], 1]);
  recognise("stranger", false);
  assert.deepEqual([offered("/"), keptBoard("a")], [[], null]);
});

test("in random histories, no game is offered that the device could know to have ended", () => {
  let [endings, offers] = [0, 0];
  for (let seed = 1; seed <= 100; seed++) {
    storage = installStorage();
    const random = seeded(seed);
    const server = Object.fromEntries([..."abcdef"].map((id) => [id, "playing"]));
    const knownEnded = new Set();
    const ids = (isPlaying) => Object.keys(server).filter((id) => (server[id] === "playing") === isPlaying);
    const ending = () => ["won", "given-up"][random(2)];
    const refresh = () => {
      hearManifest(ids(true).map((id) => saved(id, "playing")));
      // A game whose moves still wait stays until the server has answered them.
      for (const id of ids(false)) if (!outbox.waiting.some(({ game }) => game === id)) knownEnded.add(id);
    };
    const play = (ends) => {
      const [id] = offered("/");
      const earlier = outbox.waiting.find(({ game }) => game === id)?.commands ?? [];
      const batch = batchOf(id, ends);
      if (id && outbox.keep({ ...batch, commands: [...earlier, ...batch.commands] }) && ends)
        knownEnded.add(id);
    };
    const send = () => {
      const [sent] = outbox.waiting;
      if (!sent) return;
      const status = server[sent.game] === "playing" ? 200 : 409;
      if (status === 200) server[sent.game] = sent.commands.at(-1).ends ?? "playing";
      const answer = { sent, status, board: { seq: 1, status: server[sent.game] }, reason: "" };
      outbox.settle(answer, false);
      noteAnswer(answer);
      if (server[sent.game] !== "playing") knownEnded.add(sent.game);
    };
    const events = [
      refresh,
      send,
      () => play(),
      () => play(ending()),
      () =>
        Object.assign(
          server,
          Object.fromEntries(
            ids(true)
              .slice(0, random(2))
              .map((id) => [id, ending()]),
          ),
        ),
      () => Object.assign(storage, { quota: random(2) ? storage.used() : Number.POSITIVE_INFINITY }),
    ];
    refresh();
    for (let step = 0; step < 30; step++) {
      events[random(events.length)]();
      assert.deepEqual(
        { seed, step, wrong: offered("/").filter((id) => knownEnded.has(id)) },
        { seed, step, wrong: [] },
      );
      offers += offered("/").length;
    }
    endings += knownEnded.size;
  }
  assert.ok(endings > 300 && offers > 3000, `${endings} endings and ${offers} offers`);
});
