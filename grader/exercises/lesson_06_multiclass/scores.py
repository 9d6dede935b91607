"""Precision, recall and F1 for every class."""

from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.lesson_06_multiclass.labels import (
    CLASS_CLUES,
    CLASS_TRAITS,
    NO_TRUE_POSITIVES,
    class_cases,
    class_slips,
    on_classes,
)
from reference_impl import precision_recall_fscore_support
from reference_impl.undefined import divide


def _three(c: Any) -> tuple[Any, Any, Any]:
    return c.precision, c.recall, c.f1


def _wrong_f1(name: str, does: str, f1: Any) -> Mistake:
    return Mistake(
        name,
        f"Precision and recall are right, but your F1 {does}.",
        "Compare it with the formula above. A perfect class should get 1, and one with a recall "
        "of 0 should get 0.",
        on_classes(lambda c: (c.precision, c.recall, f1(c))),
    )


def _or_one(value: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    return np.where(denominator == 0, 1.0, value)


PER_CLASS_SCORES = Exercise(
    "per_class_scores",
    lambda y_true, y_pred: precision_recall_fscore_support(y_true, y_pred, zero_division=0)[:3],
    class_cases,
    parts=("precision", "recall", "f1"),
    traits=[*CLASS_TRAITS, NO_TRUE_POSITIVES],
    clues=CLASS_CLUES,
    hints=[
        "`class_matrix` makes the matrix, and your `one_vs_rest_counts` turns it into four arrays.",
        "The formulas are the two-class ones. On arrays, they work out every class at once.",
        "Divide with `divide_or_zero`, since any one class may give 0/0.",
    ],
    mistakes=[
        Mistake(
            "swapped precision and recall",
            "Your function gives recall where precision belongs, and the other way round.",
            "Precision divides by the cases predicted as the class: its column. Check FP and FN, "
            "each `axis`, and the order of your arguments and of your `return`.",
            on_classes(lambda c: (c.recall, c.precision, c.f1)),
        ),
        *class_slips(_three),
        Mistake(
            "ordered classes by first appearance",
            "Your scores are right, but the classes come in the order in which they first appear.",
            "The exercise asks for sorted label order.",
            on_classes(_three, lambda t, p: dict.fromkeys(t.tolist() + p.tolist())),
        ),
        Mistake(
            "left the classes unsorted",
            "Your scores are right, but the classes do not always come in sorted order.",
            "A `set` keeps its items in an order of its own.",
            on_classes(_three, lambda t, p: set(t) | set(p)),
        ),
        _wrong_f1(
            "took the arithmetic mean",
            "is their ordinary mean",
            lambda c: (c.precision + c.recall) / 2,
        ),
        _wrong_f1("left out the 2", "is half of what it should be", lambda c: c.f1 / 2),
        _wrong_f1(
            "left out both 2s", "is TP / (TP + FP + FN)", lambda c: c.tp / (c.tp + c.fp + c.fn)
        ),
        _wrong_f1(
            "left out the lower 2",
            "is 2 TP / (TP + FP + FN)",
            lambda c: 2 * c.tp / (c.tp + c.fp + c.fn),
        ),
        _wrong_f1(
            "raised a small denominator to 1",
            "divides by 1 whenever precision + recall is less than 1",
            lambda c: 2 * c.precision * c.recall / np.maximum(c.precision + c.recall, 1),
        ),
        Mistake(
            "counted TP twice",
            "Your precision and recall count each class's TP twice in the denominator.",
            "The total of a row or a column already includes the diagonal cell.",
            on_classes(lambda c: _three(c._replace(fp=c.fp + c.tp, fn=c.fn + c.tp))),
        ),
        Mistake(
            "computed odds, not shares",
            "Your precision is TP / FP and your recall is TP / FN.",
            "A share divides one part by the whole group that the part belongs to.",
            on_classes(
                lambda c: (
                    (p := divide(c.tp, c.fp)),
                    (r := divide(c.tp, c.fn)),
                    divide(2 * p * r, p + r),
                )
            ),
        ),
        Mistake(
            "gave 1 for 0/0",
            "Your function gives 1 for a precision or recall that is 0/0.",
            "Read what the rules for this lesson say about 0/0.",
            on_classes(
                lambda c: (_or_one(c.precision, c.tp + c.fp), _or_one(c.recall, c.tp + c.fn), c.f1)
            ),
        ),
        Mistake(
            "grouped by class",
            "Your scores are right, but come as one group of three for each class.",
            "The exercise asks for three arrays: the precisions, the recalls, then the F1s.",
            on_classes(lambda c: np.transpose(_three(c))),
        ),
        Mistake(
            "averaged the classes",
            "Your function averages each score over the classes.",
            "That comes next. Here, each of the three results has one entry for each class.",
            on_classes(lambda c: np.mean(_three(c), axis=1)),
        ),
        Mistake(
            "pooled the classes",
            "Your function returns three single numbers, each equal to the accuracy.",
            "Adding the counts up over the classes does that. Keep one entry for each class.",
            lambda t, p: [np.mean(t == p)] * 3,
        ),
        Mistake(
            "kept only the last class",
            "Your function returns three single numbers: the scores of the last class.",
            "Does each turn of a loop overwrite the one before? Collect them all.",
            on_classes(lambda c: np.array(_three(c))[:, -1]),
        ),
        Mistake(
            "stopped after one class",
            "Your function returns the scores of the first class alone.",
            "Is your `return` inside the loop?",
            on_classes(lambda c: np.array(_three(c))[:, :1]),
        ),
    ],
)
