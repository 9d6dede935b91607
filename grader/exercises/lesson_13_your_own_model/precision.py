"""The lowest threshold that reaches a precision."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.scored import AT_THRESHOLD, SCORE_TRAITS, score_cases
from reference_impl import Counts, threshold_counts


def _meeting(
    meets: Callable[[Counts, float], Any], pick: Callable[..., Any] = np.min
) -> Callable[..., Any]:
    """Picks among the scores that meet the target, or gives infinity if none does."""

    def choose(y_true: np.ndarray, scores: np.ndarray, target: float) -> Any:
        candidates, counts = threshold_counts(y_true, scores, np.unique(scores))
        met = candidates[meets(counts, target)]
        return pick(met) if len(met) else np.inf

    return choose


def _enough(counts: Counts, target: float) -> Any:
    return counts.precision >= target


def threshold_for_precision(y_true: np.ndarray, scores: np.ndarray, target: float) -> Any:
    return _meeting(_enough)(y_true, scores, target)


def _precisions(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """At each distinct score, lowest first."""
    return np.array([y_true[scores >= threshold].mean() for threshold in np.unique(scores)])


def _is_met_exactly(y_true: np.ndarray, scores: np.ndarray, target: float) -> bool:
    return bool(np.isclose(_precisions(y_true, scores), target).any())


def _is_out_of_reach(y_true: np.ndarray, scores: np.ndarray, target: float) -> bool:
    return bool(_precisions(y_true, scores).max() < target)


def _is_valid(y_true: np.ndarray, scores: np.ndarray, target: float) -> bool:
    # Only quarters are met exactly, since every way of computing those gives the same float.
    return bool(y_true.any()) and (
        target * 4 % 1 == 0 or not _is_met_exactly(y_true, scores, target)
    )


def _cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    y_true = np.array([1, 0, 1, 1, 0, 1, 0])
    scores = np.array([0.6, 0.7, 0.9, 0.2, 0.1, 0.4, 0.5])
    for target in [0.5, 0.61, 0.71, 1.0]:
        yield y_true, scores, target
    yield np.array([1, 0, 1, 1, 0]), np.array([0.9, 0.8, 0.7, 0.6, 0.3]), 0.75
    yield np.array([1, 0, 1, 1, 0]), np.array([0.9, 0.8, 0.7, 0.6, 0.3]), 0.71
    yield np.array([0, 1, 1, 0]), np.array([0.9, 0.7, 0.4, 0.2]), 0.61
    yield np.array([0, 1, 0]), np.array([0.8, 0.6, 0.3]), 0.83
    yield np.array([1, 1, 0, 0]), np.array([0.9, 0.6, 0.6, 0.6]), 0.61
    yield np.array([1, 0, 0]), np.array([0.5000002, 0.5000001, 0.2]), 0.83
    for y_true, scores in score_cases(rng):
        yield y_true, scores, float(rng.choice([0.43, 0.57, 0.63, 0.71, 0.83]))


def _stops_at_a_dip(y_true: np.ndarray, scores: np.ndarray, target: float) -> Any:
    unbroken = np.logical_and.accumulate(_precisions(y_true, scores)[::-1] >= target)
    return np.unique(scores)[::-1][unbroken].min(initial=np.inf)


def _strictly_above(y_true: np.ndarray, scores: np.ndarray, target: float) -> Any:
    met = [t for t in np.unique(scores)[:-1] if y_true[scores > t].mean() >= target]
    return min(met, default=np.inf)


def _nearest(y_true: np.ndarray, scores: np.ndarray, target: float) -> Any:
    return np.unique(scores)[abs(_precisions(y_true, scores) - target).argmin()]


def _first_given(y_true: np.ndarray, scores: np.ndarray, target: float) -> Any:
    return next((t for t in scores if y_true[scores >= t].mean() >= target), np.inf)


def _reached(y_true: np.ndarray, scores: np.ndarray, target: float) -> Any:
    precisions = _precisions(y_true, scores)
    return next(iter(precisions[precisions >= target]), np.inf)


def _or_highest(y_true: np.ndarray, scores: np.ndarray, target: float) -> Any:
    return min(threshold_for_precision(y_true, scores, target), scores.max())


_AT_LEAST = "A precision that equals the target is good enough."
_NOBODY = "Then no threshold keeps the promise, so flag nobody: return `np.inf`."

THRESHOLD_FOR_PRECISION = Exercise(
    "threshold_for_precision",
    threshold_for_precision,
    _cases,
    binary=True,
    valid=_is_valid,
    traits=[
        *SCORE_TRAITS,
        Trait("a precision equals the target exactly", _AT_LEAST, _is_met_exactly),
        Trait("no threshold reaches the target", _NOBODY, _is_out_of_reach),
    ],
    hints=[
        "Precision can dip and recover as the threshold moves. Which end should you start from, "
        "so that the first threshold that works is the answer?",
        "`np.unique(scores)` gives the candidates, lowest first. Work out precision at each.",
        "Return the first candidate whose precision is at least the target. After the loop, "
        "return `np.inf`.",
    ],
    mistakes=[
        Mistake("took the highest threshold",
                "Your function returns the highest threshold that reaches the target.",
                "That keeps the promise, but finds few positives. Which end finds the most?",
                _meeting(_enough, np.max)),
        Mistake("stopped at the first dip",
                "Your function comes down from the top, and stops once precision is too low.",
                "Precision can recover further down. Try every candidate.", _stops_at_a_dip),
        Mistake("demanded more than the target",
                "Your function passes over a precision that equals the target.", _AT_LEAST,
                _meeting(lambda counts, target: counts.precision > target)),
        Mistake("used > for >=", "Your function does not flag a score that equals the threshold.",
                AT_THRESHOLD, _strictly_above),
        Mistake("took the nearest precision",
                "Your function picks the precision nearest the target.",
                "The nearest precision can fall short. The target is a minimum.", _nearest),
        Mistake("did not sort the scores",
                "Your function returns the first entry of `scores` that reaches the target.",
                "Scores come in any order. Which of those that reach it is wanted?", _first_given),
        Mistake("used recall", "Your function holds recall to the target, not precision.",
                "Precision is a share of the flagged cases.",
                _meeting(lambda counts, target: counts.recall >= target, np.max)),
        Mistake("returned the value, not the threshold",
                "Your function returns the precision that is reached.",
                "Return the threshold that earned it.", _reached),
        Mistake("fell back on the highest score",
                "When the target is out of reach, your function returns the highest score.",
                _NOBODY, _or_highest),
    ],
)  # fmt: skip
