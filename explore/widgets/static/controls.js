// Native inputs, which come with keyboard and screen-reader support.
import { group, html, nearest } from "./dom.js";

const BOX_STEPS = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };
const MOST_STOPS_TO_PREPARE = 201;

/**
 * A box for an exact value. Python checks the range, and its next frame restores a bad entry.
 * `next(value, steps)` is where Up and Down lead. Without it the browser moves by 1.
 */
export function numberBox({ label, read, write, next, step = "any" }) {
  let shown = "";
  // The answer to an earlier move may arrive mid-entry, and must not replace what is being typed.
  let typing = false;
  const el = html("input.box", { type: "number", step, "aria-label": `${label}, exact value` });
  function commit() {
    if (!typing) return;
    typing = false;
    if (el.value === "") el.value = shown;
    else write(el.valueAsNumber);
  }
  el.addEventListener("input", () => (typing = true));
  // There is no change event when an entry ends as it began.
  for (const type of ["change", "blur"]) el.addEventListener(type, commit);
  el.addEventListener("keydown", (event) => {
    if (event.key === "Enter") commit();
    if (!next || !BOX_STEPS[event.key]) return;
    event.preventDefault();
    const value = next(el.value === "" ? Number(shown) : el.valueAsNumber, BOX_STEPS[event.key]);
    if (value === undefined) return;
    typing = false;
    el.value = value;
    write(value);
  });
  return {
    el,
    update(frame, settled) {
      if (!settled) return;
      const value = read(frame);
      shown = Number.isFinite(value) ? String(value) : "";
      // Rewriting an equal number would drop the selection.
      if (!typing && el.valueAsNumber !== value) el.value = shown;
    },
  };
}

function evenStops(min, max, step) {
  const stop = (_, index) => +(min + index * step).toPrecision(12);
  return Array.from({ length: Math.round((max - min) / step) + 1 }, stop);
}

/**
 * A slider over even steps, or over a list of `stops`. `max` may be a function of the frame.
 * `prepare(values)` hears of every value that it can take, when a hand comes near.
 */
export function slider({ label, read, write, prepare, min = 0, max = 1, step = 0.01, stops }) {
  if (stops) [min, max, step] = [0, stops.length - 1, 1];
  const el = html("input.slider", { type: "range", min, step, "aria-label": label });
  function describe(value) {
    el.setAttribute("aria-valuetext", value);
    el.style.setProperty("--filled", `${(100 * (el.value - min)) / (el.max - min)}%`);
  }
  el.addEventListener("input", () => {
    const value = stops ? stops[el.valueAsNumber] : el.valueAsNumber;
    describe(value);
    write(value);
  });
  function getReady() {
    const isFewEnough = (el.max - min) / step < MOST_STOPS_TO_PREPARE;
    if (isFewEnough) prepare?.(stops ?? evenStops(min, Number(el.max), step));
  }
  for (const type of ["focus", "pointerenter"]) el.addEventListener(type, getReady);
  return {
    el,
    update(frame, settled) {
      if (!settled) return;
      const value = read(frame);
      el.max = typeof max === "function" ? max(frame) : max;
      el.value = stops ? nearest(stops, (stop) => Math.abs(stop - value)) : value;
      describe(value);
    },
  };
}

/** Steps along a slider's own stops, from a value that may lie between them. */
function alongSlider({ min = 0, max = 1, step = 0.01, stops }) {
  const all = stops ?? evenStops(min, max, step);
  return (value, steps) => {
    const ahead = all.filter((stop) => (stop - value) * steps > 0);
    ahead.sort((a, b) => (a - b) * steps);
    return ahead[Math.min(Math.abs(steps), ahead.length) - 1];
  };
}

/** A caption, a slider and a box for one value. */
export function control(options) {
  const caption = html("span", { "aria-hidden": true }, options.caption ?? options.label);
  const box = numberBox({ ...options, step: "any", next: alongSlider(options) });
  return group("div.control", caption, slider(options), box);
}

/** How a control reads and moves a setting. `asMove(value)` is what Python is sent. */
export const setting = (name, move, asMove = (value) => ({ [name]: value })) => ({
  read: (frame) => frame[name],
  write: (value) => move(asMove(value)),
  prepare: (values) => move.prepare(values.map(asMove)),
});

export const button = (label, onclick) => html("button.button", { type: "button", onclick }, label);
