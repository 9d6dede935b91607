"""AUC as a share of pairs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.binary import divide
from grader.exercises.lesson_08_roc_auc.curve import TRAITS, roc_cases
from grader.exercises.scored import (
    both_classes,
    cut_at_half,
    labels_left_behind,
    tie_breaks,
)


def _points(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """What each positive (rows) earns against each negative (columns): 1, 0.5 or 0."""
    margins = np.subtract.outer(scores[y_true == 1], scores[y_true == 0], dtype=float)
    return (np.sign(margins) + 1) / 2


def roc_auc(y_true: np.ndarray, scores: np.ndarray) -> float:
    return float(_points(y_true, scores).mean())


def _on_pairs(formula: Callable[..., Any]) -> Callable[..., Any]:
    """Turn `formula(wins, ties, pairs)` into a function of labels and scores."""

    def faulty(y_true: np.ndarray, scores: np.ndarray) -> Any:
        grid = _points(y_true, scores)
        return formula(np.sum(grid == 1), np.sum(grid == 0.5), grid.size)

    return faulty


def _divided_by(words: str, count: Callable[[int, int], float]) -> Mistake:
    return Mistake(
        "divided by the wrong number of pairs",
        f"Your function divides the points that were won by {words}.",
        "A pair is one positive and one negative. How many cells does the grid have?",
        lambda y, s: _points(y, s).sum() / count(*_points(y, s).shape),
    )


def _only_from(part: Callable[[np.ndarray], np.ndarray]) -> Callable[..., Any]:
    """The points won in one part of the grid, as a share of the whole grid."""
    return lambda y, s: part(_points(y, s)).sum() / _points(y, s).size


def _positive_first_only(y_true: np.ndarray, scores: np.ndarray) -> float:
    earlier = np.less.outer(np.flatnonzero(y_true), np.flatnonzero(y_true == 0))
    return divide(_points(y_true, scores)[earlier].sum(), earlier.sum())


_ORDER_FREE = "Shuffling the rows must not change the AUC. Equal scores are treated together."
_WHOLE_SCORES = "AUC looks at every threshold. Use the scores as they are."
_BELOW_HALF = "An AUC below 0.5 is real, and tells you that the ranking is backwards. Keep it."

# `roc_auc` and `auc_by_pairs` have the same value, and either can be written by the other's method.
EITHER_WAY = [
    Mistake(
        "gave ties no credit",
        "Your function gives no credit when a positive and a negative have the same score.",
        "A tie is neither a win nor a loss. On the curve it is a sloping step, not a corner.",
        _on_pairs(lambda wins, ties, pairs: wins / pairs),
    ),
    Mistake(
        "gave ties full credit",
        "Your function gives full credit when a positive and a negative have the same score.",
        "A tie is neither a win nor a loss. On the curve it is a sloping step, not a corner.",
        _on_pairs(lambda wins, ties, pairs: (wins + ties) / pairs),
    ),
    # Breaking ties by label is the same as the two mistakes above.
    *tie_breaks(roc_auc, _ORDER_FREE)[:2],
    Mistake(
        "computed 1 - AUC",
        "Your function returns 1 minus the AUC, so a perfect ranking scores 0.",
        "Something is the wrong way round: a comparison, a sort, the classes or the two axes.",
        lambda y, s: 1 - roc_auc(y, s),
    ),
    Mistake(
        "flipped an AUC below 0.5",
        "When the AUC is below 0.5, your function returns 1 minus it.",
        _BELOW_HALF,
        lambda y, s: max(roc_auc(y, s), 1 - roc_auc(y, s)),
    ),
    Mistake(
        "raised an AUC below 0.5",
        "When the AUC is below 0.5, your function returns 0.5.",
        _BELOW_HALF,
        lambda y, s: max(roc_auc(y, s), 0.5),
    ),
    *cut_at_half(roc_auc, _WHOLE_SCORES),
    labels_left_behind(roc_auc),
    Mistake(
        "did not scale to 1",
        "Your function returns the AUC multiplied by the number of (positive, negative) pairs.",
        "That is a count. The AUC is a share, from 0 to 1.",
        _on_pairs(lambda wins, ties, pairs: wins + ties / 2),
    ),
]

AUC_BY_PAIRS = Exercise(
    "auc_by_pairs",
    roc_auc,
    roc_cases,
    binary=True,
    valid=both_classes,
    traits=TRAITS,
    hints=[
        "First split the scores in two: those of the positives, and those of the negatives.",
        "A loop inside a loop visits every cell of the grid. Add 1, a half or nothing for each.",
        "Divide by the number of cells: the number of positives times the number of negatives.",
    ],
    mistakes=[
        *EITHER_WAY,
        Mistake(
            "left tied pairs out",
            "Your function leaves tied pairs out of both the points and the number of pairs.",
            "Every cell of the grid counts. What is a tie worth?",
            _on_pairs(lambda wins, ties, pairs: divide(wins, pairs - ties)),
        ),
        Mistake(
            "counted ties twice",
            "Your function gives a tied pair one and a half points.",
            "Can a tie pass your test for a win as well?",
            _on_pairs(lambda wins, ties, pairs: (wins + 1.5 * ties) / pairs),
        ),
        Mistake(
            "rounded the ties down",
            "Your function loses half a point when the number of tied pairs is odd.",
            "`//` and `int()` throw a half away.",
            _on_pairs(lambda wins, ties, pairs: (wins + ties // 2) / pairs),
        ),
        Mistake(
            "left out the brackets",
            "Your function does not divide the wins by the number of pairs, only the ties.",
            "Python divides before it adds. What keeps a numerator together?",
            _on_pairs(lambda wins, ties, pairs: wins + ties / 2 / pairs),
        ),
        Mistake(
            "subtracted the losses",
            "Your function returns wins minus losses, as a share of the pairs.",
            "That runs from -1 to 1. A lost pair earns nothing, and costs nothing.",
            lambda y, s: 2 * roc_auc(y, s) - 1,
        ),
        Mistake(
            "paired the cases off",
            "Your function compares the first positive only with the first negative, and so on.",
            "`zip`, or comparing two flat arrays, visits only the diagonal of the grid.",
            lambda y, s: np.diag(_points(y, s)).mean(),
        ),
        Mistake(
            "paired the cases off",
            "Your function gives points only to the first positive against the first negative, "
            "the second against the second, and so on.",
            "`zip` visits only the diagonal of the grid. Every positive meets every negative.",
            _only_from(np.diag),
        ),
        Mistake(
            "gave losses half a point",
            "Your function gives half a point to every pair that the positive does not win.",
            "A pair has three possible results. Which of them reach your `else`?",
            _on_pairs(lambda wins, ties, pairs: (wins + (pairs - wins) / 2) / pairs),
        ),
        Mistake(
            "kept only the last positive",
            "Your function counts only the points of the last positive.",
            "Is your total set back to 0, or replaced, inside the outer loop?",
            _only_from(lambda grid: grid[-1]),
        ),
        Mistake(
            "kept only the last negative",
            "Your function counts only the points won against the last negative.",
            "Check the indentation. Is your total reset in a loop, or added to outside one?",
            _only_from(lambda grid: grid[:, -1]),
        ),
        Mistake(
            "looked only at later rows",
            "Your function counts a pair only if its positive comes first in the input.",
            "Every positive meets every negative, wherever they are.",
            _positive_first_only,
        ),
        Mistake(
            "stopped after one positive",
            "Your function uses only the pairs of the first positive.",
            "Is your `return` inside the outer loop?",
            _only_from(lambda grid: grid[0]),
        ),
        Mistake(
            "paired positives with every case",
            "Your function lets each positive win points against the positives as well.",
            "A positive plays only against the negatives.",
            lambda y, s: roc_auc(y, s) + np.sum(y == 1) / np.sum(y == 0) / 2,
        ),
        _divided_by("the number of cases", lambda p, n: p + n),
        _divided_by("the number of positives", lambda p, n: p),
        _divided_by("the number of negatives", lambda p, n: n),
        _divided_by("the square of the number of cases", lambda p, n: (p + n) ** 2),
        _divided_by("the number of pairs of any two cases", lambda p, n: (p + n) * (p + n - 1) / 2),
        Mistake(
            "left out the brackets",
            "Your function divides by the number of positives, then multiplies by the negatives.",
            "`a / b * c` is not `a / (b * c)`.",
            lambda y, s: roc_auc(y, s) * np.sum(y == 0) ** 2,
        ),
    ],
)
