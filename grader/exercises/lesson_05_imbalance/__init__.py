"""Lesson 5: the do-nothing baseline, balanced accuracy, Cohen's kappa and MCC."""

from typing import Any

from grader.exercises import Finding, Question, choice, number
from grader.exercises.binary import label_pair_problem
from grader.exercises.lesson_05_imbalance.balanced import BALANCED_ACCURACY
from grader.exercises.lesson_05_imbalance.baseline import MAJORITY_BASELINE
from grader.exercises.lesson_05_imbalance.kappa import COHEN_KAPPA
from grader.exercises.lesson_05_imbalance.mcc import MCC
from reference_impl import Counts, binary_counts


def _flatters_doing_nothing(value: Any) -> Finding | None:
    if problem := label_pair_problem(value):
        return problem
    if len(set(value[1])) > 1:
        return Finding(
            "used a model that does something",
            "Your predictions hold both a 0 and a 1.",
            "A do-nothing model gives every case the same prediction.",
        )
    accuracy = binary_counts(*value).accuracy
    if accuracy <= 0.75:
        return Finding(
            "did not get past 0.5",
            f"On your input accuracy is {accuracy:.3g}, so it returns {2 * accuracy - 1:.3g}.",
            "On what kind of labels is doing nothing very accurate?",
        )
    return None


def _good_f1_bad_mcc(value: Any) -> Finding | None:
    is_four = isinstance(value, list) and len(value) == 4
    if not is_four or not all(isinstance(n, int | float) and n >= 0 and n % 1 == 0 for n in value):
        return Finding(
            "gave no four counts",
            "Your answer is not four whole numbers, each 0 or more.",
            "It should look like `(40, 10, 10, 40)`, in the order TP, FP, FN, TN.",
        )
    c = Counts(*map(int, value))
    if not (c.tp + c.fn and c.tn + c.fp):
        return Finding(
            "left out a class",
            "With those counts, one of the two classes has no cases at all.",
            "You need at least one real positive (TP or FN) and one real negative (TN or FP).",
        )
    scores = f"Read as TP, FP, FN, TN, your counts give F1 {c.f1:.4g} and MCC {c.mcc:.4g}."
    if c.f1 <= 0.9:
        nudge = "F1 must be above 0.9. Which box has to be large, compared with the mistakes?"
        return Finding("left F1 too low", scores, nudge)
    if c.mcc > 0:
        nudge = "MCC must be 0 or less. Which box can you change without moving F1?"
        return Finding("left MCC too high", scores, nudge)
    return None


EXERCISES = [
    MAJORITY_BASELINE,
    BALANCED_ACCURACY,
    number(
        "balanced_accuracy_by_hand",
        right=0.6,
        within=0.005,
        wrong={
            0.888: "That is plain accuracy, in which the 980 honest payments drown out the rest.",
            0.3: "That is the recall. The honest payments get an equal say.",
            0.9: "That is the specificity. The frauds get an equal say.",
            1.2: "That is the sum of the two shares. You want their mean.",
            0.45: "That is the harmonic mean. Balanced accuracy uses the plain one.",
            0.2: "That uses the share of honest payments that are flagged. How many are cleared?",
        },
        hints=[
            "What share of the frauds does it get right? What share of the honest payments?",
            "It flags 98 of 980 honest payments, and clears the rest. Average the two shares.",
        ],
    ),
    COHEN_KAPPA,
    Question(
        "coin_toss_kappa_exposed",
        _flatters_doing_nothing,
        hints=[
            "The function assumes that luck is right half the time. When is luck far better?",
            "Predict 0 for every case, and choose labels that make accuracy more than 0.75.",
        ],
        known_wrong=[([1, 0], [1, 0]), ([1, 0, 0, 0], [0, 0, 0, 0]), ([1, 0], [0])],
    ),
    MCC,
    choice(
        "negative_mcc_meaning",
        right="d",
        wrong={
            "a": "Predictions that have nothing to do with the truth score about 0.",
            "b": "Always giving one answer empties a column, and that scores exactly 0.",
            "c": "Rare positives alone cannot do it. The sign comes from TP × TN - FP × FN.",
        },
        hints=[
            "What does MCC give for guessing? What does it give when every prediction is wrong?",
            "If a yes-or-no answer is nearly always wrong, what can you do with it?",
        ],
    ),
    choice(
        "steady_with_more_negatives",
        right="b",
        wrong={
            "a": "Every case gets a vote, so accuracy moves towards the specificity.",
            "c": "F1 ignores TN, but ten times the negatives bring ten times the false alarms.",
            "d": "MCC uses the columns too, and the flagged one now has far more false alarms.",
        },
        hints=[
            "TP and FN stay as they were. What happens to FP and TN?",
            "Which metric can you work out from recall and specificity alone?",
        ],
    ),
    Question(
        "high_f1_low_mcc",
        _good_f1_bad_mcc,
        hints=[
            "F1 never looks at TN. Think of data in which nearly every case is positive.",
            "Make TP large and the two kinds of mistake small. MCC is 0 or less when TP × TN is "
            "no more than FP × FN.",
        ],
        known_wrong=[(40, 10, 10, 40), (95, 2, 2, 95), (10, 0, 0, 0), (1, 2, 3)],
    ),
]
