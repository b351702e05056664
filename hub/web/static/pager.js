// Turns the pages of each [data-pages] list that is too long for its box. The attribute is the
// seconds a page stays. CSS lays the pages out side by side; this only scrolls between them.
// The page's number goes in data-page, on the last heading beside the list.

const places = new WeakMap();

function showPages() {
  for (const list of document.querySelectorAll("[data-pages]")) {
    const style = getComputedStyle(list);
    const stride = parseFloat(style.width) + (parseFloat(style.columnGap) || 0);
    // Widths are rounded to whole pixels, so a sliver is not a page.
    const count = Math.ceil((list.scrollWidth - list.clientWidth - 2) / stride) + 1;
    const page = pageNow(list, count);
    list.scrollLeft = page * stride;
    number([...list.parentElement.querySelectorAll(":scope > :is(h2, h3)")].at(-1), count > 1 ? `${page + 1}/${count}` : "");
  }
}

function pageNow(list, count) {
  const now = performance.now();
  let place = places.get(list);
  if (!place || place.page >= count) {
    place = { page: 0, since: now };
  } else if (now - place.since >= list.dataset.pages * 1000) {
    place = { page: (place.page + 1) % count, since: now };
  }
  places.set(list, place);
  return place.page;
}

function number(heading, words) {
  if (heading && heading.dataset.page !== words) heading.dataset.page = words;
}

addEventListener("resize", showPages);
new MutationObserver(showPages).observe(document.querySelector("main"), {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["data-page"], // A redraw wipes the page numbers.
});
setInterval(showPages, 500);
showPages();
