/** The line of play as the page predicts it, from the window of steps that the server rendered. */

import { looksLegal } from "../ui/table/moves.js";
import {
  applyStep,
  isWon,
  parsePosition,
  RESHUFFLE,
  splitSteps,
  stepOf,
  takeBack,
} from "../ui/table/position.js";

/**
 * @typedef {object} Line
 * @property {import("../ui/table/position.js").Position} position
 * @property {string[]} past The latest steps played.
 * @property {string[]} future The first steps that redo would play.
 * @property {number} undoable
 * @property {number} redoable
 * @property {number} depth Moves played since the deal.
 * @property {number[]} reshuffledAt The depth before each reshuffle that can be undone.
 * @property {number[]} joined The depth before each step that continues a run.
 * @property {boolean} over
 */

const numbersIn = (text = "") => (text.match(/\d+/g) ?? []).map(Number);

/** @param {HTMLElement} board @returns {Line} */
export function readLine({ dataset }) {
  return {
    position: parsePosition(dataset.position ?? ""),
    past: splitSteps(dataset.past ?? ""),
    future: splitSteps(dataset.future ?? ""),
    undoable: Number(dataset.undoable),
    redoable: Number(dataset.redoable),
    depth: Number(dataset.depth),
    reshuffledAt: numbersIn(dataset.reshuffledAt),
    joined: numbersIn(dataset.joined),
    over: dataset.status !== "playing",
  };
}

/**
 * @param {Line} line
 * @param {string} command
 * @returns {Line | "refused" | "unknown"} "unknown" for an undo or redo that reaches beyond the window.
 */
export function lineAfter(line, command) {
  if (line.over) return "refused";
  if (command === "resign") return { ...line, over: true };
  if (command === "restart") return undone(line, line.undoable);
  if (command.startsWith("undo")) return undone(line, Number(command.split(":")[1] ?? 1));
  if (command === "redo") {
    if (!line.redoable) return "refused";
    const [step, ...future] = line.future;
    return step ? { ...played(line, step), future, redoable: line.redoable - 1 } : "unknown";
  }
  if (!looksLegal(line.position, command)) return "refused";
  const joined = line.joined.filter((depth) => depth < line.depth);
  return { ...played(line, stepOf(line.position, command)), future: [], redoable: 0, joined };
}

/**
 * Like `lineAfter`, for commands given by one gesture. Their moves become a run, which one Undo takes back.
 * @param {Line} line
 * @param {string[]} commands
 */
export function lineAfterRun(line, commands) {
  let now = line;
  for (const [index, command] of commands.entries()) {
    const next = lineAfter(now, command);
    if (typeof next === "string") return next;
    now = index && command !== "redo" ? { ...next, joined: [...next.joined, now.depth] } : next;
  }
  return now;
}

/** The undo that takes back the latest move, or the whole of its run. @param {Line} line */
export function undoCommand({ joined, depth, undoable }) {
  let count = 1;
  while (count < undoable && joined.includes(depth - count)) count++;
  return count > 1 ? `undo:${count}` : "undo";
}

/** The redos that bring back the next move, or the whole of its run. @param {Line} line */
export function redoCommands({ joined, depth }) {
  const commands = ["redo"];
  while (joined.includes(depth + commands.length)) commands.push("redo");
  return commands;
}

/** The undo that returns to before the last reshuffle, or "". @param {Line} line */
export function backCommand({ reshuffledAt, depth, over }) {
  return reshuffledAt.length && !over ? `undo:${depth - reshuffledAt[reshuffledAt.length - 1]}` : "";
}

/** @param {Line} line @param {string} step @returns {Line} */
function played(line, step) {
  const position = applyStep(line.position, step);
  return {
    ...line,
    position,
    past: [...line.past, step],
    undoable: line.undoable + 1,
    depth: line.depth + 1,
    reshuffledAt: step === RESHUFFLE ? [...line.reshuffledAt, line.depth] : line.reshuffledAt,
    over: isWon(position),
  };
}

/** @param {Line} line @param {number} count @returns {Line | "refused" | "unknown"} */
function undone(line, count) {
  if (!(count >= 1 && count <= line.undoable)) return "refused";
  if (count > line.past.length) return "unknown";
  const steps = line.past.slice(-count);
  const depth = line.depth - count;
  return {
    ...line,
    position: steps.reduceRight(takeBack, line.position),
    past: line.past.slice(0, -count),
    future: [...steps, ...line.future],
    undoable: line.undoable - count,
    redoable: line.redoable + count,
    depth,
    reshuffledAt: line.reshuffledAt.filter((at) => at < depth),
  };
}
