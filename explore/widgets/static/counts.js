import { button, numberBox, setting, slider } from "./controls.js";
import { count, group, live, panel, set, svg } from "./dom.js";
import { describeMetrics, legend, matrix, metricRows, OUTCOMES } from "./parts.js";
import { line, marker, plot, trace } from "./plot.js";

function comparison() {
  function draw(X, Y, { ends }) {
    const lines = [
      { name: "f1", path: svg("path.curve.first"), now: marker(X, Y) },
      { name: "mcc", path: svg("path.curve.second"), now: marker(X, Y) },
    ];
    return {
      children: [
        line("spine", X(0), Y(0), X(ends.tn), Y(0)),
        ...lines.map(({ path }) => path),
        ...lines.map(({ now }) => now.el),
      ],
      update(frame) {
        for (const { name, path, now } of lines) {
          set(path, { d: trace(frame.sweep.tn, frame.sweep[name], X, Y) });
          now.place(frame.tn, frame[name]);
        }
      },
    };
  }
  return panel(
    "comparison",
    "F1 and MCC as only TN changes",
    legend(["first", "F1"], ["second", "MCC"]),
    plot({
      label: "F1 and MCC against the number of true negatives",
      x: ({ ends }) => ({ label: "True negatives", domain: [0, ends.tn] }),
      y: { label: "Value", domain: [-1, 1] },
      key: ({ ends }) => ends.tn,
      draw,
    }),
  );
}

export function build({ metrics, compares, start }, move) {
  // The counts as the hand has left them, which Python may not have confirmed yet.
  let counts = start;
  function change(values, sliding = false) {
    counts = { ...counts, ...values };
    move({ ...values, sliding });
  }
  function editor(outcome) {
    const options = { label: `${OUTCOMES[outcome]}s`, step: 1, ...setting(outcome, change) };
    const max = ({ ends }) => ends[outcome];
    const write = (value) => change({ [outcome]: value }, true);
    const { prepare } = setting(outcome, move, (value) => ({ [outcome]: value, sliding: true }));
    return group("div.editor", numberBox(options), slider({ ...options, max, write, prepare }));
  }
  const swap = () => change({ tp: counts.tn, tn: counts.tp, fp: counts.fn, fn: counts.fp });
  const page = group(
    "div.row",
    group(
      "div.column",
      matrix("The four outcomes: change any count", editor),
      group(
        "div.toolbar.centred",
        live("span.note", ({ total }) => `${count(total)} in all`, { "data-value": "total" }),
        compares && button("Swap the classes", swap),
        button("Reset", () => change(start)),
      ),
      compares && comparison(),
    ),
    metrics.length > 0 && panel("metrics", "Metrics", metricRows(metrics)),
  );
  return {
    title: "Counts explorer",
    children: [page.el],
    update(frame, settled) {
      if (settled) counts = frame;
      page.update(frame, settled);
    },
    describe: (frame) => describeMetrics(metrics, frame),
  };
}
