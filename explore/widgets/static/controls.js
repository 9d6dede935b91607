// Native inputs, which come with keyboard and screen-reader support.
import { group, html, nearest } from "./dom.js";

/** A box for an exact value. Python checks the range, and its next frame restores a bad entry. */
export function numberBox({ label, read, write, step = "any" }) {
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
  el.addEventListener("keydown", ({ key }) => key === "Enter" && commit());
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

/** A slider over even steps, or over a list of `stops`. `max` may be a function of the frame. */
export function slider({ label, read, write, min = 0, max = 1, step = 0.01, stops }) {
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

/** A caption, a slider and a box for one value. */
export function control(options) {
  const caption = html("span", { "aria-hidden": true }, options.caption ?? options.label);
  return group("div.control", caption, slider(options), numberBox({ ...options, step: "any" }));
}

/** The `read` and `write` of a control for one of the explorer's settings. */
export const setting = (name, move) => ({
  read: (frame) => frame[name],
  write: (value) => move({ [name]: value }),
});

export const button = (label, onclick) => html("button.button", { type: "button", onclick }, label);
