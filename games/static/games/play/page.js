/** The playing page, put together. Other scripts import `game` from here. */

import { runClock } from "./clock.js";
import { commentOn } from "./commentary.js";
import { connectControls } from "./controls.js";
import { dealCards } from "./deal.js";
import { connectDialogs } from "./dialogs.js";
import { watchForDoubleClicks } from "./double-clicks.js";
import { Game } from "./game.js";
import { Hand, Peek } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { saveBeforeLeaving } from "./leaving.js";
import { offerPause } from "./pause.js";
import { listenToPointers } from "./pointer.js";
import { connectSwitches } from "./preferences.js";
import { connectRuns } from "./runs.js";
import { playSounds } from "./sounds.js";
import { showTips } from "./tutorial.js";
import { watchForTheEnd } from "./victory.js";

export const game = new Game();
const hand = new Hand(game);
const peek = new Peek(game.view);

watchForDoubleClicks();
listenToPointers(hand, peek);
listenToKeys(hand, peek);
connectControls(game);
connectRuns(game);
connectDialogs(game);
connectSwitches(game);
saveBeforeLeaving(game);
commentOn(game);
runClock(game);
offerPause(game);
playSounds(game.stage);
showTips(game);
watchForTheEnd(game);
dealCards(game.view);
game.start();
