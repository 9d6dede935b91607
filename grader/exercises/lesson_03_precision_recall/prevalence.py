"""Precision from a test's two rates and the prevalence."""

from collections.abc import Iterator

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import divide
from reference_impl import precision_at_prevalence

_MULTIPLIES_FIRST = "Python multiplies before it subtracts. What keeps each difference together?"


def _rates(rng: np.random.Generator) -> Iterator[tuple[float, float, float]]:
    yield from [(0.8, 0.9, 0.2), (0.9, 0.9, 0.01), (0.6, 0.7, 0.5), (0.99, 0.95, 1e-6)]
    yield from [(0.0, 1.0, 0.3), (0.7, 1.0, 0.0), (0.0, 0.4, 1.0)]
    yield from [(1.0, 1.0, 0.001), (0.0, 0.5, 0.5), (0.5, 0.0, 0.2), (0.6, 0.8, 1.0), (1, 0.5, 0)]
    for _ in range(14):
        sensitivity, specificity, prevalence = rng.choice(np.arange(1, 100), 3, replace=False) / 100
        yield float(sensitivity), float(specificity), float(prevalence)


def _share(found: float, false_alarms: float) -> float:
    return divide(found, found + false_alarms)


def _whole_people(size: int) -> Mistake:
    return Mistake(
        "rounded to whole people",
        f"Your function rounds the flagged to whole people, out of {size:,}.",
        "A rare illness can then vanish altogether. Keep the fractions.",
        lambda sens, spec, prev: _share(
            round(size * prev * sens), round(size * (1 - prev) * (1 - spec))
        ),
    )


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
        Mistake(
            "left out the brackets",
            "Your function takes the false positives to be 1 - specificity × (1 - prevalence).",
            _MULTIPLIES_FIRST,
            lambda sens, spec, prev: _share(sens * prev, 1 - spec * (1 - prev)),
        ),
        Mistake(
            "left out the brackets",
            "Your function takes the false positives to be 1 - specificity - prevalence.",
            _MULTIPLIES_FIRST,
            lambda sens, spec, prev: _share(sens * prev, 1 - spec - prev),
        ),
        Mistake(
            "left out the brackets",
            "Your function divides the true positives by themselves, then adds the false ones.",
            "Python divides before it adds. What keeps a denominator together?",
            lambda sens, spec, prev: sens * prev / (sens * prev) + (1 - spec) * (1 - prev),
        ),
        Mistake(
            "used sensitivity for the healthy",
            "Your function takes 1 - sensitivity as the share of the healthy who are flagged.",
            "Sensitivity is about the ill. Which argument is about the healthy?",
            lambda sens, spec, prev: _share(sens * prev, (1 - sens) * (1 - prev)),
        ),
        Mistake(
            "gave both groups the same size",
            "Your function takes prevalence as the size of the healthy group too, so it cancels.",
            "The healthy are everyone who is not ill.",
            lambda sens, spec, prev: _share(sens * prev, (1 - spec) * prev),
        ),
        *map(_whole_people, [100, 1000, 10_000]),
    ],
)
