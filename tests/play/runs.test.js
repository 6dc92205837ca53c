import assert from "node:assert/strict";
import { test } from "node:test";
import { parsePosition } from "../../games/static/games/ui/table/position.js";

globalThis.matchMedia = () => ({});
const { movesHome } = await import("../../games/static/games/play/runs.js");

const endgame = (reshuffles) => parsePosition(`standard ${reshuffles} TKKK AAAA JSKSQS${"/-".repeat(15)}`);

test("the page finishes with the reshuffles that it needs, or not at all", () => {
  assert.deepEqual(movesHome(endgame(3)), ["r", "a+", "a+", "a+"]);
  assert.deepEqual(movesHome(endgame(0)), []);
});
