"""Pieces for kinds of problem about cases with scores."""

from collections.abc import Sequence
from math import isclose
from random import Random
from typing import Any

from grader.problems.claims import Claim
from grader.problems.outcomes import FPR, PRECISION, RECALL
from grader.problems.stories import Story
from reference_impl import Counts


def opening(story: Story, count: int) -> str:
    """For a problem that shows its labels as 0 and 1."""
    return f"{story.opening(count).removesuffix('.')}, labelled 1."


def ranked_labels(rng: Random, positives: int, negatives: int) -> list[int]:
    """From the highest score to the lowest, as a middling model would order them."""
    labels = [1] * positives + [0] * negatives
    return sorted(labels, key=lambda label: -rng.gauss(0.8 * label, 1))


def falling_scores(rng: Random, count: int, steps: int = 20) -> list[float]:
    """Distinct multiples of 1/steps between 0 and 1, highest first."""
    return [step / steps for step in sorted(rng.sample(range(1, steps), count), reverse=True)]


def shuffled(rng: Random, *columns: Sequence[Any]) -> list[list[Any]]:
    """The columns in one new order, so that each case stays whole."""
    order = rng.sample(range(len(columns[0])), len(columns[0]))
    return [[column[row] for row in order] for column in columns]


def of_class(label: int, y_true: Sequence[int], scores: Sequence[float]) -> list[float]:
    """One class's scores, highest first."""
    return sorted((s for y, s in zip(y_true, scores, strict=True) if y == label), reverse=True)


def points_won(y_true: Sequence[int], scores: Sequence[float]) -> list[float]:
    """What each positive, highest first, wins against the negatives: 1 a pair, or half a tie."""
    negatives = of_class(0, y_true, scores)
    return [
        sum((positive > negative) + (positive == negative) / 2 for negative in negatives)
        for positive in of_class(1, y_true, scores)
    ]


def rates_that_move(before: Counts, after: Counts, advice: str) -> list[Claim]:
    """For each axis of the two curves, the claim that it changes."""
    return [
        Claim(
            rate.title,
            not isclose(rate.of(before), rate.of(after)),
            f"misjudged what happens to {rate.name}",
            f"{rate.title} is {rate.formula}. {advice}",
            f"{rate.title} was {rate.sum_for(before)}, and is now {rate.sum_for(after)}.",
        )
        for rate in (RECALL, FPR, PRECISION)
    ]


def listed(values: Sequence[Any]) -> str:
    """`0.9, 0.4 and 0.2`."""
    *most, last = (value if isinstance(value, str) else f"{value:g}" for value in values)
    return f"{', '.join(most)} and {last}" if most else last


def added(values: Sequence[float]) -> str:
    """`0.04 + 0.16`."""
    return " + ".join(f"{round(value, 3):g}" for value in values)
