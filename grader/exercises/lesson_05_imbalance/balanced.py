"""Balanced accuracy."""

import math

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import divide
from grader.exercises.lesson_05_imbalance.common import (
    BRACKETS,
    COUNT_FIRST,
    PLAIN_ACCURACY,
    metric_cases,
    on_metrics,
)
from reference_impl import Counts, binary_counts


def _has_both_classes(y_true: np.ndarray, y_pred: np.ndarray) -> bool:
    return 0 < int(y_true.sum()) < len(y_true)


BALANCED_ACCURACY = Exercise(
    "balanced_accuracy",
    lambda y_true, y_pred: binary_counts(y_true, y_pred).balanced_accuracy,
    lambda rng: (labels for labels in metric_cases(rng) if _has_both_classes(*labels)),
    binary=True,
    # With one class, 0/0 as 0 gives a perfect model 0.5, and scikit-learn gives it 1.
    valid=_has_both_classes,
    traits=[
        Trait(
            "the model predicts the same class for every case",
            "Both rows of the matrix still have cases in them, so the formula works as usual.",
            lambda y_true, y_pred: len(np.unique(y_pred)) == 1,
        )
    ],
    hints=[
        COUNT_FIRST,
        "Work out the share of the real positives that is right, and then of the real negatives.",
        "Add the two shares and halve the sum. Mind the brackets.",
    ],
    mistakes=[
        PLAIN_ACCURACY,
        Mistake(
            "averaged precision and recall",
            "Your function returns the mean of precision and recall.",
            "Both of those are about the positives. Which metric is recall for the negatives?",
            on_metrics(lambda c: (c.precision + c.recall) / 2),
        ),
        Mistake(
            "averaged the columns",
            "Your function returns the mean of precision and NPV, the two columns of the matrix.",
            "Each share should be of one true class. Have FP and FN changed places, or TP and TN? "
            "`count_outcomes` takes `y_true` first, and returns TP, FP, FN, TN in that order.",
            on_metrics(lambda c: (c.precision + c.npv) / 2),
        ),
        Mistake(
            "used NPV for specificity",
            "Your function averages recall with TN / (TN + FN), which is NPV.",
            "Which mistake happens to real negatives?",
            on_metrics(lambda c: (c.recall + c.npv) / 2),
        ),
        Mistake(
            "used precision for recall",
            "Your function averages specificity with TP / (TP + FP), which is precision.",
            "Which mistake happens to real positives?",
            on_metrics(lambda c: (c.precision + c.specificity) / 2),
        ),
        Mistake(
            "used the false positive rate",
            "Your function averages recall with FP / (FP + TN), the false positive rate.",
            "Both halves should grow as the model gets better.",
            on_metrics(lambda c: (c.recall + c.false_positive_rate) / 2),
        ),
        Mistake(
            "unpacked the counts in another order",
            "Your function behaves as if the counts came in the order TP, TN, FP, FN.",
            "`count_outcomes` returns TP, FP, FN, TN. Names on the left of `=` go by position.",
            on_metrics(lambda c: Counts(tp=c.tp, tn=c.fp, fp=c.fn, fn=c.tn).balanced_accuracy),
        ),
        Mistake(
            "did not halve",
            "Your function returns recall + specificity, which can reach 2.",
            "A mean needs one more step.",
            on_metrics(lambda c: c.recall + c.specificity),
        ),
        Mistake(
            "left out the brackets",
            "Your function halves specificity, and adds the whole of recall.",
            BRACKETS,
            on_metrics(lambda c: c.recall + c.specificity / 2),
        ),
        Mistake(
            "left out the brackets",
            "Your function halves recall, and adds the whole of specificity.",
            BRACKETS,
            on_metrics(lambda c: c.recall / 2 + c.specificity),
        ),
        Mistake(
            "took the harmonic mean",
            "Your function returns the harmonic mean of recall and specificity.",
            "Unlike F1, balanced accuracy uses the plain mean.",
            on_metrics(lambda c: divide(2 * c.recall * c.specificity, c.recall + c.specificity)),
        ),
        Mistake(
            "took the geometric mean",
            "Your function returns the square root of recall × specificity.",
            "That is another metric, the G-mean. Balanced accuracy uses the plain mean.",
            on_metrics(lambda c: math.sqrt(c.recall * c.specificity)),
        ),
        Mistake(
            "rescaled it",
            "Your function returns recall + specificity - 1, which gives guessing 0.",
            "That is another metric, Youden's J. On balanced accuracy, guessing scores 0.5.",
            on_metrics(lambda c: c.recall + c.specificity - 1),
        ),
    ],
)
