/** The preferences page shows a choice of colours, felt or cards at once, before it is saved. */

const root = document.documentElement;

document.getElementById("preferences")?.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.name === "four_colours") root.classList.toggle("four-colours", target.checked);
  if (!["theme", "felt", "deck"].includes(target.name)) return;
  root.dataset[target.name] = target.value;
  document.querySelector(`link[data-choice="${target.value}"]`)?.removeAttribute("disabled");
});
