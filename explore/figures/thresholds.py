"""Figures whose horizontal axis is the score.

`log_scale` spreads out scores that crowd near 0, as they do when positives are rare.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explore.figures._calls import lesson_figure
from explore.figures._canvas import canvas, series_line, side_legend
from explore.figures._vocabulary import (
    METRIC_NAMES,
    checked_threshold,
    class_names,
    require_metrics,
)
from explore.palette import INK, OUTCOME_COLOURS, OUTCOME_LAYOUT, OUTCOME_NAMES
from explore.reading import read_cases
from reference_impl import threshold_counts

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BINS = 30
_CORNER: dict[str, Any] = {"ha": "center", "va": "center", "weight": "bold"}


@lesson_figure
def score_distributions(
    y_true: ArrayLike,
    scores: ArrayLike,
    threshold: float | None = None,
    *,
    names: Sequence[str] | None = None,
    log_scale: bool = False,
    pos_label: Any = 1,
    title: str = "Scores of the two classes",
) -> Figure:
    """Show the scores of negatives above the line and of positives below it.

    Heights are shares of each class, so a rare class stays visible. A threshold cuts the two
    histograms into the four outcomes, laid out as the confusion matrix is. `names` are the
    classes, negative first.
    """
    cases = read_cases(y_true, scores, pos_label)
    is_positive, values, names = cases.positive, cases.scores, class_names(cases, names)
    cut = None if threshold is None else float(cases.cut(checked_threshold(threshold)))
    counts = cases.counts_at(cut or 0)._asdict()
    figure, (axes,) = canvas(title, 5.2, 3.2, right=2.7)
    _score_axis(axes, values, log_scale)
    edges = _bin_edges(values, cut, log_scale)
    for truth, direction in ((0, 1), (1, -1)):
        members = values[is_positive == truth]
        if cut is None:
            correct = OUTCOME_LAYOUT[truth][truth]
            parts = [(correct, members, f"Truly {names[truth]}: {len(members):,}")]
        else:
            sides = (members[members < cut], members[members >= cut])
            parts = [
                (outcome, side, f"{OUTCOME_NAMES[outcome]}s: {counts[outcome]:,}")
                for outcome, side in zip(OUTCOME_LAYOUT[truth], sides, strict=True)
            ]
        for outcome, part, label in parts:
            shares = direction * np.histogram(part, edges)[0] / max(len(members), 1)
            axes.stairs(shares, edges, fill=True, color=OUTCOME_COLOURS[outcome], label=label)
        side_label = f"Truly {names[truth]}"
        y = 0.5 + 0.25 * direction
        axes.text(1.02, y, side_label, transform=axes.transAxes, rotation=-90, va="center")
        if threshold is not None:
            for x, outcome in zip((0.04, 0.96), OUTCOME_LAYOUT[truth], strict=True):
                y = 0.5 + 0.45 * direction
                axes.text(x, y, outcome.upper(), transform=axes.transAxes, **_CORNER)
    reach = 1.25 * max(map(abs, axes.dataLim.intervaly))
    axes.set(ylim=(-reach, reach), xlabel="Score", ylabel="Share of the class")
    axes.yaxis.set_major_formatter(lambda share, _: f"{abs(100 * share):.3g}%")
    axes.axhline(0, color=INK, lw=0.8)
    _mark_threshold(axes, threshold)
    side_legend(axes, start=1.08)
    return figure


@lesson_figure
def metrics_by_threshold(
    y_true: ArrayLike,
    scores: ArrayLike,
    metrics: Sequence[str] = ("precision", "recall", "f1"),
    *,
    threshold: float | None = None,
    log_scale: bool = False,
    pos_label: Any = 1,
    title: str = "What moves when the threshold moves",
) -> Figure:
    """Show metrics, named as the properties of `Counts`, at every threshold."""
    metrics = [metrics] if isinstance(metrics, str) else metrics
    require_metrics(metrics, METRIC_NAMES)
    cases = read_cases(y_true, scores, pos_label)
    thresholds, counts = threshold_counts(cases.positive, cases.scores)
    marked = None if threshold is None else cases.counts_at(checked_threshold(threshold))
    figure, (axes,) = canvas(title, 5.2, 3.1, right=2.5)
    _score_axis(axes, thresholds, log_scale)
    for index, metric in enumerate(metrics):
        label = METRIC_NAMES[metric] + (
            "" if marked is None else f": {getattr(marked, metric):.2f}"
        )
        _steps(axes, thresholds, getattr(counts, metric), label=label, **series_line(index))
    axes.set(ylim=(min(0, axes.dataLim.ymin) - 0.02, 1.02), xlabel="Threshold", ylabel="Value")
    axes.grid()
    _mark_threshold(axes, threshold)
    side_legend(axes)
    return figure


@lesson_figure
def cost_by_threshold(
    y_true: ArrayLike,
    scores: ArrayLike,
    cost_fp: float,
    cost_fn: float,
    *,
    threshold: float | None = None,
    log_scale: bool = False,
    pos_label: Any = 1,
    title: str = "What the mistakes cost at each threshold",
) -> Figure:
    """Show the total cost and its two parts at every threshold, and mark the cheapest."""
    cases = read_cases(y_true, scores, pos_label)
    thresholds, counts = threshold_counts(cases.positive, cases.scores)
    total = counts.cost(cost_fp, cost_fn)
    figure, (axes,) = canvas(title, 5.0, 3.1, left=1.0, right=2.9)
    _score_axis(axes, thresholds, log_scale)
    _steps(axes, thresholds, total, color=INK, label="Total cost", zorder=3)
    for outcome, price, part, dashes in (
        ("fp", cost_fp, counts.cost(cost_fp, 0), "--"),
        ("fn", cost_fn, counts.cost(0, cost_fn), ":"),
    ):
        label = f"{OUTCOME_NAMES[outcome]}s, {price:,g} each"
        _steps(axes, thresholds, part, color=OUTCOME_COLOURS[outcome], ls=dashes, label=label)

    best = np.argmin(total)
    label = f"Cheapest: {total[best]:,.7g}\nat threshold {thresholds[best]:.4g}"
    flag_nothing = cases.counts_at(np.inf).cost(cost_fp, cost_fn)
    if flag_nothing < total[best]:
        axes.axhline(
            flag_nothing,
            color=INK,
            lw=1,
            label=f"Cheapest: {flag_nothing:,.7g}\nby flagging nothing",
        )
    else:
        axes.plot(thresholds[best], total[best], "D", color=INK, mfc="white", label=label, zorder=4)
    axes.set(xlabel="Threshold", ylabel="Cost", ylim=(0, None))
    axes.yaxis.set_major_formatter("{x:,.7g}")
    axes.grid()
    _mark_threshold(axes, threshold)
    side_legend(axes)
    return figure


def _score_axis(axes: Axes, scores: np.ndarray, log_scale: bool) -> None:
    if not log_scale:
        return
    if scores.min() <= 0:
        raise ValueError("log_scale needs every score to be above 0. Leave it out for these.")
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()


def _bin_edges(scores: np.ndarray, threshold: float | None, log_scale: bool) -> np.ndarray:
    """Put one edge exactly on the threshold, so that no bar mixes two outcomes."""
    origin = scores.min() if threshold is None else np.clip(threshold, scores.min(), scores.max())
    offsets = np.log(scores / origin) if log_scale else scores - origin
    width = (np.ptp(offsets) or 1) / _BINS
    steps = width * np.arange(offsets.min() // width - 1, offsets.max() // width + 3)
    edges = origin * np.exp(steps) if log_scale else origin + steps
    # Bars of probabilities stop at 0 and 1, unless a threshold of 1 needs a bar to its right.
    if scores.min() >= 0 and scores.max() <= 1 and origin < 1:
        edges[np.isclose(edges, 1, rtol=0, atol=1e-12)] = 1
        return np.unique(edges.clip(0, 1))
    return edges


def _steps(axes: Axes, thresholds: np.ndarray, values: np.ndarray, **style: Any) -> None:
    # Thresholds run downwards, and a value holds until the next score is reached.
    axes.step(thresholds, values, where="post", **style)


def _mark_threshold(axes: Axes, threshold: float | None) -> None:
    if threshold is not None:
        threshold = checked_threshold(threshold)
        axes.axvline(threshold, color=INK, lw=1.2, ls="--", label=f"Threshold: {threshold:.4g}")
