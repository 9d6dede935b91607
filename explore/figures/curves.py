"""ROC and precision-recall curves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from explore.figures._calls import lesson_figure
from explore.figures._canvas import (
    canvas,
    legend_width,
    series_colour,
    series_line,
    side_legend,
)
from explore.figures._vocabulary import checked_threshold
from explore.palette import INK, MUTED
from explore.reading import Cases, Named, read_models
from reference_impl import average_precision_score, roc_auc_score, threshold_counts

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Models = dict[str, Cases]

_SIDE = 3.3


@lesson_figure
def roc_curves(
    y_true: Named,
    scores: Named,
    *,
    points: bool = False,
    shade: bool = False,
    thresholds: Sequence[float] = (),
    pos_label: Any = 1,
    title: str = "ROC curve",
) -> Figure:
    """Show the ROC curve and AUC of `scores`, or of each model in a dict or table of scores.

    `y_true` may be a dict with the same keys, to compare data sets. `points` puts a dot at each
    distinct score, `shade` fills the area, and each of `thresholds` is marked and labelled.
    """
    models = read_models(y_true, scores, pos_label)
    figure, (axes,) = canvas(title, _SIDE, _SIDE, right=legend_width(models) + 1.2)
    _draw_roc(axes, models, points, shade, thresholds)
    side_legend(axes)
    return figure


@lesson_figure
def pr_curves(
    y_true: Named,
    scores: Named,
    *,
    points: bool = False,
    shade: bool = False,
    thresholds: Sequence[float] = (),
    pos_label: Any = 1,
    title: str = "Precision-recall curve",
) -> Figure:
    """Show precision against recall in steps whose area is the average precision (AP).

    The baseline is the share of positives. The arguments are those of `roc_curves`.
    """
    models = read_models(y_true, scores, pos_label)
    figure, (axes,) = canvas(title, _SIDE, _SIDE, right=legend_width(models) + 1.4)
    _draw_pr(axes, models, points, shade, thresholds)
    side_legend(axes)
    return figure


@lesson_figure
def roc_and_pr(
    y_true: Named,
    scores: Named,
    *,
    points: bool = False,
    shade: bool = False,
    thresholds: Sequence[float] = (),
    pos_label: Any = 1,
    title: str = "The same scores, seen two ways",
) -> Figure:
    """Show the ROC curve beside the precision-recall curve. Arguments are as in `roc_curves`."""
    models = read_models(y_true, scores, pos_label)
    legend_rows = len(models) + len({_prevalence(model) for model in models.values()})
    figure, panels = canvas(title, _SIDE, _SIDE, panels=2, top=0.3, bottom=0.8 + 0.21 * legend_rows)
    views = {"ROC": _draw_roc, "Precision-recall": _draw_pr}
    for axes, (heading, draw) in zip(panels, views.items(), strict=True):
        draw(axes, models, points, shade, thresholds)
        axes.set_title(heading, fontsize=11, y=1)
        axes.legend(loc="upper left", bbox_to_anchor=(0, -0.18), borderaxespad=0)
    return figure


def _prevalence(model: Cases) -> float:
    return float(model.positive.mean())


def _draw_roc(
    axes: Axes, models: Models, points: bool, shade: bool, thresholds: Sequence[float]
) -> None:
    for index, (name, model) in enumerate(models.items()):
        _, counts = threshold_counts(model.positive, model.scores)
        x, y = np.r_[0, counts.false_positive_rate], np.r_[0, counts.recall]
        label = f"{name}: AUC {roc_auc_score(model.positive, model.scores):.3f}"
        axes.plot(x, y, marker="o" if points else "", ms=5, label=label, **series_line(index))
        if shade:
            axes.fill_between(x, y, color=series_colour(index), alpha=0.15, lw=0)
        _mark(axes, model, thresholds, "false_positive_rate", "recall")
    axes.plot([0, 1], [0, 1], color=MUTED, lw=1, ls=":", label="Guessing: AUC 0.5")
    _unit_square(axes, "False positive rate", "True positive rate (recall)")


def _draw_pr(
    axes: Axes, models: Models, points: bool, shade: bool, thresholds: Sequence[float]
) -> None:
    for index, (name, model) in enumerate(models.items()):
        _, counts = threshold_counts(model.positive, model.scores)
        # Each gain in recall is drawn at the precision that it ends on, as AP counts it.
        x, y = np.r_[0, counts.recall], np.pad(counts.precision, (1, 0), mode="edge")
        label = f"{name}: AP {average_precision_score(model.positive, model.scores):.3f}"
        axes.step(x, y, where="pre", label=label, **series_line(index))
        if points:
            axes.plot(x[1:], y[1:], "o", ms=5, color=series_colour(index))
        if shade:
            axes.fill_between(x, y, step="pre", color=series_colour(index), alpha=0.15, lw=0)
        _mark(axes, model, thresholds, "recall", "precision")
    for baseline in dict.fromkeys(_prevalence(model) for model in models.values()):
        axes.axhline(baseline, color=MUTED, lw=1, ls=":", label=f"Guessing: {baseline:.3f}")
    _unit_square(axes, "Recall", "Precision")


def _mark(
    axes: Axes,
    model: Cases,
    thresholds: Sequence[float],
    x_metric: str,
    y_metric: str,
) -> None:
    for cut in np.ravel(thresholds):
        counts = model.counts_at(checked_threshold(cut))
        x, y = getattr(counts, x_metric), getattr(counts, y_metric)
        axes.plot(x, y, "D", color=INK, mfc="white", ms=6, zorder=4)
        axes.annotate(
            f"≥ {cut:.3g}",
            (x, y),
            (-7 if x > 0.85 else 7, 7 if y < 0.1 else -13),
            textcoords="offset points",
            ha="right" if x > 0.85 else "left",
            fontsize=9,
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1},
        )


def _unit_square(axes: Axes, x_label: str, y_label: str) -> None:
    ticks = [0, 0.25, 0.5, 0.75, 1]
    axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xlabel=x_label, ylabel=y_label)
    axes.set(xticks=ticks, yticks=ticks)
    axes.grid()
