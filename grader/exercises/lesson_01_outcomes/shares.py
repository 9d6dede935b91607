"""Accuracy and the error rate."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.binary import divide, label_cases, on_counts
from grader.exercises.lesson_01_outcomes.counts import LEN_COUNTS_ALL, OUTCOMES, cancelled
from reference_impl import binary_counts


def _share_slips(first: str, second: str, kind: str) -> list[Mistake]:
    """Slips in writing `(first + second) / total`, the share of predictions that are `kind`."""

    def on_parts(formula: Callable[[int, int, int], Any]) -> Callable[..., Any]:
        def faulty(y_true: np.ndarray, y_pred: np.ndarray) -> Any:
            counts = binary_counts(y_true, y_pred)
            return formula(getattr(counts, first), getattr(counts, second), sum(counts))

        return faulty

    def only(box: str, formula: Callable[[int, int, int], Any]) -> Mistake:
        return Mistake(
            f"counted only the {OUTCOMES[box][2]}",
            f"Your function returns the share of all cases that are {OUTCOMES[box][2]}.",
            f"The denominator is right. There are two ways for a prediction to be {kind}.",
            on_parts(formula),
        )

    def no_brackets_below(y_true: np.ndarray, y_pred: np.ndarray) -> float:
        c = binary_counts(y_true, y_pred)
        return (getattr(c, first) + getattr(c, second)) / c.tp + c.fp + c.fn + c.tn

    a, b = first.upper(), second.upper()
    brackets = "Python divides before it adds. What keeps a sum together?"
    return [
        Mistake(
            "returned a count, not a share",
            f"Your function returns the number of {kind} predictions, not their share.",
            "Out of how many?",
            on_parts(lambda a, b, total: a + b),
        ),
        Mistake(
            "measured the opposite share",
            f"Your function returns the share of predictions that are not {kind}.",
            "Accuracy counts the right predictions, and the error rate counts the wrong ones.",
            on_parts(lambda a, b, total: (total - a - b) / total),
        ),
        only(first, lambda a, b, total: a / total),
        only(second, lambda a, b, total: b / total),
        Mistake(
            "left out the brackets",
            f"Your function divides only {b} by the number of cases, and then adds {a}.",
            brackets,
            on_parts(lambda a, b, total: a + b / total),
        ),
        Mistake(
            "left out the brackets",
            f"Your function divides only {a} by the number of cases, and then adds {b}.",
            brackets,
            on_parts(lambda a, b, total: a / total + b),
        ),
        Mistake(
            "left out the brackets",
            f"Your function divides {a} + {b} by TP alone, and then adds the other three counts.",
            brackets,
            no_brackets_below,
        ),
        Mistake(
            "computed odds, not a share",
            f"Your function divides the {kind} predictions by the other predictions.",
            "A share divides one part by the whole, and the whole includes that part.",
            on_parts(lambda a, b, total: divide(a + b, total - a - b)),
        ),
        Mistake(
            "divided by one case too few",
            "Your function divides by one less than the number of cases.",
            "The last position is one less than the length, because positions start at 0.",
            on_parts(lambda a, b, total: divide(a + b, total - 1)),
        ),
        Mistake(
            "always returned 1",
            "Your function returns 1 whatever it is given.",
            f"Is the top of your fraction the same as the bottom? {LEN_COUNTS_ALL}",
            lambda y_true, y_pred: 1.0,
        ),
        Mistake(
            "gave all or nothing",
            f"Your function returns 1 if every prediction is {kind}, and 0 otherwise.",
            "Does it compare the inputs as wholes, or lose the fraction to `//` or `int()`?",
            on_parts(lambda a, b, total: (a + b) // total),
        ),
    ]


ACCURACY = Exercise(
    "accuracy",
    lambda y_true, y_pred: binary_counts(y_true, y_pred).accuracy,
    label_cases,
    binary=True,
    hints=[
        "Two of the four outcomes are right predictions. You have a function for each.",
        "Add those two counts, in brackets, and divide by the number of cases, `len(y_true)`.",
    ],
    mistakes=[
        *_share_slips("tp", "tn", "right"),
        Mistake(
            "did not add up",
            "Your function marks the right predictions, but returns one value for each case.",
            "One step is missing: what share of those values is `True`?",
            lambda y_true, y_pred: y_true == y_pred,
        ),
    ],
)


def _error_rate(tp: int, fp: int, fn: int, tn: int) -> float:
    return (fp + fn) / (tp + fp + fn + tn)


ERROR_RATE = Exercise(
    "error_rate",
    lambda y_true, y_pred: _error_rate(*binary_counts(y_true, y_pred)),
    label_cases,
    binary=True,
    hints=[
        "Two of the four outcomes are mistakes.",
        "Every prediction is either right or wrong. So what do accuracy and the error rate add "
        "up to?",
    ],
    mistakes=[
        *_share_slips("fp", "fn", "wrong"),
        cancelled("(FN - FP) / all cases", lambda t, p: np.mean(t - p)),
        cancelled("(FP - FN) / all cases", lambda t, p: np.mean(p - t)),
        cancelled("the gap between FP and FN over all cases", lambda t, p: abs(np.mean(t - p))),
        Mistake(
            "subtracted from 100",
            "Your function returns 100 minus the accuracy.",
            "Accuracy is a share between 0 and 1 here, not a percentage.",
            on_counts(lambda *counts: 99 + _error_rate(*counts)),
        ),
        Mistake(
            "gave all or nothing",
            "Your function returns 1 if any prediction is wrong, and 0 otherwise.",
            "Does it compare the inputs as wholes, or lose a fraction to `//` or `int()`?",
            lambda y_true, y_pred: np.any(y_true != y_pred),
        ),
    ],
)
