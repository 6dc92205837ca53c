/** Runs in the page before its own scripts, and times each gesture for benchmarks/gestures.py. */

const interactions = [];
new PerformanceObserver((list) => {
  interactions.push(...list.getEntries().filter(({ interactionId }) => interactionId));
}).observe({ type: "event", durationThreshold: 16 });

const nextFrame = () => new Promise(requestAnimationFrame);
const moving = () =>
  document.getAnimations().filter(({ effect }) => effect.target.matches(".holder, .card, #bare"));
const running = () => moving().filter(({ playState }) => playState === "running");

/** A message posted in a frame is handled once that frame has been laid out and painted. */
function frameDone() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => Object.assign(port1, { onmessage: resolve }));
}

let pressedAt = 0;

/** Follow the next gesture, until all that it moves is at rest. */
async function follow() {
  const released = (resolve) => addEventListener("pointerup", resolve, { capture: true, once: true });
  const { timeStamp: releasedAt } = await new Promise(released);
  do await nextFrame();
  while (!moving().some(({ effect }) => effect.getComputedTiming().progress > 0));
  await frameDone();
  const { startTime: setOffAt } = performance.mark("set-off");
  // Asking for each frame would make the page's thread restyle what the compositor moves by itself.
  let landedAt = setOffAt;
  const note = ({ startTime, effect }) => {
    landedAt = Math.max(landedAt, startTime + effect.getComputedTiming().endTime);
  };
  while (running().length) await Promise.allSettled(running().map(({ finished }) => finished.then(note)));
  // A busy page hears of the landing late.
  performance.mark("landed", { startTime: landedAt });
  return setOffAt - releasedAt;
}

addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = timeStamp), true);
window.followNextGesture = () => void (window.flight = follow());

/** The browser reports nothing under 16 ms, and rounds to 8. */
window.eventTiming = () =>
  Math.max(16, ...interactions.filter((e) => e.startTime >= pressedAt - 1).map((e) => e.duration));

/** The least that a gesture can cost: a plain box, on top of the board, that slides when it is tapped. */
window.addBareBox = () => {
  const box = Object.assign(document.createElement("div"), { id: "bare" });
  box.style.cssText = "position: fixed; z-index: 9; inset: 40% auto auto 40%; padding: 40px; background: #fff";
  box.addEventListener("click", () => {
    box.animate({ transform: ["none", "translateX(100px)"] }, { duration: 220, delay: -16 });
  });
  document.body.append(box);
};
