// The forecast panel. Its buttons post through actions.js; this follows the result.

import { timeout } from "./patience.js";

const RUNNING_MS = 400;
const RESTING_MS = 4000; // Another moderator may start a forecast, or change the draft.
const FOLDED = ["win_rate", "class_size", "duels"];

const panel = document.getElementById("forecast");
const part = (name) => panel.querySelector(`[data-part=${name}]`);
const words = part("words").dataset;
const filled = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const commas = new Intl.ListFormat(document.documentElement.lang, { type: "unit", style: "short" });
const decimal = new Intl.NumberFormat(document.documentElement.lang).format;
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" }).format;
let timer, shown;
let asked = 0;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function bar(row, outcome, scale) {
  const spread = row[outcome];
  const track = element("span", "track");
  const line = element("div", `outcome ${outcome}`, element("span", "visually-hidden", words[outcome]), track);
  if (!spread) {
    line.append(element("span", "muted", words.noFigure));
    return line;
  }
  track.append(element("i", "mean"));
  for (const name of ["low", "mean", "high"]) track.style.setProperty(`--${name}`, `${(100 * spread[name]) / scale}%`);
  const figure = element("span", "amount", element("b", "", row.unit ? percent(spread.mean / 100) : decimal(spread.mean)));
  // A chance has no spread: each run is won or lost.
  if (row.measure !== "moderators_win" && spread.low < spread.high) {
    track.append(element("i", "whisker"));
    figure.append(element("small", "muted", ` ${Math.round(spread.low)}–${Math.round(spread.high)}`));
  }
  line.append(figure);
  return line;
}

function change({ difference, unit }) {
  if (!difference?.clear) return element("span", "muted", difference ? words.unclear : "");
  const [up, down] = unit ? [words.upPoints, words.downPoints] : [words.up, words.down];
  return element("b", "gold", filled(difference.mean > 0 ? up : down, { size: decimal(Math.abs(difference.mean)) }));
}

function measure(row, rows) {
  // eslint-disable-next-line es-x/no-array-prototype-with -- a field of the hub's reply
  const spreads = rows.filter((it) => it.measure === row.measure).flatMap((it) => [it.without, it.with]);
  const scale = row.unit ? 100 : Math.max(1, ...spreads.flatMap((it) => (it ? [it.high, it.mean] : [])));
  const klass = new Map(JSON.parse(words.classes)).get(row.class) ?? row.class;
  const name = element("span", "", klass ? filled(words.ofClass, { label: row.label, klass }) : row.label);
  return element("div", "", element("div", "caption", name, change(row)), bar(row, "without", scale), bar(row, "with", scale));
}

function drawReport({ headline, rows, runs, assumptions, not_modelled: leftOut }) {
  const measures = (folded) => rows.filter((row) => FOLDED.includes(row.measure) === folded).map((row) => measure(row, rows));
  part("headline").textContent = headline;
  part("range").textContent = filled(runs === 1 ? words.oneRun : words.manyRuns, { runs });
  part("left-out").hidden = !leftOut.length;
  part("left-out").textContent = filled(words.leftOut, { rules: commas.format(leftOut.map((text) => filled(words.quoted, { text }))) });
  part("main").replaceChildren(...measures(false));
  part("more").replaceChildren(...measures(true));
  part("assumptions").replaceChildren(...assumptions.map((it) => element("li", "", it)));
}

function noticeOf({ error, stale, state, waiting }) {
  if (error) return error;
  if (waiting) return words.waiting;
  if (stale) return words.stale;
  return state === "cancelled" ? words.cancelled : "";
}

function draw(status) {
  const { state, report, progress } = status;
  panel.dataset.state = state;
  panel.classList.toggle("stale", Boolean(status.stale));
  part("start").disabled = state === "refused";
  part("cancel").hidden = part("progress").hidden = state !== "running";
  part("progress").value = progress ?? 0;
  part("notice").textContent = noticeOf(status);
  part("notice").hidden = !noticeOf(status);
  part("invitation").hidden = Boolean(report) || state === "refused";
  part("report").hidden = !report;
  if (report) drawReport(report);
}

async function follow() {
  clearTimeout(timer);
  const turn = ++asked;
  const reply = await fetch(panel.dataset.path, { signal: timeout(RESTING_MS) }).catch(() => null);
  const status = await reply?.json().catch(() => null);
  if (turn !== asked) return;
  if (status && JSON.stringify(status) !== shown) {
    shown = JSON.stringify(status);
    draw(reply.ok ? status : { state: "refused", error: status.error });
  }
  if (!document.hidden) timer = setTimeout(follow, panel.dataset.state === "running" ? RUNNING_MS : RESTING_MS);
}

document.addEventListener("posted", follow);
document.addEventListener("visibilitychange", follow);
follow();
