"""Lesson 3: precision, recall, their mirror images, and prevalence."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Finding, Mistake, Question, Trait, choice, number
from grader.exercises.binary import (
    divide,
    label_cases,
    label_pair_problem,
    on_counts,
    ratio_slips,
    zero_over_zero,
)
from reference_impl import binary_counts, precision_at_prevalence

_COUNT_FIRST = "`tp, fp, fn, tn = count_outcomes(y_true, y_pred)` gives you the four counts."

PRECISION = Exercise(
    "precision",
    lambda y_true, y_pred: binary_counts(y_true, y_pred).precision,
    label_cases,
    binary=True,
    traits=[zero_over_zero("nothing is predicted positive", lambda tp, fp, fn, tn: tp + fp)],
    hints=[
        _COUNT_FIRST,
        "Two of the four boxes hold the flagged cases. Which of those two was flagged rightly?",
        "Divide that box by the sum of the two, but first return 0.0 if the sum is zero.",
    ],
    mistakes=[
        Mistake(
            "computed recall",
            "Your function returns TP / (TP + FN), which is recall.",
            "Precision is about the cases that were flagged. Check the denominator, "
            "and that FP and FN (or the two arguments) have not changed places.",
            on_counts(lambda tp, fp, fn, tn: divide(tp, tp + fn)),
        ),
        Mistake(
            "divided by the real negatives",
            "Your function returns TP / (TN + FP), so it divides by the real negatives.",
            "The cases on top should be part of the group underneath. Which cases were flagged?",
            on_counts(lambda tp, fp, fn, tn: divide(tp, tn + fp)),
        ),
        Mistake(
            "divided by all cases",
            "Your function divides TP by the number of all cases.",
            "Precision ignores every case that was not flagged.",
            on_counts(lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn)),
        ),
        Mistake(
            "counted the false alarms",
            "Your function returns FP / (TP + FP), the share of flags that are wrong.",
            "The group is right. A better model should score higher.",
            on_counts(lambda tp, fp, fn, tn: divide(fp, tp + fp)),
        ),
        *ratio_slips("tp", "fp"),
    ],
)

RECALL = Exercise(
    "recall",
    lambda y_true, y_pred: binary_counts(y_true, y_pred).recall,
    label_cases,
    binary=True,
    traits=[zero_over_zero("there are no real positives", lambda tp, fp, fn, tn: tp + fn)],
    hints=[
        _COUNT_FIRST,
        "A real positive is either found or missed. Which two boxes are those?",
        "Divide the found ones by the sum of the two, but first return 0.0 if the sum is zero.",
    ],
    mistakes=[
        Mistake(
            "computed precision",
            "Your function returns TP / (TP + FP), which is precision.",
            "Recall is about the cases that really are positive. Check the denominator, "
            "and that FP and FN (or the two arguments) have not changed places.",
            on_counts(lambda tp, fp, fn, tn: divide(tp, tp + fp)),
        ),
        Mistake(
            "computed specificity",
            "Your function returns TN / (TN + FP), the recall of class 0.",
            "In this course 1 is positive. Did you unpack the counts in the order they come?",
            on_counts(lambda tp, fp, fn, tn: divide(tn, tn + fp)),
        ),
        Mistake(
            "counted the misses",
            "Your function returns FN / (TP + FN), the share of positives that are missed.",
            "The group is right. A better model should score higher.",
            on_counts(lambda tp, fp, fn, tn: divide(fn, tp + fn)),
        ),
        *ratio_slips("tp", "fn"),
    ],
)

_NO_NEGATIVES = zero_over_zero("there are no real negatives", lambda tp, fp, fn, tn: tn + fp)

SPECIFICITY = Exercise(
    "specificity",
    lambda y_true, y_pred: binary_counts(y_true, y_pred).specificity,
    label_cases,
    binary=True,
    traits=[_NO_NEGATIVES],
    hints=[
        "The group is the real negatives: the top row of the matrix.",
        "A real negative is either cleared (TN) or gets a false alarm (FP). You want the share "
        "that are cleared, or 0.0 if the row is empty.",
    ],
    mistakes=[
        Mistake(
            "computed NPV",
            "Your function returns TN / (TN + FN), which is the negative predictive value.",
            "A false negative is really a positive. Which mistake happens to real negatives?",
            on_counts(lambda tp, fp, fn, tn: divide(tn, tn + fn)),
        ),
        Mistake(
            "computed recall",
            "Your function returns TP / (TP + FN), which is recall.",
            "Specificity asks the same question about the other class.",
            on_counts(lambda tp, fp, fn, tn: divide(tp, tp + fn)),
        ),
        Mistake(
            "computed the false positive rate",
            "Your function returns FP / (TN + FP), which is the false positive rate.",
            "The group is right. A better model should score higher.",
            on_counts(lambda tp, fp, fn, tn: divide(fp, tn + fp)),
        ),
        *ratio_slips("tn", "fp"),
    ],
)

FALSE_POSITIVE_RATE = Exercise(
    "false_positive_rate",
    lambda y_true, y_pred: binary_counts(y_true, y_pred).false_positive_rate,
    label_cases,
    binary=True,
    traits=[_NO_NEGATIVES],
    hints=[
        "The group is the same as for specificity: the real negatives.",
        "This time the false alarms go on top. With no real negatives, return 0.0, "
        "which is not what `1 - specificity(...)` gives.",
    ],
    mistakes=[
        Mistake(
            "divided by the flagged cases",
            "Your function returns FP / (TP + FP), the share of flags that are wrong.",
            "That is the false discovery rate. Who can get a false alarm in the first place?",
            on_counts(lambda tp, fp, fn, tn: divide(fp, tp + fp)),
        ),
        Mistake(
            "divided by all cases",
            "Your function divides FP by the number of all cases.",
            "A real positive can never be a false positive, so it is not in the group.",
            on_counts(lambda tp, fp, fn, tn: fp / (tp + fp + fn + tn)),
        ),
        Mistake(
            "computed the false negative rate",
            "Your function returns FN / (TP + FN), the share of positives that are missed.",
            "That is the other kind of mistake. This one is about false alarms.",
            on_counts(lambda tp, fp, fn, tn: divide(fn, tp + fn)),
        ),
        Mistake(
            "gave 1 for 0/0",
            "Your function returns 1 when there are no real negatives, as 1 - specificity does.",
            "Specificity is 0/0 there, and so is this rate. What does 0/0 give in this course?",
            on_counts(lambda tp, fp, fn, tn: 1 - divide(tn, tn + fp)),
        ),
        *(slip for slip in ratio_slips("fp", "tn") if slip.name != "gave 1 for 0/0"),
    ],
)

NPV = Exercise(
    "npv",
    lambda y_true, y_pred: binary_counts(y_true, y_pred).npv,
    label_cases,
    binary=True,
    traits=[zero_over_zero("nothing is predicted negative", lambda tp, fp, fn, tn: tn + fn)],
    hints=[
        "The group is everyone who was cleared: the left-hand column of the matrix.",
        "Both boxes in that column end in N. You want the share that were cleared rightly, "
        "or 0.0 if the column is empty.",
    ],
    mistakes=[
        Mistake(
            "computed specificity",
            "Your function returns TN / (TN + FP), which is specificity.",
            "NPV is about the cases that were predicted negative. Was a false positive one?",
            on_counts(lambda tp, fp, fn, tn: divide(tn, tn + fp)),
        ),
        Mistake(
            "counted the wrongly cleared",
            "Your function returns FN / (TN + FN), the share of cleared cases that are positive.",
            "The group is right. A better model should score higher.",
            on_counts(lambda tp, fp, fn, tn: divide(fn, tn + fn)),
        ),
        *ratio_slips("tn", "fn"),
    ],
)


def _rates(rng: np.random.Generator) -> Iterator[tuple[float, float, float]]:
    yield from [(0.8, 0.9, 0.2), (0.9, 0.9, 0.01), (0.6, 0.7, 0.5), (0.99, 0.95, 1e-6)]
    yield from [(0.0, 1.0, 0.3), (0.7, 1.0, 0.0), (0.0, 0.4, 1.0)]
    yield from [(1.0, 1.0, 0.001), (0.0, 0.5, 0.5), (0.5, 0.0, 0.2), (0.6, 0.8, 1.0), (1, 0.5, 0)]
    for _ in range(14):
        sensitivity, specificity, prevalence = rng.choice(np.arange(1, 100), 3, replace=False) / 100
        yield float(sensitivity), float(specificity), float(prevalence)


def _share(found: float, false_alarms: float) -> float:
    return divide(found, found + false_alarms)


AT_PREVALENCE = Exercise(
    "precision_at_prevalence",
    precision_at_prevalence,
    _rates,
    traits=[
        Trait(
            "the test flags nobody, which makes the formula 0/0",
            "In this course 0/0 gives `0.0`. Look at the whole denominator before you divide.",
            lambda sens, spec, prev: sens * prev + (1 - spec) * (1 - prev) == 0,
        )
    ],
    hints=[
        "Follow the table above with a population of size 1: `prevalence` are ill, and the rest "
        "are healthy.",
        "The true positives are the ill times the share of them that is flagged. What share of "
        "the healthy is flagged, if `specificity` is the share that is cleared?",
        "With those two amounts as TP and FP, it is ordinary precision.",
    ],
    mistakes=[
        Mistake(
            "returned the sensitivity",
            "Your function returns the sensitivity: the chance of a flag, given illness.",
            "Precision is the chance of illness, given a flag. The healthy get flagged too.",
            lambda sens, spec, prev: sens,
        ),
        Mistake(
            "ignored prevalence",
            "Your function treats the ill and the healthy as groups of equal size.",
            "Each rate is a share of its own group. How big is each group?",
            lambda sens, spec, prev: _share(sens, 1 - spec),
        ),
        Mistake(
            "flagged the cleared",
            "Your function takes specificity as the share of the healthy who are flagged.",
            "Specificity is the share of the healthy who are cleared.",
            lambda sens, spec, prev: _share(sens * prev, spec * (1 - prev)),
        ),
        Mistake(
            "gave false alarms to everyone",
            "Your function applies the false positive rate to the whole population.",
            "Only the healthy can get a false alarm. What share of the population are they?",
            lambda sens, spec, prev: _share(sens * prev, 1 - spec),
        ),
        Mistake(
            "swapped the groups' sizes",
            "Your function takes prevalence as the share who are healthy.",
            "Prevalence is the share who are ill.",
            lambda sens, spec, prev: _share(sens * (1 - prev), (1 - spec) * prev),
        ),
        Mistake(
            "stopped at the true positives",
            "Your function returns the share of the whole population who are ill and flagged.",
            "That is the numerator. Out of whom?",
            lambda sens, spec, prev: sens * prev,
        ),
        Mistake(
            "computed odds, not a share",
            "Your function divides the true positives by the false positives alone.",
            "The denominator of precision is everyone who is flagged.",
            lambda sens, spec, prev: divide(sens * prev, (1 - spec) * (1 - prev)),
        ),
    ],
)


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
