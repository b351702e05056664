// A page is drawn before its modules have run, and a tap would then get past the shield of taps.js,
// or do half of what it should. So theme.css lets none through. This is no module, so it runs first.

document.documentElement.toggleAttribute("data-loading", true);
addEventListener("DOMContentLoaded", () => document.documentElement.removeAttribute("data-loading"));
