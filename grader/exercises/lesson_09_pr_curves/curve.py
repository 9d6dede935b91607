"""The points of a precision-recall curve, and what the lesson's exercises share."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.scored import SCORE_TRAITS, score_cases
from reference_impl import threshold_counts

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


def ranking_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield from score_cases(rng)
    yield np.array([1, 1]), np.array([0.3, 0.8])
    yield np.array([1, 0, 1, 1]), np.array([0.4, 0.7, 0.4, 0.9])
    yield np.array([1, 0, 1]), np.array([0.3, 0.30000001, 0.8])
    # Ratings, as integers that are nearly all tied.
    yield rng.permutation(np.arange(12) < 5).astype(int), rng.integers(1, 6, size=12)


def pr_points(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return _points_at(y_true, scores, None)


def _points_at(y_true: np.ndarray, scores: np.ndarray, thresholds: Any) -> np.ndarray:
    _, counts = threshold_counts(y_true, scores, thresholds)
    return np.array([counts.precision, counts.recall])


def untied(scores: np.ndarray, preference: np.ndarray) -> np.ndarray:
    """Ranks in place of scores. Among equal scores, a higher `preference` ranks higher."""
    return np.lexsort((preference, scores)).argsort()


def tie_breaks(reference: Callable[..., Any], nudge: str) -> list[Mistake]:
    """The right calculation on cases that were sorted one by one, in each usual way."""

    def broken(first: str, preference: Callable[[np.ndarray], np.ndarray]) -> Mistake:
        return Mistake(
            "split tied scores",
            f"Your function takes tied cases one at a time, {first} first.",
            nudge,
            lambda y, s, *rest: reference(y, untied(s, preference(y)), *rest),
        )

    return [
        broken("the earlier row", lambda y: -np.arange(len(y))),
        broken("the later row", lambda y: np.arange(len(y))),
        broken("the positives", lambda y: y),
        broken("the negatives", lambda y: -y),
    ]


def _with(change: Callable[[np.ndarray], Any]) -> Callable[..., Any]:
    return lambda y_true, scores: change(pr_points(y_true, scores))


def _axes(formula: Callable[..., Any]) -> Callable[..., Any]:
    return lambda y_true, scores: formula(threshold_counts(y_true, scores)[1])


def _grid(size: int, start: int) -> Mistake:
    return Mistake(
        "used a grid of thresholds",
        f"Your function uses {size} evenly spaced thresholds, from {start} to {1 - start}.",
        "A grid can step over two scores at once. Take the thresholds from the scores themselves.",
        lambda y, s: _points_at(y, s, np.linspace(start, 1 - start, size)),
    )


_NO_EXTRA = "Flagging nothing has no real precision, so this exercise has no point for it."
_ONE_STEP = "Cases with equal scores are flagged together, so they share one point."
_HIGHEST_FIRST = "`np.sort`, `np.argsort` and `np.unique` all put the lowest first."
_AT_THRESHOLD = "What happens to a case whose score equals the threshold?"

PR_POINTS = Exercise(
    "pr_points",
    pr_points,
    ranking_cases,
    parts=("precision", "recall"),
    binary=True,
    valid=has_positive,
    traits=TRAITS,
    hints=[
        "Each row of the table is one threshold. `np.unique(scores)` gives the distinct scores, "
        "lowest first, and `[::-1]` turns them round.",
        "Start two empty lists. For each threshold, flag the scores at or above it and give "
        "those predictions to `count_outcomes`.",
        "Append TP / (TP + FP) to one list and TP / (TP + FN) to the other.",
    ],
    mistakes=[
        Mistake(
            "added a starting point",
            "Your curve starts with an extra point, at precision 1 and recall 0.",
            _NO_EXTRA,
            _with(lambda points: np.c_[[1, 0], points]),
        ),
        Mistake(
            "added a starting point",
            "Your curve starts with an extra point, at precision 0 and recall 0.",
            f"That is how a ROC curve starts. {_NO_EXTRA}",
            _with(lambda points: np.c_[[0, 0], points]),
        ),
        Mistake(
            "added an end point",
            "Your curve ends with an extra point, at precision 1 and recall 0.",
            _NO_EXTRA,
            _with(lambda points: np.c_[points, [1, 0]]),
        ),
        Mistake(
            "added an end point",
            "Your curve ends with an extra point, at precision 0 and recall 1.",
            "Flagging everyone does not make precision 0. The lowest score gives the last point.",
            _with(lambda points: np.c_[points, [0, 1]]),
        ),
        Mistake(
            "added a starting point",
            "Your curve starts with an extra point at recall 0, as high as the first real one.",
            _NO_EXTRA,
            _with(lambda points: np.c_[[points[0, 0], 0], points]),
        ),
        Mistake(
            "added a starting point and ran backwards",
            "Your curve starts with an extra point, then runs from the lowest threshold up.",
            f"{_NO_EXTRA} {_HIGHEST_FIRST}",
            _with(lambda points: np.c_[[1, 0], points[:, ::-1]]),
        ),
        Mistake(
            "added a starting point and swapped the two",
            "Your function returns the recalls first, and starts with an extra point at recall 0.",
            f"Check the order in your `return`. {_NO_EXTRA}",
            _with(lambda points: np.c_[[1, 0], points][::-1]),
        ),
        Mistake(
            "stopped after one threshold",
            "Your curve stops after the highest score.",
            "Is your `return` inside the loop?",
            _with(lambda points: points[:, :1]),
        ),
        *(_grid(size, start) for size in (100, 101) for start in (0, 1)),
        Mistake(
            "followed scikit-learn's layout",
            "Your curve runs from the lowest threshold up, and ends with an extra point.",
            "That is scikit-learn's layout. Read again which order and points this exercise wants.",
            _with(lambda points: np.c_[points[:, ::-1], [1, 0]]),
        ),
        Mistake(
            "went from the lowest threshold up",
            "Your points are right, but run from the lowest threshold to the highest.",
            _HIGHEST_FIRST,
            _with(lambda points: points[:, ::-1]),
        ),
        Mistake(
            "swapped precision and recall",
            "Your function returns the recalls first and the precisions second.",
            "Check the order in your `return`, and which denominator has FP in it.",
            _with(lambda points: points[::-1]),
        ),
        Mistake(
            "returned a list of points",
            "Your function returns one (precision, recall) pair for each point.",
            "The numbers are right. Return two sequences, one for each metric.",
            _with(np.transpose),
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
            _AT_THRESHOLD,
            _with(lambda points: np.c_[[0, 0], points[:, :-1]]),
        ),
        Mistake(
            "left out the score at the threshold",
            "Your curve is one step behind: it starts with nothing flagged, at precision 1, "
            "and never flags the lowest score.",
            _AT_THRESHOLD,
            _with(lambda points: np.c_[[1, 0], points[:, :-1]]),
        ),
        Mistake(
            "stopped at full recall",
            "Your curve stops as soon as recall reaches 1.",
            "Lower thresholds still have points of their own. Keep them all.",
            _with(lambda points: points[:, : points[1].argmax() + 1]),
        ),
        Mistake(
            "kept only the positives' points",
            "Your function keeps a point only where recall rises.",
            "A negative's score is a threshold too.",
            _with(lambda points: points[:, np.diff(points[1], prepend=0) > 0]),
        ),
        Mistake(
            "smoothed the curve",
            "Your function replaces each precision by the best one from that point on.",
            "That is interpolated precision. The real curve is jagged, and should stay so.",
            _with(lambda points: [np.maximum.accumulate(points[0, ::-1])[::-1], points[1]]),
        ),
        Mistake(
            "made a point for each case",
            "Your function repeats a point when several cases have the same score.",
            _ONE_STEP,
            lambda y, s: _points_at(y, s, np.sort(s)[::-1]),
        ),
        *tie_breaks(pr_points, _ONE_STEP),
        Mistake(
            "flagged the lowest scores first",
            "Your function flags the lowest scores first.",
            f"A high score means positive. Check your comparison. {_HIGHEST_FIRST}",
            lambda y, s: pr_points(y, -s),
        ),
        Mistake(
            "flagged the cases below the threshold",
            "Your function flags the scores at or below each threshold.",
            "A high score means positive. Which way does your comparison point?",
            lambda y, s: pr_points(y, -s)[:, ::-1],
        ),
        Mistake(
            "did not sort the thresholds",
            "Your points follow the order in which the scores were given.",
            "The threshold should come down steadily, from the highest score to the lowest.",
            lambda y, s: _points_at(y, s, s),
        ),
        Mistake(
            "parted the labels from their scores",
            "Your function flags the labels in the order given, whatever their scores are.",
            "If you sort the scores, the labels must move with them.",
            lambda y, s: pr_points(y, np.sort(s)[::-1]),
        ),
        Mistake(
            "divided recall by all cases",
            "Your second sequence holds TP divided by the number of all cases.",
            "Recall is a share of the real positives.",
            _axes(lambda c: (c.precision, c.tp / sum(c))),
        ),
        Mistake(
            "divided precision by all cases",
            "Your first sequence holds TP divided by the number of all cases.",
            "Precision is a share of the cases flagged so far.",
            _axes(lambda c: (c.tp / sum(c), c.recall)),
        ),
        Mistake(
            "used FPR for precision",
            "Your first sequence holds the false positive rate, as a ROC curve does.",
            "This curve asks what share of the flagged cases are real positives.",
            _axes(lambda c: (c.false_positive_rate, c.recall)),
        ),
    ],
)
