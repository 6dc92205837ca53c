/**
 * A batch is a list of one game's commands, from a point where the server's log is known to have stood.
 *
 * All of this is pure. `reconcile` decides which of a tab's commands still stand.
 */

/** The most that the server takes in one request. */
const MAX_COMMANDS = 200;

/**
 * @typedef {object} Played
 * @property {string} command
 * @property {boolean} [joined] One gesture made this command and the one before.
 * @property {number} [time] The game's play time.
 * @property {number} [at] When it was played, on this device's clock.
 * @property {"won" | "given-up"} [ends] How it ends the game, if it does.
 *
 * @typedef {object} Batch
 * @property {string} game The game's id.
 * @property {string} url Where its commands go.
 * @property {string} ticket
 * @property {string} player The id of who played them, or "" if that is not known.
 * @property {number} seq The first command's.
 * @property {Played[]} commands
 * @property {boolean} [expectsRefusal] It is not shown or stored, and is sent only to get the server's reason.
 *
 * @typedef {object} Board A board that the server sent.
 * @property {string} html
 * @property {number} seq
 * @property {string} last The last command in its log.
 * @property {string} status
 *
 * @typedef {object} Answer
 * @property {Batch} sent
 * @property {number} status
 * @property {Board | null} board
 * @property {string} reason Why the server refused, where it sent no board.
 *
 * @typedef {object} TabState
 * @property {Board} board The server's latest.
 * @property {Batch} batch The commands that are shown, and not known to have arrived.
 * @property {Batch | null} expectedRefusal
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
function fromStartOf(batch, earlier) {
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

/** Whether a batch passes through a board, as far as a page can tell. @param {Batch} batch @param {Board} board */
export function passesThrough({ seq, commands }, board) {
  const logged = board.seq - seq;
  return !logged || commands[logged - 1]?.command === board.last;
}

/**
 * What stands in one tab, given what all the tabs have left in the outbox and the server's latest answer.
 * @param {TabState} state
 * @param {{waiting: Batch[], answer?: Answer}} news
 * @returns {TabState & {refused: Batch | null}} `refused` is what the tab must take back.
 */
export function reconcile({ board, batch, expectedRefusal }, { waiting, answer }) {
  /** @type {Batch | null} */
  let refused = null;
  if (answer?.sent.game === batch.game) {
    const { sent, status } = answer;
    if (status === 200) batch = without(batch, sent);
    else if (!sent.expectsRefusal && contains(batch, sent))
      [refused, batch] = [batch, { ...batch, commands: [] }];
    if (refused || sent.commands[0].at === expectedRefusal?.commands[0].at) expectedRefusal = null;
    // Answers to different tabs may overtake each other. Only a 409 can mean that the log has shrunk.
    if (answer.board && (answer.board.seq >= board.seq || status === 409)) board = answer.board;
  }
  if (!batch.commands.length) batch = { ...batch, seq: board.seq };

  for (const stored of waiting) {
    if (stored.game !== batch.game || (refused && contains(refused, stored))) continue;
    // The other tab may have heard of an arrival that this one has not.
    const other = fromStartOf(stored, batch);
    const continues = batch.commands.length
      ? contains(other, batch)
      : other.seq > batch.seq || passesThrough(other, board);
    if (end(other) <= end(batch) || !continues) continue;
    batch = { ...batch, seq: other.seq, commands: other.commands };
    expectedRefusal = null;
  }
  return { board, batch, expectedRefusal, refused };
}

/**
 * A tab's batch with more commands. A new one begins with any that arrived unanswered: other tabs still hold those,
 * and follow only a batch that overlaps theirs.
 * @param {TabState} state
 * @param {Batch[]} waiting
 * @param {Played[]} commands
 * @returns {Batch}
 */
export function extend({ board, batch }, waiting, commands) {
  const arrived = waiting.find(
    (other) => other.game === batch.game && end(other) === batch.seq && passesThrough(other, board),
  );
  const start = batch.commands.length ? batch : (arrived ?? batch);
  return { ...batch, seq: start.seq, commands: [...start.commands, ...commands] };
}

/** @param {string} html @returns {Board | null} Null for any other page, such as a hotel's login. */
export function parseBoard(html) {
  const tag = html.match(/<[^<>]* data-position=[^>]*/)?.[0];
  if (!tag) return null;
  const [seq, last, status] = ["seq", "last", "status"].map(
    (name) => tag.match(` data-${name}="(.*?)"`)?.[1] ?? "",
  );
  return { html, seq: Number(seq), last, status };
}

/** As much as one request holds, without splitting a run. @param {Batch} batch @returns {Batch} */
export function firstPart(batch) {
  let count = MAX_COMMANDS;
  while (batch.commands[count]?.joined) count--;
  return { ...batch, commands: batch.commands.slice(0, count) };
}

/** Spaces separate gestures, and commas the moves of a run. @param {Played[]} commands */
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
