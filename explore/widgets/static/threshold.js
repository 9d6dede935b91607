// A move looks up a row that Python has already computed, so drawing never waits for the kernel.
import { numberBox } from "./controls.js";
import { costPanel, minePanel, prPanel, rocPanel } from "./curves.js";
import { clamp, group, html, nearest, panel, set } from "./dom.js";
import { describeCounts, describeMetrics, matrix, metricRows } from "./parts.js";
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

/** The row that a key leads to, if the key is one of ours. */
function rowForKey({ key, shiftKey }, now, rows, roundRows) {
  if (key === "Home") return rows[0];
  if (key === "End") return rows.at(-1);
  const steps = KEY_STEPS[key];
  if (!steps) return null;
  const choices = shiftKey
    ? rows.filter(({ tp, fp }) => tp !== now.tp || fp !== now.fp)
    : roundRows;
  const ahead =
    steps > 0
      ? choices.filter((row) => row.threshold > now.threshold)
      : choices.filter((row) => row.threshold < now.threshold).reverse();
  return ahead[Math.min(Math.abs(steps), ahead.length) - 1] ?? now;
}

function caption({ dots, classNames }) {
  const shapes = dots
    ? "Each mark is one case, placed by its score."
    : "Bar heights follow the square root of the count, with a scale for each row.";
  const names = Object.entries(classNames).map(([kind, name]) => `“${name}” is ${kind}.`);
  return html("div.note.centred", {}, [shapes, ...names].join(" "));
}

export function build(scene, move) {
  const rows = toRows(scene.rows);
  const round = new Set(scene.grid);
  const roundRows = rows.filter((row) => round.has(row.threshold));
  const domain = [rows[0].threshold, rows.at(-1).threshold];
  const shows = (name) => scene.panels.includes(name);
  const metrics = shows("metrics") ? scene.metrics : [];
  let now;

  function show(row) {
    now = row;
    page.update(row, true);
    const readings = [row.threshold, describeCounts(row), describeMetrics(metrics, row)];
    set(strip.el, {
      "aria-valuenow": clamp(row.threshold, ...domain),
      "aria-valuetext": readings.filter((reading) => reading !== "").join("; "),
    });
  }
  function go(row) {
    if (row.threshold === now.threshold) return;
    show(row);
    move({ threshold: row.threshold });
  }
  function dragTo(X, x) {
    const pull = (row) => (round.has(row.threshold) ? ROUND_PULL_PIXELS : 0);
    go(rows[nearest(rows, (row) => Math.abs(X(row.threshold) - x) - pull(row))]);
  }
  const hand = { go, dragTo, domain };

  const strip = scoreStrip(scene, domain, dragTo);
  strip.el.addEventListener("keydown", (event) => {
    const row = rowForKey(event, now, rows, roundRows);
    if (!row) return;
    event.preventDefault();
    go(row);
  });
  const box = numberBox({
    label: "Threshold",
    read: (row) => row.threshold,
    write: (threshold) => move({ threshold }),
  });
  const together = (kind, ...panels) => panels.some(Boolean) && group(`div.row.${kind}`, ...panels);
  const page = group(
    "div.page",
    group(
      "div.toolbar",
      html("span.title", { "aria-hidden": true }, "Threshold"),
      box,
      html(
        "span.note",
        {},
        "Drag the line, or click it and use ← → (with Shift, to the next change).",
      ),
    ),
    group("div", strip, shows("scores") && caption(scene)),
    together(
      "all",
      together(
        "numbers",
        shows("matrix") && matrix(),
        metrics.length > 0 && panel("metrics", "Metrics", metricRows(metrics)),
      ),
      together("curves", shows("roc") && rocPanel(rows, hand), shows("pr") && prPanel(rows, hand)),
      scene.costs && costPanel(scene, rows, hand),
      ...scene.mine.map((mine) => minePanel(mine, hand)),
    ),
  );
  return {
    title: "Threshold explorer",
    children: [page.el],
    update: (row, settled) => settled && show({ ...row, threshold: Number(row.threshold) }),
  };
}
