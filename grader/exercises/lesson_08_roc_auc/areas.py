"""AUC as the area under the curve."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.lesson_08_roc_auc.curve import RATES, ROC, TRAITS, roc_cases
from grader.exercises.lesson_08_roc_auc.pairs import EITHER_WAY, roc_auc
from grader.exercises.lesson_08_roc_auc.trapezoids import trapezoid_area
from grader.exercises.scored import (
    HIGHEST_FIRST,
    NO_GRID,
    both_classes,
)


def _on_curve(formula: Callable[..., Any]) -> Callable[..., Any]:
    return ROC.then(lambda points: formula(*points))


def _on_grid(size: int) -> Mistake:
    grid = np.r_[np.inf, np.linspace(0, 1, size)[::-1], -np.inf]
    return Mistake(
        "used a grid of thresholds",
        f"Your function tells scores apart only as finely as {size} evenly spaced thresholds do.",
        NO_GRID,
        lambda y, s: trapezoid_area(*RATES(y, s, grid)),
    )


ROC_AUC = Exercise(
    "roc_auc",
    roc_auc,
    roc_cases,
    binary=True,
    valid=both_classes,
    traits=TRAITS,
    hints=[
        "You have written both halves already: one function makes points, and one measures area.",
        "Unpack the two sequences from `roc_points`. Which is the horizontal axis, `x`?",
    ],
    mistakes=[
        *EITHER_WAY,
        Mistake(
            "left out (0, 0)",
            "Your area lacks the first strip, the one that starts at (0, 0).",
            "That strip has an area when the highest score is shared by both classes.",
            _on_curve(lambda x, y: trapezoid_area(x[1:], y[1:])),
        ),
        Mistake(
            "stopped before (1, 1)",
            "Your area lacks the last strip, the one that ends at (1, 1).",
            "Is a score that equals the threshold flagged? Does your loop reach the end?",
            _on_curve(lambda x, y: trapezoid_area(x[:-1], y[:-1])),
        ),
        Mistake(
            "ran the curve backwards",
            "Your function returns the AUC with a minus sign.",
            "Widths are negative if the curve runs from right to left, or if you subtract the "
            "wrong way round.",
            lambda y, s: -roc_auc(y, s),
        ),
        Mistake(
            "went from the lowest threshold up",
            "Your area is that of a curve that jumps from (0, 0) to (1, 1) and runs backwards.",
            HIGHEST_FIRST,
            lambda y, s: trapezoid_area(*ROC(y, s, np.unique(s))),
        ),
        Mistake(
            "averaged the heights",
            "Your function returns the mean of the true positive rates.",
            "The points are not evenly spaced, so each strip's width matters.",
            _on_curve(lambda x, y: y.mean()),
        ),
        Mistake(
            "ignored the widths",
            "Your function gives every strip under the curve a width of 1.",
            "The widths come from the false positive rates.",
            _on_curve(lambda x, y: trapezoid_area(np.arange(len(y)), y)),
        ),
        Mistake(
            "measured the labels and scores",
            "Your function measures the area under a line with the labels as x and scores as y.",
            "Those are not the points of the ROC curve. Work the points out first.",
            trapezoid_area,
        ),
        *map(_on_grid, [11, 100, 101]),
    ],
)
