// The ThresholdExplorer for several models. Each has its own threshold, as their scales may differ.
import { costCeiling, costPanel, prPanel, rocPanel } from "./curves.js";
import { count, decimal, group, html, live, panel } from "./dom.js";
import { thresholdHandle } from "./handle.js";
import { heading, OUTCOMES, swatch, together } from "./parts.js";
import { caption, HOW_TO_MOVE } from "./scores.js";

const SERIES = ["first", "second", "third"];

const named = ({ name, series }) => html("span", {}, html(`i.key.${series}`), name);

/** A column for each model, and a row for each count and metric. */
function sideBySide(models, outcomes, metrics, withCost) {
  const cell = (name, format) => (model, index) =>
    live("td", (rows) => format(model.read(rows)[name]), { "data-value": `${name}-${index}` });
  const row = (name, format, ...label) =>
    group("tr", html("th", { scope: "row" }, ...label), ...models.map(cell(name, format)));
  const table = group(
    "table.compared",
    html("tr", {}, html("td"), ...models.map((model) => heading("col", named(model)))),
    ...outcomes.map((name) => row(name, count, swatch(name), ` ${OUTCOMES[name]}s`)),
    ...metrics.map(({ name, label }) => row(name, decimal, label)),
    withCost && row("cost", count, "Total cost"),
  );
  const title = "Each model at its own threshold";
  table.el.setAttribute("aria-label", title);
  return panel("metrics", title, table);
}

/** A part that is drawn from one model's row, and left alone when another model moves. */
function only(model, part) {
  let drawn;
  function update(rows) {
    if (model.read(rows) !== drawn) part.update((drawn = model.read(rows)), true);
  }
  return { el: part.el, update };
}

export function buildComparison(scene, move) {
  const shows = (name) => scene.panels.includes(name);
  const metrics = shows("metrics") ? scene.metrics : [];
  const outcomes = shows("matrix") ? ["tp", "fp", "fn", "tn"] : [];
  const now = [];
  // Moves not yet answered. A later message replaces an earlier one, so each carries them all.
  let moved = {};
  const undrawn = new Set();

  const models = scene.models.map((own, index) => {
    function send(threshold, drawn) {
      moved = { ...moved, [own.name]: threshold };
      undrawn[drawn ? "delete" : "add"](index);
      move({ threshold: moved }, undrawn.size === 0);
    }
    function draw(row) {
      now[index] = row;
      if (now.length === models.length) page.update(now, true);
    }
    const hand = thresholdHandle({ ...scene, ...own }, `Threshold of ${own.name}`, send, draw);
    return { ...own, hand, series: SERIES[index], read: (rows) => rows[index] };
  });

  function scores(model) {
    const title = html("span.title", { "aria-hidden": true }, named(model));
    const toolbar = group("div.toolbar", title, html("span.note", {}, "threshold"), model.hand.box);
    return only(model, group("div.panel.model", toolbar, model.hand.strip));
  }
  const withCost = Boolean(models[0].costs);
  const top = withCost && Math.max(...models.map(({ hand }) => costCeiling(hand.rows)));
  const cost = (model) => only(model, costPanel(model, model.hand, { ...model, top }));
  const page = group(
    "div.page",
    html("div.note", {}, `Each model has its own threshold. ${HOW_TO_MOVE}`),
    group(
      "div",
      together("models", ...models.map(scores)),
      shows("scores") && caption(scene, models),
    ),
    together(
      "all",
      outcomes.length + metrics.length > 0 && sideBySide(models, outcomes, metrics, withCost),
      together("curves", shows("roc") && rocPanel(models), shows("pr") && prPanel(models)),
    ),
    withCost && together("models", ...models.map(cost)),
  );
  return {
    title: "Threshold explorer",
    children: [page.el],
    update(frame, settled) {
      if (!settled) return;
      moved = {};
      undrawn.clear();
      models.forEach(({ hand }, index) => hand.show(frame.models[index]));
    },
  };
}
