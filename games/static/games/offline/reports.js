/** Telling the player of moves that the server will never take, until they answer. */

import { notation } from "../play/batches.js";
import { request } from "../ui/http.js";
import { find } from "../ui/table/dom.js";
import { session } from "./sending.js";

const WORDS = {
  here: "This game was also played elsewhere, so your last moves here don’t count in it.",
  elsewhere:
    "One of your games was also played elsewhere, so your last moves on this device don’t count in it.",
  refused: "Some moves that you made on this device couldn’t be saved.",
  failed: "The practice game couldn’t be started. Check your connection and try again.",
};

/** Show the oldest report, or none. */
export async function showReport() {
  const found = await session();
  const batch = found?.outbox.refused[0];
  const shown = document.getElementById("refused");
  if (shown && shown.dataset.key === batch?.key) return;
  shown?.remove();
  if (!found || !batch) return;

  const { key, game, url, seq, commands, reason } = batch;
  const isHere = document.querySelector(`[data-game="${game}"]`);
  const words = element(
    "p",
    "",
    reason ? `${WORDS.refused} ${reason}` : isHere ? WORDS.here : WORDS.elsewhere,
  );
  const actions = element("div", "actions");
  const dismiss = () => {
    found.outbox.dismiss(batch);
    showReport();
  };
  const canPractise = !reason && url.endsWith(`/games/${game}/commands/`);
  if (canPractise) {
    const keep = actions.appendChild(element("button", "button primary small", "Keep them as practice"));
    keep.onclick = async () => {
      const fields = { seq: `${seq}`, commands: notation(commands), csrfmiddlewaretoken: found.token };
      const answer = await request("POST", `/games/${game}/other-line/`, fields);
      const address = answer?.header("HX-Redirect");
      if (address) {
        found.outbox.dismiss(batch);
        location.assign(address);
      } else words.textContent = answer?.reason || WORDS.failed;
    };
  }
  actions.appendChild(element("button", "button small", canPractise ? "Discard them" : "OK")).onclick =
    dismiss;

  const coach = document.getElementById("coach");
  const panel = element("div", coach ? "message" : "messages");
  Object.assign(panel, { id: "refused", role: "alert" }).dataset.key = key;
  (coach ? panel : panel.appendChild(element("div", "notice stack"))).append(words, actions);
  if (coach) coach.after(panel);
  else find("#main").before(panel);
}

/** @param {string} tag @param {string} className @param {string} [textContent] */
function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}
