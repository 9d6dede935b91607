import { control, setting } from "./controls.js";
import { count, decimal, group, html, live, panel, set, svg } from "./dom.js";
import { describeMetrics, matrix, metricRows, swatch } from "./parts.js";
import { line, marker, plot, trace, unitAxis } from "./plot.js";

function flaggedCases() {
  const marks = Array.from({ length: 100 }, () => swatch("fp"));
  const anyFlagged = (frame) => frame.sensitivity > 0 || frame.specificity < 1;
  const hundred = {
    el: html("div.hundred", {}, ...marks),
    update(frame) {
      hundred.el.style.visibility = anyFlagged(frame) ? "visible" : "hidden";
      marks.forEach((mark, index) => {
        mark.className = `mx-swatch mx-${index < frame.realInHundred ? "tp" : "fp"}`;
      });
    },
  };
  const words = ({ realInHundred: real, ...frame }) =>
    anyFlagged(frame)
      ? `About ${real} TP (circles), ${100 - real} FP (squares)`
      : "Nothing is flagged";
  const reading = live("div.note.centred", words, { "data-value": "hundred" });
  return panel("flagged-cases", "Of 100 flagged cases", hundred, reading);
}

function precisionCurve() {
  function across({ rarestPower }) {
    const powers = Array.from({ length: 1 - rarestPower }, (_, index) => -index);
    const values = powers.filter((power) => rarestPower === -4 || power % 2 === 0);
    const ticks = values.map((power) => [10 ** power, (10 ** power).toFixed(-power)]);
    return { label: "Prevalence (log scale)", domain: [10 ** rarestPower, 1], log: true, ticks };
  }
  function draw(X, Y) {
    const [path, now] = [svg("path.curve.first"), marker(X, Y)];
    return {
      children: [path, now.el],
      update({ curve, prevalence, precision }) {
        set(path, { d: trace(curve.x, curve.y, X, Y) });
        now.place(prevalence, precision);
      },
    };
  }
  const title = "Precision against prevalence";
  const key = (frame) => frame.rarestPower;
  return panel(
    "falling",
    title,
    plot({ label: title, x: across, y: unitAxis("Precision"), key, draw }),
  );
}

function rocPoint() {
  function draw(X, Y) {
    const [path, now] = [svg("path.curve.first"), marker(X, Y)];
    return {
      children: [line("guessing", X(0), Y(0), X(1), Y(1)), path, now.el],
      update({ false_positive_rate: fpr, recall }) {
        set(path, { d: trace([0, fpr, 1], [0, recall, 1], X, Y) });
        now.place(fpr, recall);
      },
    };
  }
  const [x, y] = ["False positive rate", "True positive rate"].map(unitAxis);
  const reading = (frame) =>
    `FPR ${decimal(frame.false_positive_rate)}, TPR ${decimal(frame.recall)}`;
  return panel(
    "roc",
    "The test in ROC space",
    plot({ label: "The test's true positive rate against its false positive rate", x, y, draw }),
    live("div.note.centred", reading, { "data-value": "roc" }),
  );
}

export function build({ metrics, stops, population, showRoc }, move) {
  const page = group(
    "div.page",
    control({ label: "Prevalence", stops, ...setting("prevalence", move) }),
    group(
      "div.row",
      control({ label: "Sensitivity", ...setting("sensitivity", move) }),
      control({ label: "Specificity", ...setting("specificity", move) }),
    ),
    group(
      "div.row",
      matrix(`Expected among ${count(population)} cases`),
      panel("metrics", "Metrics", metricRows(metrics)),
    ),
    group("div.row", flaggedCases(), precisionCurve(), showRoc && rocPoint()),
  );
  return {
    title: "Prevalence explorer",
    children: [page.el],
    update: page.update,
    describe: (frame) => describeMetrics(metrics, frame),
  };
}
