"""The points of a precision-recall curve, and what the lesson's exercises share."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.scored import (
    AT_THRESHOLD,
    HIGHEST_FIRST,
    NO_GRID,
    SCORE_TRAITS,
    SWEEP_HINT,
    Curve,
    ranking_cases,
    sweep_mistakes,
)

_PR = Curve(lambda counts: (counts.precision, counts.recall))
TRAITS = (
    *SCORE_TRAITS,
    Trait(
        "every case is positive",
        "That input is allowed, and needs no special treatment: there are just no false alarms.",
        lambda y_true, *rest: y_true.all(),
    ),
)


def has_positive(y_true: np.ndarray, *rest: Any) -> bool:
    return bool(y_true.any())


def pr_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield from ranking_cases(rng)
    yield np.array([1, 1]), np.array([0.3, 0.8])
    yield np.array([1, 0, 1, 1]), np.array([0.4, 0.7, 0.4, 0.9])


def pr_points(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return _PR(y_true, scores)


def _grid(size: int, start: int) -> Mistake:
    return Mistake(
        "used a grid of thresholds",
        f"Your function uses {size} evenly spaced thresholds, from {start} to {1 - start}.",
        NO_GRID,
        lambda y, s: _PR(y, s, np.linspace(start, 1 - start, size)),
    )


_NO_EXTRA = "Flagging nothing has no real precision, so this exercise has no point for it."

PR_POINTS = Exercise(
    "pr_points",
    pr_points,
    pr_cases,
    parts=("precision", "recall"),
    binary=True,
    valid=has_positive,
    traits=TRAITS,
    hints=[
        SWEEP_HINT,
        "Start two empty lists. For each threshold, flag the scores at or above it and give "
        "those predictions to `count_outcomes`.",
        "Append TP / (TP + FP) to one list and TP / (TP + FN) to the other.",
    ],
    mistakes=[
        Mistake(
            "added a starting point",
            "Your curve starts with an extra point, at precision 1 and recall 0.",
            _NO_EXTRA,
            _PR.then(lambda points: np.c_[[1, 0], points]),
        ),
        Mistake(
            "added a starting point",
            "Your curve starts with an extra point, at precision 0 and recall 0.",
            f"That is how a ROC curve starts. {_NO_EXTRA}",
            _PR.then(lambda points: np.c_[[0, 0], points]),
        ),
        Mistake(
            "added an end point",
            "Your curve ends with an extra point, at precision 1 and recall 0.",
            _NO_EXTRA,
            _PR.then(lambda points: np.c_[points, [1, 0]]),
        ),
        Mistake(
            "added an end point",
            "Your curve ends with an extra point, at precision 0 and recall 1.",
            "Flagging everyone does not make precision 0. The lowest score gives the last point.",
            _PR.then(lambda points: np.c_[points, [0, 1]]),
        ),
        Mistake(
            "added a starting point",
            "Your curve starts with an extra point at recall 0, as high as the first real one.",
            _NO_EXTRA,
            _PR.then(lambda points: np.c_[[points[0, 0], 0], points]),
        ),
        Mistake(
            "added a starting point and ran backwards",
            "Your curve starts with an extra point, then runs from the lowest threshold up.",
            f"{_NO_EXTRA} {HIGHEST_FIRST}",
            _PR.then(lambda points: np.c_[[1, 0], points[:, ::-1]]),
        ),
        Mistake(
            "added a starting point and swapped the two",
            "Your function returns the recalls first, and starts with an extra point at recall 0.",
            f"Check the order in your `return`. {_NO_EXTRA}",
            _PR.then(lambda points: np.c_[[1, 0], points][::-1]),
        ),
        *(_grid(size, start) for size in (100, 101) for start in (0, 1)),
        Mistake(
            "followed scikit-learn's layout",
            "Your curve runs from the lowest threshold up, and ends with an extra point.",
            "That is scikit-learn's layout. Read again which order and points this exercise wants.",
            _PR.then(lambda points: np.c_[points[:, ::-1], [1, 0]]),
        ),
        Mistake(
            "went from the lowest threshold up",
            "Your points are right, but run from the lowest threshold to the highest.",
            HIGHEST_FIRST,
            _PR.then(lambda points: points[:, ::-1]),
        ),
        Mistake(
            "swapped precision and recall",
            "Your function returns the recalls first and the precisions second.",
            "Check the order in your `return`, and which denominator has FP in it.",
            _PR.then(lambda points: points[::-1]),
        ),
        Mistake(
            "returned the thresholds too",
            "Your function returns the thresholds as a third item.",
            "This exercise asks only for the precisions and the recalls.",
            lambda y, s: [*pr_points(y, s), np.unique(s)[::-1]],
        ),
        Mistake(
            "left out the score at the threshold",
            "Your curve is one step behind: it starts with nothing flagged, at precision 0, "
            "and never flags the lowest score.",
            AT_THRESHOLD,
            _PR.then(lambda points: np.c_[[0, 0], points[:, :-1]]),
        ),
        Mistake(
            "left out the score at the threshold",
            "Your curve is one step behind: it starts with nothing flagged, at precision 1, "
            "and never flags the lowest score.",
            AT_THRESHOLD,
            _PR.then(lambda points: np.c_[[1, 0], points[:, :-1]]),
        ),
        Mistake(
            "left out the score at the threshold",
            "Your curve is one step behind: it starts with nothing flagged, where precision is "
            "0/0, and never flags the lowest score.",
            AT_THRESHOLD,
            _PR.then(lambda points: np.c_[[np.nan, 0], points[:, :-1]]),
        ),
        Mistake(
            "stopped one point early",
            "Your curve lacks its last point, at which every case is flagged.",
            f"{AT_THRESHOLD} Does your loop reach the lowest score?",
            _PR.then(lambda points: points[:, :-1]),
        ),
        Mistake(
            "stopped at full recall",
            "Your curve stops as soon as recall reaches 1.",
            "Lower thresholds still have points of their own. Keep them all.",
            _PR.then(lambda points: points[:, : points[1].argmax() + 1]),
        ),
        Mistake(
            "kept only the positives' points",
            "Your function keeps a point only where recall rises.",
            "A negative's score is a threshold too.",
            _PR.then(lambda points: points[:, np.diff(points[1], prepend=0) > 0]),
        ),
        Mistake(
            "smoothed the curve",
            "Your function replaces each precision by the best one from that point on.",
            "That is interpolated precision. The real curve is jagged, and should stay so.",
            _PR.then(lambda points: [np.maximum.accumulate(points[0, ::-1])[::-1], points[1]]),
        ),
        *sweep_mistakes(_PR),
        Mistake(
            "divided recall by all cases",
            "Your second sequence holds TP divided by the number of all cases.",
            "Recall is a share of the real positives.",
            _PR.plotting(lambda c: (c.precision, c.tp / sum(c))),
        ),
        Mistake(
            "divided precision by all cases",
            "Your first sequence holds TP divided by the number of all cases.",
            "Precision is a share of the cases flagged so far.",
            _PR.plotting(lambda c: (c.tp / sum(c), c.recall)),
        ),
        Mistake(
            "used FPR for precision",
            "Your first sequence holds the false positive rate, as a ROC curve does.",
            "This curve asks what share of the flagged cases are real positives.",
            _PR.plotting(lambda c: (c.false_positive_rate, c.recall)),
        ),
    ],
)
