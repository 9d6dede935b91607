"""Macro, weighted and micro F1."""

from collections import Counter
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.binary import divide
from grader.exercises.lesson_06_multiclass.labels import (
    CLASS_TRAITS,
    class_cases,
    class_slips,
    counts_of,
    on_classes,
)
from reference_impl import f1_score


def _macro(c: Any) -> float:
    return divide(c.f1.sum(), len(c.f1))


def _weigh(values: np.ndarray, weights: np.ndarray) -> float:
    return divide((values * weights).sum(), weights.sum())


def _weighted(c: Any) -> float:
    return _weigh(c.f1, c.tp + c.fn)


def _micro(c: Any) -> float:
    return divide(2 * c.tp.sum(), (2 * c.tp + c.fp + c.fn).sum())


def _harmonic(a: float, b: float) -> float:
    return divide(2 * a * b, a + b)


def _slip(name: str, does: str, nudge: str, formula: Any) -> Mistake:
    return Mistake(name, f"Your function {does}.", nudge, on_classes(formula))


def _gave_macro(nudge: str) -> Mistake:
    return _slip("computed macro F1", "returns the plain mean of the classes' F1", nudge, _macro)


def _gave_weighted(nudge: str) -> Mistake:
    return _slip("computed weighted F1", "weights each class's F1 by its size", nudge, _weighted)


def _gave_accuracy(nudge: str) -> Mistake:
    does = "returns the accuracy: the share of all cases that are predicted rightly"
    return _slip("computed accuracy", does, nudge, _micro)


def _gave_rival(nudge: str) -> Mistake:
    return _slip(
        "averaged before taking F1",
        "returns the harmonic mean of the classes' mean precision and mean recall",
        nudge,
        lambda c: _harmonic(c.precision.mean(), c.recall.mean()),
    )


def _gave_each(nudge: str) -> Mistake:
    return _slip("kept the classes apart", "returns one F1 for each class", nudge, lambda c: c.f1)


def _weights_as_met(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    pairs = zip(counts_of(y_true, y_pred).f1, Counter(y_true).values(), strict=False)
    return sum(f1 * size for f1, size in pairs) / len(y_true)


def _weights_out_of_step(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    sizes = np.unique(y_true, return_counts=True)[1]
    return counts_of(y_true, y_pred).f1[: len(sizes)] @ sizes / len(y_true)


_WHICH_ARRAY = "`per_class_scores` returns three arrays. Which one do you need?"
_F1_FIRST = "Work out each class's F1 first, and average afterwards."
_ONE_VOTE = "In a macro average every class has one vote, whatever its size."
_SUPPORT = "A class's weight is its support: how many cases really belong to it."
_POOL = "Add the counts up over the classes first, and use the formula only once."
_MEAN = "A mean divides by the number of things that were added up."
_FORMULA = "Compare it with the formula for F1 from counts. Where are the 2s?"

MACRO_F1 = Exercise(
    "macro_f1",
    lambda y_true, y_pred: f1_score(y_true, y_pred, average="macro", zero_division=0),
    class_cases,
    traits=CLASS_TRAITS,
    hints=[
        "Your `per_class_scores` has done most of the work.",
        "Take the third of its three arrays, and return its mean.",
    ],
    mistakes=[
        _gave_rival(f"That is the rival definition. {_F1_FIRST}"),
        _gave_weighted(_ONE_VOTE),
        _gave_accuracy(f"Adding up the classes' counts leads there. {_F1_FIRST}"),
        _gave_each("One step is left: the exercise asks for a single number."),
        *class_slips(_macro),
        _slip(
            "skipped classes that score 0",
            "leaves classes with an F1 of 0 out of the mean",
            "Those are the failures that macro F1 is there to show. 0/0 gives `0.0`, not a gap.",
            lambda c: divide(c.f1.sum(), np.count_nonzero(c.f1)),
        ),
        _slip(
            "averaged precision",
            "returns the classes' mean precision",
            _WHICH_ARRAY,
            lambda c: c.precision.mean(),
        ),
        _slip(
            "averaged recall",
            "returns the classes' mean recall",
            _WHICH_ARRAY,
            lambda c: c.recall.mean(),
        ),
        _slip(
            "averaged all three scores",
            "averages precision, recall and F1 all together",
            _WHICH_ARRAY,
            lambda c: np.mean([c.precision, c.recall, c.f1]),
        ),
        _slip(
            "took the arithmetic mean",
            "takes the ordinary mean of precision and recall in place of F1",
            "Within a class, F1 is their harmonic mean.",
            lambda c: np.mean([c.precision, c.recall]),
        ),
        _slip("left out a division", "adds up the classes' F1", _MEAN, lambda c: c.f1.sum()),
        Mistake(
            "divided by the cases",
            "Your function divides the sum of the classes' F1 by the number of cases.",
            _MEAN,
            lambda t, p: counts_of(t, p).f1.sum() / len(t),
        ),
        *(
            _slip(
                "assumed the number of classes",
                f"divides the sum of the classes' F1 by {size}, however many classes there are",
                _MEAN,
                lambda c, size=size: c.f1.sum() / size,
            )
            for size in (3, 4)
        ),
    ],
)

WEIGHTED_F1 = Exercise(
    "weighted_f1",
    lambda y_true, y_pred: f1_score(y_true, y_pred, average="weighted", zero_division=0),
    class_cases,
    traits=CLASS_TRAITS,
    hints=[
        "You need two arrays in the same order: each class's F1, and each class's support.",
        "The supports are the row totals of `class_matrix(y_true, y_pred)`.",
        "Multiply the two arrays, add up the result, and divide by the total support.",
    ],
    mistakes=[
        _gave_macro("Here a large class should count for more than a small one."),
        _gave_accuracy(
            "Averaging recall in place of F1 gives that. So does pooling the counts, or counting "
            "the labels of both inputs for the weights."
        ),
        _slip(
            "weighted by predictions",
            "weights each class by how often it is predicted",
            f"{_SUPPORT} Is that a row of the matrix, or a column?",
            lambda c: _weigh(c.f1, c.tp + c.fp),
        ),
        _slip(
            "weighted by TP",
            "weights each class by its true positives alone",
            _SUPPORT,
            lambda c: _weigh(c.f1, c.tp),
        ),
        _slip(
            "favoured small classes",
            "weights each class by 1 / its size",
            "That is sometimes done in training. Here a larger class counts for more.",
            lambda c: _weigh(c.f1, np.array([divide(1, size) for size in c.tp + c.fn])),
        ),
        _slip(
            "divided twice",
            "returns the weighted F1 divided by the number of classes",
            "Weights that add up to 1 have already done the dividing. Mean, or sum?",
            lambda c: _weighted(c) / len(c.f1),
        ),
        _slip(
            "divided by the classes",
            "multiplies by the supports, but then divides by the number of classes",
            "A weighted mean divides by the total of its weights.",
            lambda c: np.mean(c.f1 * (c.tp + c.fn)),
        ),
        _slip(
            "left out a division",
            "adds up F1 times support, and stops there",
            "A weighted mean divides by the total of its weights.",
            lambda c: np.sum(c.f1 * (c.tp + c.fn)),
        ),
        _slip(
            "kept the classes apart",
            "returns each class's weighted share of the result",
            "One step is left: the exercise asks for a single number.",
            lambda c: c.f1 * (c.tp + c.fn) / (c.tp + c.fn).sum(),
        ),
        _slip(
            "averaged before taking F1",
            "returns the harmonic mean of weighted precision and weighted recall",
            _F1_FIRST,
            lambda c: _harmonic(_weigh(c.precision, c.tp + c.fn), _micro(c)),
        ),
        _slip(
            "averaged precision",
            "returns the weighted mean of the classes' precision",
            _WHICH_ARRAY,
            lambda c: _weigh(c.precision, c.tp + c.fn),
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
            _weighted, without=["took the classes from the truth", "kept only shared classes"]
        ),
    ],
)

MICRO_F1 = Exercise(
    "micro_f1",
    lambda y_true, y_pred: f1_score(y_true, y_pred, average="micro", zero_division=0),
    class_cases,
    traits=CLASS_TRAITS,
    hints=[
        "Get every class's counts from `class_matrix` and your `one_vs_rest_counts`.",
        "Add up the TPs, the FPs and the FNs. Put the three totals into 2 TP / (2 TP + FP + FN).",
    ],
    mistakes=[
        _gave_macro(_POOL),
        _gave_weighted(_POOL),
        _gave_rival(_POOL),
        _gave_each(_POOL),
        _slip(
            "included true negatives",
            "returns (TP + TN) / (TP + FP + FN + TN) of the pooled counts",
            "That counts each case once for every class. Does F1 use TN at all?",
            lambda c: c.accuracy.mean(),
        ),
        _slip(
            "counted each mistake once",
            "returns 2 × right / (2 × right + wrong), so each wrong case counts only once",
            "A wrong case is a miss for one class. What is it for the class that was predicted?",
            lambda c: 2 * c.tp.sum() / (2 * c.tp + c.fn).sum(),
        ),
        _slip(
            "left out both 2s",
            "returns TP / (TP + FP + FN) of the pooled counts",
            _FORMULA,
            lambda c: c.tp.sum() / (c.tp + c.fp + c.fn).sum(),
        ),
        _slip(
            "left out the lower 2",
            "returns 2 TP / (TP + FP + FN) of the pooled counts",
            _FORMULA,
            lambda c: 2 * c.tp.sum() / (c.tp + c.fp + c.fn).sum(),
        ),
        _slip(
            "counted TP as mistakes",
            "behaves as if every case, right or wrong, were among the FP and the FN",
            "The total of a row or a column includes the diagonal cell.",
            lambda c: c.tp.sum() / (2 * c.tp + c.fn).sum(),
        ),
        _slip(
            "averaged recall",
            "returns the classes' mean recall",
            _POOL,
            lambda c: c.recall.mean(),
        ),
        *class_slips(_micro),
    ],
)
