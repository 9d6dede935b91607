"""Confusion matrices, and the parts of one that each metric reads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explore.figures._calls import lesson_figure
from explore.figures._canvas import canvas, label_table, text_width
from explore.figures._vocabulary import METRIC_NAMES, cell, ink_on, outcome_boxes, require_metrics
from explore.palette import INK, MUTED, OUTCOME_COLOURS, OUTCOME_LAYOUT
from explore.reading import is_table
from reference_impl import Counts, one_vs_rest_counts
from reference_impl.checks import as_numbers, check_choice

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# For each choice of `normalize`, the axis to sum over and the title.
_SHARES: dict[Any, tuple[int | None, str]] = {
    True: (1, "Share of each true class"),
    "true": (1, "Share of each true class"),
    "pred": (0, "Share of each predicted class"),
    "all": (None, "Share of all cases"),
}

# The outcomes above and below each metric's fraction bar.
FRACTIONS = {
    "accuracy": (("tp", "tn"), ("tp", "tn", "fp", "fn")),
    "precision": (("tp",), ("tp", "fp")),
    "recall": (("tp",), ("tp", "fn")),
    "specificity": (("tn",), ("tn", "fp")),
    "false_positive_rate": (("fp",), ("fp", "tn")),
    "npv": (("tn",), ("tn", "fn")),
}


@lesson_figure
def confusion_heatmap(
    matrix: ArrayLike,
    labels: Sequence[object] | None = None,
    *,
    normalize: bool | str | None = False,
    highlight: object = None,
    title: str | None = None,
) -> Figure:
    """Show a square matrix of counts, with rows as the truth and larger values darker.

    `normalize` shows each cell as a share of its row (True or "true"), its column ("pred") or the
    whole ("all"). `highlight` is a label to treat as the positive class: every cell then takes
    the colour of its outcome for that class. A table from `pd.crosstab` brings its own labels.
    """
    from matplotlib import colormaps

    check_choice("normalize", normalize, (False, None, *_SHARES))
    if labels is None and hasattr(matrix, "reindex") and is_table(matrix):
        matrix, labels = _squared(matrix)
    counts = as_numbers(matrix, "matrix")
    if counts.ndim != 2 or not 0 < counts.shape[0] == counts.shape[1]:
        raise ValueError(f"A confusion matrix is square, but this has shape {counts.shape}.")
    names = list(range(len(counts)) if labels is None else labels)
    if len(names) != len(counts):
        raise ValueError(f"Give one label for each of the {len(counts)} rows. Got {len(names)}.")
    if highlight is not None and highlight not in names:
        raise ValueError(f"highlight must be one of the labels {names}. Got {highlight!r}.")

    axis, heading = _SHARES[normalize] if normalize else (None, "Confusion matrix")
    totals = counts.sum(axis=axis, keepdims=True)
    values = counts / np.where(totals == 0, 1, totals) if normalize else counts
    number = "{:,.0f}" if not normalize and np.all(values % 1 == 0) else "{:.2f}"
    darkest = 1 if normalize else values.max() or 1
    if title is None:
        title = heading if highlight is None else f"{highlight} against the rest"
    cell_width = max(0.6, 2.8 / len(names), text_width(names) + 0.1)
    figure, (axes,) = canvas(
        title,
        cell_width * len(names),
        max(2.2, 0.6 * len(names)),
        left=text_width(names) + 0.6,
        top=0.5,
        bottom=0.2 if highlight is None else 0.5,
    )
    label_table(axes, names, names)
    axes.set(xlabel="Prediction", ylabel="Truth")
    for (row, column), value in np.ndenumerate(values):
        text = number.format(value)
        if highlight is None:
            depth = value / darkest
            fill = colormaps["Purples"](0.08 + 0.85 * depth)
            cell(axes, row, column, text, fill, color="white" if depth > 0.6 else INK, size=11)
        else:
            outcome = OUTCOME_LAYOUT[int(names[row] == highlight)][int(names[column] == highlight)]
            text = f"{outcome.upper()}\n{text}"
            cell(axes, row, column, text, OUTCOME_COLOURS[outcome], color=ink_on(outcome))
    if highlight is not None:
        per_class, k = one_vs_rest_counts(counts)._asdict(), names.index(highlight)
        sums = "    ".join(f"{name.upper()} {count[k]:,}" for name, count in per_class.items())
        figure.supxlabel(sums, y=0.16 / figure.get_figheight(), fontsize=10)
    return figure


def _squared(table: Any) -> tuple[Any, list[Any]]:
    """A crosstab has no column for a class that was never predicted, so line the two sides up."""
    rows, columns = list(table.index), list(table.columns)
    if set(rows).isdisjoint(columns):  # headings such as "is spam" and "called spam"
        return table, columns if rows == list(range(len(rows))) else rows
    labels = list(dict.fromkeys(rows + columns))
    return table.reindex(index=labels, columns=labels, fill_value=0), labels


@lesson_figure
def metric_fraction(
    *metrics: str, counts: Sequence[int] | None = None, title: str = "Which boxes count?"
) -> Figure:
    """Show metrics side by side as fractions, with the boxes used above and below the bar.

    Choose from "accuracy", "precision", "recall", "specificity", "false_positive_rate" and "npv".
    With `counts`, in the order (tp, fp, fn, tn), each fraction is also worked out.
    """
    require_metrics(metrics, FRACTIONS)
    if counts is not None and len(counts) != 4:
        raise ValueError("counts must be four numbers, in the order (tp, fp, fn, tn).")
    known = None if counts is None else Counts(*counts)
    bottom = 0.15 if known is None else 0.5
    figure, panels = canvas(
        title, 1.6, 3.2, panels=len(metrics), gap=0.35, left=0.3, top=0.3, bottom=bottom
    )
    for axes, metric in zip(panels, metrics, strict=True):
        above, below = FRACTIONS[metric]
        axes.set(xlim=(-0.2, 2.2), ylim=(5.8, 0))
        axes.set_axis_off()
        axes.text(1, -0.25, METRIC_NAMES[metric], ha="center", fontsize=11.5)
        _boxes(axes, 0, above, known)
        _boxes(axes, 3.8, below, known)
        axes.plot([-0.1, 2.1], [2.9, 2.9], color=INK)
        for y, outcomes in ((2.55, above), (3.3, below)):
            axes.text(1, y, " + ".join(outcomes).upper(), ha="center", va="center")
        if known is not None:
            part, whole = (sum(getattr(known, name) for name in side) for side in (above, below))
            result = f"= {getattr(known, metric):.3f}" if whole else "(undefined)"
            axes.text(1, 6.3, f"{part:,} / {whole:,} {result}", ha="center", fontsize=9.5)
    return figure


def _boxes(axes: Axes, top: float, used: Sequence[str], counts: Counts | None) -> None:
    for row, column, outcome in outcome_boxes():
        text = outcome.upper() + ("" if counts is None else f"\n{getattr(counts, outcome):,}")
        if outcome in used:
            fill, ink, weight = OUTCOME_COLOURS[outcome], ink_on(outcome), "bold"
        else:
            fill, ink, weight = "#F2F2F2", MUTED, "normal"
        cell(axes, top + row, column, text, fill, color=ink, weight=weight, size=9.5)
