import { buildComparison } from "./comparison.js";
import { costPanel, learnersMetricPanel, prPanel, rocPanel } from "./curves.js";
import { group, html, panel } from "./dom.js";
import { thresholdHandle } from "./handle.js";
import { matrix, metricRows, together } from "./parts.js";
import { caption, HOW_TO_MOVE } from "./scores.js";

export function build(scene, move) {
  if (scene.models) return buildComparison(scene, move);
  const shows = (name) => scene.panels.includes(name);
  const metrics = shows("metrics") ? scene.metrics : [];
  const hand = thresholdHandle(
    scene,
    "Threshold",
    (threshold, drawn) => move({ threshold }, drawn),
    (row) => page.update(row, true),
  );
  const curves = [{ hand, series: "first", read: (row) => row }];
  const page = group(
    "div.page",
    group(
      "div.toolbar",
      html("span.title", { "aria-hidden": true }, "Threshold"),
      hand.box,
      html("span.note", {}, HOW_TO_MOVE),
    ),
    group("div", hand.strip, shows("scores") && caption(scene, [scene])),
    together(
      "all",
      together(
        "numbers",
        shows("matrix") && matrix(),
        metrics.length > 0 && panel("metrics", "Metrics", metricRows(metrics)),
      ),
      together("curves", shows("roc") && rocPanel(curves), shows("pr") && prPanel(curves)),
      scene.costs && costPanel(scene, hand),
      ...scene.learnersMetrics.map((metric) => learnersMetricPanel(metric, hand)),
    ),
  );
  return {
    title: "Threshold explorer",
    children: [page.el],
    update: (row, settled) => settled && hand.show(row),
  };
}
