"""Problems: small generators, each with many versions, for practice, quizzes and paper."""

from grader.exercises import Finding
from grader.problems.exhibits import Grid, Line, Listing, Plot, cases, matrix
from grader.problems.forms import COUNT, METRIC, NUMBER, Form
from grader.problems.model import Problem, Slip, Style, kind
from grader.problems.parts import labels_for, one_of, right, shown, slips_of
from grader.problems.stories import STAKES, STORIES, Story

__all__ = [
    "COUNT", "METRIC", "NUMBER", "STAKES", "STORIES", "Finding", "Form", "Grid", "Line", "Listing",
    "Plot", "Problem", "Slip", "Story", "Style", "cases", "kind", "labels_for", "matrix", "one_of",
    "right", "shown", "slips_of",
]  # fmt: skip
