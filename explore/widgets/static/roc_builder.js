import { button, setting, slider } from "./controls.js";
import { clamp, decimal, group, html, live, panel, set, svg } from "./dom.js";
import { describeMetrics, metricRows, swatch } from "./parts.js";
import { line, marker, plot, text, trace } from "./plot.js";

const METRICS = [
  { name: "recall", label: "True positive rate", top: "TP", bottom: "TP + FN" },
  { name: "false_positive_rate", label: "False positive rate", top: "FP", bottom: "FP + TN" },
];
const VERDICTS = {
  1: { sign: "✓", relation: ">" },
  0.5: { sign: "½", relation: "=" },
  0: { sign: "✗", relation: "<" },
};
const SMALLEST_SIGNED_CELL = 15;

/** The fewest digits, from three, that keep different scores looking different. */
function scoreWriter(cases) {
  const scores = [...new Set(cases.map(({ score }) => score))];
  let digits = 3;
  const write = (score) => String(+score.toPrecision(digits));
  while (new Set(scores.map(write)).size < scores.length) digits++;
  return write;
}

function ranking(cases, write, go) {
  const tiles = cases.map(({ score, step }) => {
    const [mark, name] = [swatch("tn"), html("small")];
    const el = html("li", { onclick: () => go(step) }, mark, html("span", {}, write(score)), name);
    return { el, mark, name };
  });
  return {
    el: html("ol.ranking", { "aria-label": "Cases by score" }, ...tiles.map(({ el }) => el)),
    update(frame) {
      cases.forEach(({ positive, step }, index) => {
        const flagged = step <= frame.step;
        const outcome = flagged ? (positive ? "tp" : "fp") : positive ? "fn" : "tn";
        const { el, mark, name } = tiles[index];
        mark.className = `mx-swatch mx-${outcome}`;
        name.textContent = outcome.toUpperCase();
        el.classList.toggle("mx-passed", flagged);
        el.classList.toggle("mx-newest", step === frame.step);
      });
    },
  };
}

/** The ROC plot, counted in cases, so that each cell of its grid is one pair. */
function pairGrid({ cases, verdicts, curve }, write) {
  const scoresOf = (kind) => cases.filter((one) => one.positive === kind).map((one) => one.score);
  const [rowScores, columnScores] = [scoresOf(true).map(write), scoresOf(false).map(write)];
  const [positives, negatives] = [rowScores.length, columnScores.length];
  const longestPair = 3 + 2 * Math.max(...[...rowScores, ...columnScores].map((one) => one.length));
  function axis(label, size) {
    const parts = size % 5 === 0 ? 5 : 4;
    const tick = (_, index) => [(index * size) / parts, String(index / parts)];
    return { label, domain: [0, size], bare: true, ticks: Array.from({ length: parts + 1 }, tick) };
  }
  function draw(X, Y) {
    const [area, path, now] = [svg("path.area"), svg("path.curve.first.bold"), marker(X, Y)];
    const [width, height] = [X(1) - X(0), Y(0) - Y(1)];
    const signed = Math.min(width, height) >= SMALLEST_SIGNED_CELL;
    const spelledOut = width >= 5.5 * longestPair && height >= 36;
    function cell(row, column) {
      const { sign, relation } = VERDICTS[verdicts[row][column]];
      const [x, y] = [X(column + 0.5), Y(row + 0.5)];
      if (!spelledOut) return [text("sign", x, y + 4, sign)];
      const pair = `${rowScores[row]} ${relation} ${columnScores[column]}`;
      return [text("sign", x, y - 3, sign), text("sign.pair", x, y + 12, pair)];
    }
    const columns = columnScores.map((_, column) =>
      svg("g", {}, ...(signed ? rowScores.flatMap((_, row) => cell(row, column)) : [])),
    );
    return {
      children: [
        area,
        ...verdicts.map((_, row) => line("grid", X(0), Y(row + 1), X(negatives), Y(row + 1))),
        ...columns.map((_, at) => line("grid", X(at + 1), Y(0), X(at + 1), Y(positives))),
        path,
        ...columns,
        now.el,
      ],
      update({ step, tp, fp }) {
        const d = trace(curve.fp.slice(0, step + 1), curve.tp, X, Y);
        set(path, { d });
        set(area, { d: `${d}V${Y(0)}z` });
        columns.forEach((signs, at) => set(signs, { display: at < fp ? "inline" : "none" }));
        now.place(fp, tp);
      },
    };
  }
  return plot({
    label: "The ROC curve so far, on a grid with one cell for each positive and negative pair",
    x: axis("False positive rate (a column for each negative)", negatives),
    y: axis("True positive rate (a row for each positive)", positives),
    shape: "square",
    draw,
  });
}

function tally(pairs, steps) {
  const row = (name, sign, words) =>
    group(
      "div.tally",
      html("span", { "aria-hidden": true }, sign),
      html("span", {}, words),
      live("b", (frame) => String(frame[name]), { "data-value": name }),
    );
  const sum = ({ step, right, tied }) =>
    `${step === steps ? "AUC" : "Area so far"} = (${right} + ${tied} × ½) / ${pairs} = `;
  return panel(
    "pairs",
    `Pairs of one positive and one negative: ${pairs}`,
    row("right", "✓", "The positive scores higher"),
    row("tied", "½", "The two are tied"),
    row("wrong", "✗", "The negative scores higher"),
    group(
      "div.sum",
      live("span", sum),
      live("b", (frame) => decimal(frame.area), { "data-value": "area" }),
    ),
  );
}

export function build(scene, move) {
  const { cases, steps, verdicts, curve } = scene;
  const write = scoreWriter(cases);
  // The step as the hand has left it, which Python may not have confirmed yet.
  let step = 0;
  function go(to) {
    step = clamp(to, 0, steps);
    move({ step });
  }
  const stepping = setting("step", move);
  function story({ step: at }) {
    if (at === 0) return "Nothing is flagged yet, so the curve starts at (0, 0).";
    const [up, right] = [curve.tp, curve.fp].map((counts) => counts[at] - counts[at - 1]);
    const some = (size, noun) => size > 0 && `${size} ${noun}${size > 1 ? "s" : ""}`;
    const who = [some(up, "positive"), some(right, "negative")].filter(Boolean).join(" and ");
    const way = up && right ? "diagonally" : up ? "up" : "right";
    const { score } = cases.find((one) => one.step === at);
    return `Step ${at} of ${steps}: the score ${write(score)} adds ${who}, so the curve goes ${way}.`;
  }
  const page = group(
    "div.page",
    group(
      "div.toolbar",
      button("Back", () => go(step - 1)),
      button("Next", () => go(step + 1)),
      slider({ label: "Step", max: steps, step: 1, ...stepping, write: go }),
      live("span.story", story, { "data-value": "story" }),
    ),
    panel(
      "cases",
      "Highest score first: circles are positives, squares negatives",
      ranking(cases, write, go),
    ),
    group(
      "div.row",
      panel("plane", "ROC curve", pairGrid(scene, write)),
      group(
        "div.column",
        panel("rates", "Where the curve has reached", metricRows(METRICS)),
        tally(verdicts.length * verdicts[0].length, steps),
      ),
    ),
  );
  // The buttons and the cases make the slider's moves too.
  const getReady = () => stepping.prepare([...curve.tp.keys()]);
  for (const type of ["focusin", "pointerenter"]) page.el.addEventListener(type, getReady);
  return {
    title: "ROC curve builder",
    children: [page.el],
    update(frame, settled) {
      if (settled) step = frame.step;
      page.update(frame, settled);
    },
    describe: (frame) =>
      `${story(frame)} ${describeMetrics(METRICS, frame)}, area ${decimal(frame.area)}`,
  };
}
