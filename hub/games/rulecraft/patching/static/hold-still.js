// The row that was last tapped keeps its place on the screen when the page grows or shrinks above it.
// Browsers do this only for the top of the screen, not before the first scroll, and Safari never.

const ROWS = ":is(#add, #history) .card-item";

let row, onScreen, onPage;

function measure() {
  onScreen = row.getBoundingClientRect().top;
  onPage = onScreen + scrollY;
}

const hasMoved = () => Math.abs(row.getBoundingClientRect().top + scrollY - onPage) >= 1;

addEventListener("click", ({ target }) => {
  if (target.closest("dialog")) return;
  row = target.closest(ROWS);
  if (row) measure();
});

addEventListener("scroll", () => row && !hasMoved() && measure());

new ResizeObserver(() => {
  if (!row?.offsetParent) return;
  const wasInView = onScreen > -row.offsetHeight && onScreen < innerHeight;
  if (wasInView) scrollBy({ top: row.getBoundingClientRect().top - onScreen, behavior: "instant" });
  measure();
}).observe(document.querySelector("main"));
