"""From scores to predictions, and to the counts at several thresholds."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.scored import TIES, score_cases

_AT_THRESHOLD = "Read the rule for a score that is exactly at the threshold."
_DIRECTION = "A high score is evidence for the positive class. Which way does your comparison face?"
_ON_A_SCORE = "a score is exactly equal to a threshold"
_OUT_OF_RANGE = "a score or threshold is not strictly between 0 and 1"
_ANY_SCALE = "Scores can be any numbers. Look for a place where your code assumes a range."


def _out_of_range(*values: Any) -> bool:
    return any(np.min(value) <= 0 or np.max(value) >= 1 for value in values)


def _single_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, float]]:
    for values, threshold in [
        ([0.2, 0.4], 0.3), ([0.9, 0.6], 0.7), ([0.3], 0.3), ([0.2, 0.5, 0.8], 0.5),
        ([0.2, 0.6], 0.9), ([0.4, 0.6], 0.1), ([0.0, 1.0], 0.0), ([0.0, 1.0], 1.0),
        ([-2.0, -0.5, 3.0], -1.0), ([1.5, 4.0, 2.5], 2.0), ([0.2999999, 0.3000001], 0.3),
        ([0.4, 1.0], np.inf),
    ]:  # fmt: skip
        yield np.array(values), threshold
    for size in range(3, 19):
        scores = rng.choice(np.arange(1, 100), size, replace=False) / 100
        yield scores, round(float(rng.choice(scores)) + (0.005 if size % 4 else 0), 3)


def _overwritten(scores: np.ndarray, threshold: float) -> np.ndarray:
    ones_first = np.where(scores >= threshold, 1, scores)
    return np.where(ones_first < threshold, 0, ones_first)


APPLY_THRESHOLD = Exercise(
    "apply_threshold",
    lambda scores, threshold: (scores >= threshold).astype(int),
    _single_cases,
    traits=[
        Trait(_ON_A_SCORE, _AT_THRESHOLD, lambda scores, threshold: threshold in scores),
        Trait(_OUT_OF_RANGE, _ANY_SCALE, _out_of_range),
        Trait(
            "a score is very close to the threshold but not equal to it",
            "Compare the numbers exactly as they are given: no rounding or tolerance.",
            lambda scores, threshold: any(0 < abs(score - threshold) < 1e-5 for score in scores),
        ),
    ],
    hints=[
        "Comparing a NumPy array with a number compares every element. A list must be converted.",
        "You want True for scores at or above the threshold. `.astype(int)` makes that 1.",
    ],
    mistakes=[
        Mistake("used > for >=", "Your function gives 0 to a score that equals the threshold.",
                _AT_THRESHOLD, lambda s, t: s > t),
        Mistake("flagged the low scores", "Your function flags the scores below the threshold.",
                _DIRECTION, lambda s, t: s < t),
        Mistake("flagged the low scores", "Your function flags scores at or below the threshold.",
                _DIRECTION, lambda s, t: s <= t),
        Mistake("ignored the threshold", "Your function cuts at 0.5, whatever `threshold` is.",
                "Use the argument.", lambda s, t: s >= 0.5),
        Mistake("ignored the threshold",
                "Your function flags scores above 0.5, whatever `threshold` is.",
                "Use the argument, and read the rule for a score that equals it.",
                lambda s, t: s > 0.5),
        Mistake("rounded the scores", "Your function rounds each score to a whole number.",
                "Rounding ignores `threshold`. Compare instead.", lambda s, t: np.round(s)),
        Mistake("filtered the scores", "Your function returns the scores that reach the threshold.",
                "Every case needs a prediction, 0 or 1.", lambda s, t: s[s >= t]),
        Mistake("returned positions", "Your function returns the positions of the flagged cases.",
                "Every case needs a prediction, 0 or 1.", lambda s, t: np.flatnonzero(s >= t)),
        Mistake("returned positions", "Your function returns a tuple of the flagged positions.",
                "`np.where` with one argument does that. Every case needs a 0 or a 1.",
                lambda s, t: np.where(s >= t)),
        Mistake("left out the zeros", "Your function returns a 1 for each flagged case, and no 0s.",
                "An `if` at the end of a comprehension drops items. Every case needs a 0 or a 1.",
                lambda s, t: np.ones(np.sum(s >= t), dtype=int)),
        Mistake("stopped after one score", "Your function predicts for the first score alone.",
                "Is your `return` inside the loop?", lambda s, t: int(s[0] >= t)),
        Mistake("stopped after one score", "Your result holds only the first score's prediction.",
                "Is your `return` inside the loop?", lambda s, t: s[:1] >= t),
        Mistake("kept only the last score", "Your result holds only the last score's prediction.",
                "Is each prediction added inside the loop, to a list made before it?",
                lambda s, t: s[-1:] >= t),
        Mistake("counted the flags", "Your function returns how many cases are flagged.",
                "Return one prediction for each case.", lambda s, t: np.sum(s >= t)),
        Mistake("compared its own predictions",
                "Your function gives only zeros when the threshold is above 1.",
                "If you write 1s over the scores, a second comparison sees those 1s.",
                _overwritten),
    ],
)  # fmt: skip


def count_rows(
    y_true: np.ndarray,
    scores: np.ndarray,
    thresholds: Any,
    flags: Callable[..., Any] = np.greater_equal,
) -> np.ndarray:
    """A row (tp, fp, fn, tn) for each threshold, where `flags(score, threshold)` predicts 1."""
    flagged, actual = flags(scores, np.asarray(thresholds)[:, None]), y_true == 1
    boxes = [flagged & actual, flagged & ~actual, ~flagged & actual, ~flagged & ~actual]
    return np.stack([box.sum(axis=1) for box in boxes], axis=1)


def _several_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, ...]]:
    for labels, values, cuts in [
        ([1, 0, 0], [0.8, 0.6, 0.2], [0.7, 0.4]),
        ([1, 0, 1], [0.3, 0.6, 0.9], [0.5]),
        ([1, 1], [0.3, 0.6], [0.1, 0.5, 0.9]),
        ([0, 0], [0.3, 0.6], [0.9, 0.1, 0.5]),
        ([0, 1], [0.3, 0.6], [0.4, 0.4]),
        ([0, 1], [0.3, 0.6], [np.inf, 0.6, 0.3]),
    ]:
        yield np.array(labels), np.array(values), np.array(cuts)
    for index, (y_true, scores) in enumerate(score_cases(rng)):
        count = min(len(scores), 2 + index % 4)
        cuts_here = rng.choice(scores, count, replace=False)
        on_scores = index < 12 or index % 3 == 1
        yield y_true, scores, cuts_here if on_scores else (cuts_here - 0.0005).round(4)


def _in_order(order: str) -> Mistake:
    columns = [["TP", "FP", "FN", "TN"].index(box) for box in order.split(", ")]
    return Mistake(
        "put the counts in another order",
        f"Each row of your result holds {order}.",
        "Compare that with the order in the docstring. If you call `count_outcomes`, check the "
        "order of its arguments and of what it returns.",
        lambda *args: count_rows(*args)[:, columns],
    )


def _recut(y_true: np.ndarray, scores: np.ndarray, thresholds: np.ndarray) -> list[np.ndarray]:
    rows = []
    for threshold in thresholds:
        rows.append(count_rows(y_true, scores, [threshold])[0])
        scores = (scores >= threshold).astype(int)
    return rows


_KEEP_ORDER = "Row i belongs to `thresholds[i]`. Take them as they come."

COUNTS_AT_THRESHOLDS = Exercise(
    "counts_at_thresholds",
    lambda y_true, scores, thresholds: count_rows(y_true, scores, thresholds),
    _several_cases,
    binary=True,
    traits=[
        Trait(_ON_A_SCORE, _AT_THRESHOLD, lambda y, s, cuts: np.isin(cuts, s).any()),
        Trait(_OUT_OF_RANGE, _ANY_SCALE, lambda y, s, cuts: _out_of_range(s, cuts)),
        TIES,
    ],
    clues=[
        Trait("only one class is present", "All four counts are needed, even those that are 0.",
              lambda y, s, cuts: y.min() == y.max()),
        Trait("a threshold is given twice", _KEEP_ORDER,
              lambda y, s, cuts: len(set(cuts)) < len(cuts)),
    ],
    hints=[
        "Start with an empty list, and add one row for each threshold.",
        "`apply_threshold` gives the predictions at one threshold, and `count_outcomes` turns "
        "those into a row.",
    ],
    mistakes=[
        Mistake("used > for >=", "Your function does not flag a score that equals the threshold.",
                _AT_THRESHOLD, lambda y, s, cuts: count_rows(y, s, cuts, np.greater)),
        Mistake("flagged the low scores", "Your function flags scores at or below each threshold.",
                _DIRECTION, lambda y, s, cuts: count_rows(y, s, cuts, np.less_equal)),
        Mistake("flagged the low scores", "Your function flags the scores below each threshold.",
                _DIRECTION, lambda y, s, cuts: count_rows(y, s, cuts, np.less)),
        *map(_in_order, ["TN, FP, FN, TP", "TP, FN, FP, TN", "TP, TN, FP, FN", "TP, FP, TN, FN"]),
        Mistake("reordered the thresholds", "Your rows run from the lowest threshold upwards.",
                _KEEP_ORDER, lambda y, s, cuts: count_rows(y, s, np.sort(cuts))),
        Mistake("reordered the thresholds", "Your rows run from the highest threshold downwards.",
                _KEEP_ORDER, lambda y, s, cuts: count_rows(y, s, np.sort(cuts)[::-1])),
        Mistake("reordered the thresholds", "Your function sorts the thresholds and drops repeats.",
                _KEEP_ORDER, lambda y, s, cuts: count_rows(y, s, np.unique(cuts))),
        Mistake("never reset the counts", "Each of your rows includes the rows before it.",
                "Every threshold starts counting from zero.",
                lambda *args: count_rows(*args).cumsum(axis=0)),
        Mistake("stopped after one threshold", "Your function returns only the first row.",
                "Is your `return` inside the loop?", lambda *args: count_rows(*args)[:1]),
        Mistake("kept only the last threshold", "Your function returns only the last row.",
                "Is the row added inside the loop, to a list made before it?",
                lambda *args: count_rows(*args)[-1:]),
        Mistake("ignored the thresholds", "Every one of your rows has the counts at 0.5.",
                "Use the loop's threshold.",
                lambda y, s, cuts: count_rows(y, s, np.full(len(cuts), 0.5))),
        Mistake("never applied the thresholds",
                "Your function flags no score below 1, whatever the threshold.",
                "`count_outcomes` takes predictions, not scores. Is the threshold applied first?",
                lambda y, s, cuts: count_rows(y, s, np.ones(len(cuts)), np.equal)),
        Mistake("thresholded its own predictions",
                "From the second row on, your function cuts its last predictions, not the scores.",
                "Does the loop store the predictions under the name `scores`?",
                _recut),
    ],
)  # fmt: skip
