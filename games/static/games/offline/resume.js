/** Runs before the board. The server chose this page's game without the moves that still wait on this device. */

import { find } from "../ui/table/dom.js";
import { playedGames } from "./played.js";
import { recognise } from "./player.js";

const { member, day } = find("#offline").dataset;
const shown = find("[data-position]").dataset;
const outbox = recognise(find("#move-form [name=player]").getAttribute("value") ?? "", member !== undefined);
const waiting = new Set(outbox.waiting.map(({ game }) => game));
const { pathname } = location;

if ((pathname === "/" || pathname.startsWith("/daily/")) && !location.search) {
  const latest = playedGames(outbox).find((entry) => (pathname === "/" ? !entry.over : entry.day === day));
  if (latest && latest.game !== shown.game && waiting.has(latest.game)) location.replace(latest.page);
  else if (waiting.size && shown.seq === "0") {
    // The deal on the table may be one that those moves have won. A first move here changes the address.
    document.addEventListener("outbox:sent", () => location.pathname === pathname && location.reload());
  }
}
