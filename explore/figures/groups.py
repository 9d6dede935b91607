"""Figures for cases that stand for others, and for cases that belong to groups."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import ceil, sqrt
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explore.figures._calls import lesson_figure
from explore.figures._canvas import canvas, series_colour, side_legend, text_width
from explore.figures._vocabulary import case_marker
from explore.palette import INK, MUTED, OUTCOME_NAMES
from explore.reading import read_column, read_decisions, read_groups
from reference_impl import Counts, binary_counts

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_WEIGHTED_CASES = 16
MAX_WEIGHT = 20
MAX_CROWD = 400
_Z_95 = 1.959964


@lesson_figure
def weighted_cases(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    weights: ArrayLike,
    *,
    pos_label: Any = 1,
    title: str = "Each sampled case, and the cases that it stands for",
) -> Figure:
    """Show up to 16 cases, each under faint copies that make up its weight, from 1 to 20."""
    decisions = read_decisions(y_true, y_pred, pos_label)
    total, sizes = len(decisions.positive), read_column(weights, "weights")
    if total > MAX_WEIGHTED_CASES:
        raise ValueError(f"This figure holds up to {MAX_WEIGHTED_CASES} cases, not {total:,}.")
    if sizes.shape != (total,) or not np.isin(sizes, range(1, MAX_WEIGHT + 1)).all():
        raise ValueError(f"Give each case a weight that is a whole number from 1 to {MAX_WEIGHT}.")
    tallest = int(sizes.max())
    figure, (axes,) = canvas(title, 0.55 * total, 0.22 * tallest + 0.1, left=1.0, right=1.9)
    outcomes = [
        ("tn", "fp", "fn", "tp")[2 * int(truth) + int(flag)]
        for truth, flag in zip(decisions.positive, decisions.flagged, strict=True)
    ]
    for column, (outcome, size) in enumerate(zip(outcomes, sizes.astype(int), strict=True)):
        axes.plot(np.full(size, column), range(size), ms=11, alpha=0.3, **case_marker(outcome))
        axes.plot(column, 0, ms=11, **case_marker(outcome))
    for label, alpha in [("In the sample", 1), ("Stood in for", 0.3)]:
        axes.plot([], [], "s", color=MUTED, ms=11, mew=0, alpha=alpha, label=label)
    captions = [f"{name.upper()}\n{size:g}" for name, size in zip(outcomes, sizes, strict=True)]
    axes.set(xlim=(-0.5, total - 0.5), ylim=(-0.6, tallest - 0.4), yticks=[])
    axes.set_xticks([-1, *range(total)], ["Outcome\nWeight", *captions], color=INK)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    side_legend(axes)
    return figure


@lesson_figure
def group_recalls(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    groups: ArrayLike,
    *,
    intervals: bool = False,
    pos_label: Any = 1,
    title: str = "Recall, group by group",
) -> Figure:
    """Show each group's recall and counts. `intervals` adds 95% Wilson intervals.

    The intervals take the cases to be independent and unweighted.
    """
    decisions = read_decisions(y_true, y_pred, pos_label)
    overall, truth, flags = decisions.counts, decisions.positive, decisions.flagged
    names, members = read_groups(groups, "groups")
    if members.shape != truth.shape:
        raise ValueError(f"Give one group for each of the {len(truth):,} cases.")
    figure, (axes,) = canvas(
        title, 4.2, 0.42 * len(names), left=text_width(names) + 0.4, right=3.1, top=0.3
    )
    for row in range(len(names)):
        counts = binary_counts(truth[members == row], flags[members == row])
        positives = counts.tp + counts.fn
        note = "no real positives"
        if positives:
            note = f"{counts.tp:,} of {positives:,} = {counts.recall:.2f}"
            axes.plot(counts.recall, row, "o", color=series_colour(0), ms=8, clip_on=False)
        if positives and intervals:
            low, high = wilson_interval(counts.tp, positives)
            note += f"  ({low:.2f} to {high:.2f})"
            axes.plot([low, high], [row, row], color=series_colour(0), clip_on=False)
        axes.text(1.05, row, note, va="center")
    if overall.tp + overall.fn:
        axes.axvline(overall.recall, color=MUTED, lw=1, ls="--")
        axes.text(overall.recall, -0.6, f"Everyone: {overall.recall:.2f}", ha="center")
    axes.set(xlim=(0, 1), ylim=(len(names) - 0.5, -0.5))
    axes.set_xlabel("Recall, with a 95% interval" if intervals else "Recall")
    axes.set_yticks(range(len(names)), [str(name) for name in names], color=INK)
    axes.grid(axis="y")
    return figure


def wilson_interval(part: int, whole: int) -> tuple[float, float]:
    """The 95% Wilson score interval for a share."""
    centre = part + _Z_95**2 / 2
    reach = _Z_95 * sqrt(part * (whole - part) / whole + _Z_95**2 / 4)
    return max(0, (centre - reach) / (whole + _Z_95**2)), (centre + reach) / (whole + _Z_95**2)


@lesson_figure
def crowds(
    counts: Mapping[str, Sequence[int]], *, title: str = "One model, different crowds"
) -> Figure:
    """Show `{group: (tp, fp, fn, tn)}` as crowds of up to 400 marks, with three metrics each."""
    sizes = [sum(group) for group in counts.values() if len(group) == 4 and min(group) >= 0]
    if not sizes or len(sizes) != len(counts) or not 0 < max(sizes) <= MAX_CROWD:
        raise ValueError(
            f"Give each group's (tp, fp, fn, tn), for up to {MAX_CROWD} cases a group, "
            "such as {'A': (4, 19, 1, 76)}."
        )
    side = ceil(sqrt(max(sizes)))
    figure, panels = canvas(
        title, 2.4, 2.4, panels=len(counts), gap=0.6, left=0.4, right=1.9, top=0.3, bottom=0.8
    )
    for axes, (name, group) in zip(panels, counts.items(), strict=True):
        c = Counts(*group)
        line, place = np.divmod(np.arange(sum(c)), side)
        outcomes = np.repeat(Counts._fields, c)
        for outcome in Counts._fields:
            here, label = outcomes == outcome, OUTCOME_NAMES[outcome]
            # Cases that were not flagged are hollow, so that no outcome is told by colour alone.
            fill = "full" if outcome in ("tp", "fp") else "none"
            style = case_marker(outcome)
            style.update(markeredgewidth=1.2, markersize=110 / side, fillstyle=fill)
            axes.plot(place[here], line[here], label=label, **style)
        axes.set(xlim=(-0.5, side - 0.5), ylim=(side - 0.5, -0.5), xticks=[], yticks=[])
        axes.set_title(str(name), fontsize=10.5)
        axes.set_xlabel(
            f"Recall: {c.tp}/{c.tp + c.fn} = {c.recall:.2f}\n"
            f"False positive rate: {c.fp}/{c.fp + c.tn} = {c.false_positive_rate:.2f}\n"
            f"Precision: {c.tp}/{c.tp + c.fp} = {c.precision:.2f}"
        )
        axes.spines[:].set_visible(False)
    side_legend(panels[-1], 1.08)
    return figure
