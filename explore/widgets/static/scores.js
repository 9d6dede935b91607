// The scores of the two classes, with the threshold across them. Its four corners are laid out
// as the confusion matrix is.
import { clamp, count, html, set, setText, svg } from "./dom.js";
import { OUTCOMES } from "./parts.js";
import { canvas, line, scale, text } from "./plot.js";

const LANES = [
  { kind: "negative", below: "tn", above: "fp" },
  { kind: "positive", below: "fn", above: "tp" },
];

export const HOW_TO_MOVE =
  "Drag the line, or click it and use ← → (with Shift, to the next change).";

export function caption({ classNames, weighted }, models) {
  const amount = weighted ? "weight" : "count";
  const sentences = [
    models[0].dots
      ? "Each mark is one case, placed by its score."
      : `Bar heights follow the square root of the ${amount}, with a scale for each row.`,
    weighted && "Every count is a sum of weights.",
    ...models
      .filter(({ logFrom }) => logFrom)
      .map(({ name }) => `The axis${name ? ` of ${name}` : ""} is logarithmic.`),
    ...Object.entries(classNames).map(([kind, name]) => `“${name}” is ${kind}.`),
  ];
  return html("div.note.centred", {}, sentences.filter(Boolean).join(" "));
}

/** A case: a circle for a positive and a square for a negative. */
export function mark(positive, x, y, radius) {
  if (positive) return svg("circle", { cx: x, cy: y, r: radius });
  const side = radius * 1.8;
  return svg("rect", { x: x - side / 2, y: y - side / 2, width: side, height: side });
}

/** One mark a case, at its exact score, on the lowest level that has room for it. */
function dots(lane, scores, X, top, bottom, radius) {
  const lastOnLevel = [];
  const levels = scores.map((score) => {
    const free = lastOnLevel.findIndex((x) => x - X(score) >= 2 * radius);
    const level = free < 0 ? lastOnLevel.length : free;
    lastOnLevel[level] = X(score);
    return level;
  });
  // Levels overlap when there are too many to fit.
  const gap = Math.min(2 * radius + 0.5, (bottom - top - radius) / lastOnLevel.length);
  const marks = scores.map((score, index) =>
    mark(lane.kind === "positive", X(score), bottom - radius - levels[index] * gap, radius),
  );
  // The scores come highest first, so the flagged cases are the first so many.
  function update(row) {
    marks.forEach((one, index) => {
      const name = `mx-${index < row[lane.above] ? lane.above : lane.below}`;
      if (one.getAttribute("class") !== name) one.setAttribute("class", name);
    });
  }
  return { el: svg("g.marks", {}, ...marks), update };
}

/** The same bars twice, each copy cut off at the threshold by the box that holds it. */
function histogram(lane, amounts, edges, X, top, bottom, width, uneven) {
  // Round values are not evenly spaced on a log axis, and a wider bar must not look fuller.
  const span = (index) => (uneven ? X(edges[index + 1]) - X(edges[index]) || 1 : 1);
  const bins = amounts.map((amount, index) => amount / span(index));
  const tallest = Math.max(...bins);
  const bar = (size, index) => {
    const height = Math.max(1.5, Math.sqrt(size / tallest) * (bottom - top));
    const [left, right] = [X(edges[index]), X(edges[index + 1])];
    const gap = right - left > 4 && !uneven ? 1 : 0;
    return size ? `M${left} ${bottom}v${-height}H${right - gap}V${bottom}z` : "";
  };
  const d = bins.map(bar).join("");
  const [below, above] = [lane.below, lane.above].map((outcome) =>
    svg("svg.bars", { height: bottom }, svg(`path.${outcome}`, { d })),
  );
  function update(row) {
    const x = X(row.threshold);
    set(below, { width: x });
    set(above, { x, width: width - x, viewBox: `${x} 0 ${width - x} ${bottom}` });
  }
  return { el: svg("g", {}, below, above), update };
}

/**
 * An outcome's name and count, running from `edge` to the right (`inward` 1) or the left (-1).
 * As the threshold nears, the name shortens. Then the label steps over the line and points back.
 */
function corner(lane, outcome, X, y, edge, inward, roomy) {
  const align = inward > 0 ? "start" : "end";
  const [name, arrow] = [svg("tspan"), text(`label.${align}`, -16 * inward, 4, "")];
  const value = svg("tspan.strong", { "data-value": `scores-${outcome}` });
  const label = text(`label.${align}`, 15 * inward, 4, "");
  label.append(name, value);
  const key = svg(`g.${outcome}`, {}, mark(lane.kind === "positive", 5 * inward, 0, 5));
  const el = svg("g", {}, arrow, key, label);
  const short = outcome.toUpperCase();
  function update(row) {
    const x = X(row.threshold);
    function fits(words) {
      setText(name, `${words} `);
      return label.getComputedTextLength() + 20 <= (x - edge) * inward;
    }
    setText(value, count(row[outcome]));
    const stays = (roomy && fits(`${OUTCOMES[outcome]}s (${short})`)) || fits(short);
    setText(arrow, stays ? "" : inward > 0 ? "←" : "→");
    set(el, { transform: `translate(${stays ? edge : x + 21 * inward} ${y})` });
  }
  return { el, update };
}

function drawLane(lane, scene, X, top, bottom, width) {
  const cases = scene.dots && scene.dots.positive.length + scene.dots.negative.length;
  const radius = clamp(Math.sqrt((width * 5) / cases), 2.5, 7);
  const shapes = scene.dots
    ? dots(lane, scene.dots[lane.kind], X, top + 24, bottom - 1, radius)
    : histogram(lane, scene.bins[lane.kind], scene.grid, X, top + 24, bottom, width, scene.logFrom);
  const corners = [
    corner(lane, lane.below, X, top + 12, 30, 1, width > 560),
    corner(lane, lane.above, X, top + 12, width - 14, -1, width > 560),
  ];
  const side = text("axis", 0, 0, lane.kind === "positive" ? "Positives" : "Negatives");
  set(side, { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` });
  return {
    under: [line("spine", 22, bottom, width - 6, bottom), shapes.el, side],
    over: corners.map((one) => one.el),
    update: (row) => [shapes, ...corners].forEach((one) => one.update(row)),
  };
}

/** The threshold's slider. Without the "scores" panel it is only an axis and a handle. */
export function scoreStrip(scene, { domain, log, ticks }, dragTo, label) {
  const withLanes = scene.panels.includes("scores");
  function draw(width, height) {
    const X = scale(domain, [34, width - 18], log);
    const [top, bottom] = [24, height - 22];
    const each = (bottom - top) / 2;
    const lanes = (withLanes ? LANES : []).map((lane, index) =>
      drawLane(lane, scene, X, top + index * each, top + (index + 1) * each, width),
    );
    const flagged = svg("rect.flagged", { y: top, height: bottom - top });
    const sides = [text("tick.end", -24, 16, "predicted negative")];
    sides.push(text("tick.start", 24, 16, "predicted positive"));
    const handle = svg(
      "g.handle",
      {},
      line("cut", 0, 20, 0, bottom + 3),
      svg("rect.grip", { x: -16, y: 3, width: 32, height: 18, rx: 9 }),
      svg("path.arrows", { d: "M-10 12l6-4v8zM10 12l-6-4v8z" }),
      ...sides,
    );
    const axis = ticks(width - 52).flatMap(([value, words]) => [
      line("spine", X(value), bottom, X(value), bottom + 4),
      text("tick", X(value), bottom + 17, words),
    ]);
    return {
      children: [
        flagged,
        line("spine", 22, bottom, width - 6, bottom),
        ...axis,
        ...lanes.flatMap((lane) => lane.under),
        handle,
        ...lanes.flatMap((lane) => lane.over),
      ],
      drag: (x) => dragTo(X, x),
      update(row) {
        const x = X(row.threshold);
        set(handle, { transform: `translate(${x} 0)` });
        set(flagged, { x, width: width - 6 - x });
        [x, width - x].forEach((room, index) => set(sides[index], { opacity: +(room > 125) }));
        lanes.forEach((lane) => lane.update(row));
      },
    };
  }
  const attributes = {
    role: "slider",
    tabindex: 0,
    "aria-label": label,
    "aria-valuemin": domain[0],
    "aria-valuemax": domain[1],
  };
  return canvas(`div.canvas.${withLanes ? "lanes" : "track"}`, attributes, draw);
}
