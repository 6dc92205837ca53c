import assert from "node:assert/strict";
import { test } from "node:test";
import { fieldsOf, firstPart } from "../../games/static/games/play/batches.js";

const moves = (count, fields) => Array.from({ length: count }, () => ({ command: "ab", ...fields }));

test("a request holds 200 commands, and never half a run", () => {
  assert.equal(firstPart({ commands: moves(450) }).commands.length, 200);
  assert.equal(firstPart({ commands: [...moves(198), ...moves(5, { joined: true })] }).commands.length, 197);
});

test("a run is joined by commas, and an unknown time is a dash", () => {
  const commands = [{ command: "a+", time: 5 }, { command: "a+", joined: true, time: 5 }, { command: "r" }];
  const fields = { ticket: "t", seq: "3", commands: "a+,a+ r", times: "5 5 -", ages: "- - -" };
  assert.deepEqual(fieldsOf({ ticket: "t", seq: 3, commands }), fields);
});
