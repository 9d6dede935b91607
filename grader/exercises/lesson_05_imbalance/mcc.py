"""The Matthews correlation coefficient."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Case, Exercise, Mistake, Trait
from grader.exercises.binary import (
    LabelPair,
    divide,
    on_counts,
    zero_over_zero,
)
from grader.exercises.lesson_05_imbalance.common import (
    BRACKETS,
    COUNT_FIRST,
    metric_cases,
    on_metrics,
)
from reference_impl import Counts, binary_counts

# The product of the four totals just passes 2**63 - 1. Where NumPy's integers have 32 bits, that of
# the first two then wraps round as well. These counts keep both pairs positive, so they have roots.
_OVERFLOWING = Counts(tp=49_360, fp=16_300, fn=16_340, tn=30_000)


def _mcc_cases(rng: np.random.Generator) -> Iterator[LabelPair | Case]:
    yield from metric_cases(rng)
    labels = np.repeat([1, 0, 1, 0], _OVERFLOWING), np.repeat([1, 1, 0, 0], _OVERFLOWING)
    yield Case(labels, also_right=(_with_a_root_for_each_pair(_OVERFLOWING),))


def _with_a_root_for_each_pair(c: Counts) -> float:
    """In NumPy's own integers. That is right where grading runs, so it passes in a tab too."""
    pairs = np.reshape(_totals(c), (2, 2)).prod(axis=1)
    return float(_lead(c) / np.sqrt(pairs).prod())


def _totals(c: Counts) -> list[int]:
    return [c.tp + c.fp, c.tp + c.fn, c.tn + c.fp, c.tn + c.fn]


def _lead(c: Counts) -> int:
    return c.tp * c.tn - c.fp * c.fn


def _root(c: Counts) -> float:
    return math.sqrt(math.prod(_totals(c)))


def _in_int64(finish: Callable[[int, Any], Any]) -> Callable[..., Any]:
    """MCC as `finish(numerator, product)`, with the product left to wrap round."""
    return on_metrics(lambda c: finish(_lead(c), np.prod(_totals(c), dtype=np.int64)))


def _with_total_repeated(kept: int, lost: int) -> Mistake:
    names = ["TP + FP", "TP + FN", "TN + FP", "TN + FN"]

    def faulty(c: Counts) -> float:
        totals = _totals(c)
        totals[lost] = totals[kept]
        return divide(_lead(c), math.sqrt(math.prod(totals)))

    return Mistake(
        "repeated a total",
        f"Your function's denominator has {names[kept]} in it twice.",
        "The four totals are the two rows and the two columns. Which one is missing?",
        on_metrics(faulty),
    )


_OVERFLOW = (
    "A NumPy integer wraps round, here to a negative number, when a product passes about "
    "9 × 10¹⁸, or 2 × 10⁹ in a browser tab. "
    "Turn the counts into floats or Python ints before you multiply them."
)

MCC = Exercise(
    "mcc",
    lambda y_true, y_pred: binary_counts(y_true, y_pred).mcc,
    _mcc_cases,
    binary=True,
    traits=[
        zero_over_zero(
            "the labels or the predictions hold only one class",
            lambda *counts: min(_totals(Counts(*counts))),
        ),
        Trait("the input is very long", _OVERFLOW, lambda y_true, y_pred: len(y_true) > 100_000),
        Trait(
            "the input has hundreds of cases or more",
            "Narrow NumPy integers overflow early: 32-bit ones at about 2 × 10⁹. "
            "Turn the counts into floats or Python ints before you multiply them.",
            lambda y_true, y_pred: len(y_true) > 430,
        ),
    ],
    hints=[
        f"{COUNT_FIRST} They are Python ints, which cannot overflow.",
        "Multiply the four totals on a line of their own, and return 0.0 if the product is zero.",
        "Otherwise divide TP × TN - FP × FN, in brackets, by `product ** 0.5`.",
    ],
    mistakes=[
        Mistake(
            "overflowed int64",
            "Your function is right on short inputs, but gives `nan` on a very long one.",
            _OVERFLOW,
            _in_int64(lambda top, product: top / np.sqrt(product) if product else 0.0),
        ),
        Mistake(
            "overflowed int64",
            "Your function is right on short inputs, but gives 0 on a very long one.",
            _OVERFLOW,
            _in_int64(lambda top, product: top / np.sqrt(product) if product > 0 else 0.0),
        ),
        Mistake(
            "overflowed int64",
            "Your function is right on short inputs, but slightly off on a very long one.",
            f"{_OVERFLOW} `abs` only hides it.",
            _in_int64(lambda top, product: divide(top, np.sqrt(abs(product)))),
        ),
        Mistake(
            "overflowed int64, and did not handle 0/0",
            "Your function gives no number when the labels or the predictions hold only one "
            "class, nor when the input is very long.",
            f"The first is 0/0, which should give `0.0`. The second is an overflow. {_OVERFLOW}",
            _in_int64(lambda top, product: top / np.sqrt(product)),
        ),
        Mistake(
            "left out the square root",
            "Your function divides by the product of the four totals, without its square root.",
            "A perfect model should score 1. Look at the denominator again.",
            on_metrics(lambda c: divide(_lead(c), math.prod(_totals(c)))),
        ),
        Mistake(
            "stopped at the numerator",
            "Your function returns TP × TN - FP × FN, which is the right numerator.",
            "The denominator is still missing. It brings the result to between -1 and 1.",
            on_metrics(_lead),
        ),
        Mistake(
            "halved in place of a root",
            "Your function divides by half the product of the four totals.",
            "`x ** 1 / 2` is worked out as `(x ** 1) / 2`, and `x * 0.5` is no root either.",
            on_metrics(lambda c: divide(_lead(c), math.prod(_totals(c)) / 2)),
        ),
        Mistake(
            "took the root of one total",
            "Your function takes the square root of TN + FN only.",
            "`**` is worked out before `*`. The root should cover the whole product.",
            on_metrics(
                lambda c: divide(_lead(c), math.prod(_totals(c)[:3]) * _totals(c)[3] ** 0.5)
            ),
        ),
        Mistake(
            "added the totals",
            "Your function adds the four totals under the square root.",
            "Brackets side by side in a formula mean multiplication.",
            on_metrics(lambda c: _lead(c) / math.sqrt(sum(_totals(c)))),
        ),
        Mistake(
            "added the mistakes",
            "Your function has TP × TN + FP × FN on top, so it is never negative.",
            "Mistakes should pull the score down.",
            on_metrics(lambda c: divide(c.tp * c.tn + c.fp * c.fn, _root(c))),
        ),
        Mistake(
            "added along the diagonals",
            "Your function has (TP + TN) - (FP + FN) on top.",
            "With sums, one huge box can win alone. How does the formula combine each diagonal?",
            on_metrics(lambda c: divide(c.tp + c.tn - c.fp - c.fn, _root(c))),
        ),
        Mistake(
            "paired the wrong boxes",
            "Your function has TP × FP - TN × FN on top.",
            "One product is of the two right boxes, and the other of the two wrong ones.",
            on_metrics(lambda c: divide(c.tp * c.fp - c.tn * c.fn, _root(c))),
        ),
        Mistake(
            "left out the brackets",
            "Your function divides only FP × FN by the root, and takes that from TP × TN.",
            BRACKETS,
            on_metrics(lambda c: c.tp * c.tn - c.fp * c.fn / _root(c) if _root(c) else 0.0),
        ),
        *(_with_total_repeated(kept, lost) for kept, lost in [(0, 1), (1, 0), (2, 3), (3, 2)]),
        Mistake(
            "rescaled it",
            "Your function returns (MCC + 1) / 2, which runs from 0 to 1.",
            "Keep the scale on which guessing scores 0.",
            on_metrics(lambda c: (c.mcc + 1) / 2 if _root(c) else 0.0),
        ),
        Mistake(
            "gave 1 for 0/0",
            "Your function returns 1 when the labels or the predictions hold only one class.",
            "That rewards a model that does nothing. What does 0/0 give in this course?",
            on_metrics(lambda c: c.mcc if _root(c) else 1.0),
        ),
        Mistake(
            "gave 1 for a perfect single class",
            "Your function returns 1 when labels and predictions are all one and the same class.",
            "The formula is 0/0 there, even with no mistakes. What does the docstring ask for?",
            on_metrics(lambda c: c.mcc if c.fp + c.fn else 1.0),
        ),
        Mistake(
            "guarded the wrong count",
            "Your function returns 0 whenever one of the four counts is zero.",
            "A perfect model has two empty boxes. Only an empty row or column makes 0/0.",
            on_counts(lambda *counts: Counts(*counts).mcc if all(counts) else 0.0),
        ),
    ],
)
