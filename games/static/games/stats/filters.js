// If new figures cannot be fetched, load the page itself, so that old figures never stand under new filters.

const filters = document.querySelector("form.stats-filters");

if (filters instanceof HTMLFormElement) {
  for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    filters.addEventListener(failure, () => filters.submit());
  }
}

// New figures arrive with their folds shut. Open those that the player had open.
/** @type {string[]} */
let opened = [];
const figures = document.querySelector("#figures");

figures?.addEventListener("htmx:beforeSwap", (event) => {
  if (event.target === figures) opened = [...figures.querySelectorAll(".folds > [open]")].map(({ id }) => id);
});

figures?.addEventListener("htmx:afterSettle", () => {
  for (const id of opened.splice(0)) document.getElementById(id)?.setAttribute("open", "");
});
