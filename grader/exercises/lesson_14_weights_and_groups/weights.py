"""Counts and precision when each case stands for several."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import divide, label_cases
from reference_impl import Counts, binary_counts

Weighted = tuple[np.ndarray, np.ndarray, np.ndarray]


def _cases(rng: np.random.Generator) -> Iterator[Weighted]:
    yield np.array([1, 0, 1, 0]), np.array([1, 1, 0, 0]), np.array([0.125, 0.25, 0.5, 1.0])
    fixed = np.random.default_rng(0)
    for index, (y_true, y_pred) in enumerate(label_cases(rng)):
        size = len(y_true)
        # Eighths add up exactly in any order.
        weights = (fixed if size <= 10 else rng).integers(2, 40, size)
        yield y_true, y_pred, weights / 8 if index % 2 else weights


def _boxes(y_true: np.ndarray, y_pred: np.ndarray, total: Callable[[np.ndarray], Any]) -> Counts:
    """`total` turns the mask of one box's cases into that box's number."""
    actual, flagged = y_true == 1, y_pred == 1
    masks = actual & flagged, ~actual & flagged, actual & ~flagged, ~actual & ~flagged
    return Counts(*map(total, masks))


def weighted_counts(y_true: np.ndarray, y_pred: np.ndarray, weights: np.ndarray) -> Counts:
    return _boxes(y_true, y_pred, lambda box: weights[box].sum())


def weighted_precision(y_true: np.ndarray, y_pred: np.ndarray, weights: np.ndarray) -> float:
    return weighted_counts(y_true, y_pred, weights).precision


def _weight_slips(right: Callable[..., Any]) -> list[Mistake]:
    """The right calculation with the wrong weights."""
    return [
        Mistake(
            "ignored the weights",
            "Your function counts each case once, whatever its weight.",
            "A case with weight 10 stands for ten. What should it add to its box?",
            lambda t, p, w: right(t, p, np.ones(len(t))),
        ),
        Mistake(
            "divided by the weights",
            "Your function counts each case as 1 / weight.",
            "The weights are already the number of cases that each one stands for.",
            lambda t, p, w: right(t, p, 1 / w),
        ),
        Mistake(
            "cut the weights to whole numbers",
            "Your function cuts each weight down to a whole number.",
            "A weight can be 2.5. `int()`, `np.repeat` and integer arrays all lose the half.",
            lambda t, p, w: right(t, p, np.trunc(w)),
        ),
        Mistake(
            "weighted only the negatives",
            "Your function uses the weights of the real negatives, and counts each positive once.",
            "In our sample the positives had weight 1, but any case can have any weight.",
            lambda t, p, w: right(t, p, np.where(t == 1, 1, w)),
        ),
        Mistake(
            "multiplied the labels by the weights",
            "Your function multiplies the labels by the weights, and then looks for the 1s.",
            "A weight does not change which box a case is in, only how much it adds to that box.",
            lambda t, p, w: right(t * w, p * w, np.ones(len(t))),
        ),
    ]


def _reordered(name: str, order: str) -> Mistake:
    return Mistake(
        name,
        f"Your four totals are right, but come in the order {order.upper()}.",
        "The order is TP, FP, FN, TN. A false positive has truth 0 and prediction 1.",
        lambda *args: [getattr(weighted_counts(*args), box) for box in order.split(", ")],
    )


def _on_both(formula: Callable[[Counts, Counts], Any]) -> Callable[..., Any]:
    """`formula` takes the weighted counts, then the plain ones."""
    return lambda t, p, w: formula(weighted_counts(t, p, w), binary_counts(t, p))


WEIGHTED_COUNTS = Exercise(
    "weighted_counts",
    weighted_counts,
    _cases,
    binary=True,
    parts=("tp", "fp", "fn", "tn"),
    hints=[
        "Sort the cases into the four boxes as `count_outcomes` does. What does each case add to "
        "its box now, in place of 1?",
        "Make `weights` an array. Then `weights[mask]` holds the weights of the cases where a "
        "boolean mask is true, ready to be summed.",
    ],
    mistakes=[
        *_weight_slips(weighted_counts),
        _reordered("swapped FP and FN", "tp, fn, fp, tn"),
        _reordered("used the matrix's order", "tn, fp, fn, tp"),
        _reordered("put TN second", "tp, tn, fp, fn"),
        Mistake(
            "returned shares",
            "Your function returns each box's share of the total weight.",
            "The four numbers should add up to the sum of the weights, not to 1.",
            lambda t, p, w: weighted_counts(t, p, w / w.sum()),
        ),
        Mistake(
            "averaged the weights",
            "Your function returns the mean weight of the cases in each box.",
            "Two cases of weight 10 stand for twenty.",
            lambda t, p, w: _boxes(t, p, lambda box: divide(w[box].sum(), box.sum())),
        ),
        Mistake(
            "gave every case the mean weight",
            "Your function multiplies each plain count by the mean of all the weights.",
            "Each case brings its own weight to its own box.",
            lambda t, p, w: np.array(binary_counts(t, p)) * w.mean(),
        ),
        Mistake(
            "cut the totals to whole numbers",
            "Your function cuts each total down to a whole number.",
            "`count_outcomes` can use `int()`, as it counts whole cases. Weights can be fractions.",
            lambda t, p, w: np.trunc(weighted_counts(t, p, w)),
        ),
    ],
)

WEIGHTED_PRECISION = Exercise(
    "weighted_precision",
    weighted_precision,
    _cases,
    binary=True,
    traits=[
        Trait(
            "nothing is flagged, which makes the formula 0/0",
            "In this course 0/0 gives `0.0`. Look at the denominator before you divide.",
            lambda t, p, w: not p.any(),
        )
    ],
    hints=[
        "The formula for precision has not changed. Only the counts that go into it have.",
        "Get TP and FP from your `weighted_counts`, and check their sum before you divide by it.",
    ],
    mistakes=[
        *_weight_slips(weighted_precision),
        Mistake(
            "computed weighted recall",
            "Your function returns TP / (TP + FN), the weighted recall.",
            "Precision is a share of the flagged cases.",
            _on_both(lambda weighted, plain: weighted.recall),
        ),
        Mistake(
            "weighted only the top",
            "Your function divides the weighted TP by the plain number of flagged cases.",
            "That can exceed 1. The top and the bottom must be counted in the same way.",
            _on_both(lambda weighted, plain: divide(weighted.tp, plain.tp + plain.fp)),
        ),
        Mistake(
            "weighted only the bottom",
            "Your function divides the plain number of true positives by the weighted TP + FP.",
            "The top and the bottom must be counted in the same way.",
            _on_both(lambda weighted, plain: divide(plain.tp, weighted.tp + weighted.fp)),
        ),
        Mistake(
            "divided by all the weight",
            "Your function divides TP by the weight of all the cases.",
            "Precision is a share of the flagged cases only.",
            _on_both(lambda weighted, plain: weighted.tp / sum(weighted)),
        ),
        Mistake(
            "computed odds, not a share",
            "Your function returns TP / FP, which compares two parts and can exceed 1.",
            "The true positives are among the flagged too.",
            _on_both(lambda weighted, plain: divide(weighted.tp, weighted.fp)),
        ),
        Mistake(
            "raised a small denominator to 1",
            "Your function divides by 1 whenever TP + FP is less than 1.",
            "`max(tp + fp, 1)` is safe for whole counts, but weights can be fractions.",
            _on_both(lambda weighted, plain: weighted.tp / max(weighted.tp + weighted.fp, 1)),
        ),
    ],
)
