"""F1, and the mistakes that it shares with F-beta."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import divide, label_cases, on_counts, zero_over_zero
from grader.exercises.lesson_04_f_scores.harmonic import BRACKETS, harmonic_mean
from reference_impl import binary_counts


def on_rates(formula: Callable[..., Any]) -> Callable[..., Any]:
    """Turn `formula(precision, recall, *rest)` into a function of `(y_true, y_pred, *rest)`."""
    return on_counts(
        lambda tp, fp, fn, tn, *rest: formula(divide(tp, tp + fp), divide(tp, tp + fn), *rest)
    )


F_TRAITS = [
    zero_over_zero(
        "neither the labels nor the predictions hold a positive",
        lambda tp, fp, fn, *rest: tp + fp + fn,
    ),
    Trait(
        "there are no true positives",
        "Precision and recall are then both 0, or 0/0 themselves. In this course 0/0 gives `0.0`: "
        "look at every denominator before you divide.",
        on_counts(lambda tp, *rest: tp == 0),
    ),
]


def either_score_slips(score: Callable[..., float]) -> list[Mistake]:
    """Mistakes that look the same in F1 and in F-beta, where `score` is the right function."""

    def one_if(empty: Callable[[int, int, int], bool]) -> Callable[..., float]:
        return lambda *args: 1.0 if empty(*binary_counts(*args[:2])[:3]) else score(*args)

    def zero_if_a_box_is_empty(*args: Any) -> float:
        return score(*args) if all(binary_counts(*args[:2])[:3]) else 0.0

    return [
        Mistake(
            "returned precision alone",
            "Your function returns precision alone, so a miss never counts against it.",
            "An F score needs recall too. Have you used the same one twice?",
            on_rates(lambda p, r, *rest: p),
        ),
        Mistake(
            "returned recall alone",
            "Your function returns recall alone, so a false alarm never counts against it.",
            "An F score needs precision too. Have you used the same one twice?",
            on_rates(lambda p, r, *rest: r),
        ),
        Mistake(
            "gave 1 for 0/0",
            "Your function returns 1 when neither the labels nor the predictions hold a positive.",
            "Some libraries do that. Read what this exercise says about 0/0.",
            one_if(lambda tp, fp, fn: tp + fp + fn == 0),
        ),
        Mistake(
            "gave 1 for finding nothing",
            "Your function returns 1, the best score, whenever there are no true positives.",
            "What does 0/0 give in this course? A tiny number on top and underneath makes it 1.",
            one_if(lambda tp, fp, fn: tp == 0),
        ),
        Mistake(
            "guarded the wrong count",
            "Your function returns 0 whenever FP or FN is zero, even for a perfect model.",
            "Only a denominator of zero needs special care. Test the whole denominator.",
            zero_if_a_box_is_empty,
        ),
    ]


def _f1(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return binary_counts(y_true, y_pred).f1


F1 = Exercise(
    "f1",
    _f1,
    label_cases,
    binary=True,
    traits=F_TRAITS,
    hints=[
        "`precision(y_true, y_pred)` and `recall(y_true, y_pred)` are supplied. Keep their results "
        "under new names, such as `p` and `r`.",
        "You have already written the function that combines two numbers in the right way.",
    ],
    mistakes=[
        *either_score_slips(_f1),
        Mistake(
            "took the plain mean",
            "Your function returns the plain mean of precision and recall.",
            "That gives at least 0.5 for flagging everyone. Which mean does F1 use?",
            on_rates(lambda p, r: (p + r) / 2),
        ),
        Mistake(
            "took the geometric mean",
            "Your function returns the square root of precision × recall, their geometric mean.",
            "Which mean does F1 use?",
            on_rates(lambda p, r: (p * r) ** 0.5),
        ),
        Mistake(
            "left out the 2",
            "Your function returns half of F1.",
            "A perfect model should score 1. What is missing from the top of the fraction?",
            on_rates(lambda p, r: harmonic_mean(p, r) / 2),
        ),
        Mistake(
            "counted TP once",
            "Your function returns TP / (TP + FP + FN), a stricter score called the Jaccard index.",
            "TP is part of both precision and recall. How many times does it count in F1?",
            on_counts(lambda tp, fp, fn, tn: divide(tp, tp + fp + fn)),
        ),
        Mistake(
            "doubled TP only on top",
            "Your function returns 2 TP / (TP + FP + FN), which can exceed 1.",
            "A perfect model should score 1. Compare how TP appears on top and underneath.",
            on_counts(lambda tp, fp, fn, tn: divide(2 * tp, tp + fp + fn)),
        ),
        Mistake(
            "left out the brackets",
            "Your function returns 3 × recall, which is what `2 * p * r / p + r` comes to.",
            BRACKETS,
            on_rates(lambda p, r: 3 * r),
        ),
        Mistake(
            "swapped the sum and the product",
            "Your function returns 2 × (precision + recall) / (precision × recall).",
            "If either is near zero, F1 should be too. Which part belongs on top?",
            on_rates(lambda p, r: divide(2 * (p + r), p * r)),
        ),
        Mistake(
            "used specificity for precision",
            "Your function returns the harmonic mean of recall and specificity.",
            "F1 does not use TN at all. Which two metrics does it combine?",
            on_counts(
                lambda tp, fp, fn, tn: harmonic_mean(divide(tp, tp + fn), divide(tn, tn + fp))
            ),
        ),
        Mistake(
            "averaged over both classes",
            "Your function returns the mean of two F1 scores, one with each class as positive.",
            "Here only 1 is the positive class.",
            lambda y_true, y_pred: (_f1(y_true, y_pred) + _f1(1 - y_true, 1 - y_pred)) / 2,
        ),
    ],
)
