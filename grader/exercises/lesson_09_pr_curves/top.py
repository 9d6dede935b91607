"""Precision among the k highest scores."""

from collections.abc import Iterator

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import divide
from grader.exercises.lesson_09_pr_curves.curve import TRAITS
from grader.exercises.scored import score_cases, tie_breaks


def _top(scores: np.ndarray, k: int) -> np.ndarray:
    return scores >= np.sort(scores)[-k]


def precision_at_k(y_true: np.ndarray, scores: np.ndarray, k: int) -> float:
    return float(y_true[_top(scores, k)].mean())


def _shortlists(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    for labels, values, k in [
        ([1], [0.4], 1),
        ([1, 0, 1], [0.2, 0.4, 0.9], 2),
        ([1, 0, 0], [0.2, 0.4, 0.9], 3),
        ([1, 1, 0], [0.3, 0.8, 0.6], 1),
        ([1, 1, 0], [0.9, 0.4, 0.4], 2),
        ([1, 0, 1, 1], [0.8, 0.8, 0.6, 0.1], 2),
        ([0, 1, 0, 1, 1], [0.5, 0.9, 0.5, 0.5, 0.2], 2),
        ([1, 1, 0, 0, 1], [4, 5, 3, 4, 1], 2),
        ([1, 0, 0], [0.6000002, 0.6000001, 0.2], 1),
        ([0, 1, 1], [-3.0, -1.0, -2.0], 2),
    ]:
        yield np.array(labels), np.array(values), k
    for y_true, scores in score_cases(rng):
        if len(scores) > 3:
            yield y_true, scores, int(rng.integers(2, len(scores)))


def _mean(values: np.ndarray) -> float:
    return divide(values.sum(), len(values))


_WHOLE_TIE = "Every case that ties with the k-th highest score is flagged, so there may be over k."
_FROM_ZERO = "Positions start at 0, so the highest score is at position 0."

PRECISION_AT_K = Exercise(
    "precision_at_k",
    precision_at_k,
    _shortlists,
    binary=True,
    valid=lambda y_true, scores, k: y_true.any() and k <= len(scores),
    traits=[
        Trait(
            "another case ties with the k-th highest score",
            _WHOLE_TIE,
            lambda y, s, k: np.sum(s == np.sort(s)[-k]) > 1,
        ),
        *TRAITS,
        Trait("k is the number of cases", _FROM_ZERO, lambda y, s, k: k == len(s)),
    ],
    hints=[
        "This is ordinary precision. The only new part is finding the threshold.",
        "Sort a copy of the scores, keeping repeats, and pick out the k-th highest.",
        "Flag every score at or above that one, and divide TP by the number flagged.",
    ],
    mistakes=[
        *tie_breaks(precision_at_k, _WHOLE_TIE),
        Mistake(
            "divided by k despite ties",
            "Your function divides by k even when a tie means that more than k cases are flagged.",
            "Precision is a share of all the cases that are flagged.",
            lambda y, s, k: y[_top(s, k)].sum() / k,
        ),
        Mistake(
            "counted distinct scores",
            "Your function takes the k-th highest distinct score as the threshold.",
            "k counts cases, so a repeated score counts each time. `np.unique` drops repeats, and "
            "`pr_points` has one point for each distinct score.",
            lambda y, s, k: y[s >= np.unique(s)[-k:][0]].mean(),
        ),
        Mistake(
            "flagged one case too many",
            "Your function goes one case too far down the list, to number k + 1.",
            _FROM_ZERO,
            lambda y, s, k: precision_at_k(y, s, min(k + 1, len(s))),
        ),
        Mistake(
            "left out the k-th case",
            "Your function flags only the cases above the k-th highest, not that case itself.",
            "A score at the threshold is flagged, and a slice stops just before its end.",
            lambda y, s, k: _mean(y[s > np.sort(s)[-k]]),
        ),
        Mistake(
            "left out the k-th case",
            "Your function divides by k, but never counts the k-th case as a true positive.",
            "A score at the threshold is flagged, and a slice stops just before its end.",
            lambda y, s, k: y[s > np.sort(s)[-k]].sum() / k,
        ),
        Mistake(
            "took the lowest scores",
            "Your function flags the k lowest scores.",
            "`np.sort` and `np.argsort` put the lowest first.",
            lambda y, s, k: precision_at_k(y, -s, k),
        ),
        Mistake(
            "counted from the bottom",
            "Your function takes the k-th lowest score as the threshold.",
            "`np.sort` and `sorted` put the lowest first.",
            lambda y, s, k: precision_at_k(y, s, len(s) - k + 1),
        ),
        Mistake(
            "counted from the bottom",
            "Your function sets the threshold just above the k lowest scores.",
            "`np.sort` and `sorted` put the lowest first. Positions start at 0.",
            lambda y, s, k: y[s >= np.sort(s)[k]].mean(),
        ),
        Mistake(
            "did not rank the labels",
            "Your function uses the first k labels, whatever their scores are.",
            "The cases come in any order. If you sort the scores, the labels must move with them.",
            lambda y, s, k: y[:k].mean(),
        ),
        Mistake(
            "did not sort the scores",
            "Your function takes the score in row k as the threshold.",
            "The cases come in any order. Which score is the k-th highest?",
            lambda y, s, k: y[s >= s[k - 1]].mean(),
        ),
        Mistake(
            "computed recall at k",
            "Your function divides the positives found by all the real positives, which is recall.",
            "Precision is a share of the cases that are flagged.",
            lambda y, s, k: y[_top(s, k)].sum() / y.sum(),
        ),
        Mistake(
            "capped the denominator",
            "Your function divides by k or by the number of positives, whichever is smaller.",
            "Precision is a share of the cases that are flagged, however few positives exist.",
            lambda y, s, k: y[_top(s, k)].sum() / min(k, y.sum()),
        ),
        Mistake(
            "divided by all cases",
            "Your function divides the positives found by the number of all cases.",
            "Precision ignores every case that was not flagged.",
            lambda y, s, k: y[_top(s, k)].sum() / len(y),
        ),
        Mistake(
            "did not divide",
            "Your function returns the number of positives found.",
            "Precision is a share. Out of which cases?",
            lambda y, s, k: y[_top(s, k)].sum(),
        ),
        Mistake(
            "averaged the scores",
            "Your function returns the mean of the highest scores.",
            "The scores only choose who is flagged. The labels say who was flagged rightly.",
            lambda y, s, k: np.sort(s)[-k:].mean(),
        ),
        Mistake(
            "also used a threshold of 0.5",
            "Your function keeps only those of the top cases that score at least 0.5.",
            "The k-th highest score is the only threshold here, however low it is.",
            lambda y, s, k: _mean(y[_top(s, k) & (s >= 0.5)]),
        ),
    ],
)
