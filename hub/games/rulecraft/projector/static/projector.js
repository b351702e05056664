// The projector: turns pages, sounds each freeze, announcement and bell once, and offers the full screen.

import { play, soundIsOn, turnSoundOff, turnSoundOn } from "./chimes.js";
import "./pager.js";

const scene = document.getElementById("scene");
const button = document.getElementById("present");
const mute = document.getElementById("mute");
// Whatever is up when the page loads is old news, so a reload is silent.
const sounded = new Set(occasions().map((it) => it.occasion));

function occasions() {
  return [...scene.querySelectorAll("[data-occasion]")].map((it) => it.dataset);
}

function follow() {
  const fresh = occasions().filter((it) => !sounded.has(it.occasion));
  for (const it of fresh) sounded.add(it.occasion);
  if (fresh.length) play(fresh.pop().sound); // The scene's own, before an announcement's.
}

function canFillScreen() {
  // eslint-disable-next-line compat/compat -- without these, it is not offered
  return document.fullscreenEnabled && !document.fullscreenElement;
}

function offer() {
  mute.hidden = !soundIsOn();
  button.hidden = soundIsOn() && !canFillScreen();
  const { both, sound, screen } = button.dataset;
  if (soundIsOn()) button.textContent = screen;
  else button.textContent = canFillScreen() ? both : sound;
}

button.addEventListener("click", async () => {
  if (canFillScreen()) document.documentElement.requestFullscreen();
  if (soundIsOn()) return;
  await turnSoundOn(offer);
  play("hello"); // To set the volume by.
  offer();
});
mute.addEventListener("click", () => {
  turnSoundOff();
  offer();
});
document.addEventListener("fullscreenchange", offer);
new MutationObserver(follow).observe(scene, { subtree: true, childList: true, attributeFilter: ["data-occasion"] });
offer();
