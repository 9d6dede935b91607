"""The three averages of F1, and the mistake of giving one for another."""

from typing import Any

import numpy as np

from grader.exercises import Mistake
from grader.exercises.binary import divide
from grader.exercises.lesson_06_multiclass.labels import on_classes

WHICH_ARRAY = "`per_class_scores` returns three arrays: which one do you need?"
F1_FIRST = "Work out each class's F1 first, and average afterwards."
ONE_NUMBER = "One step is left: the exercise asks for a single number."


def macro(c: Any) -> float:
    return divide(c.f1.sum(), len(c.f1))


def weigh(values: np.ndarray, weights: np.ndarray) -> float:
    return divide((values * weights).sum(), weights.sum())


def weighted(c: Any) -> float:
    return weigh(c.f1, c.tp + c.fn)


def micro(c: Any) -> float:
    return divide(2 * c.tp.sum(), (2 * c.tp + c.fp + c.fn).sum())


def harmonic(a: float, b: float) -> float:
    return divide(2 * a * b, a + b)


def slip(name: str, does: str, nudge: str, formula: Any) -> Mistake:
    return Mistake(name, f"Your function {does}.", nudge, on_classes(formula))


def gave_macro(nudge: str) -> Mistake:
    return slip("computed macro F1", "returns the plain mean of the classes' F1", nudge, macro)


def gave_weighted(nudge: str) -> Mistake:
    return slip("computed weighted F1", "weights each class's F1 by its size", nudge, weighted)


def gave_accuracy(nudge: str) -> Mistake:
    does = "returns the accuracy: the share of all cases that are predicted rightly"
    return slip("computed accuracy", does, nudge, micro)


def gave_rival(nudge: str) -> Mistake:
    return slip(
        "averaged before taking F1",
        "returns the harmonic mean of the classes' mean precision and mean recall",
        nudge,
        lambda c: harmonic(c.precision.mean(), c.recall.mean()),
    )


def gave_each(nudge: str) -> Mistake:
    return slip("kept the classes apart", "returns one F1 for each class", nudge, lambda c: c.f1)


def gave_sum(nudge: str) -> Mistake:
    return slip("added up the scores", "adds up the classes' F1", nudge, lambda c: c.f1.sum())
