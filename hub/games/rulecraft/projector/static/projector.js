// The projector: turns pages, sounds each patch and the bell once, and offers the full screen.

import { play, soundIsOn, turnSoundOn } from "./chimes.js";
import "./pager.js";

const scene = document.getElementById("scene");
const button = document.getElementById("present");
// Whatever is up when the page loads is old news, so a reload is silent.
let announced = occasion()?.occasion;

function occasion() {
  return scene.querySelector("[data-occasion]")?.dataset;
}

function follow() {
  const now = occasion();
  if (!now || now.occasion === announced) return;
  announced = now.occasion;
  play(now.sound);
}

function canFillScreen() {
  // eslint-disable-next-line compat/compat -- without these, it is not offered
  return document.fullscreenEnabled && !document.fullscreenElement;
}

function offer() {
  button.hidden = soundIsOn() && !canFillScreen();
  const { both, sound, screen } = button.dataset;
  if (soundIsOn()) button.textContent = screen;
  else button.textContent = canFillScreen() ? both : sound;
}

button.addEventListener("click", async () => {
  if (canFillScreen()) document.documentElement.requestFullscreen();
  if (soundIsOn()) return;
  await turnSoundOn();
  play("hello"); // To set the volume by.
  offer();
});
document.addEventListener("fullscreenchange", offer);
new MutationObserver(follow).observe(scene, { subtree: true, childList: true, attributeFilter: ["data-occasion"] });
offer();
