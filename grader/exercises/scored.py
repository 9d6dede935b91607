"""Cases and traits shared by the exercises on 0/1 labels and scores."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.exercises.model import Trait

_EDGES = [
    ([0, 1], [0.1, 0.9]),
    ([1, 0], [0.1, 0.9]),
    ([1, 0], [0.5, 0.5]),
    ([0, 1], [0.5, 0.5]),
    ([0, 1], [0.6, 0.7]),
    ([1, 1, 0], [0.7, 0.8, 0.9]),
    ([1, 0, 1, 0], [1.0, 1.0, 0.0, 0.0]),
    ([0, 1, 0, 0], [0.3, 0.3, 0.3, 0.3]),
    ([1, 0, 1, 0, 0], [0.8, 0.6, 0.6, 0.6, 0.2]),
    ([0, 1, 0, 1], [-2.5, 3.0, 1.5, -0.5]),
    ([0, 1, 1, 0], [-4.0, -1.0, -3.0, -2.0]),
    ([1, 0, 0, 1], [0.5000002, 0.5000001, 0.2, 0.1]),
]


def score_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """`(y_true, scores)` in no order, with both classes, on any scale, with and without ties."""
    for labels, values in _EDGES:
        yield np.array(labels), np.array(values)
    for index, size in enumerate([4, 5, 5, 6, 6, 7, 8, 8, 9, 10, 11, 12, 14, 16, 18, 20, 25, 40]):
        y_true = rng.permutation(np.arange(size) < rng.integers(1, size)).astype(int)
        ranks = (rng.normal(size=size) + y_true).argsort().argsort()
        scores = np.sort(rng.choice(np.arange(1, 1000), size=size, replace=False))[ranks] / 1000
        yield y_true, scores.round(1) if index % 3 == 1 else scores


def both_classes(y_true: np.ndarray, *rest: Any) -> bool:
    return bool(y_true.any() and not y_true.all())


TIES = Trait(
    "two cases have the same score",
    "No threshold can separate equal scores, so they must be treated together.",
    lambda y_true, scores, *rest: len(np.unique(scores)) < len(scores),
)
OTHER_SCALE = Trait(
    "scores are not strictly between 0 and 1",
    "Scores can be any numbers. Look for a place where your code assumes a range.",
    lambda y_true, scores, *rest: scores.min() <= 0 or scores.max() >= 1,
)
NEAR_TIES = Trait(
    "two scores are very close but not equal",
    "Compare scores exactly as they are given: no rounding, grid or tolerance.",
    lambda y_true, scores, *rest: (np.diff(np.unique(scores)) < 1e-5).any(),
)
SCORE_TRAITS = (TIES, OTHER_SCALE, NEAR_TIES)
