// The coach's part of the board page. All but the hint is loaded only when it may be needed.

import { game } from "../play/page.js";
import { savePreference } from "../play/preferences.js";
import { currentPreferences } from "../ui/preferences.js";
import { find } from "../ui/table/dom.js";
import { offerHints } from "./hint.js";

const hintUrl = find('[data-action="hint"]').getAttribute("formaction");
if (hintUrl) coach(new URL(hintUrl, location.href));

/** @param {URL} hintUrl */
function coach(hintUrl) {
  const urlOf = (/** @type {string} */ route) => new URL(`../${route}/`, hintUrl).pathname;
  const hints = offerHints(find("#coach"), urlOf("hint"));
  const choice = /** @type {HTMLSelectElement} */ (find("[name=warnings]"));
  // A cached page may have been drawn before the choice was made.
  const { light, warnings } = currentPreferences();
  choice.value = light ? "light" : `${warnings}`;
  const { level = "" } = find("#coach-script").dataset;
  const wantsWarnings = () => (choice.value === "gentle" ? level === "gentle" : choice.value !== "never");
  const start = game.line.position;

  // Without a connection these may fail to load, and the game goes on without them.
  const watch = () =>
    import("./rescue.js").then(
      ({ offerRescue, warnOfTraps }) => {
        offerRescue(hints, urlOf, Boolean(level));
        warnOfTraps(hints, urlOf("warning"), start, wantsWarnings);
      },
      () => {},
    );
  if (game.confirmed.seq || game.line.depth || document.querySelector(".stuck")) watch();
  else document.addEventListener("board:change", watch, { once: true });

  let lit = new AbortController();
  function setLight() {
    lit.abort();
    lit = new AbortController();
    const { signal } = lit;
    if (choice.value !== "light") return;
    import("./light.js").then(
      ({ keepLightOn }) => signal.aborted || keepLightOn(find("#light"), urlOf("light"), signal),
      () => {},
    );
  }
  setLight();
  choice.addEventListener("change", () => {
    savePreference(game, choice.name, choice.value);
    savePreference(game, "light", choice.value === "light");
    setLight();
  });
}
