/** Keeps the address, and the links to the other views, on the step that is shown. */

/** @typedef {import("./player.js").Player} Player */

/** Safari refuses more than 100 changes of address in 30 s. */
const ADDRESS_GAP_MS = 400;

const view = document.querySelector("[name=view]")?.getAttribute("value");

/** A record too long for a path travels in the fragment, which the page that opens records posts again. */
const packed = document.querySelector("[name=packed]")?.getAttribute("value");
const fragment = packed ? `#${packed}` : "";

/** @param {number} number */
export const stepUrl = (number) => (view ? `?view=${view}&move=${number}` : `?move=${number}`);

/** A whole link to a step. @param {number} number @param {string} [base] */
export const linkTo = (number, base = location.href) => new URL(stepUrl(number) + fragment, base).href;

/** @param {Player} player */
export function followInAddress(player) {
  let written = packed ? -1 : player.number;
  let resting = false;
  const write = () => {
    if (resting || written === player.number) return;
    written = player.number;
    history.replaceState(null, "", linkTo(written));
    resting = true;
    setTimeout(() => {
      resting = false;
      write();
    }, ADDRESS_GAP_MS);
  };
  player.follow(write);

  for (const link of document.querySelectorAll(".segmented a[data-view]")) {
    const view = link.getAttribute("data-view") ?? "";
    player.follow(() => {
      const move = player.timeline.counterpart(player.number, view);
      link.setAttribute("href", view === "final" ? `?move=${move}` : `?view=${view}&move=${move}`);
    });
  }
}
