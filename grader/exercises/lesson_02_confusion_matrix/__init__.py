"""Lesson 2: building and reading confusion matrices."""

from typing import Any

from grader.exercises import Finding, Question, choice, number
from grader.exercises.binary import label_pair_problem
from grader.exercises.lesson_02_confusion_matrix.commonest_mistake import MOST_CONFUSED_PAIR
from grader.exercises.lesson_02_confusion_matrix.many_classes import CONFUSION_MATRIX
from grader.exercises.lesson_02_confusion_matrix.shares import NORMALIZE_ROWS
from grader.exercises.lesson_02_confusion_matrix.two_classes import BINARY_CONFUSION_MATRIX


def _has_one_class(value: Any) -> Finding | None:
    if problem := label_pair_problem(value):
        return problem
    truths, predictions = map(set, value)
    if len(truths | predictions) == 1:
        return None
    if len(truths) == 1 or len(predictions) == 1:
        return Finding(
            "left the other class in one list",
            "One list holds a single class, but the other list supplies the second, so the "
            "matrix is still 2 by 2.",
            "You are close. The classes are collected from both lists.",
        )
    return Finding(
        "used both classes",
        "Both classes are present, so the matrix is 2 by 2 and the line works.",
        "What decides the size of the matrix when `labels` is not given?",
    )


EXERCISES = [
    BINARY_CONFUSION_MATRIX,
    choice(
        "textbook_matrix_misses",
        right="d",
        wrong={
            "a": "Those 40 are ill and tested positive, so the test found them.",
            "b": "Those 25 are healthy people who tested positive, so they are false alarms.",
            "c": "Those 130 tested negative and are healthy, so the test was right.",
        },
        hints=[
            "A false negative is someone who is ill, but whose test says that they are not.",
            "Go by the headings, not the position. Which column is ill? Which row is negative?",
        ],
    ),
    number(
        "moderate_jobs_called_fast",
        right=219,
        within=0,
        wrong={
            24: "Those are fast jobs that were predicted moderate. The truth picks the row.",
            64: "Those moderate jobs were predicted very fast (VF). Look one column along.",
            79: "Those moderate jobs were predicted rightly.",
            283: "That includes the jobs predicted very fast. You need a single box.",
            412: "That is all the moderate jobs. You need a single box.",
        },
        hints=["The truth picks the row, and the prediction the column.", "Find row M, column F."],
    ),
    CONFUSION_MATRIX,
    Question(
        "one_class_crash",
        _has_one_class,
        hints=[
            "The line needs exactly four numbers. When does the matrix have fewer?",
            "Without `labels`, there is a row for each class that appears in either list.",
        ],
        known_wrong=[([1, 0], [1, 0]), ([0, 0], [0, 1]), ([1, 0], [1])],
    ),
    NORMALIZE_ROWS,
    choice(
        "row_share_meaning",
        right="a",
        wrong={
            "b": "That would be a share of column F. Here each box is divided by its row's total.",
            "c": "That would be a share of the whole matrix. Here each row adds up to 1.",
            "d": "That is row F, column L. The truth picks the row.",
        },
        hints=[
            "Which boxes add up to 1 together with this one?",
            "Those boxes are one row. What do all the jobs in a row have in common?",
        ],
    ),
    MOST_CONFUSED_PAIR,
]
