/** A batch is a stretch of one game's commands that starts where the server's log is known to have stood. */

/** The most that the server takes in one request. */
const MOST_COMMANDS = 200;

/**
 * @typedef {object} Played
 * @property {string} command
 * @property {boolean} [joined] One gesture made this command and the one before.
 * @property {number} [time] The game's play time.
 * @property {number} [at] When it was played, on this device's clock.
 *
 * @typedef {object} Batch
 * @property {string} game The game's id.
 * @property {string} url Where its commands go.
 * @property {string} ticket
 * @property {string} player The id of who played them, or "" if that is not known.
 * @property {number} seq The first command's.
 * @property {Played[]} commands
 */

/** The seq that follows the batch. @param {Batch} batch */
export const end = ({ seq, commands }) => seq + commands.length;

/** Whether they have the same command wherever both have one. @param {Batch} a @param {Batch} b */
const agree = (a, b) =>
  a.game === b.game &&
  a.commands.every(
    ({ command }, index) => (b.commands[a.seq + index - b.seq]?.command ?? command) === command,
  );

/** @param {Batch} whole @param {Batch} part */
export const contains = (whole, part) =>
  whole.seq <= part.seq && end(whole) >= end(part) && agree(whole, part);

/** A batch that starts within an earlier one, with that one's beginning put back. @param {Batch} batch @param {Batch} earlier */
export function fromStartOf(batch, earlier) {
  const count = batch.seq - earlier.seq;
  if (count <= 0 || batch.seq >= end(earlier) || !agree(batch, earlier)) return batch;
  return { ...batch, seq: earlier.seq, commands: [...earlier.commands.slice(0, count), ...batch.commands] };
}

/** What is left of a batch once another is in the log. @param {Batch} batch @param {Batch} logged */
export function without(batch, logged) {
  const count = Math.min(end(logged), end(batch)) - batch.seq;
  if (count <= 0 || logged.seq > batch.seq || !agree(batch, logged)) return batch;
  return { ...batch, seq: batch.seq + count, commands: batch.commands.slice(count) };
}

/** As much as one request holds, without splitting a run. @param {Batch} batch @returns {Batch} */
export function firstPart(batch) {
  let count = MOST_COMMANDS;
  while (batch.commands[count]?.joined) count--;
  return { ...batch, commands: batch.commands.slice(0, count) };
}

/** Spaces part the gestures, and commas the moves of a run. @param {Played[]} commands */
export const notation = (commands) =>
  commands.map(({ command, joined }, index) => (index ? (joined ? "," : " ") : "") + command).join("");

/** The fields that docs/http.md describes. @param {Batch} batch */
export const fieldsOf = ({ ticket, seq, commands }) => ({
  ticket,
  seq: `${seq}`,
  commands: notation(commands),
  times: commands.map(({ time }) => time ?? "-").join(" "),
  ages: commands.map(({ at }) => (at ? Math.max(Date.now() - at, 0) : "-")).join(" "),
});
