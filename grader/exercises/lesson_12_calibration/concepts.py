"""Lesson 12's questions."""

import numpy as np

from grader.exercises import Finding, Question, choice, number
from grader.exercises.lesson_12_calibration.gaps import calibration_error
from grader.exercises.scored import on_labels_and_scores

_ROUNDING = 1e-9


def _hides_its_gaps(y_true: np.ndarray, scores: np.ndarray) -> Finding | None:
    if len(scores) == 0 or scores.min() < 0 or scores.max() > 1:
        return Finding(
            "gave no probabilities",
            "Your scores are not a list of probabilities.",
            "Give some cases, each with a score from 0 to 1.",
        )
    if abs(scores.mean() - y_true.mean()) > _ROUNDING:
        return Finding(
            "did not fool it",
            f"Your mean score is {scores.mean():.4g} and your share of positives is "
            f"{y_true.mean():.4g}, so the tutorial's function does not return 0.",
            "Make the scores add up to the number of positives.",
        )
    error = calibration_error(y_true, scores, 2)
    if error < 0.5 - _ROUNDING:
        return Finding(
            "gave scores that were too good",
            f"The tutorial's function returns 0, but the real error is only {error:.3g}.",
            "Make the low scores much too low, and the high scores much too high.",
        )
    return None


ERRORS_THAT_CANCEL = Question(
    "errors_that_cancel",
    on_labels_and_scores(_hides_its_gaps),
    hints=[
        "The function never looks at which score belongs to which label.",
        "Two cases are enough. Find scores that would be very good, and then swap them.",
    ],
    known_wrong=[([1, 0], [0.9, 0.1]), ([1, 0], [0.1, 0.6]), ([1, 0], [-1, 2]), ([1, 0], [0.5])],
)

SQUARED_SCORES = choice(
    "squared_scores",
    right="c",
    wrong={
        "a": "The Brier score uses each score's value, and 0.5 has become 0.25.",
        "b": "A score of 0.6 was flagged, and 0.36 is not. The same threshold now flags fewer.",
        "d": "The bins' mean scores fall, but nobody's label changes, so the gaps move.",
    },
    hints=[
        "Square 0.2, 0.5 and 0.6. What is still true of the three?",
        "Which of the four depends only on the order of the cases?",
    ],
)

BREAK_EVEN = number(
    "break_even_threshold",
    right=30 / 120,
    within=0.005,
    wrong={
        0.75: "That has the cost of a miss on top. Dear misses should bring the threshold down.",
        1 / 3: "That is one cost divided by the other. The denominator has both.",
        0.5: "That is right only when the two mistakes cost the same.",
        0.02: "That is the prevalence. Calibrated scores have already taken it into account.",
    },
    hints=[
        "Fraud is the positive class. Which of the two costs belongs to a false positive?",
        "At what chance p does blocking, 30 × (1 - p), cost as much as allowing, 90 × p?",
    ],
)
