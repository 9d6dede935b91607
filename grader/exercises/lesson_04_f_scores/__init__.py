"""Lesson 4: the harmonic mean, F1 and F-beta."""

from typing import Any

from grader.exercises import Finding, Question, choice, number
from grader.exercises.binary import label_pair_problem
from grader.exercises.lesson_04_f_scores.f1 import F1
from grader.exercises.lesson_04_f_scores.fbeta import FBETA
from grader.exercises.lesson_04_f_scores.harmonic import HARMONIC_MEAN
from reference_impl import binary_counts


def _fools_the_patch(value: Any) -> Finding | None:
    if problem := label_pair_problem(value):
        return problem
    counts = binary_counts(*value)
    if counts.fp + counts.fn == 0:
        return Finding(
            "made no mistake",
            "Every one of your predictions is right.",
            "Look for a model that makes at least one mistake and still gets 1.",
        )
    if counts.tp:
        return Finding(
            "did not reach 1",
            f"On your input `p` is {counts.precision:.3g} and `r` is {counts.recall:.3g}, so the "
            f"patched function returns about {counts.f1:.3g}.",
            "The tiny number hardly matters there. When is it all that is left?",
        )
    return None


EXERCISES = [
    HARMONIC_MEAN,
    number(
        "f1_by_hand",
        right=0.45,
        within=0.005,
        wrong={
            0.6: "That is the plain mean. F1 sits closer to the smaller of the two.",
            0.225: "That is below both numbers, so it is no mean. Is the 2 missing?",
            0.3: "That is the recall. F1 leans towards it, but precision still counts.",
            0.27**0.5: "That is the geometric mean, the root of the product.",
            0.54: "That is the top of the fraction. It still has to be divided.",
        },
        hints=[
            "F1 is the harmonic mean of the two.",
            "Double their product, and divide by their sum.",
        ],
    ),
    F1,
    choice(
        "f1_after_two_flips",
        right="c",
        wrong={
            "a": "Seven of the ten are still right, but F1 also counts the true positives.",
            "b": "Precision does fall, from 3/4 to 4/6. What happens to recall?",
            "d": "One mistake was mended and one was made. How many predictions are right now?",
        },
        hints=[
            "Write down TP, FP, FN and TN before the flips, and again after them.",
            "FP + FN is 3 both times. What else is in 2 TP / (2 TP + FP + FN)?",
        ],
    ),
    Question(
        "epsilon_patch_exposed",
        _fools_the_patch,
        hints=[
            "The patched fraction is 1 when its top equals its bottom. What if `p` and `r` are 0?",
            "Precision and recall are both 0 when the model has no true positives.",
        ],
        known_wrong=[([1, 0], [1, 0]), ([1, 1], [1, 0]), ([1, 0], [1])],
    ),
    FBETA,
    choice(
        "beta_for_cracked_parts",
        right="a",
        wrong={
            "b": "F1 gives precision and recall an equal say, and here one matters far more.",
            "c": "A beta below 1 favours precision, so it leans towards avoiding false alarms.",
            "d": "Flagging every blade has perfect recall, and the inspection would be no use.",
        },
        hints=[
            "Cracked is the positive class. Is the costly mistake an FP or an FN?",
            "In the formula with counts, which mistake is multiplied by beta squared?",
        ],
    ),
]
