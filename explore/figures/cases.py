"""Figures in which every case can be seen and counted."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, sqrt
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explore.figures._calls import lesson_figure
from explore.figures._canvas import canvas, label_table, side_legend, text_width
from explore.figures._vocabulary import (
    case_marker,
    cell,
    class_names,
    ink_on,
    outcome_boxes,
)
from explore.palette import FAINT, INK, OUTCOME_COLOURS, OUTCOME_LAYOUT, OUTCOME_NAMES
from explore.reading import read_cases, read_column, read_decisions
from reference_impl import Counts, precision_at_prevalence, roc_auc_score

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_STRIP_CASES = 24
MAX_RANKED_PER_CLASS = 15


@lesson_figure
def outcome_grid(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    names: Sequence[str] | None = None,
    pos_label: Any = 1,
    title: str = "Every case lands in one of four boxes",
) -> Figure:
    """Show each case as a mark in its box. `names` are the classes, negative first."""
    decisions = read_decisions(y_true, y_pred, pos_label)
    counts, names = decisions.counts._asdict(), class_names(decisions, names)
    box_width, box_height = 2.7, 1.65
    figure, (axes,) = canvas(
        title, 2 * box_width, 2 * box_height, left=text_width(names) + 0.6, top=0.5, bottom=0.15
    )
    label_table(axes, names, names)
    axes.set(xlabel="Prediction", ylabel="Truth")

    # All boxes share one spacing, so the area that the marks cover is in proportion to the count.
    room_x, room_y = 0.9, 0.7
    fullest = max(counts.values())
    per_line = max(8, ceil(sqrt(fullest * room_x * box_width / (room_y * box_height))))
    step_x = room_x / per_line
    step_y = min(step_x * box_width / box_height, room_y / ceil(fullest / per_line))
    size = 0.76 * 72 * step_y * box_height
    for row, column, outcome in outcome_boxes():
        cell(axes, row, column, "", (OUTCOME_COLOURS[outcome], 0.12))
        heading = f"{OUTCOME_NAMES[outcome]}s ({outcome.upper()}): {counts[outcome]:,}"
        axes.text(column + 0.05, row + 0.13, heading, va="center", fontweight="bold", fontsize=9.5)
        line, place = np.divmod(np.arange(counts[outcome]), per_line)
        x, y = column + 0.05 + (place + 0.5) * step_x, row + 0.24 + (line + 0.5) * step_y
        axes.plot(x, y, markersize=max(size, 1.5), **case_marker(outcome))
    return figure


@lesson_figure
def case_strip(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    scores: ArrayLike | None = None,
    pos_label: Any = 1,
    title: str = "Truth against prediction, case by case",
) -> Figure:
    """Show up to 24 cases in columns: truth, score if given, prediction and outcome."""
    decisions = read_decisions(y_true, y_pred, pos_label)
    total, names = len(decisions.positive), decisions.names("0", "1")
    if total > MAX_STRIP_CASES:
        raise ValueError(
            f"A strip holds up to {MAX_STRIP_CASES} cases, not {total:,}. "
            "Pass a slice, or use outcome_grid."
        )
    truth, prediction = decisions.positive.astype(int), decisions.flagged.astype(int)
    rows = {"Truth": [names[label] for label in truth]}
    if scores is not None:
        rows["Score"] = [f"{score:.2f}" for score in read_column(scores, "scores")]
        if len(rows["Score"]) != total:
            raise ValueError(f"Give one score for each of the {total} cases.")
    rows["Prediction"] = [names[label] for label in prediction]

    width = max(min(0.52 * total, 9.5), (text_width(names) + 0.1) * total)
    height = 0.44 * (len(rows) + 1)
    figure, (axes,) = canvas(title, width, height, left=1.0, top=0.25, bottom=0.15)
    label_table(axes, [*rows, "Outcome"], range(total))
    axes.tick_params(axis="x", labelsize=8)
    axes.annotate("Position", (0, 0), (-4, 5), textcoords="offset points", ha="right", fontsize=8)
    for case in range(total):
        for row, texts in enumerate(rows.values()):
            cell(axes, row, case, texts[case], "#F2F2F2")
        outcome = OUTCOME_LAYOUT[truth[case]][prediction[case]]
        cell(axes, len(rows), case, outcome.upper(), "none", color=ink_on(outcome), weight="bold")
        axes.plot(case + 0.5, len(rows) + 0.5, markersize=25, **case_marker(outcome))
    return figure


@lesson_figure
def population(
    sensitivity: float,
    specificity: float,
    prevalence: float,
    *,
    size: int = 1000,
    title: str | None = None,
) -> Figure:
    """Show what a test is expected to do to `size` people, rounded to whole people."""
    precision_at_prevalence(sensitivity, specificity, prevalence)  # rejects rates outside 0 to 1
    if size < 1:
        raise ValueError(f"size is a number of people, so it must be at least 1. Got {size}.")
    affected = round(size * prevalence)
    found, cleared = round(affected * sensitivity), round((size - affected) * specificity)
    counts = Counts(tp=found, fp=size - affected - cleared, fn=affected - found, tn=cleared)

    title = title or f"Testing {size:,} people when {100 * prevalence:.3g}% have the condition"
    figure, (axes,) = canvas(title, 5.6, 3.5, left=0.2, right=2.5, top=0, bottom=0.2)
    per_line = ceil(sqrt(size * 1.6))
    lines = ceil(size / per_line)
    axes.set(xlim=(-0.5, per_line - 0.5), ylim=(lines - 0.5, -0.5))
    axes.set_axis_off()
    mark = 0.76 * 72 * min(5.6 / per_line, 3.5 / lines)
    start = 0
    for outcome, count in counts._asdict().items():
        line, place = np.divmod(np.arange(start, start + count), per_line)
        label = f"{OUTCOME_NAMES[outcome]}s: {count:,}"
        axes.plot(place, line, markersize=mark, label=label, **case_marker(outcome))
        start += count
    side_legend(axes, markerscale=9 / mark, labelspacing=0.9, handletextpad=0.2)
    summary = (
        f"{counts.tp + counts.fp:,} test positive, and\n{counts.tp:,} of them really are.\n\n"
        f"Precision = {counts.precision:.2f}"
    )
    axes.text(1.05, 0.55, summary, transform=axes.transAxes, va="top", fontsize=11)
    return figure


@lesson_figure
def ranked_pairs(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    pos_label: Any = 1,
    title: str = "Does the positive score higher?",
) -> Figure:
    """Show every positive against every negative. The shaded share of the grid is the AUC."""
    cases = read_cases(y_true, scores, pos_label)
    is_positive, values = cases.positive, cases.scores
    # In this order, the edge of the shaded region is the ROC curve.
    rows, columns = np.sort(values[is_positive]), np.sort(values[~is_positive])[::-1]
    if not all(1 <= len(side) <= MAX_RANKED_PER_CLASS for side in (rows, columns)):
        raise ValueError(
            f"The grid needs 1 to {MAX_RANKED_PER_CLASS} cases of each class. "
            f"Got {len(rows):,} positive and {len(columns):,} negative."
        )
    area = roc_auc_score(is_positive, values)
    width, height = 0.55 * max(len(columns), 3), 0.42 * max(len(rows), 4)
    figure, (axes,) = canvas(title, width, height, left=0.9, right=2.5, top=0.5, bottom=0.2)
    label_table(axes, [f"{x:.3g}" for x in rows], [f"{x:.3g}" for x in columns])
    axes.set(xlabel="Scores of the negatives", ylabel="Scores of the positives")
    looks = {1: ("1", "#8FD4C1"), 0: ("½", "#D2EEE6"), -1: ("0", FAINT)}
    order = np.sign(rows[:, None] - columns).astype(int)
    for (row, column), sign in np.ndenumerate(order):
        cell(axes, row, column, *looks[sign], color=INK)
    wins, ties, losses = (int(np.sum(order == sign)) for sign in looks)
    summary = (
        f"Higher (1 point): {wins}\nTied (½ point): {ties}\nLower (0 points): {losses}\n\n"
        f"AUC = {wins + ties / 2:g} / {order.size} = {area:.3f}"
    )
    axes.annotate(
        summary, (1, 1), (14, -4), "axes fraction", "offset points", va="top", linespacing=1.5
    )
    return figure
