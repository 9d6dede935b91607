import { control, setting } from "./controls.js";
import { group, html, panel, set, svg } from "./dom.js";
import { describeMetrics, metricRows } from "./parts.js";
import { marker, plot, text, trace, unitAxis } from "./plot.js";

const METRICS = [
  { name: "precision", label: "Precision" },
  { name: "recall", label: "Recall" },
  { name: "mean", label: "Plain mean" },
  { name: "f1", label: "F1" },
  { name: "fbeta", label: "F-beta" },
];

function plane(move) {
  const hundredths = (share) => Math.round(100 * share) / 100;
  function draw(X, Y, { contours }) {
    const [through, now] = [svg("path.curve.first.bold"), marker(X, Y)];
    return {
      children: [
        ...contours.map(({ x, y }) => svg("path.contour", { d: trace(x, y, X, Y) })),
        through,
        // Whatever beta is, F-beta equals precision and recall where those two are equal.
        ...contours.map(({ level }) => text("tick.haloed", X(level), Y(level) + 4, String(level))),
        now.el,
      ],
      update(frame) {
        set(through, { d: trace(frame.through.x, frame.through.y, X, Y) });
        now.place(frame.recall, frame.precision);
      },
      drag: (x, y) => move({ recall: hundredths(X.share(x)), precision: hundredths(Y.share(y)) }),
    };
  }
  return panel(
    "plane",
    "Lines of equal F-beta",
    plot({
      label: "Precision against recall, with lines of equal F-beta",
      x: { ...unitAxis("Recall"), bare: true },
      y: { ...unitAxis("Precision"), bare: true },
      shape: "square",
      key: (frame) => frame.beta,
      draw,
    }),
    html("div.note.centred", {}, "Drag the point. F-beta is equal along each line."),
  );
}

export function build({ stops }, move) {
  const page = group(
    "div.row",
    plane(move),
    group(
      "div.column",
      panel(
        "settings",
        "Settings",
        control({ label: "Precision", ...setting("precision", move) }),
        control({ label: "Recall", ...setting("recall", move) }),
        control({ label: "Beta", stops, ...setting("beta", move) }),
      ),
      panel("values", "Three ways to combine precision and recall", metricRows(METRICS)),
    ),
  );
  return {
    title: "F-beta explorer",
    children: [page.el],
    update: page.update,
    describe: (frame) => describeMetrics(METRICS.slice(2), frame),
  };
}
