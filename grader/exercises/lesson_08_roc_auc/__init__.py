"""Lesson 8: the ROC curve, the area under it, and what that area means."""

from grader.exercises.lesson_08_roc_auc.areas import ROC_AUC
from grader.exercises.lesson_08_roc_auc.concepts import BELOW_HALF, MEANING, RESCALED, SEPARATED
from grader.exercises.lesson_08_roc_auc.curve import ROC_POINTS
from grader.exercises.lesson_08_roc_auc.multiclass import ROC_AUC_OVR
from grader.exercises.lesson_08_roc_auc.pairs import AUC_BY_PAIRS
from grader.exercises.lesson_08_roc_auc.trapezoids import TRAPEZOID_AREA

EXERCISES = [
    ROC_POINTS,
    TRAPEZOID_AREA,
    ROC_AUC,
    AUC_BY_PAIRS,
    MEANING,
    RESCALED,
    SEPARATED,
    BELOW_HALF,
    ROC_AUC_OVR,
]
