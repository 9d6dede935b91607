"""Macro F1."""

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.binary import divide
from grader.exercises.lesson_06_multiclass.averages import (
    F1_FIRST,
    ONE_NUMBER,
    WHICH_ARRAY,
    gave_accuracy,
    gave_each,
    gave_rival,
    gave_sum,
    gave_weighted,
    macro,
    slip,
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

_ONE_VOTE = "In a macro average every class has one vote, whatever its size."
_MEAN = "A mean divides by the number of things that were added up."

MACRO_F1 = Exercise(
    "macro_f1",
    lambda y_true, y_pred: f1_score(y_true, y_pred, average="macro", zero_division=0),
    class_cases,
    traits=CLASS_TRAITS,
    clues=[NO_TRUE_POSITIVES, *CLASS_CLUES],
    hints=[
        "Your `per_class_scores` has done most of the work.",
        "Take the third of its three arrays, and return its mean.",
    ],
    mistakes=[
        gave_rival(f"That is the rival definition. {F1_FIRST}"),
        gave_weighted(_ONE_VOTE),
        gave_accuracy(f"Adding up the classes' counts leads there. {F1_FIRST}"),
        gave_each(ONE_NUMBER),
        *class_slips(macro),
        slip(
            "skipped classes that score 0",
            "leaves classes with an F1 of 0 out of the mean",
            "Those are the failures that macro F1 is there to show. 0/0 gives `0.0`, not a gap.",
            lambda c: divide(c.f1.sum(), np.count_nonzero(c.f1)),
        ),
        slip(
            "averaged precision",
            "returns the classes' mean precision",
            WHICH_ARRAY,
            lambda c: c.precision.mean(),
        ),
        slip(
            "averaged recall",
            "returns the classes' mean recall",
            WHICH_ARRAY,
            lambda c: c.recall.mean(),
        ),
        slip(
            "averaged all three scores",
            "averages precision, recall and F1 all together",
            WHICH_ARRAY,
            lambda c: np.mean([c.precision, c.recall, c.f1]),
        ),
        slip(
            "took the arithmetic mean",
            "takes the ordinary mean of precision and recall in place of F1",
            "Within a class, F1 is their harmonic mean.",
            lambda c: np.mean([c.precision, c.recall]),
        ),
        gave_sum(_MEAN),
        Mistake(
            "divided by the cases",
            "Your function divides the sum of the classes' F1 by the number of cases.",
            _MEAN,
            lambda t, p: counts_of(t, p).f1.sum() / len(t),
        ),
        *(
            slip(
                "assumed the number of classes",
                f"divides the sum of the classes' F1 by {size}, however many classes there are",
                _MEAN,
                lambda c, size=size: c.f1.sum() / size,
            )
            for size in (3, 4)
        ),
    ],
)
