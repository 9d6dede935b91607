// One model's threshold: its strip of scores, its box and its keys. A move looks up a row that
// Python has already computed, so drawing never waits for the kernel.
import { numberBox } from "./controls.js";
import { clamp, nearest, set } from "./dom.js";
import { describeCounts, describeMetrics } from "./parts.js";
import { scoreAxis } from "./plot.js";
import { scoreStrip } from "./scores.js";

const ROUND_PULL_PIXELS = 2.5;
const KEY_STEPS = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
};

function toRows(columns) {
  const names = Object.keys(columns);
  const row = (_, index) => Object.fromEntries(names.map((name) => [name, columns[name][index]]));
  return columns.threshold.map(row);
}

/** The row so many steps from a threshold, or the last one there is that way. */
function stepFrom(threshold, steps, choices) {
  const ahead =
    steps > 0
      ? choices.filter((row) => row.threshold > threshold)
      : choices.filter((row) => row.threshold < threshold).reverse();
  return ahead[Math.min(Math.abs(steps), ahead.length) - 1];
}

/** The row that a key leads to, if the key is one of ours. */
function rowForKey({ key, shiftKey }, now, rows, roundRows) {
  if (key === "Home") return rows[0];
  if (key === "End") return rows.at(-1);
  const steps = KEY_STEPS[key];
  if (!steps) return null;
  const choices = shiftKey
    ? rows.filter(({ tp, fp }) => tp !== now.tp || fp !== now.fp)
    : roundRows;
  return stepFrom(now.threshold, steps, choices) ?? now;
}

/** Sums of weights are shown to four digits, or as whole numbers if they have more. */
function rounded(row) {
  const short = (value) => (value >= 1000 ? Math.round(value) : +value.toPrecision(4));
  const sums = ["tp", "fp", "fn", "tn", "cost"].filter((name) => name in row);
  return { ...row, ...Object.fromEntries(sums.map((name) => [name, short(row[name])])) };
}

/** `send(threshold, drawn)` tells Python, and `draw(row)` updates the page. */
export function thresholdHandle(scene, label, send, draw) {
  const rows = toRows(scene.rows);
  const round = new Set(scene.grid);
  const roundRows = rows.filter((row) => round.has(row.threshold));
  const domain = [rows[0].threshold, rows.at(-1).threshold];
  const axis = scoreAxis(domain, scene.logFrom);
  const metrics = scene.panels.includes("metrics") ? scene.metrics : [];
  const forDisplay = scene.weighted ? rounded : (row) => row;
  // They differ while a typed threshold that has no row is waiting for Python.
  let now, wanted;

  function show(row) {
    now = { ...row, threshold: Number(row.threshold) };
    wanted = now.threshold;
    const shown = forDisplay(now);
    draw(shown);
    const readings = [wanted, describeCounts(shown), describeMetrics(metrics, shown)];
    set(strip.el, {
      "aria-valuenow": clamp(wanted, ...domain),
      "aria-valuetext": readings.filter((reading) => reading !== "").join("; "),
    });
  }
  function go(row) {
    if (row.threshold === wanted) return;
    show(row);
    send(row.threshold, true);
  }
  function dragTo(X, x) {
    const pull = (row) => (round.has(row.threshold) ? ROUND_PULL_PIXELS : 0);
    go(rows[nearest(rows, (row) => Math.abs(X(row.threshold) - x) - pull(row))]);
  }
  function write(threshold) {
    const row = rows.find((one) => one.threshold === threshold);
    if (row) return go(row);
    wanted = threshold;
    send(threshold, false);
  }

  const strip = scoreStrip(scene, axis, dragTo, label);
  strip.el.addEventListener("keydown", (event) => {
    const row = rowForKey(event, now, rows, roundRows);
    if (!row) return;
    event.preventDefault();
    go(row);
  });
  const box = numberBox({
    label,
    read: (row) => row.threshold,
    write,
    next: (threshold, steps) => stepFrom(threshold, steps, roundRows)?.threshold,
  });
  return { rows, axis, strip, box, show, go, dragTo, forDisplay };
}
