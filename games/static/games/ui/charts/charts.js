// Each chart is one tab stop: the arrow keys walk its points, and Escape puts the tip away.

const POINT = "[data-chart-points] [tabindex]";

/** @type {Record<string, number | undefined>} How many points each key moves by. */
const STRIDES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

document.addEventListener("keydown", (event) => {
  const point = event.target;
  if (!(point instanceof HTMLElement && point.matches(POINT))) return;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const group = /** @type {HTMLElement} */ (point.closest("[data-chart-points]"));
  group.classList.toggle("chart-quiet", event.key === "Escape");
  const stride = STRIDES[event.key];
  if (!stride) return;
  event.preventDefault();
  const points = /** @type {HTMLElement[]} */ ([...group.querySelectorAll("[tabindex]")]);
  const next = points[Math.max(0, Math.min(points.length - 1, points.indexOf(point) + stride))];
  for (const other of points) other.tabIndex = other === next ? 0 : -1;
  next?.focus();
});

document.addEventListener("pointerover", () => {
  document.querySelector(".chart-quiet")?.classList.remove("chart-quiet");
});
