"""Lesson 6: one class against the rest, and three ways to average."""

from typing import Any

import numpy as np

from grader.exercises import Finding, Question, choice, number
from grader.exercises.lesson_06_multiclass.counts import ONE_VS_REST_COUNTS
from grader.exercises.lesson_06_multiclass.labels import counts_of
from grader.exercises.lesson_06_multiclass.macro import MACRO_F1
from grader.exercises.lesson_06_multiclass.micro import MICRO_F1
from grader.exercises.lesson_06_multiclass.scores import PER_CLASS_SCORES
from grader.exercises.lesson_06_multiclass.weighted import WEIGHTED_F1


def _flatters(value: Any) -> Finding | None:
    is_pair = isinstance(value, list) and [type(part) for part in value] == [list, list]
    kinds = {type(label) for part in value for label in part} if is_pair else {object}
    if not (kinds <= {int, bool} or kinds == {str}):
        return Finding(
            "gave no pair of label lists",
            "Your answer is not a pair of lists that hold only whole numbers, or only words.",
            "It should look like `([0, 1, 2], [0, 2, 2])`: the truth, then the predictions.",
        )
    if len(value[0]) != len(value[1]) or not value[0]:
        return Finding(
            "gave lists of unusable lengths",
            f"Your lists have lengths {len(value[0])} and {len(value[1])}.",
            "You need at least one case, and one prediction for each.",
        )
    y_true, y_pred = map(np.array, value)
    if np.isin(y_pred, y_true).all():
        macro = np.mean(counts_of(y_true, y_pred).f1)
        return Finding(
            "did not expose the error",
            f"On your input it returns {macro:.3g}, which is the right macro F1.",
            "Where does its list of classes come from? Which class could that list lack?",
        )
    if not (y_true == y_pred).any():
        return Finding(
            "made every score 0",
            "It does overlook a class here, but every F1 is 0, so it still returns the right 0.",
            "Let the model get something right as well.",
        )
    return None


EXERCISES = [
    number(
        "dog_true_negatives",
        right=3,
        within=0,
        wrong={
            2: "Two is the rest of the diagonal. A bird that is called a cat is a mistake, "
            "but is it a mistake about dogs?",
            5: "That is every animal that is not a dog. Some of them were called dogs.",
            4: "That is the TP of dog, or all the animals not called dogs. "
            "A true negative is not a dog, and is not called one.",
            6: "That is every animal but the true positives, or every animal called a dog. "
            "A true negative is neither a dog nor called one.",
        },
        hints=[
            "A true negative for dog is not a dog, and is not called a dog.",
            "Cover up the dog row and the dog column, and add up what you can still see.",
        ],
    ),
    ONE_VS_REST_COUNTS,
    PER_CLASS_SCORES,
    MACRO_F1,
    Question(
        "flattering_macro_f1",
        _flatters,
        hints=[
            "Compare its list of classes with the one in the rules box.",
            "Predict a label that is not in `y_true`, and get at least one other case right.",
        ],
        known_wrong=[([0, 1, 2], [0, 1, 1]), ([0], [1]), ([0, 1], [0]), ([0, 1], ["a", "b"])],
    ),
    WEIGHTED_F1,
    MICRO_F1,
    choice(
        "why_micro_is_accuracy",
        right="c",
        wrong={
            "a": "The jobs' classes are far from equal in size, and the two agree there too.",
            "b": "F1 never uses TN, pooled or not. Look at the pooled FP and FN.",
            "d": "Within one class they usually differ: M has 58 FP and 333 FN. Try the totals.",
        },
        hints=[
            "Follow one wrong case: a bird that is called a cat. Whose counts does it go into?",
            "Compare the pooled FP with the pooled FN. What does the formula become?",
        ],
    ),
    choice(
        "rare_disease_average",
        right="a",
        wrong={
            "b": "Its weights are the class sizes, so the rare diseases have 2% of the say.",
            "c": "Micro F1 gives each photo one vote, and 98% of the photos are of common rashes.",
            "d": "A model that never names a rare disease can still be 98% accurate.",
        },
        hints=[
            "Suppose that a model never names any of the rare diseases. Which figure falls most?",
            "Which average gives a class the same say, however small it is?",
        ],
    ),
    number(
        "jobs_called_moderate",
        right=136,
        within=3,
        wrong={
            78: "That is how many were rightly called M. Other jobs were called M too.",
            239: "That is precision times support. Which column is a share of the support?",
            412: "That is the support: the jobs that really are M, whatever they were called.",
            57: "That is how many were wrongly called M. Add those that were rightly called M.",
            45: "That is precision times TP. But TP is a part of the jobs called M, not the whole.",
        },
        hints=[
            "First find TP. Recall is TP as a share of the support.",
            "Precision is TP divided by the number that you want. Turn that round.",
        ],
    ),
]
