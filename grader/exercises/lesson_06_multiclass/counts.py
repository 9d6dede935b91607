"""From a matrix to the four counts of every class."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from reference_impl import one_vs_rest_counts

_EDGES = [
    [[1, 2], [3, 4]],
    [[5, 1, 2], [0, 3, 4], [6, 0, 7]],
    [[4, 0, 1], [3, 2, 0], [1, 2, 6]],
    [[2, 0, 0], [0, 3, 0], [0, 0, 1]],
    [[0, 1, 2], [3, 0, 0], [1, 4, 0]],
    [[2, 1, 3], [0, 0, 0], [1, 4, 5]],
    [[2, 0, 1], [4, 0, 3], [1, 0, 5]],
    [[3, 0, 1], [0, 0, 0], [2, 0, 5]],
    [[4]],
]


def _matrices(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    for rows in _EDGES:
        yield (np.array(rows),)
    for size in [2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 7]:
        yield (rng.integers(1, 10, (size, size)) + np.diag(rng.integers(0, 20, size)),)
    yield (rng.integers(300, 2000, (4, 4)),)


def _counts(matrix: np.ndarray) -> tuple[Any, ...]:
    return tuple(one_vs_rest_counts(matrix))


def _from_counts(change: Callable[..., Any]) -> Callable[..., Any]:
    return lambda matrix: change(*_counts(matrix))


def _wrong_tn(name: str, does: str, tn: Callable[..., Any]) -> Mistake:
    return Mistake(
        name,
        f"TP, FP and FN are right, but your TN {does}.",
        "Cover up the class's row and its column. Which cells can you still see? "
        "A class's four counts should add up to the whole matrix.",
        lambda matrix: (*_counts(matrix)[:3], tn(*_counts(matrix))),
    )


_DIAGONAL = "One cell of that row or column holds right answers. Is it a mistake too?"
_ORDER = "Read again in which order the docstring asks for them."

ONE_VS_REST_COUNTS = Exercise(
    "one_vs_rest_counts",
    _counts,
    _matrices,
    parts=("tp", "fp", "fn", "tn"),
    traits=[
        Trait(
            "a row or a column of the matrix is all zeros",
            "A class with no cases, or no predictions, still gets its four counts.",
            lambda matrix: not (matrix.any(axis=0).all() and matrix.any(axis=1).all()),
        ),
        Trait(
            "there is only one class",
            "The result is still four arrays, each with one entry.",
            lambda matrix: len(matrix) == 1,
        ),
    ],
    hints=[
        "Start with `matrix = np.asarray(matrix)`. `np.diag(matrix)` holds every class's TP.",
        "`matrix.sum(axis=1)` adds up each row, and `axis=0` each column. A row holds the class's "
        "TP and its misses. A column holds its TP and its false alarms.",
        "Every case is in exactly one of the four boxes, so TN is what the other three leave over.",
    ],
    mistakes=[
        Mistake(
            "swapped FP and FN",
            "Your function gives each class's FN where its FP belongs, and the other way round.",
            "Rows are the truth, so a mistake in a class's row is a miss. Check each `axis`, "
            "and the order in your `return`.",
            _from_counts(lambda tp, fp, fn, tn: (tp, fn, fp, tn)),
        ),
        _wrong_tn(
            "took TN from the diagonal",
            "counts only the cases of other classes that were predicted exactly right",
            lambda tp, fp, fn, tn: tp.sum() - tp,
        ),
        _wrong_tn(
            "took TP off twice",
            "is too small by the class's TP, as if that cell were taken off twice",
            lambda tp, fp, fn, tn: tn - tp,
        ),
        _wrong_tn(
            "took TP off three times",
            "is too small by twice the class's TP",
            lambda tp, fp, fn, tn: tn - 2 * tp,
        ),
        _wrong_tn("left TP in TN", "includes the class's TP", lambda tp, fp, fn, tn: tn + tp),
        _wrong_tn("left FP in TN", "includes the class's FP", lambda tp, fp, fn, tn: tn + fp),
        _wrong_tn("left FN in TN", "includes the class's FN", lambda tp, fp, fn, tn: tn + fn),
        _wrong_tn(
            "left the mistakes in TN",
            "includes the class's FP and FN",
            lambda tp, fp, fn, tn: tn + fp + fn,
        ),
        _wrong_tn(
            "took a column's total for the whole",
            "is what is left of the class's column, not of the whole matrix, "
            "as Python's own `sum(matrix)` would make it",
            lambda tp, fp, fn, tn: -fn,
        ),
        _wrong_tn(
            "took a row's total for the whole",
            "is what is left of the class's row, not of the whole matrix",
            lambda tp, fp, fn, tn: -fp,
        ),
        _wrong_tn(
            "counted classes, not cases",
            "is what is left of the number of classes, not of the number of cases",
            lambda tp, fp, fn, tn: len(tp) - tp - fp - fn,
        ),
        Mistake(
            "counted TP as mistakes",
            "Your FP and FN are whole columns and rows, with the diagonal cell included, "
            "and your TN is too small as a result.",
            _DIAGONAL,
            _from_counts(lambda tp, fp, fn, tn: (tp, fp + tp, fn + tp, tn - 2 * tp)),
        ),
        Mistake(
            "counted TP as mistakes",
            "Your FP and FN are whole columns and rows, with the diagonal cell included.",
            _DIAGONAL,
            _from_counts(lambda tp, fp, fn, tn: (tp, fp + tp, fn + tp, tn)),
        ),
        Mistake(
            "swapped FP and FN, and took TN from the diagonal",
            "Your FP and FN have changed places, and your TN counts only the cases of other "
            "classes that were predicted exactly right.",
            "A mistake in a class's row is a miss. For TN, cover up its row and its column.",
            _from_counts(lambda tp, fp, fn, tn: (tp, fn, fp, tp.sum() - tp)),
        ),
        Mistake(
            "used another order",
            "Your function returns the right counts in the order TP, TN, FP, FN.",
            _ORDER,
            _from_counts(lambda tp, fp, fn, tn: (tp, tn, fp, fn)),
        ),
        Mistake(
            "used another order",
            "Your function returns the right counts in the order TP, FP, TN, FN.",
            _ORDER,
            _from_counts(lambda tp, fp, fn, tn: (tp, fp, tn, fn)),
        ),
        Mistake(
            "used another order",
            "Your function returns the right counts in the order TN, FP, FN, TP.",
            _ORDER,
            _from_counts(lambda tp, fp, fn, tn: (tn, fp, fn, tp)),
        ),
        Mistake(
            "grouped by class",
            "Your counts are right, but come as one group of four for each class.",
            "The exercise asks for four arrays: all the TPs, then all the FPs, and so on.",
            lambda matrix: np.transpose(_counts(matrix)),
        ),
        Mistake(
            "added up the classes",
            "Your function adds each count up over all the classes.",
            "Keep the classes apart: each of the four results has one entry for each class.",
            lambda matrix: np.sum(_counts(matrix), axis=1),
        ),
        Mistake(
            "kept only the last class",
            "Your function returns four single numbers: the counts of the last class.",
            "Does each turn of a loop overwrite the one before? Collect them all.",
            lambda matrix: np.array(_counts(matrix))[:, -1],
        ),
        Mistake(
            "stopped after one class",
            "Your function returns the counts of the first class alone.",
            "Is your `return` inside the loop?",
            lambda matrix: np.array(_counts(matrix))[:, :1],
        ),
    ],
)
