"""How an answer came out in the end, and the idea behind its mistake."""

from enum import StrEnum
from typing import NamedTuple

from grader.checking.result import Result, Status
from grader.classroom.deciding.scores import Score
from grader.classroom.output.lesson_words import ExerciseWords


class Outcome(StrEnum):
    FULL = "full"
    PART = "part"
    NONE = "none"
    BLANK = "blank"
    OPEN = "open"  # a person has still to decide


class Idea(NamedTuple):
    name: str  # completes "31% ..."
    exercise: str = ""  # if it means something only in one question, as "chose (c)" does


ZERO_OVER_ZERO = Idea("did not handle 0/0")
SWAPPED_ERRORS = Idea("swapped FP and FN")

_FINE = (Status.PASSED, Status.MARKED, Status.NEEDS_MARKING)
# Exchanging FP and FN turns each of these into its mirror image, under which it is diagnosed.
_MIRRORS = {
    "false_positives": "counted false negatives",
    "false_negatives": "counted false positives",
    "precision": "computed recall",
    "recall": "computed precision",
    "specificity": "computed NPV",
    "npv": "computed specificity",
    "false_positive_rate": "computed FN / (FN + TN)",
    "library_precision": "computed recall",
    "library_macro_recall": "computed precision",
}


def outcome_of(score: Score) -> Outcome:
    """By its points, so that a person's mark outweighs the grader's verdict."""
    if score.wait:
        return Outcome.OPEN
    points = (score.points or 0) - score.extra_credit
    failed_for_no_points = not score.item.max_points and score.status not in _FINE
    if points >= score.item.max_points - 1e-6 and not failed_for_no_points:
        return Outcome.FULL
    if points > 0:
        return Outcome.PART
    return Outcome.BLANK if score.item.result.status is Status.NOT_ATTEMPTED else Outcome.NONE


def idea_behind(result: Result, words: ExerciseWords) -> Idea | None:
    if not result.mistake:
        return None
    if not words.is_function:
        return Idea(result.mistake, result.exercise)
    if _is_about_zero_over_zero(result):
        return ZERO_OVER_ZERO
    if result.mistake in (_MIRRORS.get(result.exercise), "swapped precision and recall"):
        return SWAPPED_ERRORS
    return Idea(result.mistake)


def _is_about_zero_over_zero(result: Result) -> bool:
    """Each exercise names its own empty denominator, and every such name ends alike."""
    is_unguarded = result.mistake == "divided by zero" and result.status is Status.NEARLY_RIGHT
    return is_unguarded or result.mistake.endswith("0/0")
