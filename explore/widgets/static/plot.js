// SVG drawn at the size it is shown, so that text stays readable in a narrow window.
import { clamp, html, set, svg } from "./dom.js";

/**
 * `draw(width, height, frame)` returns {children, update(frame), drag?(x, y, begins)}. It runs
 * again when the size or `key(frame)` changes; other frames only call `update`.
 */
export function canvas(selector, attributes, draw, key = () => "") {
  const picture = svg("svg", { "aria-hidden": true });
  const el = html(selector, attributes, picture);
  let size, frame, drawn, drawnKey;

  function redraw() {
    if (!size || !frame) return;
    drawn = draw(size.width, size.height, frame);
    drawnKey = key(frame);
    picture.replaceChildren(...drawn.children.filter(Boolean));
    el.classList.toggle("mx-draggable", Boolean(drawn.drag));
    drawn.update(frame);
  }
  new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    size = contentRect;
    redraw();
  }).observe(el);

  function drag(event) {
    const { left, top } = el.getBoundingClientRect();
    drawn.drag(event.clientX - left, event.clientY - top, event.type === "pointerdown");
  }
  el.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !drawn?.drag) return;
    // An unfinished entry is sent first, so that the drag has the last word.
    document.querySelector(".mx-box:focus")?.blur();
    el.setPointerCapture(event.pointerId);
    drag(event);
  });
  el.addEventListener(
    "pointermove",
    (event) => el.hasPointerCapture(event.pointerId) && drag(event),
  );

  return {
    el,
    update(next) {
      frame = next;
      if (drawn && key(frame) === drawnKey) drawn.update(frame);
      else redraw();
    },
  };
}

/**
 * A function from values to pixels, which holds values outside the domain at its ends. `log` is
 * true, or a function to use in place of the logarithm.
 */
export function scale([low, high], [from, to], log = false) {
  const warp = log === true ? Math.log10 : log || ((value) => value);
  const share = (value) => (warp(value) - warp(low)) / (warp(high) - warp(low));
  const toPixel = (value) => from + clamp(share(value), 0, 1) * (to - from);
  toPixel.share = (pixel) => clamp((pixel - from) / (to - from), 0, 1);
  return toPixel;
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 15 });

function tickLabel(value, inThousands) {
  const size = Math.abs(value);
  if (size >= 1e15 || (size && size < 1e-4)) return value.toExponential().replace(/^-/, "−");
  return (inThousands ? compact.format(value) : String(value)).replace(/^-/, "−");
}

/** Round [value, label] pairs, as many as fit along `pixels`. */
export function ticks([low, high], pixels, upright = false) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / 10));
  const inThousands = high - low >= 1e4;
  let found = [];
  for (const step of [1, 2, 5, 10, 20, 50, 100].map((size) => size * unit)) {
    const first = Math.ceil(low / step - 1e-9);
    const length = Math.min(Math.floor(high / step + 1e-9) - first + 1, 101);
    const values = Array.from({ length }, (_, index) => +((first + index) * step).toPrecision(15));
    found = [...new Set(values)].map((value) => [value, tickLabel(value, inThousands)]);
    const room = upright ? 28 : 14 + 6.5 * Math.max(...found.map(([, label]) => label.length));
    if (found.length <= 12 && (pixels * step) / (high - low) >= room) break;
  }
  return found;
}

/** An axis of scores. With `logFrom` it is logarithmic on each side of a short stretch about 0. */
export function scoreAxis(domain, logFrom) {
  if (!logFrom) return { domain, ticks: (pixels) => ticks(domain, pixels) };
  const first = Math.round(Math.log10(logFrom));
  function log(value) {
    const size = Math.abs(value);
    const decades = size < logFrom ? size / logFrom / 4 : Math.log10(size) - first + 1 / 4;
    return Math.sign(value) * decades;
  }
  function powersOfTen(pixels) {
    const X = scale(domain, [0, pixels], log);
    const length = Math.ceil(Math.log10(Math.max(...domain.map(Math.abs)))) - first + 1;
    const powers = Array.from({ length }, (_, index) => Number(`1e${first + index}`));
    const candidates = [0, ...powers.flatMap((power) => [power, -power]), ...domain];
    const kept = [];
    for (const value of candidates.filter((one) => one >= domain[0] && one <= domain[1])) {
      if (kept.every((other) => Math.abs(X(other) - X(value)) >= 44)) kept.push(value);
    }
    return kept.map((value) => [value, tickLabel(value, Math.abs(value) >= 1e3)]);
  }
  return { domain, log, ticks: powersOfTen };
}

export const text = (selector, x, y, words) => svg(`text.${selector}`, { x, y }, words);
export const line = (selector, x1, y1, x2, y2) => svg(`line.${selector}`, { x1, y1, x2, y2 });

/** A path through the points. A y that is not a number leaves a gap. */
export function trace(xs, ys, X, Y) {
  const known = (index) => typeof ys[index] === "number";
  const step = (x, index) => {
    const point = `${X(x).toFixed(1)} ${Y(ys[index]).toFixed(1)}`;
    return known(index - 1) ? `L${point}` : `M${point}h0`;
  };
  return xs.map((x, index) => (known(index) ? step(x, index) : "")).join("");
}

/** The point that marks where things stand now. */
export function marker(X, Y, selector = "circle.marker") {
  const el = svg(selector, { r: 5.5 });
  function place(x, y) {
    const known = typeof y === "number";
    set(el, known ? { cx: X(x), cy: Y(y), visibility: "visible" } : { visibility: "hidden" });
  }
  return { el, place };
}

/**
 * A canvas with axes. `x` and `y` are {label, domain, log?, ticks?}, or functions of the frame that
 * return that. `draw(X, Y, frame)` is as for `canvas`, with scales in place of the size.
 */
export function plot({ label, x, y, draw, key, shape = "wide" }) {
  function withAxes(width, height, frame) {
    const [across, up] = [x, y].map((axis) => (typeof axis === "function" ? axis(frame) : axis));
    const [top, bottom, right] = [10, height - 38, width - 14];
    const yTicks = up.ticks ?? ticks(up.domain, bottom - top, true);
    const left = 26 + 6 * Math.max(3, ...yTicks.map(([, words]) => words.length));
    const X = scale(across.domain, [left, right], across.log);
    const Y = scale(up.domain, [bottom, top]);
    const upright = text("axis", 0, 0, up.label);
    set(upright, { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` });
    const given = typeof across.ticks === "function" ? across.ticks(right - left) : across.ticks;
    const axes = [
      ...(given ?? ticks(across.domain, right - left)).flatMap(([value, words]) => [
        !across.bare && line("grid", X(value), top, X(value), bottom),
        text("tick", X(value), bottom + 16, words),
      ]),
      ...yTicks.flatMap(([value, words]) => [
        !up.bare && line("grid", left, Y(value), right, Y(value)),
        text("tick.end", left - 7, Y(value) + 4, words),
      ]),
      svg("path.spine", { d: `M${left} ${top}V${bottom}H${right}` }),
      text("axis", (left + right) / 2, height - 5, across.label),
      upright,
    ];
    const drawn = draw(X, Y, frame);
    return { ...drawn, children: [...axes, ...drawn.children] };
  }
  return canvas(`div.canvas.${shape}`, { role: "img", "aria-label": label }, withAxes, key);
}

export const unitAxis = (label) => ({ label, domain: [0, 1] });
