"""The order of the counts, the positive class, and scores for AUC."""

from collections.abc import Callable
from itertools import permutations
from typing import Any

import numpy as np

import reference_impl as ref
from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import labels_with
from grader.exercises.lesson_10_scikit_learn.shared import ARGUMENT_ORDER, Cases, slip

_BOXES = ("TP", "FP", "FN", "TN")


def _count_cases(rng: np.random.Generator) -> Cases:
    yield labels_with(np.random.default_rng(0), 1, 2, 3, 4)
    yield from [(np.full(3, label), np.full(3, label)) for label in (0, 1)]
    yield np.array([0, 0, 0]), np.array([0, 1, 0])
    yield np.array([1, 1, 0]), np.array([1, 1, 1])
    for _ in range(4):
        yield labels_with(rng, *rng.choice(np.arange(1, 7), size=4, replace=False))


def _reordered(order: tuple[int, ...]) -> Mistake:
    nudge = "`ravel` reads the matrix row by row, and rows are the truth. Which box comes first?"
    return slip(
        "mixed up the order of the counts",
        f"returns the counts in the order {', '.join(_BOXES[i] for i in order)}",
        f"{ARGUMENT_ORDER} {nudge}" if order.index(2) < order.index(1) else nudge,
        lambda t, p: np.take(ref.binary_counts(t, p), order),
    )


LIBRARY_COUNTS = Exercise(
    "library_counts",
    lambda y_true, y_pred: tuple(ref.binary_counts(y_true, y_pred)),
    _count_cases,
    allows_sklearn=True,
    binary=True,
    traits=[
        Trait(
            "the truth and the predictions hold just one class between them",
            "The matrix is then 1 by 1, unless you tell `confusion_matrix` which classes exist.",
            lambda t, p: len(np.union1d(t, p)) == 1,
        ),
        Trait(
            "`y_true` holds only one class",
            "The classes are always 0 and 1, whichever of them turn up in the data.",
            lambda t, p: len(np.unique(t)) == 1,
        ),
    ],
    hints=[
        "`.ravel()` reads [[TN, FP], [FN, TP]] row by row. Unpack it into four names in that "
        "order, then return them in the order asked for.",
        "Pass `labels=` with both classes, so that the matrix is always 2 by 2.",
    ],
    mistakes=[
        *map(_reordered, list(permutations(range(4)))[1:]),
        slip(
            "returned the matrix",
            "returns the whole 2 by 2 matrix",
            "The exercise asks for four separate counts.",
            lambda t, p: ref.confusion_matrix(t, p, labels=[0, 1]),
        ),
    ],
)


def _two_class_cases(rng: np.random.Generator) -> Cases:
    yield np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 0
    words: list[Any] = [("benign", "malignant"), ("real", "fake"), ("ham", "spam")]
    for negative, positive in [(1, 0), (0, 1), (1, 0), (1, 2), (0, 1), (1, 0), *words]:
        pair = labels_with(rng, *rng.permutation([1, 2, 3, 5]))
        yield (*(np.where(labels, positive, negative) for labels in pair), positive)


def _precision_of(pick: Callable[[list[Any], Any], Any]) -> Callable[..., Any]:
    """Precision for the class that `pick(sorted classes, positive)` chooses."""
    return lambda t, p, positive: ref.precision_score(
        t, p, pos_label=pick(np.unique(t).tolist(), positive)
    )


def _averaged_precision(average: str | None) -> Callable[..., Any]:
    return lambda t, p, positive: ref.precision_score(t, p, average=average)


_NAME_IT = "Which option tells scikit-learn the positive class? Give it `positive`."
_ONE_CLASS = "You want one class's precision. `pos_label` only works if `average` is left alone."

LIBRARY_PRECISION = Exercise(
    "library_precision",
    lambda y_true, y_pred, positive: ref.precision_score(y_true, y_pred, pos_label=positive),
    _two_class_cases,
    allows_sklearn=True,
    valid=lambda t, p, positive: len(np.unique(t)) == len(np.unique(p)) == 2,
    hints=[
        "The function is `metrics.precision_score`. Left alone, it takes 1 as positive.",
        "Options must be given by name. Pass your `positive` argument on as `pos_label`.",
    ],
    mistakes=[
        slip(
            "ignored the positive class",
            "takes 1 as the positive class, whatever `positive` is",
            f"{_NAME_IT} It is not `labels`, which is ignored unless you change `average`.",
            _precision_of(lambda classes, positive: 1),
        ),
        slip(
            "always took 0 as positive",
            "takes 0 as the positive class, whatever `positive` is",
            _NAME_IT,
            _precision_of(lambda classes, positive: 0),
        ),
        slip(
            "took the last label as positive",
            "scores the label that sorts last, whatever `positive` is",
            _NAME_IT,
            _precision_of(lambda classes, positive: classes[-1]),
        ),
        slip(
            "took the first label as positive",
            "scores the label that sorts first, whatever `positive` is",
            _NAME_IT,
            _precision_of(lambda classes, positive: classes[0]),
        ),
        slip(
            "computed recall",
            "returns the recall of the positive class",
            f"Check the function's name, and its arguments. {ARGUMENT_ORDER}",
            lambda t, p, positive: ref.recall_score(t, p, pos_label=positive),
        ),
        slip(
            "computed F1",
            "returns the F1 of the positive class",
            "Check which function you call.",
            lambda t, p, positive: ref.f1_score(t, p, pos_label=positive),
        ),
        *(
            slip(name, f"returns {what}", _ONE_CLASS, _averaged_precision(average))
            for name, what, average in [
                ("took a macro average", "the plain mean of both classes' precision", "macro"),
                ("took a weighted average", "a weighted mean of both precisions", "weighted"),
                ("took a micro average", "the accuracy, which is also micro precision", "micro"),
                ("kept both classes", "a precision for each of the two classes", None),
            ]
        ),
    ],
)


def _probability_cases(rng: np.random.Generator) -> Cases:
    pairs: list[tuple[Any, Any]] = [
        ([0, 1, 1], [10, 20, 40]),
        ([0, 1, 0, 1], [30, 60, 60, 90]),
        ([1, 0, 1, 0], [20, 70, 41.2, 41.1]),
    ]
    for size in (5, 6, 7, 8, 9):
        percent = rng.choice(np.r_[1:50, 51:100], size, replace=False)  # 50 has no decision
        pairs.append((rng.permutation(np.arange(size) % 2), percent))
    for labels, percents in pairs:
        yield np.array(labels), (np.c_[np.subtract(100, percents), percents] / 100).round(3)


def _auc_of(pick: Callable[[np.ndarray], Any]) -> Callable[..., Any]:
    return lambda y_true, score_matrix: ref.roc_auc_score(y_true, pick(score_matrix))


_RANKING = "AUC is about how the cases are ranked. Pass the probabilities just as they are."
_COLUMN = "Which column grows as a case looks more positive?"

LIBRARY_AUC = Exercise(
    "library_auc",
    _auc_of(lambda matrix: matrix[:, 1]),
    _probability_cases,
    allows_sklearn=True,
    valid=lambda y_true, score_matrix: len(np.unique(y_true)) == 2,
    hints=[
        "`metrics.roc_auc_score` wants one score for each case, not a row of two.",
        "Convert with `np.asarray`. Then `[:, k]` takes column `k`. Which is class 1's?",
    ],
    mistakes=[
        slip(
            "passed decisions",
            "returns the AUC of the yes-or-no decisions at 0.5, not of the probabilities",
            _RANKING,
            _auc_of(lambda matrix: matrix[:, 1] >= 0.5),
        ),
        slip(
            "took the wrong column",
            "returns 1 minus the AUC, as if it ranked by the probability of class 0",
            _COLUMN,
            _auc_of(lambda matrix: matrix[:, 0]),
        ),
        slip(
            "took the larger probability",
            "ranks each case by the larger of its two probabilities",
            f"That is how sure the model is, of either answer. {_COLUMN}",
            _auc_of(lambda matrix: matrix.max(axis=1)),
        ),
        Mistake(
            "took the true class's probability",
            "Your function ranks each case by the probability given to its true class.",
            f"A score must not depend on the answer. {_COLUMN}",
            lambda t, matrix: ref.roc_auc_score(t, matrix[np.arange(len(t)), t]),
        ),
        slip(
            "never went below 0.5",
            "returns 1 minus the AUC whenever the AUC is below 0.5",
            "An AUC below 0.5 is real news: the model ranks backwards. Report it as it is.",
            lambda t, matrix: max(ref.roc_auc_score(t, column) for column in matrix.T),
        ),
        slip(
            "computed average precision",
            "returns average precision, which sums up the precision-recall curve",
            "Check which function you call.",
            lambda t, matrix: ref.average_precision_score(t, matrix[:, 1]),
        ),
    ],
)
