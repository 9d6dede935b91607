"""Lesson 12: whether scores can be read as probabilities."""

from grader.exercises.lesson_12_calibration.concepts import (
    BREAK_EVEN,
    ERRORS_THAT_CANCEL,
    SQUARED_SCORES,
)
from grader.exercises.lesson_12_calibration.gaps import CALIBRATION_ERROR
from grader.exercises.lesson_12_calibration.losses import BRIER_SCORE, LOG_LOSS
from grader.exercises.lesson_12_calibration.points import RELIABILITY_POINTS

EXERCISES = [
    BRIER_SCORE,
    LOG_LOSS,
    RELIABILITY_POINTS,
    CALIBRATION_ERROR,
    ERRORS_THAT_CANCEL,
    SQUARED_SCORES,
    BREAK_EVEN,
]
