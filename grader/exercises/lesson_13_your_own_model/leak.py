"""An evaluation to repair, in which the test rows help to choose a column and a threshold."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.exercises import Case, Exercise, Mistake


@dataclass(frozen=True)
class Evaluation:
    """Which rows each step uses: "train", "test" or "all"."""

    column_from: str = "train"
    threshold_from: str = "train"
    measured_on: str = "test"

    def __call__(self, X: Any, y_true: Any, is_test: Any) -> float:
        rows = {"train": ~is_test, "test": is_test, "all": np.ones_like(is_test)}

        def class_means(part: str) -> list[np.ndarray]:
            return [X[rows[part] & (y_true == label)].mean(axis=0) for label in (0, 1)]

        negatives, positives = class_means(self.column_from)
        column = np.argmax(positives - negatives)
        threshold = np.mean(class_means(self.threshold_from), axis=0)[column]
        is_right = (X[:, column] >= threshold) == y_true
        return float(is_right[rows[self.measured_on]].mean())


def honest_accuracy(X: Any, y_true: Any, is_test: Any) -> float:
    return Evaluation()(X, y_true, is_test)


_TRAIN_ONLY = "Every choice must be made from the training rows alone."
_MISTAKES = [
    Mistake("left both leaks",
            "Your function still lets the test rows choose both the column and the threshold.",
            _TRAIN_ONLY, Evaluation("all", "test")),
    Mistake("chose the column on all rows",
            "Your threshold is honest, but the test rows still help to choose the column.",
            f"Which rows does `best_column` get? {_TRAIN_ONLY}", Evaluation("all")),
    Mistake("chose the threshold on the test rows",
            "Your column is honest, but the threshold still comes from the test rows.",
            f"Which rows does `halfway` get? {_TRAIN_ONLY}", Evaluation("train", "test")),
    Mistake("chose the threshold on all rows",
            "Your threshold comes from all the rows, and those include the test rows.",
            _TRAIN_ONLY, Evaluation("train", "all")),
    Mistake("made both choices on all rows",
            "Your column and threshold come from all the rows, and those include the test rows.",
            _TRAIN_ONLY, Evaluation("all", "all")),
    Mistake("made both choices on the test rows",
            "Your function chooses the column and the threshold on the test rows.",
            "`is_test` marks the test rows, and `~is_test` the training rows.",
            Evaluation("test", "test")),
    Mistake("measured on the training rows",
            "Your choices are honest, but you measure them on the training rows.",
            "Only the test rows give a fair figure.", Evaluation(measured_on="train")),
    Mistake("measured on all rows",
            "Your choices are honest, but you measure them on all the rows.",
            "Only the test rows give a fair figure.", Evaluation(measured_on="all")),
]  # fmt: skip


def _table(rng: np.random.Generator, size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    rows = rng.permutation(size)
    return rng.normal(size=(size, 4)), rows % 2, rows < size // 2


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    """For each mistake, a table on which it changes the accuracy."""
    for size, mistake in zip([8, 10, 12, 14, 14, 18, 22, 26], _MISTAKES, strict=True):
        table = _table(rng, size)
        while mistake.faulty(*table) == honest_accuracy(*table):
            table = _table(rng, size)
        # With something unseen, a case is not shrunk, which would drop labels and not rows of X.
        yield Case(table, unseen=mistake.name)


HONEST_ACCURACY = Exercise(
    "honest_accuracy",
    honest_accuracy,
    _cases,
    hints=[
        "Go through the tutorial line by line. Which lines make a choice, and from which rows?",
        "Two lines leak. The last one is right: measuring is what the test rows are for.",
        "Give `best_column` and `halfway` only the rows where `~is_test` is true.",
    ],
    mistakes=_MISTAKES,
)
