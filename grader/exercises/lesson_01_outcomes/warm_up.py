"""The first exercise, which teaches how checks work."""

from collections.abc import Iterator

import numpy as np

from grader.exercises import Exercise, Mistake


def _short_labels(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    """Nothing long enough to overflow: the first exercise holds no traps."""
    for labels in [[1], [0], [1, 1], [0, 0], [1, 0, 1], [0, 1, 0], [1, 1, 1], [0, 1, 1, 1, 0]]:
        yield (np.array(labels),)
    for size in range(6, 23):
        yield (rng.permutation(np.arange(size) < rng.integers(2, size)).astype(int),)


COUNT_POSITIVES = Exercise(
    "count_positives",
    lambda y_true: int(np.sum(y_true)),
    _short_labels,
    binary=True,
    hints=[
        "Every label is 0 or 1. What do you get if you add them all up?",
        "`np.sum(...)` adds up whatever you put in the brackets. Start the line with `return`, "
        "four spaces in.",
    ],
    mistakes=[
        Mistake(
            "counted every case",
            "Your function counts all the labels, the 0s as well as the 1s.",
            "`len` says how long a list is. You want only the 1s.",
            len,
        ),
        Mistake(
            "counted the negatives",
            "Your function counts the 0s.",
            "A positive is a 1.",
            lambda y_true: np.sum(y_true == 0),
        ),
        Mistake(
            "did not add up",
            "Your function returns one value for each case, not a single count.",
            "One step is missing: turn those values into one number.",
            lambda y_true: y_true,
        ),
        Mistake(
            "never counted past 1",
            "Your function returns 1 if there is any positive, however many there are.",
            "Does it `return` at the first one? Does the total grow (`+=`), or is it set (`=`)?",
            np.max,
        ),
    ],
)
