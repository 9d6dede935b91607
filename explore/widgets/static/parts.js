// The confusion matrix and the metric bars, which most explorers show.
import { count, decimal, group, html, live, panel } from "./dom.js";

export const OUTCOMES = {
  tn: "True negative",
  fp: "False positive",
  fn: "False negative",
  tp: "True positive",
};

export const describeCounts = (frame) =>
  Object.entries(OUTCOMES)
    .map(([name, words]) => `${words.toLowerCase()}s ${count(frame[name])}`)
    .join(", ");

export const describeMetrics = (metrics, frame) =>
  metrics.map(({ name, label }) => `${label} ${decimal(frame[name])}`).join(", ");

export const swatch = (outcome) => html(`span.swatch.${outcome}`, { "aria-hidden": true });

export const heading = (scope, words) => html("th", { scope }, words);

export const liveCount = (name) =>
  live("span.count", (frame) => count(frame[name]), { "data-value": name });

/** [[TN, FP], [FN, TP]]. `content(outcome)` gives the part inside a cell. */
export function matrix(title = "The four outcomes", content = liveCount) {
  const cell = (outcome) =>
    group(
      `td.cell.${outcome}`,
      html("div.cell-name", {}, swatch(outcome), html("b", {}, outcome.toUpperCase())),
      content(outcome),
      html("div.note", {}, OUTCOMES[outcome].toLowerCase()),
    );
  const row = (words, outcomes) =>
    group("tr", html("th", { scope: "row" }, html("span", {}, words)), ...outcomes.map(cell));
  const columns = ["Predicted negative", "Predicted positive"].map((words) =>
    heading("col", words),
  );
  const table = group(
    "table.table.two-by-two",
    html("tr", {}, html("td.corner"), ...columns),
    row("Actually negative", ["tn", "fp"]),
    row("Actually positive", ["fn", "tp"]),
  );
  table.el.setAttribute("aria-label", title);
  return panel("matrix", title, table);
}

/** "TP + FP" with each count filled in beside its name. */
function terms(formula) {
  const term = (piece) => {
    const outcome = piece.toLowerCase();
    if (!(outcome in OUTCOMES)) return piece && html("span", {}, piece);
    const value = live("span", (frame) => count(frame[outcome]));
    return group(`span.term.${outcome}`, html("small", {}, `${piece} `), value);
  };
  return group("div.terms", ...formula.split(/(TP|FP|FN|TN)/).map(term));
}

function fraction(top, bottom) {
  const outcomes = bottom.toLowerCase().match(/tp|fp|fn|tn/g);
  const undefinedNote = (frame) => (outcomes.some((one) => frame[one]) ? "" : "0/0 counts as 0");
  const over = html("div.over", {}, html("span.unseen", {}, " divided by "));
  const stack = group("div.stack", terms(top), over, terms(bottom));
  return group("div.fraction", stack, live("span.note", undefinedNote));
}

/** A bar from 0 to the value, on a track from `lowest` (0 or -1) to 1. */
export function bar(read, lowest = 0) {
  const filled = html("span");
  const percent = (value) => (100 * (value - lowest)) / (1 - lowest);
  return {
    el: html(lowest ? "div.bar.signed" : "div.bar", { "aria-hidden": true }, filled),
    update(frame) {
      const [zero, end] = [percent(0), percent(read(frame))];
      filled.style.left = `${Math.min(zero, end)}%`;
      filled.style.width = `${Math.abs(end - zero)}%`;
    },
  };
}

/** One row a metric: its label, value and bar, and its fraction or note. */
export function metricRows(metrics) {
  const row = ({ name, label, top, bottom, note, lowest }) =>
    group(
      "div.metric",
      group(
        "div.reading",
        html("span", {}, label),
        live("b", (frame) => decimal(frame[name]), { "data-value": name }),
        bar((frame) => frame[name], lowest),
      ),
      top ? fraction(top, bottom) : note && html("div.note", {}, note),
    );
  return group("div.metric-rows", ...metrics.map(row));
}

/** A row of whichever panels are present, or nothing if none is. */
export const together = (kind, ...panels) =>
  panels.some(Boolean) && group(`div.row.${kind}`, ...panels);

/** A key to the lines of a plot, from [class, label] pairs. */
export const legend = (...entries) =>
  html(
    "div.legend",
    {},
    ...entries.map(([kind, words]) => html("span", {}, html(`i.key.${kind}`), words)),
  );
