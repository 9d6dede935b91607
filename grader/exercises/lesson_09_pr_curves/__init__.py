"""Lesson 9: the precision-recall curve, average precision, and the top of the list."""

from grader.exercises.lesson_09_pr_curves.area import AVERAGE_PRECISION
from grader.exercises.lesson_09_pr_curves.concepts import GUESSING, INFLATED, JAGGED, TWO_CLINICS
from grader.exercises.lesson_09_pr_curves.curve import PR_POINTS
from grader.exercises.lesson_09_pr_curves.top import PRECISION_AT_K

EXERCISES = [PR_POINTS, JAGGED, AVERAGE_PRECISION, GUESSING, INFLATED, TWO_CLINICS, PRECISION_AT_K]
