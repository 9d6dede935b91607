"""AUC in two ways: as the area under the curve, and as a share of pairs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.binary import divide
from grader.exercises.lesson_08_roc_auc.curve import (
    TRAITS,
    from_origin,
    ranking_cases,
    rates_at,
    roc_points,
    trapezoid_area,
)
from grader.exercises.scored import both_classes


def _margins(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each positive's score (rows) minus each negative's (columns)."""
    return np.subtract.outer(scores[y_true == 1], scores[y_true == 0], dtype=float)


def roc_auc(y_true: np.ndarray, scores: np.ndarray) -> float:
    return float((np.sign(_margins(y_true, scores)).mean() + 1) / 2)


def _on_pairs(formula: Callable[..., Any]) -> Callable[..., Any]:
    """Turn `formula(wins, ties, pairs)` into a function of labels and scores."""

    def faulty(y_true: np.ndarray, scores: np.ndarray) -> Any:
        margins = _margins(y_true, scores)
        return formula(np.sum(margins > 0), np.sum(margins == 0), margins.size)

    return faulty


def _divided_by(words: str, count: Callable[[int, int], float]) -> Mistake:
    return Mistake(
        "divided by the wrong number of pairs",
        f"Your function divides the points that were won by {words}.",
        "A pair is one positive and one negative. How many cells does the grid have?",
        lambda y, s: roc_auc(y, s) * _margins(y, s).size / count(*_margins(y, s).shape),
    )


def _on_curve(formula: Callable[..., Any]) -> Callable[..., Any]:
    return lambda y_true, scores: formula(*roc_points(y_true, scores))


def _on_grid(size: int) -> Mistake:
    grid = np.r_[np.inf, np.linspace(0, 1, size)[::-1], -np.inf]
    return Mistake(
        "used a grid of thresholds",
        f"Your function tells scores apart only as finely as {size} evenly spaced thresholds do.",
        "A grid can step over two scores at once. Take the thresholds from the scores themselves.",
        lambda y, s: trapezoid_area(*rates_at(y, s, grid)),
    )


def _neighbours_only(y_true: np.ndarray, scores: np.ndarray) -> float:
    return (np.sign(np.diag(_margins(y_true, scores))).mean() + 1) / 2


def _positive_first_only(y_true: np.ndarray, scores: np.ndarray) -> float:
    earlier = np.less.outer(np.flatnonzero(y_true), np.flatnonzero(y_true == 0))
    return divide(np.sum(np.sign(_margins(y_true, scores))[earlier] + 1) / 2, earlier.sum())


_ORDER_FREE = "Shuffling the rows must not change the AUC. Equal scores are treated together."
_WHOLE_SCORES = "AUC looks at every threshold. Use the scores as they are."
_BELOW_HALF = "An AUC below 0.5 is real, and tells you that the ranking is backwards. Keep it."

# The two exercises have the same value, and either can be written by the other's method.
_EITHER_WAY = [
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
    Mistake(
        "broke ties by row order",
        "When scores are tied, your function ranks the earlier row higher.",
        _ORDER_FREE,
        lambda y, s: roc_auc(y, -np.argsort(-s, kind="stable").argsort()),
    ),
    Mistake(
        "broke ties by row order",
        "When scores are tied, your function ranks the later row higher.",
        _ORDER_FREE,
        lambda y, s: roc_auc(y, np.argsort(s, kind="stable").argsort()),
    ),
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
    Mistake(
        "turned the scores into labels",
        "Your function looks only at whether each score is at least 0.5.",
        _WHOLE_SCORES,
        lambda y, s: roc_auc(y, s >= 0.5),
    ),
    Mistake(
        "turned the scores into labels",
        "Your function looks only at whether each score is above 0.5.",
        _WHOLE_SCORES,
        lambda y, s: roc_auc(y, s > 0.5),
    ),
    Mistake(
        "parted the labels from their scores",
        "Your function ranks the labels in the order given, whatever their scores are.",
        "If you sort the scores, the labels must move with them.",
        lambda y, s: roc_auc(y, np.sort(s)[::-1]),
    ),
    Mistake(
        "did not scale to 1",
        "Your function returns the AUC multiplied by the number of (positive, negative) pairs.",
        "That is a count. The AUC is a share, from 0 to 1.",
        _on_pairs(lambda wins, ties, pairs: wins + ties / 2),
    ),
]

ROC_AUC = Exercise(
    "roc_auc",
    roc_auc,
    ranking_cases,
    binary=True,
    valid=both_classes,
    traits=TRAITS,
    hints=[
        "You have written both halves already: one function makes points, and one measures area.",
        "Unpack the two sequences from `roc_points`. Which is the horizontal axis, `x`?",
    ],
    mistakes=[
        *_EITHER_WAY,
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
            "`np.sort` and `np.unique` put the lowest score first.",
            lambda y, s: trapezoid_area(*from_origin(roc_points(y, s)[:, :0:-1])),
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

AUC_BY_PAIRS = Exercise(
    "auc_by_pairs",
    roc_auc,
    ranking_cases,
    binary=True,
    valid=both_classes,
    traits=TRAITS,
    hints=[
        "First split the scores in two: those of the positives, and those of the negatives.",
        "A loop inside a loop visits every cell of the grid. Add 1, a half or nothing for each.",
        "Divide by the number of cells: the number of positives times the number of negatives.",
    ],
    mistakes=[
        *_EITHER_WAY,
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
            _neighbours_only,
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
            lambda y, s: np.sum(np.sign(_margins(y, s)[0]) + 1) / 2 / _margins(y, s).size,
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
