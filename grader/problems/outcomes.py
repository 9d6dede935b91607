"""Pieces for problems about the four counts: drawing them, formulas, and lines of working."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from operator import attrgetter
from random import Random

from grader.exercises import Finding
from grader.problems.exhibits import Grid, matrix
from grader.problems.forms import Form
from grader.problems.hunting import Suspect, answer_and_slip, unmet
from grader.problems.model import Problem, Slip
from grader.problems.parts import labels_for, shown, slips_of
from grader.problems.stories import STORIES, Story
from reference_impl import Counts

FOUR_COUNTS = Form("counts", 4)
IN_ORDER = "in the order TP, FP, FN, TN"
AT_OR_ABOVE = "A score at or above the threshold is flagged."


@dataclass(frozen=True)
class Measure:
    name: str  # as in the middle of a sentence
    formula: str  # in TP, FP, FN and TN
    of: Callable[[Counts], float]

    @property
    def title(self) -> str:
        return self.name[0].upper() + self.name[1:]

    def sum_for(self, counts: Counts) -> str:
        """`3 / (3 + 1) = 0.75`"""
        filled = re.sub("[TF][PN]", lambda m: str(getattr(counts, m[0].lower())), self.formula)
        return f"{filled} {shown(self.of(counts))}"

    def working(self, counts: Counts) -> str:
        return f"{self.title} = {self.formula} = {self.sum_for(counts)}."


ACCURACY = Measure("accuracy", "(TP + TN) / (TP + FP + FN + TN)", attrgetter("accuracy"))
PRECISION = Measure("precision", "TP / (TP + FP)", attrgetter("precision"))
RECALL = Measure("recall", "TP / (TP + FN)", attrgetter("recall"))
SPECIFICITY = Measure("specificity", "TN / (TN + FP)", attrgetter("specificity"))
FPR = Measure("the false positive rate", "FP / (FP + TN)", attrgetter("false_positive_rate"))
NPV = Measure("NPV", "TN / (TN + FN)", attrgetter("npv"))
F1 = Measure("F1", "2 × TP / (2 × TP + FP + FN)", attrgetter("f1"))
BALANCED_ACCURACY = Measure(
    "balanced accuracy", "(TP / (TP + FN) + TN / (TN + FP)) / 2", attrgetter("balanced_accuracy")
)


def some_counts(rng: Random) -> Counts:
    """A fair model on about a hundred cases. Each count is at least 2, so nouns are plural."""
    fp, fn = rng.sample(range(2, 20), 2)
    return Counts(rng.randint(10, 35), fp, fn, rng.randint(36, 80))


def is_believable(counts: Counts) -> bool:
    """The positives are no more common than the stories allow."""
    return counts.tp + counts.fn <= 0.6 * sum(counts)


def counts_of_any_quality(rng: Random) -> Counts:
    """From a poor model to a good one, so that no one accuracy fits many versions."""
    positives, negatives, skill = rng.randint(20, 50), rng.randint(55, 140), rng.uniform(0.5, 0.95)
    tp = round(positives * min(skill + rng.uniform(-0.15, 0.15), 0.9))
    return with_flags(tp, round(negatives * (1 - skill)), positives, negatives)


def counts_at(y_true: Sequence[int], scores: Sequence[float], threshold: float) -> Counts:
    flagged = [truth for truth, score in zip(y_true, scores, strict=True) if score >= threshold]
    return with_flags(sum(flagged), flagged.count(0), sum(y_true), y_true.count(0))


def with_flags(tp: int, fp: int, positives: int, negatives: int) -> Counts:
    return Counts(tp, fp, positives - tp, negatives - fp)


def listed(counts: Counts) -> str:
    return f"TP = {counts.tp}, FP = {counts.fp}, FN = {counts.fn} and TN = {counts.tn}"


def matrix_of(counts: Counts, story: Story) -> Grid:
    return matrix(counts.tp, counts.fp, counts.fn, counts.tn, story.positive, story.negative)


def slips_on(exercise: str, counts: Counts, reasons: Mapping[str, str], *rest: float) -> list[Slip]:
    """`slips_of`, for an exercise that takes labels and predictions."""
    return slips_of(exercise, [*labels_for(*counts), *rest], reasons)


def misnamed(counts: Counts) -> list[Slip]:
    """The right four numbers under the wrong names."""
    tp, fp, fn, tn = counts
    return [
        Slip(
            "swapped FP and FN",
            [tp, fn, fp, tn],
            "The second word is what the model said, so a false positive is a flagged case.",
        ),
        Slip(
            "took the other class as positive",
            [tn, fn, fp, tp],
            "All four names depend on which class is positive. Look again at which it is.",
        ),
        Slip(
            "swapped TP and TN",
            [tn, fp, fn, tp],
            "Both are right predictions. TP, which comes first here, counts the flagged ones.",
        ),
    ]


def unmet_totals(counts: Counts, cases: int, mistakes: int) -> Finding | None:
    return unmet(
        {
            "the number of cases": (sum(counts), cases),
            "the number of mistakes, FP + FN,": (counts.fp + counts.fn, mistakes),
        }
    )


def unmet_class_sizes(counts: Counts, positives: int, negatives: int) -> Finding | None:
    return unmet(
        {
            "the number of real positives, TP + FN,": (counts.tp + counts.fn, positives),
            "the number of real negatives, FP + TN,": (counts.fp + counts.tn, negatives),
        }
    )


def hunt_in_counts(
    rng: Random,
    suspects: Mapping[str, Suspect],
    judge: Callable[..., Finding | None],
    condition: str = "",
) -> Problem | None:
    """A hunt for four counts, whose judge takes `bug`, `cases` and `mistakes`."""
    story, bug = rng.choice(STORIES), rng.choice(list(suspects))
    cases, mistakes = rng.randint(100, 299), rng.randint(10, 36)
    givens = {"bug": bug, "cases": cases, "mistakes": mistakes}
    right = cases - mistakes
    extremes = product([right // 3, 1, 0, right], [mistakes // 2, 0, mistakes])
    candidates = ([tp, fp, mistakes - fp, right - tp] for tp, fp in extremes)
    if not (found := answer_and_slip(candidates, judge, givens)):
        return None
    answer, slip = found
    return Problem(
        story=f"{story.opening(cases)} It makes {mistakes} mistakes. This function is meant to "
        "compute the metric that it is named after, with 0/0 taken as 0. It is usually right.",
        exhibits=[suspects[bug].listing],
        question=f"Give four counts that fit the story, {IN_ORDER}, on which the function "
        f"returns a wrong value or crashes. {condition}".strip(),
        form=FOUR_COUNTS,
        answer=answer,
        slips=[slip],
        solution=[
            suspects[bug].flaw,
            f"The story needs FP + FN = {mistakes}, and so TP + TN = {right}. "
            f"One choice is {listed(Counts(*answer))}.",
            f"On that input, {suspects[bug].comparison(*answer)}.",
        ],
        givens=givens,
    )


def from_counts(measure: Callable[[Counts], float]) -> Callable[..., float]:
    """The measure as a function of `tp, fp, fn, tn`, to set beside a suspect."""
    return lambda *counts: measure(Counts(*counts))
