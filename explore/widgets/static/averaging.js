import { control, setting } from "./controls.js";
import { count, decimal, group, html, live, panel } from "./dom.js";
import { bar, describeMetrics, heading, metricRows } from "./parts.js";

const CLASSES = ["A", "B", "C"];
const COLUMNS = { share: "Share", precision: "Precision", recall: "Recall", f1: "F1" };
const AVERAGES = [
  { name: "macro", label: "Macro F1", note: "every class counts the same" },
  { name: "weighted", label: "Weighted F1", note: "each class counts by its share" },
  { name: "micro", label: "Micro F1", note: "one F1 from the pooled counts" },
  { name: "accuracy", label: "Accuracy", note: "the diagonal over the total" },
];

function table(kind, title, columns, rowName, cell) {
  const head = html("tr", {}, html("td"), ...columns.map((words) => heading("col", words)));
  const row = (name, index) =>
    group("tr", heading("row", `${rowName} ${name}`), ...columns.map((_, at) => cell(index, at)));
  const whole = group("table.table", head, ...CLASSES.map(row));
  whole.el.setAttribute("aria-label", title);
  return panel(kind, title, whole);
}

function matrixCell(row, column) {
  const cell = live(row === column ? "td.shaded.diagonal" : "td.shaded", (frame) =>
    count(frame.matrix[row][column]),
  );
  cell.el.dataset.value = `matrix-${CLASSES[row]}${CLASSES[column]}`;
  return {
    el: cell.el,
    update(frame) {
      cell.update(frame);
      cell.el.style.setProperty(
        "--share",
        `${(50 * frame.matrix[row][column]) / frame.sizes[row]}%`,
      );
    },
  };
}

function classCell(row, column) {
  const name = Object.keys(COLUMNS)[column];
  const read = (frame) => frame.classes[name][row];
  const attributes = { "data-value": `${name}-${CLASSES[row]}` };
  const value = live(name === "f1" ? "b" : "span", (frame) => decimal(read(frame)), attributes);
  return group("td.measured", value, bar(read));
}

export function build(_scene, move) {
  // The settings as the hand has left them, which Python may not have confirmed yet.
  let settings;
  function entry(name, index) {
    const asMove = (value) => ({ [name]: settings[name].with(index, value) });
    return {
      ...setting(name, move, asMove),
      read: (frame) => frame[name][index],
      write(value) {
        const values = asMove(value);
        settings = { ...settings, ...values };
        move(values);
      },
    };
  }
  const sizes = { caption: "Size", min: 10, max: 1000, step: 10 };
  const recalls = { caption: "Recall", step: 0.05 };
  const controls = (name, index) =>
    panel(
      "class",
      `Class ${name}`,
      control({ label: `Size of class ${name}`, ...sizes, ...entry("sizes", index) }),
      control({ label: `Recall of class ${name}`, ...recalls, ...entry("recalls", index) }),
    );
  const predicted = CLASSES.map((name) => `Predicted ${name}`);
  const page = group(
    "div.page",
    group("div.row", ...CLASSES.map(controls)),
    group(
      "div.row",
      table("classes", "Confusion matrix (simulated)", predicted, "Actually", matrixCell),
      table("classes", "Each class against the rest", Object.values(COLUMNS), "Class", classCell),
      panel("averages", "Averages", metricRows(AVERAGES)),
    ),
  );
  return {
    title: "Averaging explorer",
    children: [page.el],
    update(frame, settled) {
      if (settled) settings = { sizes: frame.sizes, recalls: frame.recalls };
      page.update(frame, settled);
    },
    describe: (frame) => describeMetrics(AVERAGES, frame),
  };
}
