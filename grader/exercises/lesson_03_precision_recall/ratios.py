"""The five metrics that divide one box by its row or its column."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import divide, label_cases, on_counts, ratio_slips, zero_over_zero
from reference_impl import binary_counts

_COUNT_FIRST = "`tp, fp, fn, tn = count_outcomes(y_true, y_pred)` gives you the four counts."
_WRONG_PART = "The group is right. A better model should score higher."
_ORDER = "If you unpack `count_outcomes`, the order is `tp, fp, fn, tn`."


def _ratio(name: str, empty: Trait, hints: list[str], mistakes: list[Mistake]) -> Exercise:
    return Exercise(
        name,
        lambda y_true, y_pred: getattr(binary_counts(y_true, y_pred), name),
        label_cases,
        hints,
        mistakes,
        traits=[empty],
        binary=True,
    )


def _share(top: str, other: str) -> Callable[..., float]:
    """The function `top / (top + other)`, where each is "tp", "fp", "fn" or "tn"."""

    def share(y_true: np.ndarray, y_pred: np.ndarray) -> float:
        counts = binary_counts(y_true, y_pred)._asdict()
        return divide(counts[top], counts[top] + counts[other])

    return share


def _slips(top: str, other: str) -> list[Mistake]:
    slips = ratio_slips(top, other)
    unbracketed = next(slip for slip in slips if slip.name == "left out the brackets")
    guarded = replace(
        unbracketed,
        says=f"Unless {top.upper()} is zero, your function divides it by itself and then adds "
        f"{other.upper()}.",
        faulty=lambda *labels: _share(top, other)(*labels) and unbracketed.faulty(*labels),
    )
    return [*slips, guarded]


def _mixed_up(top: str, other: str, meaning: str = "") -> Mistake:
    """What the right formula comes to when the counts are unpacked in a familiar, wrong order."""
    a, b = top.upper(), other.upper()
    return Mistake(
        f"computed {meaning}" if meaning else "mixed up the counts",
        f"Your function returns {a} / ({a} + {b}){meaning and f', which is {meaning}'}.",
        f"Which two boxes make up this metric's group? {_ORDER}",
        _share(top, other),
    )


def _one_minus(metric: str) -> Mistake:
    return Mistake(
        f"computed 1 - {metric}",
        f"Your function returns 1 - {metric}.",
        f"That looks at the same cases as {metric} does. Which group does the docstring name?",
        lambda y_true, y_pred: 1 - getattr(binary_counts(y_true, y_pred), metric),
    )


PRECISION = _ratio(
    "precision",
    zero_over_zero("nothing is predicted positive", lambda tp, fp, fn, tn: tp + fp),
    hints=[
        _COUNT_FIRST,
        "Two of the four boxes hold the flagged cases. Which of those two was flagged rightly?",
        "Divide that box by the sum of the two, but first return 0.0 if the sum is zero.",
    ],
    mistakes=[
        Mistake(
            "computed recall",
            "Your function returns TP / (TP + FN), which is recall.",
            "Precision is about the cases that were flagged. Check the denominator, "
            "and that FP and FN (or the two arguments) have not changed places. " + _ORDER,
            _share("tp", "fn"),
        ),
        Mistake(
            "divided by the real negatives",
            "Your function returns TP / (TN + FP), so it divides by the real negatives.",
            "The cases on top should be part of the group underneath. Which cases were flagged?",
            on_counts(lambda tp, fp, fn, tn: divide(tp, tn + fp)),
        ),
        Mistake(
            "divided by all cases",
            "Your function divides TP by the number of all cases.",
            "Precision ignores every case that was not flagged.",
            on_counts(lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn)),
        ),
        Mistake(
            "counted the false alarms",
            "Your function returns FP / (TP + FP), the share of flags that are wrong.",
            _WRONG_PART,
            _share("fp", "tp"),
        ),
        _mixed_up("tn", "fp", "specificity"),
        *_slips("tp", "fp"),
    ],
)

RECALL = _ratio(
    "recall",
    zero_over_zero("there are no real positives", lambda tp, fp, fn, tn: tp + fn),
    hints=[
        _COUNT_FIRST,
        "A real positive is either found or missed. Which two boxes are those?",
        "Divide the found ones by the sum of the two, but first return 0.0 if the sum is zero.",
    ],
    mistakes=[
        Mistake(
            "computed precision",
            "Your function returns TP / (TP + FP), which is precision.",
            "Recall is about the cases that really are positive. Check the denominator, "
            "and that FP and FN (or the two arguments) have not changed places.",
            _share("tp", "fp"),
        ),
        Mistake(
            "computed specificity",
            "Your function returns TN / (TN + FP), the recall of class 0.",
            f"In this course 1 is positive. {_ORDER}",
            _share("tn", "fp"),
        ),
        Mistake(
            "counted the misses",
            "Your function returns FN / (TP + FN), the share of positives that are missed.",
            _WRONG_PART,
            _share("fn", "tp"),
        ),
        _mixed_up("tn", "fn", "NPV"),
        _mixed_up("tp", "tn"),
        _one_minus("precision"),
        *_slips("tp", "fn"),
    ],
)

_NO_NEGATIVES = zero_over_zero("there are no real negatives", lambda tp, fp, fn, tn: tn + fp)

SPECIFICITY = _ratio(
    "specificity",
    _NO_NEGATIVES,
    hints=[
        "The group is the real negatives: the top row of the matrix.",
        "A real negative is either cleared (TN) or gets a false alarm (FP). You want the share "
        "that are cleared, or 0.0 if the row is empty.",
    ],
    mistakes=[
        Mistake(
            "computed NPV",
            "Your function returns TN / (TN + FN), which is the negative predictive value.",
            "A false negative is really a positive. Which mistake happens to real negatives?",
            _share("tn", "fn"),
        ),
        Mistake(
            "computed recall",
            "Your function returns TP / (TP + FN), which is recall.",
            "Specificity asks the same question about the other class.",
            _share("tp", "fn"),
        ),
        Mistake(
            "computed the false positive rate",
            "Your function returns FP / (TN + FP), which is the false positive rate.",
            _WRONG_PART,
            _share("fp", "tn"),
        ),
        _mixed_up("tp", "fp", "precision"),
        _mixed_up("fp", "fn"),
        _one_minus("recall"),
        *_slips("tn", "fp"),
    ],
)

FALSE_POSITIVE_RATE = _ratio(
    "false_positive_rate",
    _NO_NEGATIVES,
    hints=[
        "The group is the same as for specificity: the real negatives.",
        "This time the false alarms go on top. With no real negatives, return 0.0, "
        "which is not what `1 - specificity(...)` gives.",
    ],
    mistakes=[
        Mistake(
            "divided by the flagged cases",
            "Your function returns FP / (TP + FP), the share of flags that are wrong.",
            "That is the false discovery rate. Who can get a false alarm in the first place?",
            _share("fp", "tp"),
        ),
        Mistake(
            "divided by all cases",
            "Your function divides FP by the number of all cases.",
            "A real positive can never be a false positive, so it is not in the group.",
            on_counts(lambda tp, fp, fn, tn: fp / (tp + fp + fn + tn)),
        ),
        Mistake(
            "computed the false negative rate",
            "Your function returns FN / (TP + FN), the share of positives that are missed.",
            "That is the other kind of mistake. This one is about false alarms.",
            _share("fn", "tp"),
        ),
        Mistake(
            "gave 1 for 0/0",
            "Your function returns 1 when there are no real negatives, as 1 - specificity does.",
            "Specificity is 0/0 there, and so is this rate. What does 0/0 give in this course?",
            on_counts(lambda tp, fp, fn, tn: 1 - divide(tn, tn + fp)),
        ),
        _mixed_up("fn", "fp"),
        _one_minus("precision"),
        _one_minus("recall"),
        *(slip for slip in _slips("fp", "tn") if slip.name != "gave 1 for 0/0"),
    ],
)

NPV = _ratio(
    "npv",
    zero_over_zero("nothing is predicted negative", lambda tp, fp, fn, tn: tn + fn),
    hints=[
        "The group is everyone who was cleared: the left-hand column of the matrix.",
        "Both boxes in that column end in N. You want the share that were cleared rightly, "
        "or 0.0 if the column is empty.",
    ],
    mistakes=[
        Mistake(
            "computed specificity",
            "Your function returns TN / (TN + FP), which is specificity.",
            "NPV is about the cases that were predicted negative. Was a false positive one?",
            _share("tn", "fp"),
        ),
        Mistake(
            "counted the wrongly cleared",
            "Your function returns FN / (TN + FN), the share of cleared cases that are positive.",
            _WRONG_PART,
            _share("fn", "tn"),
        ),
        _mixed_up("tp", "fn", "recall"),
        _mixed_up("fp", "tn", "the false positive rate"),
        _one_minus("precision"),
        *_slips("tn", "fn"),
    ],
)
