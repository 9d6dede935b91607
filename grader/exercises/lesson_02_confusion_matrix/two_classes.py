"""The 2 by 2 confusion matrix, and the slips in tallying that any matrix can have."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import label_cases, on_counts
from reference_impl import confusion_matrix

_LAYOUT = ("TN", "FP", "FN", "TP")
_ALWAYS_TWO = "Both classes get a row and a column, whether or not they turn up in the data."


def tally_slips(right: Callable[..., np.ndarray]) -> list[Mistake]:
    """Mistakes whose result follows from the matrix that `right` returns."""

    def slip(name: str, says: str, nudge: str, change: Callable[[np.ndarray], Any]) -> Mistake:
        return Mistake(name, says, nudge, lambda *args: change(right(*args)))

    return [
        slip(
            "transposed the matrix",
            "Your function puts the prediction in the rows and the truth in the columns.",
            "Some books do. In this course, which one picks the row?",
            np.transpose,
        ),
        slip(
            "never counted past 1",
            "Your function puts 1 in each box that has any cases, however many it has.",
            "Is a box set (`=`) where it should grow (`+=`)? With whole arrays as positions, "
            "`+= 1` also adds only once to each box. Add one case at a time.",
            lambda m: np.minimum(m, 1),
        ),
        slip(
            "shared one row",
            "Your function adds each case to every row, so all the rows come out the same.",
            "`[[0] * n] * n` repeats one and the same list. `np.zeros` makes separate rows.",
            lambda m: np.tile(m.sum(axis=0), (len(m), 1)),
        ),
        slip(
            "counted only right predictions",
            "Your function fills in the diagonal, and leaves out every wrong prediction.",
            "Every case goes in a box, whether the model was right or not.",
            lambda m: np.diag(np.diag(m)),
        ),
        slip(
            "returned shares",
            "Your function returns each box as a share of all the cases.",
            "This matrix holds plain counts. Look for a mean or a division.",
            lambda m: m / m.sum(),
        ),
        slip(
            "counted every case in every box",
            "Your function puts the number of all cases in every box.",
            "`len` of a mask counts `False` as well as `True`.",
            lambda m: np.full_like(m, m.sum()),
        ),
        slip(
            "counted nothing",
            "Your function returns a matrix of the right size that holds only zeros.",
            "Does each case really add to the matrix that you return?",
            np.zeros_like,
        ),
        slip(
            "overflowed the matrix",
            "Your function's counts start again from 0 after 255.",
            "The matrix has too small a type. Make it with `dtype=int`.",
            lambda m: m % 256,
        ),
    ]


def _two_by_two(y_true: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    return confusion_matrix(y_true, y_pred, labels=[0, 1])


def _laid_out(order: tuple[str, ...]) -> Mistake:
    places = [_LAYOUT.index(box) for box in order]
    return Mistake(
        "put the counts in the wrong boxes",
        "Your function returns [[{}, {}], [{}, {}]].".format(*order),
        "The row is the truth, the column is the prediction, and 0 comes first in both. If you "
        "unpack `count_outcomes`, check the order in which it returns the counts.",
        lambda y_true, y_pred: _two_by_two(y_true, y_pred).ravel()[places].reshape(2, 2),
    )


def _sized_by(size: Callable[[np.ndarray, np.ndarray], int]) -> Callable[..., np.ndarray]:
    def faulty(y_true: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
        classes = size(y_true, y_pred)
        return _two_by_two(y_true, y_pred)[:classes, :classes]

    return faulty


BINARY_CONFUSION_MATRIX = Exercise(
    "binary_confusion_matrix",
    _two_by_two,
    label_cases,
    binary=True,
    traits=[
        Trait(
            "the truth or the predictions hold only one class",
            _ALWAYS_TWO,
            lambda y_true, y_pred: np.ptp(y_true) == 0 or np.ptp(y_pred) == 0,
        )
    ],
    hints=[
        "`count_outcomes` gives you the four numbers. All that is left is to arrange them.",
        "The top row holds the real negatives: first those predicted 0, then those predicted 1.",
        "`np.array([[a, b], [c, d]])` makes a matrix whose top row is `a, b`.",
    ],
    mistakes=[
        *tally_slips(_two_by_two),
        *(
            _laid_out(order)
            for order in itertools.permutations(_LAYOUT)
            if order not in (_LAYOUT, ("TN", "FN", "FP", "TP"))  # right, and transposed
        ),
        Mistake(
            "returned the four counts",
            "Your function returns TP, FP, FN and TN as one flat sequence.",
            "Those are the right numbers. Arrange them in two rows of two.",
            on_counts(lambda *counts: counts),
        ),
        Mistake(
            "shrank to 1 by 1",
            "Your function returns a 1 by 1 matrix when only one class is present.",
            _ALWAYS_TWO,
            confusion_matrix,
        ),
        Mistake(
            "shrank to 1 by 1",
            "Your function returns a 1 by 1 matrix when every label is 0.",
            _ALWAYS_TWO,
            _sized_by(lambda y_true, y_pred: max(y_true.max(), y_pred.max()) + 1),
        ),
        Mistake(
            "took the classes from the truth",
            "Your function keeps only the classes that appear in `y_true`.",
            _ALWAYS_TWO,
            lambda y_true, y_pred: confusion_matrix(y_true, y_pred, labels=np.unique(y_true)),
        ),
    ],
)
