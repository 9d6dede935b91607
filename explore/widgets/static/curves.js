// The ThresholdExplorer's plots. Each draws its curve once; a move only shifts a marker.
import { button } from "./controls.js";
import { count, decimal, group, html, live, nearest, panel, set, svg } from "./dom.js";
import { legend } from "./parts.js";
import { line, marker, plot, text, trace, unitAxis } from "./plot.js";

const GRAB_PIXELS = 9;

/** Each of `models` is {hand, series, name?, read(frame)}, where `read` finds its row. */
function tradeOff({ kind, title, models, x, y, defined, guessing }) {
  const height = (row) => (defined(row) ? row[y.name] : null);
  function draw(X, Y) {
    const away = (px, py) => (row) =>
      defined(row) ? Math.hypot(X(row[x.name]) - px, Y(row[y.name]) - py) : Infinity;
    const curve = ({ hand: { rows }, series }) => {
      const xs = rows.map((row) => row[x.name]);
      return svg(`path.curve.${series}`, { d: trace(xs, rows.map(height), X, Y) });
    };
    const markers = models.map(({ name, series }) =>
      marker(X, Y, name === undefined ? "circle.marker" : `circle.marker.own.${series}`),
    );
    let frame, held;
    const closest = ({ hand: { rows } }, from) => rows[nearest(rows, from)];
    // A press takes the point under it, or else the nearest curve, and the drag keeps to that one.
    function grab(from) {
      const toPoint = (model) => from(model.read(frame));
      const byPoint = models[nearest(models, toPoint)];
      if (toPoint(byPoint) <= GRAB_PIXELS) return byPoint;
      return models[nearest(models, (model) => from(closest(model, from)))];
    }
    return {
      children: [
        line("guessing", X(0), Y(guessing[0]), X(1), Y(guessing[1])),
        ...models.map(curve),
        ...markers.map(({ el }) => el),
      ],
      update(next) {
        frame = next;
        models.forEach(({ read }, at) => markers[at].place(read(next)[x.name], height(read(next))));
      },
      drag(px, py, begins) {
        if (begins || !held) held = grab(away(px, py));
        held.hand.go(closest(held, away(px, py)));
      },
    };
  }
  const reading = (row) =>
    defined(row)
      ? `${x.short} ${decimal(row[x.name])}, ${y.short} ${decimal(row[y.name])}`
      : "Nothing is flagged";
  function note({ name, series, read }, index) {
    const words = (frame) => reading(read(frame));
    if (name === undefined) return live("div.note.centred", words, { "data-value": kind });
    const value = live("span", words, { "data-value": `${kind}-${index}` });
    return group("div.note", html(`i.key.${series}`), html("span", {}, `${name}: `), value);
  }
  const label = `${title}: ${y.label} against ${x.label}. The thin dashed line is guessing.`;
  return panel(
    kind,
    title,
    plot({ label, x: unitAxis(x.label), y: unitAxis(y.label), draw }),
    ...models.map(note),
  );
}

const missing = (kind, title, why) => panel(kind, title, html("p.note", {}, why));

export function rocPanel(models) {
  const [title, all] = ["ROC curve", models[0].hand.rows[0]];
  if (!all.tp || !all.fp) return missing("roc", title, "It needs both positives and negatives.");
  return tradeOff({
    kind: "roc",
    title,
    models,
    x: { name: "false_positive_rate", label: "False positive rate", short: "FPR" },
    y: { name: "recall", label: "True positive rate", short: "TPR" },
    defined: () => true,
    guessing: [0, 1],
  });
}

export function prPanel(models) {
  const [title, all] = ["Precision-recall curve", models[0].hand.rows[0]];
  if (!all.tp) return missing("pr", title, "It needs at least one positive.");
  return tradeOff({
    kind: "pr",
    title,
    models,
    x: { name: "recall", label: "Recall", short: "Recall" },
    y: { name: "precision", label: "Precision", short: "precision" },
    defined: (row) => row.tp > 0 || row.fp > 0,
    guessing: [all.precision, all.precision],
  });
}

/** Flagging everything can cost enough to make the minimum look flat, so the axis stops short. */
export function costCeiling(rows) {
  const dearest = Math.max(...rows.map((row) => row.cost));
  return 1.15 * Math.min(dearest, 2 * Math.min(rows[0].cost, rows.at(-1).cost) || dearest) || 1;
}

export function costPanel({ costs, cheapest }, hand, look = {}) {
  const { rows } = hand;
  const { name, series = "first", top = costCeiling(rows) } = look;
  const [thresholds, totals] = ["threshold", "cost"].map((key) => rows.map((row) => row[key]));
  const inView = (at) => totals.slice(Math.max(at - 1, 0), at + 2).some((cost) => cost <= top);
  const visible = totals.map((cost, at) => (inView(at) ? cost : null));
  function draw(X, Y) {
    const now = marker(X, Y);
    const [x, y] = [X(cheapest.threshold), Y(cheapest.cost)];
    return {
      children: [
        svg(`path.curve.${series}`, { d: trace(thresholds, visible, X, Y) }),
        svg("path.lowest", { d: `M${x} ${y - 8}l-5-9h10z` }),
        text("label", x, y - 21, "lowest"),
        now.el,
      ],
      update: (row) => now.place(row.threshold, row.cost <= top ? row.cost : null),
      drag: (px) => hand.dragTo(X, px),
    };
  }
  const sum = (row) =>
    `${count(row.fp)} FP × ${count(costs[0])} + ${count(row.fn)} FN × ${count(costs[1])} = `;
  const least = count(hand.forDisplay(cheapest).cost);
  const lowest = `Lowest: ${least} at threshold ${cheapest.threshold}`;
  return panel(
    "cost",
    name === undefined ? "Cost of the mistakes" : `Cost of the mistakes: ${name}`,
    plot({
      label: "Total cost against the threshold",
      x: { label: "Threshold", ...hand.axis },
      y: { label: "Total cost", domain: [0, top] },
      draw,
    }),
    group(
      "div.centred",
      live("span", sum),
      live("b", (row) => count(row.cost), { "data-value": "cost" }),
    ),
    html(
      "div.toolbar.centred",
      {},
      html("span.note", { "data-value": "lowest" }, lowest),
      button("Go to the lowest cost", () => hand.go(cheapest)),
    ),
  );
}

export function learnersMetricPanel(metric, hand) {
  const { thresholds, answers, reference, agrees } = metric;
  const numbers = answers.filter((answer) => typeof answer === "number");
  const failed = thresholds.filter((_, at) => numbers.length && typeof answers[at] === "string");
  const domain = [Math.min(metric.lowest, ...numbers), Math.max(1, ...numbers)];
  const [first, last] = [thresholds[0], thresholds.at(-1)];
  const closest = ({ threshold }) => {
    const within = Math.min(Math.max(threshold, first), last);
    return nearest(thresholds, (one) => Math.abs(one - within));
  };
  function draw(X, Y) {
    const [right, yours] = [marker(X, Y), marker(X, Y, "circle.ring")];
    const spaced = new Set(failed.map((threshold) => 12 * Math.round(X(threshold) / 12)));
    const crosses = [...spaced].map((x) => `M${x - 3} ${Y(domain[0]) - 3}l6 6m0-6l-6 6`);
    set(yours.el, { r: 8 });
    return {
      children: [
        svg("path.curve.first", { d: trace(thresholds, reference, X, Y) }),
        svg("path.curve.second", { d: trace(thresholds, answers, X, Y) }),
        svg("path.crosses", { d: crosses.join("") }),
        right.el,
        yours.el,
      ],
      update(row) {
        const at = closest(row);
        right.place(thresholds[at], reference[at]);
        yours.place(thresholds[at], answers[at]);
      },
      drag: (px) => hand.dragTo(X, px),
    };
  }
  function reading(row) {
    const at = closest(row);
    const isNumber = typeof answers[at] === "number";
    // A difference too small for three decimals is shown in full.
    const hidden = isNumber && !agrees[at] && decimal(answers[at]) === decimal(reference[at]);
    const show = hidden ? String : decimal;
    const yours = isNumber ? `is ${show(answers[at])}` : answers[at];
    return `At ${thresholds[at]} the reference is ${show(reference[at])} and yours ${yours}`;
  }
  return panel(
    "learners-metric",
    `${metric.label}: yours and the reference`,
    legend(
      ["first", "reference"],
      ["second", failed.length ? "yours (× where it gave no number)" : "yours"],
    ),
    plot({
      label: `Your ${metric.label} and the reference against the threshold`,
      x: { label: "Threshold", ...hand.axis },
      y: { label: metric.label, domain },
      draw,
    }),
    live("div.centred", reading, { "data-value": `yours-${metric.name}` }),
    html("div.note.centred", { "data-value": `verdict-${metric.name}` }, metric.verdict),
  );
}
