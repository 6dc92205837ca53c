/** The replay page. Everything that it can show came with it, so no seek asks the server. */

import { closest, find, prefersStillness, setText } from "../ui/table/dom.js";
import { formatPosition, isWon } from "../ui/table/position.js";
import { TableView } from "../ui/table/view.js";
import { followInAddress, stepUrl } from "./address.js";
import { connectChart } from "./chart.js";
import { MoveList } from "./move-list.js";
import { Player } from "./player.js";
import { Review } from "./review.js";
import { connectReviewMarks } from "./review-marks.js";
import { connectSharing } from "./sharing.js";
import { isPlainClick } from "./text.js";
import { Timeline } from "./timeline.js";
import { connectTransport } from "./transport.js";

const root = find(".replay");
const board = find(".replay-board", root);
const data = find("#replay-data", root);
const timeline = new Timeline(data.dataset);
const player = new Player(timeline, Number(data.dataset.number));
const review = new Review(find(".replay-review", root), timeline);
data.remove();

const view = new TableView(find(".stage", board), player.position);
player.follow((motion) => {
  view.show(player.position, motion);
  root.dataset.position = formatPosition(player.position);
});
connectTransport(find("#transport", root), player);
connectChart(find(".home-chart", root), player, review);
new MoveList(find(".move-list", root), player, review);
connectSharing(/** @type {HTMLDetailsElement} */ (find(".share-menu")), player);
followInAddress(player);

// A line can be 100,000 moves long, so it is written out when it is sent and not at every seek.
const explore = find(".replay-actions form", root);
explore.addEventListener("submit", () => {
  find("[name=moves]", explore).setAttribute("value", timeline.lineTo(player.number));
  explore.querySelector("[name=back]")?.setAttribute("value", location.pathname + stepUrl(player.number));
});
player.follow(() => find("button", explore).toggleAttribute("disabled", isWon(player.position)));

const { showNote, showNoteOf } = connectReviewMarks(view, find(".replay-note", root), player, review);

const scrolling = () => (prefersStillness() ? "auto" : "smooth");

/** @param {number} number @param {string} [mark] A legal move there, to point out on the board. */
function show(number, mark) {
  player.seek(number);
  view.mark(mark ?? null);
  // On a phone the list and a review lie below the board, out of its sight.
  board.scrollIntoView({ block: "nearest", behavior: scrolling() });
}

// A review counts in moves of its own line.
document.addEventListener("replay:seek", (event) => {
  const { move, mark, view: line } = /** @type {CustomEvent} */ (event).detail;
  const number = timeline.stepShowing(move, line);
  if (number === null) return;
  show(number, mark);
  // The event comes just before the finished review is swapped in.
  setTimeout(() => showNoteOf(mark ?? null));
});
root.addEventListener("click", (event) => {
  const link = closest(event, "[data-seek], .move-list a");
  if (!link || !isPlainClick(event)) return;
  const { seek, mark, step } = link.dataset;
  const number = seek ? review.stepShowing(Number(seek)) : Number(step);
  // A position that this view lacks is left to the link, which leads to the view that has it.
  if (number === null) return;
  event.preventDefault();
  show(number, mark);
  if (link.closest(".replay-review")) showNote(link);
});
const more = find(".replay-more", root);
// On a phone this link is all that shows of the analysis, so it carries a review's news.
review.follow(() => {
  const news = root.querySelector('[data-review]:not([data-review="none"]) h2')?.textContent;
  more.classList.toggle("has-news", Boolean(news));
  if (news) setText(find("span", more), news);
});
// The fragment may hold a long record, so this link must leave the address alone.
more.addEventListener("click", (event) => {
  event.preventDefault();
  find(".replay-side", root).scrollIntoView({ behavior: scrolling() });
});
root.dataset.ready = "";
