/** Quiet sounds, made on the spot so that there is nothing to download. Off unless the player turns them on. */

import { cardsHome } from "../ui/table/position.js";
import { onPlayed } from "./commentary.js";

/** A pentatonic scale in hertz: any notes of it sound well together. */
const SCALE = [523, 587, 659, 784, 880, 1047];

/** @type {AudioContext | undefined} */
let audio;

/** @param {number} pitch @param {{after?: number, length?: number, volume?: number}} [shape] In seconds. */
function note(pitch, { after = 0, length = 0.07, volume = 0.06 } = {}) {
  audio ??= new AudioContext();
  const start = audio.currentTime + after;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + 0.005);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + length);
  tone.connect(envelope).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}

/** @param {HTMLElement} stage */
export function playSounds(stage) {
  onPlayed(({ command, before, after }) => {
    if (!stage.hasAttribute("data-sound") || command === "resign") return;
    const home = cardsHome(after.position);
    if (after.over) {
      for (const [index, pitch] of SCALE.entries()) note(pitch, { after: index * 0.11, length: 0.9 });
    } else if (after.position.reshuffles < before.position.reshuffles) {
      for (let pile = 0; pile < 8; pile++) note(180 + pile * 14, { after: pile * 0.05, volume: 0.04 });
    } else if (home > cardsHome(before.position)) {
      note(SCALE[home % SCALE.length], { length: 0.25, volume: 0.04 });
    } else {
      note(after.depth < before.depth ? 165 : 220);
    }
  });
}
