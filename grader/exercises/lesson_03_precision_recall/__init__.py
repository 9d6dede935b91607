"""Lesson 3: precision, recall, their mirror images, and prevalence."""

from typing import Any

from grader.exercises import Finding, Question, choice, number
from grader.exercises.binary import label_pair_problem
from grader.exercises.lesson_03_precision_recall.prevalence import AT_PREVALENCE
from grader.exercises.lesson_03_precision_recall.ratios import (
    FALSE_POSITIVE_RATE,
    NPV,
    PRECISION,
    RECALL,
    SPECIFICITY,
)
from reference_impl import binary_counts


def _exceeds_one(value: Any) -> Finding | None:
    if problem := label_pair_problem(value):
        return problem
    tp, fp, _, tn = binary_counts(*value)
    if tn + fp == 0:
        return Finding(
            "made it crash",
            "With no real negatives the function divides by zero, so it returns nothing at all.",
            "That is a bug too, but look for an input on which it returns more than 1.",
        )
    if tp <= tn + fp:
        return Finding(
            "did not get past 1",
            f"On your input it returns {tp} / ({tn} + {fp}), which is not more than 1.",
            "Which cases make the numerator grow and leave this denominator alone?",
        )
    return None


EXERCISES = [
    PRECISION,
    RECALL,
    choice(
        "spam_filter_advice",
        right="b",
        wrong={
            "a": "Recall has no FP in it. A filter that deletes every email has perfect recall.",
            "c": "Accuracy counts a lost email and a stray advert as equally bad. They are not.",
            "d": "Positive means flagged as spam, so a flagged real email is a false positive.",
        },
        hints=[
            "Spam is the positive class. Which box does a deleted real email land in?",
            "Which of the formulas gets worse as that box fills up, and ignores the other mistake?",
        ],
    ),
    Question(
        "impossible_precision",
        _exceeds_one,
        hints=[
            "In words, which cases does TN + FP count?",
            "You need more true positives than real negatives, and at least one real negative.",
        ],
        known_wrong=[([1], [1]), ([1, 0], [1, 0]), ([1, 0], [1])],
    ),
    SPECIFICITY,
    FALSE_POSITIVE_RATE,
    NPV,
    number(
        "screening_precision",
        right=80 / 575,
        within=0.005,
        wrong={
            0.8: "That is the sensitivity: the share of the ill who are flagged.",
            0.95: "That is the specificity: the share of the healthy who are cleared.",
            80 / 495: "That is TP / FP. The true positives are among the flagged too.",
            80 / 85: "That would be right if there were 100 healthy people. How many are there?",
            0.008: "That is the share of all 10,000 who are true positives.",
        },
        hints=[
            "Make a table like the one above: how many are ill, and how many healthy?",
            "The test flags 80% of the ill and 5% of the healthy. What share of those is ill?",
        ],
    ),
    AT_PREVALENCE,
]
