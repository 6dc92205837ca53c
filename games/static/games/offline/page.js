/** The page that the service worker shows in place of one that it cannot fetch. */

import { find } from "../ui/table/dom.js";
import { boardAt } from "./shelf.js";

addEventListener("online", () => location.reload());

const board = await boardAt(location.pathname);
if (board) location.replace(board);
else {
  for (const link of document.querySelectorAll("a[data-board]")) {
    link.toggleAttribute("hidden", !(await boardAt(link.getAttribute("href") ?? "")));
  }
  find("body").removeAttribute("data-deciding");
}
