/** The sounds of cards on felt, made from filtered noise so that there is nothing more to download. */

const audio = new AudioContext();
const noise = new AudioBuffer({ length: audio.sampleRate, sampleRate: audio.sampleRate });
noise.copyToChannel(
  Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
  0,
);

// iOS stops the sound for a call or a locked screen, and lets only a gesture start it again.
for (const gesture of ["pointerup", "touchend", "keydown"]) {
  addEventListener(gesture, () => audio.state !== "running" && audio.resume(), true);
}

/** @typedef {{at: number, rise: number, length: number, volume: number}} Shape In seconds from now. */

/** Swells and dies away. @param {Shape} shape */
function envelope({ at, rise, length, volume }) {
  const [node, start] = [new GainNode(audio, { gain: 0 }), audio.currentTime + at];
  node.gain.setValueAtTime(0, start);
  node.gain.linearRampToValueAtTime(volume, start + rise);
  node.gain.exponentialRampToValueAtTime(0.001, start + length);
  node.connect(audio.destination);
  return node;
}

/** A burst of noise around a pitch. No two are quite alike. @param {number} hertz @param {Shape} shape */
function rustle(hertz, shape) {
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  const frequency = hertz * (0.88 + Math.random() * 0.24);
  source
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 0.8 }))
    .connect(envelope(shape));
  source.start(audio.currentTime + shape.at, Math.random() / 2, shape.length);
}

/** A card slides off its pile. */
const slide = (at = 0) => rustle(3200, { at, rise: 0.045, length: 0.16, volume: 0.09 });

/** It lands: the snap of its edge, and a soft thud from the table. @param {number} at */
function land(at, hertz = 1900) {
  rustle(hertz, { at, rise: 0.002, length: 0.045, volume: 0.4 });
  rustle(170, { at, rise: 0.004, length: 0.09, volume: 1.1 });
}

/** Cards run off a thumb, and the pack is squared. @param {number} cards @param {number} gap */
function riffle(cards, gap) {
  for (let card = 0; card < cards; card++) {
    const volume = 0.1 + 0.2 * Math.sin((Math.PI * card) / cards);
    rustle(2300 + card * 40, { at: (card + Math.random() / 3) * gap, rise: 0.002, length: 0.035, volume });
  }
  land(cards * gap + 0.06, 1200);
}

export const SOUNDS = {
  build() {
    slide();
    land(0.14);
  },
  home() {
    slide();
    land(0.14, 3400);
  },
  undo: () => slide(),
  reshuffle: () => riffle(16, 0.028),
  /** The whole pack, and the one chord that the table has. */
  win() {
    riffle(40, 0.022);
    for (const [index, frequency] of [392, 494, 587, 784].entries()) {
      const [tone, at] = [new OscillatorNode(audio, { frequency }), 0.9 + index * 0.09];
      tone.connect(envelope({ at, rise: 0.01, length: 1.8, volume: 0.05 }));
      tone.start(audio.currentTime + at);
      tone.stop(audio.currentTime + at + 1.8);
    }
  },
};
