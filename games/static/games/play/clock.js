/** The server's clock, carried forward: it runs from the last command, for as long as the server would count. */

import { find, setText } from "../ui/table/dom.js";

/** @param {number} milliseconds */
function format(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ value) => `${value}`.padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** @param {import("./game.js").Game} game */
export function runClock(game) {
  const face = find("#clock");
  let timer = 0;
  function tick() {
    const { elapsed, clockLeft } = game.board.dataset;
    const since = Math.max(Date.now() - game.answeredAt, 0);
    const shown = Number(elapsed) + Math.min(since, Number(clockLeft));
    setText(face, format(shown));
    clearTimeout(timer);
    if (since < Number(clockLeft)) timer = setTimeout(tick, 1000 - (shown % 1000));
  }
  document.addEventListener("board:update", tick);
  document.addEventListener("visibilitychange", tick);
}
