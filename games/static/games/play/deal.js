/** The deal. The stylesheet reveals each card in its turn; this flies a copy from the middle to meet it. */

import { find } from "../ui/table/dom.js";
import { GLIDE } from "../ui/table/flights.js";
import { PILES } from "../ui/table/position.js";

const FLIGHT_MS = 240;

/** @param {import("../ui/table/view.js").TableView} view */
export function dealCards({ stage, spots, position, flights }) {
  if (!stage.hasAttribute("data-dealing")) return;
  const homes = find(".foundations", stage).getBoundingClientRect();
  flights.measure();
  const waiting = PILES.flatMap((pile) =>
    position.spots[pile].flatMap((card, index) => {
      const element = spots[pile].children[index];
      const [reveal] = element.getAnimations();
      const dueIn = Number(reveal?.effect?.getComputedTiming().endTime) - Number(reveal?.currentTime);
      return dueIn > 0 ? [{ card, dueIn, box: element.getBoundingClientRect() }] : [];
    }),
  );
  const copies = waiting
    .sort((a, b) => a.dueIn - b.dueIn)
    .map(({ card, dueIn, box }) => {
      const { width, height } = box;
      const pack = { left: homes.left + (homes.width - width) / 2, top: homes.top, width, height };
      const copy = flights.copy(card, box);
      copy.style.opacity = "0";
      const flight = copy.animate(
        { transform: [flights.over(pack), flights.over(box)], opacity: [1, 1] },
        { duration: FLIGHT_MS, delay: dueIn - FLIGHT_MS, easing: GLIDE },
      );
      return { copy, flight };
    });

  const end = () => {
    delete stage.dataset.dealing;
    for (const { copy } of copies.splice(0)) copy.remove();
  };
  Promise.allSettled(copies.map(({ flight }) => flight.finished)).then(end);
  // Nobody has to wait for it.
  for (const name of ["pointerdown", "keydown", "board:change"])
    document.addEventListener(name, end, { once: true });
}
