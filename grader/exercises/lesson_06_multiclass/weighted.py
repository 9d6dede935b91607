"""Weighted F1."""

from collections import Counter

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.binary import divide
from grader.exercises.lesson_06_multiclass.averages import (
    F1_FIRST,
    ONE_NUMBER,
    WHICH_ARRAY,
    gave_accuracy,
    gave_macro,
    harmonic,
    micro,
    slip,
    weigh,
    weighted,
)
from grader.exercises.lesson_06_multiclass.labels import (
    CLASS_CLUES,
    CLASS_TRAITS,
    NO_TRUE_POSITIVES,
    class_cases,
    class_slips,
    counts_of,
)
from reference_impl import f1_score

_SUPPORT = "A class's weight is its support: how many cases really belong to it."
_TOTAL_WEIGHT = "A weighted mean divides by the total of its weights."


def _weights_as_met(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    pairs = zip(counts_of(y_true, y_pred).f1, Counter(y_true).values(), strict=False)
    return sum(f1 * size for f1, size in pairs) / len(y_true)


def _weights_out_of_step(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    sizes = np.unique(y_true, return_counts=True)[1]
    return counts_of(y_true, y_pred).f1[: len(sizes)] @ sizes / len(y_true)


WEIGHTED_F1 = Exercise(
    "weighted_f1",
    lambda y_true, y_pred: f1_score(y_true, y_pred, average="weighted", zero_division=0),
    class_cases,
    traits=CLASS_TRAITS,
    clues=[NO_TRUE_POSITIVES, *CLASS_CLUES],
    hints=[
        "You need two arrays in the same order: each class's F1, and each class's support.",
        "The supports are the row totals of `class_matrix(y_true, y_pred)`.",
        "Multiply the two arrays, add up the result, and divide by the total support.",
    ],
    mistakes=[
        gave_macro("Here a large class should count for more than a small one."),
        gave_accuracy(
            "Averaging recall in place of F1 gives that. So does pooling the counts, or counting "
            "the labels of both inputs for the weights."
        ),
        slip(
            "weighted by predictions",
            "weights each class by how often it is predicted",
            f"{_SUPPORT} Is that a row of the matrix, or a column?",
            lambda c: weigh(c.f1, c.tp + c.fp),
        ),
        slip(
            "weighted by TP",
            "weights each class by its true positives alone",
            _SUPPORT,
            lambda c: weigh(c.f1, c.tp),
        ),
        slip(
            "weighted by TP",
            "multiplies each F1 by the class's TP, and divides by the number of cases",
            f"{_SUPPORT} That includes the cases that were missed.",
            lambda c: c.f1 @ c.tp / (c.tp + c.fn).sum(),
        ),
        slip(
            "favoured small classes",
            "weights each class by 1 / its size",
            "That is sometimes done in training. Here a larger class counts for more.",
            lambda c: weigh(c.f1, np.array([divide(1, size) for size in c.tp + c.fn])),
        ),
        slip(
            "divided twice",
            "returns the weighted F1 divided by the number of classes",
            "Weights that add up to 1 have already done the dividing. Mean, or sum?",
            lambda c: weighted(c) / len(c.f1),
        ),
        slip(
            "divided by the classes",
            "multiplies by the supports, but then divides by the number of classes",
            _TOTAL_WEIGHT,
            lambda c: np.mean(c.f1 * (c.tp + c.fn)),
        ),
        slip(
            "left out a division",
            "adds up F1 times support, and stops there",
            _TOTAL_WEIGHT,
            lambda c: np.sum(c.f1 * (c.tp + c.fn)),
        ),
        slip(
            "kept the classes apart",
            "returns each class's weighted share of the result",
            ONE_NUMBER,
            lambda c: c.f1 * (c.tp + c.fn) / (c.tp + c.fn).sum(),
        ),
        slip(
            "averaged before taking F1",
            "returns the harmonic mean of weighted precision and weighted recall",
            F1_FIRST,
            lambda c: harmonic(weigh(c.precision, c.tp + c.fn), micro(c)),
        ),
        slip(
            "averaged precision",
            "returns the weighted mean of the classes' precision",
            WHICH_ARRAY,
            lambda c: weigh(c.precision, c.tp + c.fn),
        ),
        Mistake(
            "ordered weights by first appearance",
            "Your weights come in the order in which classes first appear in `y_true`, "
            "but your scores are in sorted order.",
            "Each F1 must meet its own class's support. A `Counter` or a dict does not sort.",
            _weights_as_met,
        ),
        Mistake(
            "let the weights slip out of step",
            "When a class appears only in `y_pred`, your function pairs the later supports with "
            "the wrong classes' F1.",
            "That class has an F1, so it needs a support too. What is its support?",
            _weights_out_of_step,
        ),
        *class_slips(
            weighted, without=["took the classes from the truth", "kept only shared classes"]
        ),
    ],
)
