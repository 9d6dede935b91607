"""The highest threshold that reaches a recall."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.scored import SCORE_TRAITS
from reference_impl import Counts

from .search import (
    AT_THRESHOLD,
    LOOK_UP,
    Search,
    either_way,
    search_cases,
)


def _meeting(
    meets: Callable[[Counts, float], Any], pick: Callable[..., Any] = np.max, **search: Any
) -> Callable[..., Any]:
    """Picks among the scores that meet the target. None if no score does."""

    def choose(y_true: np.ndarray, scores: np.ndarray, target: float) -> Any:
        met = np.unique(scores)[Search(meets, **search).merits(y_true, scores, target)]
        return pick(met) if len(met) else None

    return choose


def _enough(counts: Counts, target: float) -> Any:
    return counts.recall >= target


_FOR_RECALL = _meeting(_enough)


def _is_met_exactly(y_true: np.ndarray, scores: np.ndarray, target: float) -> bool:
    needed = target * y_true.sum()
    return abs(needed - round(needed)) < 1e-6


def _recall_is_valid(y_true: np.ndarray, scores: np.ndarray, target: float) -> bool:
    # Only quarters are met exactly, since every way of computing those gives the same float.
    is_safe = target * 4 % 1 == 0 or not _is_met_exactly(y_true, scores, target)
    return bool(y_true.any() and is_safe)


def _recall_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    for target in [0.25, 0.5, 0.75, 1.0, 0.51, 0.7501]:
        yield np.array([1, 0, 1, 1, 0, 1, 0]), np.array([0.6, 0.7, 0.9, 0.2, 0.1, 0.4, 0.5]), target
    for y_true, scores in search_cases(rng):
        yield y_true, scores, float(rng.choice([0.31, 0.43, 0.57, 0.63, 0.71, 0.83, 0.97]))


def _ranked_positive(index: Callable[[float], int]) -> Callable[..., Any]:
    return lambda y, s, target: np.sort(s[y == 1])[::-1][index(target * y.sum())]


def _reached(y_true: np.ndarray, scores: np.ndarray, target: float) -> float:
    return np.mean(scores[y_true == 1] >= _FOR_RECALL(y_true, scores, target))


def _or_lowest(choose: Callable[..., Any]) -> Callable[..., Any]:
    return lambda y, s, target: s.min() if (found := choose(y, s, target)) is None else found


def _first_met_in(step: int) -> Callable[..., Any]:
    """Goes through the scores as they are given, forwards (1) or backwards (-1)."""
    return lambda y, s, target: s[s <= _FOR_RECALL(y, s, target)][::step][0]


def _one_too_high(y_true: np.ndarray, scores: np.ndarray, target: float) -> Any:
    too_high = scores[scores > _FOR_RECALL(y_true, scores, target)]
    return too_high.min() if len(too_high) else scores.max()


_EXCEEDS = _meeting(lambda counts, target: counts.recall > target)
_STRICT = _meeting(_enough, flags=np.greater)
_AT_LEAST = "A recall that equals the target is good enough."

THRESHOLD_FOR_RECALL = Exercise(
    "threshold_for_recall",
    lambda y_true, scores, target: _FOR_RECALL(y_true, scores, target),
    _recall_cases,
    binary=True,
    valid=_recall_is_valid,
    traits=[
        *SCORE_TRAITS,
        Trait("a recall can equal the target exactly", _AT_LEAST, _is_met_exactly),
    ],
    clues=[
        Trait("the answer is the lowest score", "Where does your loop or slice stop?",
              lambda y, s, target: _FOR_RECALL(y, s, target) == s.min()),
    ],
    hints=[
        "Recall can only grow as the threshold comes down. Which end should you start from?",
        "Go through `np.unique(scores)[::-1]`, and work out recall at each.",
        "Return the first threshold whose recall is at least the target.",
    ],
    mistakes=[
        Mistake("returned the lowest score", "Your function always returns the lowest score.",
                "That flags everyone, so it meets any target. Of the thresholds that meet it, "
                "which is wanted? `np.unique` sorts upwards.", lambda y, s, target: s.min()),
        Mistake("demanded more than the target",
                "Your function passes over a recall that equals the target.", _AT_LEAST, _EXCEEDS),
        Mistake("demanded more than the target",
                "Your function wants a recall above the target, or else takes the lowest score.",
                _AT_LEAST, _or_lowest(_EXCEEDS)),
        Mistake("used > for >=", "Your function does not flag a score that equals the threshold.",
                AT_THRESHOLD, _STRICT),
        Mistake("used > for >=", "Your function counts only the scores above a threshold, and "
                "falls back on the lowest score.", AT_THRESHOLD, _or_lowest(_STRICT)),
        *either_way("took the nearest recall", "picks the recall nearest the target",
                     "The nearest recall can fall short. The target is a minimum.",
                     Search(lambda counts, target: -abs(counts.recall - target))),
        *(Mistake("did not sort the scores",
                  f"Your function returns the {which} entry of `scores` that meets the target.",
                  "Scores come in any order. Which of those that meet it is wanted?",
                  _first_met_in(step)) for which, step in [("first", 1), ("last", -1)]),
        Mistake("went one threshold too far",
                "Your function returns the lowest threshold that misses the target, if any does.",
                "By the time that recall is too low, your loop has passed the answer.",
                _one_too_high),
        Mistake("used precision", "Your function holds precision to the target, not recall.",
                "Recall is a share of the real positives.",
                _meeting(lambda counts, target: counts.precision >= target)),
        Mistake("wanted the target exactly",
                "Your function finds a threshold only if its recall equals the target.",
                "Recall moves in steps, and can jump over the target.",
                _meeting(lambda counts, target: counts.recall == target)),
        Mistake("returned the value, not the threshold",
                "Your function returns the recall that is reached.", LOOK_UP, _reached),
        Mistake("rounded the number to find down",
                "Your function rounds down the number of positives that must be found.",
                "If 2.4 positives must be found, are 2 enough?",
                _ranked_positive(lambda needed: int(needed) - 1)),
        Mistake("interpolated between scores",
                "Your function returns a percentile of the positives' scores.",
                "A percentile can lie between two scores, and miss the target.",
                lambda y, s, target: np.quantile(s[y == 1], 1 - target)),
        Mistake("counted every flag as a find",
                "Your function flags the target share of all cases, not of the positives.",
                "Recall is a share of the real positives.",
                _meeting(lambda c, target: (c.tp + c.fp) / sum(c) >= target)),
        Mistake("returned the highest score", "Your function always returns the highest score.",
                "Check the direction of your comparison with the target, and where you return.",
                lambda y, s, target: s.max()),
    ],
)  # fmt: skip
