"""Out-of-fold scores, from a tiny model whose scores depend on every row that it is fitted on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.exercises import Case, Exercise, Mistake


def nearer_to_positives(X_train: Any, y_train: Any, X_new: Any) -> np.ndarray:
    """How much nearer each new row is to the average positive than to the average negative."""
    X_train, y_train = np.asarray(X_train), np.asarray(y_train)
    to_negatives, to_positives = (
        np.linalg.norm(X_new - X_train[y_train == label].mean(axis=0), axis=1) for label in (0, 1)
    )
    return to_negatives - to_positives


@dataclass(frozen=True)
class OutOfFold:
    """The right method, unless one of its steps is replaced."""

    trains_on: Callable[[np.ndarray, int], np.ndarray] = lambda folds, fold: folds != fold
    visits: Callable[[np.ndarray], Any] = np.unique

    def __call__(self, X: Any, y_true: Any, folds: Any, fit_and_score: Any) -> np.ndarray:
        scores = np.zeros(len(y_true))
        for fold in self.visits(folds):
            train, held_out = self.trains_on(folds, fold), folds == fold
            scores[held_out] = fit_and_score(X[train], y_true[train], X[held_out])
        return scores


def out_of_fold_scores(X: Any, y_true: Any, folds: Any, fit_and_score: Any) -> np.ndarray:
    return OutOfFold()(X, y_true, folds, fit_and_score)


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    for k, size in [(3, 6), (2, 5), (3, 8), (2, 9), (4, 10), (3, 12), (5, 14), (6, 20)]:
        rows = rng.permutation(size)
        folds, y_true = rows % k, rows // k % 2  # every fold holds both classes
        X = (rng.normal(size=(size, 2)) + y_true[:, None]).round(1)
        # With something unseen, a case is not shrunk, which would drop labels and not rows of X.
        yield Case((X, y_true, folds, nearer_to_positives), unseen=k)


def _in_fold_order(X: Any, y_true: Any, folds: Any, fit_and_score: Any) -> np.ndarray:
    return out_of_fold_scores(X, y_true, folds, fit_and_score)[np.argsort(folds, kind="stable")]


_OTHERS = "Each fold is scored by a model fitted on all the other folds, and on nothing else."
_EVERY_FOLD = "Every fold needs its turn. `np.unique(folds)` lists them."

OUT_OF_FOLD_SCORES = Exercise(
    "out_of_fold_scores",
    out_of_fold_scores,
    _cases,
    tolerance=1e-9,
    hints=[
        "Start from `np.zeros(len(y_true))`, and fill in one fold's scores at a time.",
        "With arrays, `held_out = folds == fold` marks one fold's rows, and `~held_out` the rest.",
        "Fit on `X[~held_out]` and their labels, score `X[held_out]`, and store the result in "
        "`scores[held_out]`.",
    ],
    mistakes=[
        Mistake("fitted on every row",
                "Your function fits on every row, including those that it then scores.",
                f"Those are training scores, which flatter. {_OTHERS}",
                OutOfFold(lambda folds, fold: folds >= 0)),
        Mistake("fitted on the held-out fold",
                "Your function fits on the very fold that it then scores.",
                _OTHERS, OutOfFold(lambda folds, fold: folds == fold)),
        Mistake("lost the order of the rows",
                "Your scores are right, but they come fold by fold, not in the order of the rows.",
                "They no longer line up with the labels. Put each back in its own row.",
                _in_fold_order),
        Mistake("stored scores as integers", "Your function cuts each score to a whole number.",
                "An array made like `y_true` holds integers. `np.zeros(len(y_true))` holds floats.",
                lambda *args: np.trunc(out_of_fold_scores(*args))),
        Mistake("skipped the last fold", "Your function never scores the last fold.",
                _EVERY_FOLD, OutOfFold(visits=lambda folds: range(folds.max()))),
        Mistake("skipped the first fold", "Your function never scores fold 0.",
                _EVERY_FOLD, OutOfFold(visits=lambda folds: np.unique(folds)[1:])),
        Mistake("stopped after one fold", "Your function scores only fold 0.",
                f"Is your `return` inside the loop? {_EVERY_FOLD}",
                OutOfFold(visits=lambda folds: [0])),
        Mistake("kept only the last fold", "Your function keeps only the last fold's scores.",
                "Make the array once, before the loop, and fill it inside the loop.",
                OutOfFold(visits=lambda folds: [folds.max()])),
        Mistake("assumed five folds", "Your function scores only folds 0 to 4.",
                _EVERY_FOLD, OutOfFold(visits=lambda folds: range(5))),
    ],
)  # fmt: skip
