"""Figures of the ways to reuse one set of cases: folds, and paired resamples."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explore.figures._calls import lesson_figure
from explore.figures._canvas import canvas, label_table, legend_width, series_colour, side_legend
from explore.figures._vocabulary import cell
from explore.palette import FAINT, INK, MUTED
from explore.reading import Named, read_groups, read_models, read_truth
from reference_impl import roc_auc_score

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_PLAN_CASES = 24
_RESAMPLES = 300


@lesson_figure
def fold_plan(
    y_true: ArrayLike,
    folds: ArrayLike,
    *,
    pos_label: Any = 1,
    title: str = "Each fold takes a turn at being held out",
) -> Figure:
    """Show each round of cross-validation as a row. `folds` gives each case's fold."""
    labels = read_truth(y_true, pos_label).positive.astype(int)
    folds = np.take(*read_groups(folds, "folds"))
    if folds.shape != labels.shape or not 1 <= len(labels) <= MAX_PLAN_CASES:
        raise ValueError(f"Give 1 to {MAX_PLAN_CASES} labels, and one fold for each.")
    rounds = np.unique(folds)
    figure, (axes,) = canvas(
        title, 0.4 * len(labels), 0.4 * len(rounds), left=1.3, right=2.1, top=0.5, bottom=0.3
    )
    label_table(axes, [f"Hold out fold {fold}" for fold in rounds], folds.tolist())
    axes.set_xlabel("Each case's fold (its label is in the box)")
    for row, fold in enumerate(rounds):
        for column, label in enumerate(labels):
            fill, ink = (series_colour(2), "white") if folds[column] == fold else (FAINT, INK)
            cell(axes, row, column, str(label), fill, color=ink, weight="bold" if label else None)
    for name, colour in [("Used for fitting", FAINT), ("Held out and scored", series_colour(2))]:
        axes.plot([], [], "s", color=colour, ms=11, label=name)
    side_legend(axes)
    return figure


@lesson_figure
def paired_resamples(
    y_true: ArrayLike,
    scores: Named,
    *,
    pos_label: Any = 1,
    title: str = "Two models on the same resamples",
) -> Figure:
    """Show two models' AUCs, given `{name: scores}`, with one dot for each bootstrap resample."""
    models = read_models(y_true, scores, pos_label)
    if len(models) != 2 or isinstance(y_true, Mapping):
        raise ValueError("Give two models of the same cases, as {'A': scores, 'B': scores}.")
    names, columns = list(models), [model.scores for model in models.values()]
    actual = models[names[0]].positive
    if actual.all() or not actual.any():
        raise ValueError(f"y_true needs both classes. Is {pos_label!r} the right pos_label?")
    first, second = _resampled_aucs(actual, columns).T
    sides = [
        (f"{names[0]} ahead", first > second, "o", series_colour(0)),
        (f"{names[1]} ahead", first < second, "^", series_colour(1)),
        ("Tied", first == second, "s", MUTED),
    ]
    right = legend_width(side[0] for side in sides) + 0.5
    figure, (axes,) = canvas(title, 3.4, 3.4, right=right)
    for name, shown, marker, colour in sides:
        if shown.any():
            label = f"{name}: {shown.mean():.0%}"
            axes.plot(
                first[shown], second[shown], marker, color=colour, ms=4, alpha=0.7, label=label
            )
    ends = (np.min([first, second]) - 0.01, np.max([first, second]) + 0.01)
    axes.plot(ends, ends, color=INK, lw=1, ls="--", label="Equal AUC")
    axes.set(xlim=ends, ylim=ends, xlabel=f"AUC of {names[0]}", ylabel=f"AUC of {names[1]}")
    axes.grid()
    side_legend(axes)
    return figure


def _resampled_aucs(actual: np.ndarray, columns: list[np.ndarray]) -> np.ndarray:
    """A row for each resample. One with a single class has no AUC, and is left out."""
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(actual), size=len(actual)) for _ in range(_RESAMPLES))
    mixed = (rows for rows in draws if 0 < actual[rows].sum() < len(rows))
    return np.array([[roc_auc_score(actual[rows], s[rows]) for s in columns] for rows in mixed])
