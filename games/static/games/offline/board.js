/** The board without a connection, and getting it ready for that. */

import { game } from "../play/page.js";
import { keysFrom } from "../ui/storage.js";
import { find, setText } from "../ui/table/dom.js";
import { isWon } from "../ui/table/position.js";
import { notePlayed } from "./played.js";

/** A visitor who only looks downloads nothing more until then. */
const LOOKING_MS = 10_000;

const parts = /** @type {HTMLTemplateElement} */ (find("#offline"));
const { command, worker = "", stock = "", day = "" } = parts.dataset;
const fields = new FormData(game.form);
const address = find("#pick-form").getAttribute("action");
const page = `${address}?${new URLSearchParams({ ticket: `${fields.get("ticket")}` })}`;

const hasBegun = () => game.confirmed.seq > 0 || game.line.depth > 0;

// A cached page may have been drawn before its game was stored.
if (game.confirmed.seq && document.querySelector("#pick-form [name=ticket]")) game.noteStored();

addEventListener(
  "board:hint",
  (event) => {
    if (game.notices.trouble !== "offline") return;
    event.stopPropagation();
    game.say("Hints need a connection.");
  },
  true,
);

// Puzzles and lessons use the board too, but post elsewhere and are not kept.
if (game.form.getAttribute("action") === command) {
  keepTrack();
  for (const name of ["board:update", "board:trouble"]) document.addEventListener(name, standIn);
  standIn();
  if ("serviceWorker" in navigator && navigator.locks) prepare();
}

function keepTrack() {
  /** @type {boolean | null} */
  let noted = null;
  function note() {
    const { over } = game.line;
    if (!hasBegun() || over === noted) return;
    noted = over;
    notePlayed({ game: game.confirmed.id, page, player: `${fields.get("player")}`, day, over });
  }
  document.addEventListener("board:update", () => game.line.over === noted || setTimeout(note));
  addEventListener("pagehide", note);
  note();
}

/** Stand in for the server while its board cannot be had. That board replaces all this. */
function standIn() {
  const isStuck = !game.idle && !game.running && Boolean(game.notices.trouble);
  // The advice was about an earlier position, and the ending speaks of the connection itself.
  if (isStuck) setText(find(".status", game.board), "");
  find("#connection").toggleAttribute("hidden", isStuck && game.line.over);
  if (isStuck && game.line.over && !document.getElementById("ending")) showEnding();
}

function showEnding() {
  const hasWon = isWon(game.line.position);
  const panel = find("dialog", document.importNode(parts.content, true));
  panel.id = "ending";
  panel.classList.add(hasWon ? "won" : "given-up");
  Object.assign(find("h2", panel), {
    id: "ending-title",
    textContent: hasWon ? "You won!" : "Game lost",
  });
  find("form[action]", panel).append(find("[name=csrfmiddlewaretoken]", game.form).cloneNode());
  find("[data-time]", panel).textContent = find("#clock").textContent;
  find("[data-count]", panel).textContent = game.line.depth.toLocaleString("en");
  find(".outcome", game.board).replaceChildren(panel);
  find("#ending-title").focus({ preventScroll: true });
}

/** Stock the device once for a page that is looked at, and once more when its game has begun. */
function prepare() {
  /** @type {boolean | null} */
  let stockedFor = null;
  const wasStocked = keysFrom("shelf").length > 0;

  const stockUp = () =>
    navigator.locks
      .request("stock", async () => {
        const hasPlayed = hasBegun();
        if (stockedFor === hasPlayed || !(await navigator.serviceWorker.register(worker))) return;
        const { restock } = await import("./stocking.js");
        await import("./dealing.js");
        await restock(stock, page, hasPlayed);
        stockedFor = hasPlayed;
      })
      // No connection or no room: the site works as it does without a worker, and the next move tries again.
      .catch(() => {});

  if (wasStocked) import("./dealing.js").catch(() => {});
  setTimeout(stockUp, wasStocked || hasBegun() ? 0 : LOOKING_MS);
  document.addEventListener("board:drained", () => stockedFor || stockUp());
  addEventListener("online", stockUp);
}
