"""Lesson 1: the four outcomes, accuracy and the error rate."""

from typing import Any

from grader.exercises import Finding, Question, choice, number
from grader.exercises.binary import label_pair_problem
from grader.exercises.lesson_01_outcomes.counts import (
    FALSE_NEGATIVES,
    FALSE_POSITIVES,
    TRUE_NEGATIVES,
    TRUE_POSITIVES,
)
from grader.exercises.lesson_01_outcomes.shares import ACCURACY, ERROR_RATE
from grader.exercises.lesson_01_outcomes.warm_up import COUNT_POSITIVES
from reference_impl import binary_counts


def _accurate_but_useless(value: Any) -> Finding | None:
    if problem := label_pair_problem(value):
        return problem
    tp, fp, fn, tn = binary_counts(*value)
    total = tp + fp + fn + tn
    if tp + fn == 0:
        return Finding(
            "gave no real positive",
            "Your `y_true` has no 1 in it, so there is nothing for the model to miss.",
            "The truth comes first in the pair, and it needs at least one positive.",
        )
    if tp:
        return Finding(
            "found a positive",
            f"Your model finds {tp} of the positives, and it should find none.",
            "Wherever the truth is 1, what must the prediction be?",
        )
    if 100 * tn < 99 * total:
        return Finding(
            "fell short of 0.99",
            f"No positive is found, but accuracy is {tn} / {total}, which is under 0.99.",
            "Which kind of case raises accuracy without finding a positive?",
        )
    return None


EXERCISES = [
    COUNT_POSITIVES,
    choice(
        "silent_smoke_alarm",
        right="c",
        wrong={
            "a": "A false positive is an alarm with no fire. This alarm said nothing.",
            "b": "The outcome is right. Type I is the false alarm, and this was not one.",
            "d": "The second word is what the alarm said, not what was true. Did it say 'fire'?",
        },
        hints=[
            "Start with the second word. Did the alarm say positive (fire) or negative (no fire)?",
            "Was it right? Then look up that outcome's other names in the table.",
        ],
    ),
    TRUE_POSITIVES,
    FALSE_POSITIVES,
    FALSE_NEGATIVES,
    TRUE_NEGATIVES,
    number(
        "false_positives_after_swap",
        right=449,
        within=0,
        wrong={
            172: "Those real emails were called spam, and spam is now the negative prediction.",
            2616: "Those real emails were let through rightly, so they are now true positives.",
            1364: "That spam was caught rightly, so it now counts as true negatives.",
            621: "That is every mistake. Only one kind is a false positive.",
        },
        hints=[
            "A positive prediction now means 'this is a real email'.",
            "Which box of the picture holds the emails that were called real, but were not?",
        ],
    ),
    ACCURACY,
    ERROR_RATE,
    number(
        "do_nothing_accuracy",
        right=0.96,
        within=0.001,
        wrong={
            0.04: "That is his error rate: the share of parts that he gets wrong.",
            0.5: "That is what tossing a coin would score. This inspector never says 'faulty'.",
            0: "He finds no faulty part, but accuracy also gives credit for true negatives.",
            480: "That is how many he gets right. Accuracy is a share.",
            1: "He is right about every good part. What about the faulty ones?",
        },
        hints=[
            "He never predicts positive, so two of the four boxes are empty. Fill in the others.",
            "He is right about every good part and wrong about every faulty one.",
        ],
    ),
    Question(
        "accurate_but_useless",
        _accurate_but_useless,
        hints=[
            "Copy the fraud detector: very few positives, and a model that always says 0.",
            "With one positive, missed, how many cases do you need for one mistake to be 1%?",
        ],
        known_wrong=[([0, 0], [0, 0]), ([1, 0], [1, 0]), ([1, 0], [0, 0]), ([1, 0], [0])],
    ),
]
