"""Lesson 14: sample weights, and metrics group by group."""

from grader.exercises.lesson_14_weights_and_groups.concepts import (
    AUDITED_RECALL,
    FOOLED_AUDIT,
    THREE_PROMISES,
    TWENTY_OF_TWENTY,
)
from grader.exercises.lesson_14_weights_and_groups.groups import LARGEST_GAP, RECALL_BY_GROUP
from grader.exercises.lesson_14_weights_and_groups.weights import (
    WEIGHTED_COUNTS,
    WEIGHTED_PRECISION,
)

EXERCISES = [
    WEIGHTED_COUNTS,
    WEIGHTED_PRECISION,
    AUDITED_RECALL,
    RECALL_BY_GROUP,
    LARGEST_GAP,
    FOOLED_AUDIT,
    TWENTY_OF_TWENTY,
    THREE_PROMISES,
]
