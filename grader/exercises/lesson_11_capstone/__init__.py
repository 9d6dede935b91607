"""Lesson 11: choose on validation data, report on test data, and say how sure the figure is."""

from typing import Any

from grader.exercises import Finding, Question, choice, number
from grader.exercises.binary import label_pair_problem

from .bootstrap import BOOTSTRAP_INTERVAL
from .operating_point import CHOOSE_OPERATING_POINT


def _exposes_separate_draws(value: Any) -> Finding | None:
    if problem := label_pair_problem(value):
        return problem
    y_true, y_pred = value
    if y_true != y_pred:
        return Finding(
            "gave an imperfect model",
            "Your predictions hold a mistake, so an honest resample can have accuracy below 1 too.",
            "What must be true of every case, if every honest resample is perfect?",
        )
    if len(set(y_true)) == 1:
        return Finding(
            "gave only one class",
            "All your values are the same, so the tutorial's resamples are perfect too.",
            "The error shows only if a label can meet a prediction that differs from it.",
        )
    return None


EXERCISES = [
    number(
        "cost_of_calling_nobody",
        right=19_600,
        within=0,
        wrong={
            0: "There are no false alarms, but everyone in poor health is missed.",
            980: "That prices each miss as a false alarm.",
            66_270: "That is the cost of calling everybody.",
            98: "That is the number of misses. Each one has a price.",
        },
        hints=[
            "If nobody is flagged, how many false alarms are there, and how many misses?",
            "Every real positive is a miss. Multiply by the price of one.",
        ],
    ),
    CHOOSE_OPERATING_POINT,
    choice(
        "after_seeing_the_test_set",
        right="d",
        wrong={
            "a": "Then the test set has made the choice, and its figure flatters the winner.",
            "b": "That figure won a search among many candidates, so it is too hopeful.",
            "c": "Tuning on the test set leaves no untouched data to report on.",
        },
        hints=[
            "A figure is fair only if its data played no part in the choice.",
            "For each option, ask which data made the choice and which gave the figure.",
        ],
    ),
    BOOTSTRAP_INTERVAL,
    Question(
        "separate_draws_exposed",
        _exposes_separate_draws,
        hints=[
            "The function draws twice. Does a label stay with its own prediction?",
            "Try a model that makes no mistakes, on data with both classes.",
        ],
        known_wrong=[([1, 0], [0, 0]), ([1, 1], [1, 1]), ([1, 0], [1])],
    ),
    choice(
        "interval_includes_zero",
        right="b",
        wrong={
            "a": "The interval also holds differences that matter. No proof of a gap is not "
            "proof of no gap.",
            "c": "The interval reaches below zero, so naive Bayes could be the cheaper one.",
            "d": "More resamples only steady the ends. More people would narrow the interval.",
        },
        hints=[
            "The interval holds the differences that fit the data. Which signs does it hold?",
            "Does resampling the same people more often tell you anything new about them?",
        ],
    ),
]
