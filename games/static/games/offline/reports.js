/** Telling the player of moves that the server will never take, or that a logout would erase. */

import { notation } from "../play/batches.js";
import { countWaitingMoves } from "../play/outbox.js";
import { request } from "../ui/http.js";
import { gettext, ngettext } from "../ui/i18n.js";
import { find } from "../ui/table/dom.js";
import { sendWaiting, session } from "./sending.js";

const LOGOUT_WAIT_MS = 5000;

/** @typedef {import("../play/outbox.js").Stored} Stored */

let reporting = Promise.resolve();

/** Show the oldest report, or none. */
export function showReport() {
  reporting = reporting.then(updateReport);
}

async function updateReport() {
  const found = await session();
  if (!found) return;
  const { outbox, token } = found;
  for (const batch of outbox.refused) {
    const ends = batch.commands.at(-1)?.ends;
    const onlyGivesUp = ends === "given-up" && batch.commands.length === 1;
    if (onlyGivesUp && batch.hasEnded) outbox.dismiss(batch);
    else if (ends && !onlyGivesUp && canPractise(batch) && !batch.practice) {
      const practice = (await keepAsPractice(batch, token))?.header("HX-Redirect");
      if (practice) outbox.notePractice(batch, practice);
    }
  }

  const [batch] = outbox.refused;
  const shown = document.getElementById("refused");
  if (shown && shown.dataset.key === `${batch?.key} ${batch?.practice}`) return;
  shown?.remove();
  if (!batch) return;

  /** @param {string} [address] */
  const dismiss = (address) => {
    outbox.dismiss(batch);
    if (address) location.assign(address);
    else showReport();
  };
  const keep = async () => {
    const answer = await keepAsPractice(batch, token);
    const address = answer?.header("HX-Redirect");
    if (address) dismiss(address);
    else find("p", panel).textContent = answer?.reason || gettext("That needs a connection.");
  };
  /** @type {[string, () => void][]} */
  const buttons = [[gettext("OK"), () => dismiss()]];
  if (batch.practice) buttons.push([gettext("Show that game"), () => dismiss(batch.practice)]);
  else if (canPractise(batch)) {
    buttons.splice(
      0,
      1,
      [gettext("Keep them as practice"), keep],
      [gettext("Discard them"), () => dismiss()],
    );
  }
  const panel = showPanel("refused", explain(batch), buttons);
  panel.dataset.key = `${batch.key} ${batch.practice}`;
  // A player whose win has just gone must read this at once, not the board's "moved on".
  if (batch.practice) document.getElementById("notice")?.replaceChildren();
}

/** @param {Stored} batch */
function explain({ game, reason, hasEnded, practice }) {
  if (reason) return `${gettext("Some of your moves on this device couldn’t be saved.")} ${reason}`;
  const [here, other] = hasEnded
    ? [
        gettext("This game had already ended elsewhere."),
        gettext("One of your games had already ended elsewhere."),
      ]
    : [
        gettext("This game was also played elsewhere."),
        gettext("One of your games was also played elsewhere."),
      ];
  const outcome = practice
    ? gettext("Your moves on this device are kept as a practice game.")
    : gettext("Your last moves on this device don’t count in it.");
  return `${document.querySelector(`[data-game="${game}"]`) ? here : other} ${outcome}`;
}

/** @param {Stored} batch */
const canPractise = ({ reason, url, game }) => !reason && url.endsWith(`/games/${game}/commands/`);

/** @param {Stored} batch @param {string} token */
const keepAsPractice = ({ game, seq, commands }, token) =>
  request("POST", `/games/${game}/other-line/`, {
    seq: `${seq}`,
    commands: notation(commands),
    csrfmiddlewaretoken: token,
  });

/** A logout empties the outbox. Send what waits, and ask about what is left. @param {HTMLFormElement} form */
export async function confirmLogout(form) {
  await Promise.race([sendWaiting(), new Promise((resolve) => setTimeout(resolve, LOGOUT_WAIT_MS))]);
  const count = countWaitingMoves();
  if (!count) return form.submit();
  document.getElementById("unsaved")?.remove();
  const words = ngettext(
    "%(count)s move on this device isn’t saved yet. Logging out erases it.",
    "%(count)s moves on this device aren’t saved yet. Logging out erases them.",
    count,
  );
  const stay = () => {
    panel.remove();
    form.hidden = false;
  };
  form.hidden = true;
  const panel = showPanel("unsaved", words, [
    [gettext("Stay logged in"), stay],
    [gettext("Log out anyway"), () => form.submit()],
  ]);
  find("button", panel).focus();
}

/** @param {string} id @param {string} words @param {[string, () => void][]} buttons The first is the main one. */
function showPanel(id, words, buttons) {
  const actions = element("div", "actions");
  for (const [index, [label, act]] of buttons.entries()) {
    actions.appendChild(element("button", index ? "button small" : "button primary small", label)).onclick =
      act;
  }
  const coach = document.getElementById("coach");
  const panel = Object.assign(element("div", coach ? "message" : "messages"), { id, role: "alert" });
  (coach ? panel : panel.appendChild(element("div", "notice stack"))).append(
    element("p", "", words),
    actions,
  );
  if (coach) coach.after(panel);
  else find("#main").before(panel);
  return panel;
}

/** @param {string} tag @param {string} className @param {string} [textContent] */
function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}
