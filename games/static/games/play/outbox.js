/** Unsent commands, kept in the browser so that they survive a reload, a login and a closed tab. */

const PREFIX = "unsent:";
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/**
 * @typedef {object} Unsent
 * @property {number} seq The first command's.
 * @property {string[]} commands
 * @property {boolean} reloaded The page has already reloaded once to get these through.
 */

/** @param {string} gameId @param {Unsent} unsent @returns {boolean} False where the browser stores nothing. */
export function keepUnsent(gameId, unsent) {
  try {
    localStorage.setItem(PREFIX + gameId, JSON.stringify({ ...unsent, at: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

/** Also forgets what other games left long ago. @param {string} gameId @returns {Unsent | null} */
export function recallUnsent(gameId) {
  try {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
      if (!(Date.now() - read(key)?.at < KEPT_MS)) localStorage.removeItem(key);
    }
    return read(PREFIX + gameId);
  } catch {
    return null;
  }
}

/** @param {string} key */
function read(key) {
  try {
    const kept = JSON.parse(localStorage.getItem(key) ?? "");
    return Number.isInteger(kept.seq) && Array.isArray(kept.commands) ? kept : null;
  } catch {
    return null;
  }
}
