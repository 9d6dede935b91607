"""What the lesson's three metrics share."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Mistake
from grader.exercises.binary import (
    LabelPair,
    label_cases,
    labels_with,
)
from reference_impl import Counts, binary_counts

COUNT_FIRST = "`tp, fp, fn, tn = count_outcomes(y_true, y_pred)` gives you the four counts."
BRACKETS = "Python divides before it adds or subtracts. What keeps each part together?"


def on_metrics(formula: Callable[[Counts], Any]) -> Callable[..., Any]:
    return lambda y_true, y_pred: formula(binary_counts(y_true, y_pred))


def metric_cases(rng: np.random.Generator) -> Iterator[LabelPair]:
    yield from label_cases(rng)
    fixed = np.random.default_rng(0)
    for counts in [(1, 0, 0, 1), (0, 1, 1, 0), (3, 0, 0, 0), (0, 0, 0, 2), (3, 1, 2, 5)]:
        yield labels_with(fixed, *counts)


PLAIN_ACCURACY = Mistake(
    "computed plain accuracy",
    "Your function returns plain accuracy, the share of all predictions that are right.",
    "The larger class decides that share. What does this metric do about it?",
    on_metrics(lambda c: c.accuracy),
)
