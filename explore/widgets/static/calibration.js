import { button, control } from "./controls.js";
import { count, group, html, live, panel, set, setText, svg } from "./dom.js";
import { legend } from "./parts.js";
import { line, plot, text, trace, unitAxis } from "./plot.js";

const LOSSES = [
  { name: "brier", label: "Brier score" },
  { name: "log_loss", label: "Log loss" },
  { name: "calibration_error", label: "Calibration error" },
];
// Four decimals, because the losses are small when positives are rare.
const fine = (value) => value.toFixed(4);
const diagonal = (X, Y) => line("guessing", X(0), Y(0), X(1), Y(1));

function bendPanel() {
  // Closest together at the ends, where a bend turns fastest.
  const before = Array.from({ length: 81 }, (_, step) => Math.sin((step * Math.PI) / 160) ** 2);
  function draw(X, Y) {
    const path = svg("path.curve.first");
    return {
      children: [diagonal(X, Y), path],
      update({ stretch, shift }) {
        const bend = (score) => 1 / (1 + ((1 - score) / score) ** stretch / Math.exp(shift));
        set(path, { d: trace(before, before.map(bend), X, Y) });
      },
    };
  }
  const [x, y] = ["Score before", "Score after"].map(unitAxis);
  return panel(
    "bend",
    "The bend",
    plot({ label: "Each score after the bend against its value before", x, y, draw }),
  );
}

function reliabilityPanel(unbent) {
  const total = unbent.sizes.reduce((sum, size) => sum + size);
  function draw(X, Y) {
    const [path, dots] = [svg("path.curve.first"), svg("g")];
    const before = svg("path.curve.second", { d: trace(unbent.x, unbent.y, X, Y) });
    return {
      children: [diagonal(X, Y), before, path, dots],
      update({ x, y, sizes }) {
        const dot = (size, bin) =>
          svg("circle.marker", { cx: X(x[bin]), cy: Y(y[bin]), r: 4 + 7 * (size / total) ** 0.5 });
        set(path, { d: trace(x, y, X, Y) });
        dots.replaceChildren(...sizes.filter(Boolean).map(dot));
      },
    };
  }
  const [x, y] = ["Mean score in the bin", "Share that are positive"].map(unitAxis);
  const label = "The share of positives in each bin against its mean score";
  return panel(
    "plane",
    "Reliability diagram",
    plot({ label, x, y, shape: "square", draw }),
    legend(["first", "Bent"], ["second", "Unbent"]),
    html("div.note.centred", {}, "Calibrated scores lie on the diagonal. Big dots are full bins."),
  );
}

function binPanel(nBins) {
  const short = new Intl.NumberFormat("en", { notation: "compact" });
  function draw(X, Y) {
    const width = (X(1) - X(0)) / nBins;
    const bars = Array.from({ length: nBins }, (_, bin) => ({
      bar: svg("rect.area", { x: X(bin / nBins) + 0.5, width: Math.max(width - 1, 0) }),
      size: text("tick", X((bin + 0.5) / nBins), 0, ""),
    }));
    return {
      children: bars.flatMap(({ bar, size }) => [bar, width > 21 && size]),
      update({ sizes }) {
        const total = sizes.reduce((sum, size) => sum + size);
        bars.forEach(({ bar, size }, bin) => {
          const top = Y(sizes[bin] / total);
          set(bar, { y: top, height: Y(0) - top });
          set(size, { y: top - 3 });
          setText(size, short.format(sizes[bin]));
        });
      },
    };
  }
  const [x, y] = ["Score after", "Share of cases"].map(unitAxis);
  const title = "Cases in each bin";
  return panel("bins", title, plot({ label: title, x: { ...x, bare: true }, y, draw }));
}

function readings({ unbent, auc, certainAndWrong, classNames }) {
  const row = (name, label, read, note) =>
    group(
      "div.metric",
      group(
        "div.reading",
        html("span", {}, label),
        live("b", read, { "data-value": name }),
        html("div.note", {}, note),
      ),
    );
  const loss = ({ name, label }) =>
    row(name, label, (frame) => fine(frame[name]), `Unbent: ${fine(unbent[name])}`);
  const area =
    auc === null
      ? row("auc", "AUC", () => "none", "It needs both positives and negatives.")
      : row("auc", "AUC", () => fine(auc), `Unbent: ${fine(auc)}`);
  const names = Object.entries(classNames).map(([kind, name]) => `“${name}” is ${kind}.`);
  const notes = ["Lower is better, except for AUC.", ...names];
  if (certainAndWrong) {
    notes.push(`Certain and wrong: ${count(certainAndWrong)}. No bend moves a score of 0 or 1.`);
  }
  return panel(
    "values",
    "Metrics",
    group("div.metric-rows", ...LOSSES.map(loss), area),
    html("div.note", {}, notes.join(" ")),
  );
}

export function build(scene, move) {
  const { stretches, shifts, table, unbent, auc } = scene;
  let wanted;

  // On the sliders' stops the table answers at once. Between them, only Python can.
  function go(values) {
    wanted = { ...wanted, ...values };
    const frame = table[stretches.indexOf(wanted.stretch)]?.[shifts.indexOf(wanted.shift)];
    if (frame) page.update(frame, true);
    move(values, Boolean(frame));
  }
  const bender = (label, name, stops) =>
    control({ label, stops, read: (frame) => frame[name], write: (to) => go({ [name]: to }) });
  const page = group(
    "div.page",
    group("div.row", bender("Stretch", "stretch", stretches), bender("Shift", "shift", shifts)),
    group(
      "div.toolbar",
      button("Unbend", () => go({ stretch: 1, shift: 0 })),
      html("span.note", {}, "Stretch above 1 makes scores bolder. Shift above 0 raises them."),
    ),
    group(
      "div.row",
      reliabilityPanel(unbent),
      group("div.column", readings(scene)),
      group("div.column", bendPanel(), binPanel(unbent.sizes.length)),
    ),
  );
  return {
    title: "Calibration explorer",
    children: [page.el],
    update(frame, settled) {
      if (!settled) return;
      wanted = { stretch: frame.stretch, shift: frame.shift };
      page.update(frame, true);
    },
    describe: (frame) =>
      LOSSES.map(({ name, label }) => `${label} ${fine(frame[name])}`)
        .concat(auc === null ? [] : `AUC ${fine(auc)}`)
        .join(", "),
  };
}
