"""Lesson 7: from scores to decisions, and how to choose a threshold."""

from typing import Any

import numpy as np

from grader.exercises import Finding, Question, choice, number

from .best_f1 import BEST_F1_THRESHOLD
from .cheapest import CHEAPEST_THRESHOLD
from .counting import APPLY_THRESHOLD, COUNTS_AT_THRESHOLDS
from .recall import THRESHOLD_FOR_RECALL

_GRID = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]


def _beats_the_grid(value: Any) -> Finding | None:
    is_pair = isinstance(value, list) and [type(part) for part in value] == [list, list]
    if not (
        is_pair
        and len(value[0]) == len(value[1])
        and all(label in (0, 1) for label in value[0])
        and all(isinstance(score, int | float) and np.isfinite(score) for score in value[1])
    ):
        return Finding(
            "gave no labels and scores",
            "Your answer is not a list of 0s and 1s and an equally long list of numbers.",
            "It should look like `([0, 1], [0.2, 0.8])`: the truth, then the scores.",
        )
    actual, scores = np.array(value[0]) == 1, np.array(value[1])
    if not actual.any():
        return Finding(
            "gave no positives", "With no positives, F1 is 0 at every threshold.", "Add one."
        )
    if (scores[~actual] >= scores[actual].min()).any():
        return Finding(
            "gave overlapping classes",
            "No threshold at all gives an F1 of 1 on your input.",
            "Every positive must score higher than every negative.",
        )
    for threshold in _GRID:
        if np.array_equal(scores >= threshold, actual):
            return Finding(
                "did not beat the grid",
                f"On your input the function finds {threshold}, which does give an F1 of 1.",
                "Where could the gap between the classes hide from all nine thresholds?",
            )
    return None


EXERCISES = [
    APPLY_THRESHOLD,
    COUNTS_AT_THRESHOLDS,
    choice(
        "raising_the_threshold",
        right="c",
        wrong={
            "a": "Precision can fall if the cases that you stop flagging were true positives.",
            "b": "Recall stays where it is if the cases that you stop flagging are all negatives.",
            "d": "Accuracy rises if you drop false alarms, and falls if you drop true positives.",
        },
        hints=[
            "Raising the threshold only ever takes flags away. What can happen to TP and to FP?",
            "Try each claim on the six tumours, going from 0.4 to 0.6 and then to 0.7.",
        ],
    ),
    BEST_F1_THRESHOLD,
    Question(
        "grid_misses_threshold",
        _beats_the_grid,
        hints=[
            "Two cases are enough: one negative, and one positive that scores higher.",
            "The function tries only nine thresholds. Can you keep them all out of the gap?",
        ],
        known_wrong=[([0, 1], [0.2, 0.8]), ([1, 0], [0.2, 0.8]), ([0], [0.5]), ([0, 1], [0.5])],
    ),
    THRESHOLD_FOR_RECALL,
    number(
        "cost_of_six_tumours",
        right=6,
        within=0,
        wrong={
            2: "That is the number of mistakes, or the cost at 0.4. Price each mistake at 0.7.",
            11: "The tumour that scores exactly 0.7 is flagged.",
            5: "That is the miss. There is a false alarm too.",
            1: "That is the false alarm. There is a miss too.",
        },
        hints=[
            "Which tumours score 0.7 or more? Are any of them benign?",
            "Count the false alarms and the misses, and multiply each count by its price.",
        ],
    ),
    CHEAPEST_THRESHOLD,
    choice(
        "tuned_on_the_same_data",
        right="a",
        wrong={
            "b": "The search took the best of hundreds of tries, so luck worked for it.",
            "c": "The threshold was fitted to these tumours, even though the model was not.",
            "d": "New tumours from the same clinic are much alike, so it is a useful guide.",
        },
        hints=[
            "The cost curve is jagged. Would its dips be in the same places for other tumours?",
            "If you pick the lowest of many noisy numbers, was its luck probably good or bad?",
        ],
    ),
]
