/** The replay page. Everything that it can show came with it, so no seek asks the server. */

import { closest, find, prefersStillness } from "../ui/table/dom.js";
import { formatPosition, isWon } from "../ui/table/position.js";
import { TableView } from "../ui/table/view.js";
import { followInAddress, stepUrl } from "./address.js";
import { connectChart } from "./chart.js";
import { MoveList } from "./move-list.js";
import { Player } from "./player.js";
import { Review } from "./review.js";
import { connectSharing } from "./sharing.js";
import { Story } from "./story.js";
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

const panel = root.querySelector(".review");
if (panel instanceof HTMLElement) new Story(panel, view, player, review);

const scrolling = () => (prefersStillness() ? "auto" : "smooth");

root.addEventListener("click", (event) => {
  const link = closest(event, "[data-seek], .move-list a");
  if (!link || !isPlainClick(event)) return;
  // A review counts in moves of its own line.
  const { seek, step } = link.dataset;
  const number = seek ? review.stepShowing(Number(seek)) : Number(step);
  // A position that this view lacks is left to the link, which leads to the view that has it.
  if (number === null) return;
  event.preventDefault();
  player.seek(number);
  view.mark(null);
  // On a phone the list lies below the board, out of its sight.
  board.scrollIntoView({ block: "nearest", behavior: scrolling() });
});
// The fragment may hold a long record, so this link must leave the address alone.
find(".replay-more", root).addEventListener("click", (event) => {
  event.preventDefault();
  find(".replay-side", root).scrollIntoView({ behavior: scrolling() });
});
root.dataset.ready = "";
