"""Questions on uneven samples, small groups, and what two groups cannot have in common."""

from fractions import Fraction
from typing import Any

from grader.exercises import Finding, Question, choice, number

AUDITED_RECALL = number(
    "audited_recall",
    right=60 / 160,
    within=0.005,
    wrong={
        60 / 65: "That is the recall among the payments that were checked. Each unflagged one "
        "stands for more.",
        60 / 200: "That is the precision: the share of the flagged payments that are fraud.",
        60 / 100: "That is TP / FN. The frauds that were found are real positives too.",
        1200 / 1205: "That gives the weight of 20 to the flagged payments, which were all checked.",
        100 / 160: "That is the share of the frauds that are missed.",
    },
    hints=[
        "Which payments stand only for themselves, and which stand for 20?",
        "The 60 are true positives and the 5 are false negatives. Weight each, then take recall.",
    ],
)

TWENTY_OF_TWENTY = choice(
    "twenty_of_twenty",
    right="c",
    wrong={
        "a": "A model with a recall of 0.9 finds all of 20 about one time in eight.",
        "b": "Every resample is drawn from the same people, and the model missed none of them. "
        "A million resamples would hold no miss either.",
        "d": "Twenty cases do say something: a recall of 0.5 would almost never find them all. "
        "And a group that is left out is a group that nobody checks.",
    },
    hints=[
        "Could a model that misses one positive in ten find 20 in a row?",
        "A resample is drawn from the cases that you have. Could one ever hold a miss?",
    ],
)

THREE_PROMISES = choice(
    "three_promises",
    right="b",
    wrong={
        "a": "The formula holds within each group, however its flags were chosen. Separate "
        "thresholds can move a gap from one metric to another, but cannot close all three.",
        "c": "More data measures the rates more exactly. The formula ties the true rates too.",
        "d": "Two can match. The two crowds in the picture have the same recall and the same "
        "false positive rate.",
    },
    hints=[
        "Give both groups the same recall and false positive rate in the formula. What is left?",
        "Does the formula care how the model was made, or how many cases there are?",
    ],
)


def _is_counts(value: Any) -> bool:
    is_four = isinstance(value, list) and len(value) == 4
    return is_four and all(type(count) is int and count >= 0 for count in value)


def _hides_a_gap(value: Any) -> Finding | None:
    if not (isinstance(value, list) and len(value) == 2 and all(map(_is_counts, value))):
        return Finding(
            "gave no pair of counts",
            "Your answer is not two groups of four whole numbers, each 0 or more.",
            "It should look like `((3, 1, 1, 5), (2, 2, 2, 4))`: TP, FP, FN, TN for each group.",
        )
    if any(tp + fn == 0 for tp, _, fn, _ in value):
        return Finding(
            "gave a group no positives",
            "One of your groups has no real positives, so it has no recall to compare.",
            "Give each group at least one TP or FN.",
        )
    accuracies = [Fraction(tp + tn, tp + fp + fn + tn) for tp, fp, fn, tn in value]
    recalls = [Fraction(tp, tp + fn) for tp, _, fn, _ in value]
    if abs(accuracies[0] - accuracies[1]) >= Fraction(1, 100):
        return Finding(
            "did not fool the audit",
            f"Your groups have accuracies of {_both(accuracies)}, so the audit objects.",
            "Try groups of the same size, with the same number of mistakes.",
        )
    if abs(recalls[0] - recalls[1]) < Fraction(1, 2):
        return Finding(
            "left the recalls close",
            f"The audit passes, but the recalls are {_both(recalls)}: less than 0.5 apart.",
            "There are two kinds of mistake. Accuracy feels both, and recall only one.",
        )
    return None


def _both(shares: list[Fraction]) -> str:
    return " and ".join(f"{float(share):.3g}" for share in shares)


FOOLED_AUDIT = Question(
    "fooled_audit",
    _hides_a_gap,
    hints=[
        "Give each group ten cases and two mistakes. Their accuracies are then equal.",
        "Let one group's mistakes be false alarms, and the other's be misses.",
    ],
    known_wrong=[
        [[3, 1, 1, 5], [2, 2, 2, 4]],
        [[3, 1, 1, 5], [3, 1, 1, 5]],
        [[0, 2, 0, 8], [2, 2, 0, 6]],
        [3, 1, 1, 5],
    ],
)
