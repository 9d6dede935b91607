"""Micro F1."""

from grader.exercises import Exercise
from grader.exercises.lesson_06_multiclass.averages import (
    gave_each,
    gave_macro,
    gave_rival,
    gave_sum,
    gave_weighted,
    micro,
    slip,
)
from grader.exercises.lesson_06_multiclass.labels import (
    CLASS_CLUES,
    CLASS_TRAITS,
    NO_TRUE_POSITIVES,
    class_cases,
    class_slips,
)
from reference_impl import f1_score

_POOL = "Add the counts up over the classes first, and use the formula only once."
_FORMULA = "Compare it with the formula for F1 from counts. Where are the 2s?"

MICRO_F1 = Exercise(
    "micro_f1",
    lambda y_true, y_pred: f1_score(y_true, y_pred, average="micro", zero_division=0),
    class_cases,
    traits=CLASS_TRAITS,
    clues=[NO_TRUE_POSITIVES, *CLASS_CLUES],
    hints=[
        "Get every class's counts from `class_matrix` and your `one_vs_rest_counts`.",
        "Add up the TPs, the FPs and the FNs. Put the three totals into 2 TP / (2 TP + FP + FN).",
    ],
    mistakes=[
        gave_macro(_POOL),
        gave_weighted(_POOL),
        gave_rival(_POOL),
        gave_each(_POOL),
        gave_sum(_POOL),
        slip(
            "included true negatives",
            "returns (TP + TN) / (TP + FP + FN + TN) of the pooled counts",
            "That counts each case once for every class. Does F1 use TN at all?",
            lambda c: c.accuracy.mean(),
        ),
        slip(
            "counted each mistake once",
            "returns 2 × right / (2 × right + wrong), so each wrong case counts only once",
            "A wrong case is a miss for one class. What is it for the class that was predicted?",
            lambda c: 2 * c.tp.sum() / (2 * c.tp + c.fn).sum(),
        ),
        slip(
            "left out both 2s",
            "returns TP / (TP + FP + FN) of the pooled counts",
            _FORMULA,
            lambda c: c.tp.sum() / (c.tp + c.fp + c.fn).sum(),
        ),
        slip(
            "left out the lower 2",
            "returns 2 TP / (TP + FP + FN) of the pooled counts",
            _FORMULA,
            lambda c: 2 * c.tp.sum() / (c.tp + c.fp + c.fn).sum(),
        ),
        slip(
            "counted TP as mistakes",
            "behaves as if every case, right or wrong, were among the FP and the FN",
            "The total of a row or a column includes the diagonal cell.",
            lambda c: c.tp.sum() / (2 * c.tp + c.fn).sum(),
        ),
        slip(
            "averaged recall",
            "returns the classes' mean recall",
            _POOL,
            lambda c: c.recall.mean(),
        ),
        *class_slips(micro),
    ],
)
