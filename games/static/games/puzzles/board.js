/** What an exercise adds to the board: the marks of a wrong move, and its own hints. */

import { markTrap } from "../coach/traps.js";
import { game } from "../play/page.js";
import { request } from "../ui/http.js";
import { find } from "../ui/table/dom.js";

const NO_HINT = "Hints need a connection.";

const coach = find("#coach");

document.addEventListener("board:change", () => {
  coach.replaceChildren();
  markTrap(game.stage);
});

document.addEventListener("board:drained", async () => {
  const objection = game.board.querySelector(".objection");
  if (!(objection instanceof HTMLElement)) return;
  game.notices.announce(find("p", objection).textContent ?? "");
  // A mark names a card by its place in the pile, which a moving card has not reached yet.
  while (game.view.busy) await new Promise(requestAnimationFrame);
  game.view.whenDrawn(() => {
    if (game.idle && objection.isConnected) markTrap(game.stage, JSON.parse(objection.dataset.marks ?? "{}"));
  });
});

document.addEventListener("board:hint", async () => {
  if (!navigator.onLine) return game.say(NO_HINT);
  await game.drained();
  const fields = new FormData(game.form);
  fields.set("hint", "1");
  const answer = await request("POST", game.form.action, fields);
  if (!answer?.ok) return game.say(answer?.reason || NO_HINT);
  const { words, move, position } = JSON.parse(answer.text);
  if (!game.idle || position !== game.confirmed.position) return;
  game.notices.clear();
  coach.textContent = words;
  game.mark(move || null);
});
