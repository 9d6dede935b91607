"""F-beta, with beta on both sides of 1."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.binary import (
    divide,
    label_cases,
    labels_with,
    on_counts,
)
from grader.exercises.lesson_04_f_scores.f1 import F_TRAITS, either_score_slips, on_rates
from grader.exercises.lesson_04_f_scores.harmonic import BRACKETS, harmonic_mean
from reference_impl import binary_counts


def _fbeta(y_true: np.ndarray, y_pred: np.ndarray, beta: float) -> float:
    return binary_counts(y_true, y_pred).fbeta(beta)


def _cases_with_beta(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    # Not only 2, where doubling and squaring agree. Floats, so that `beta ^ 2` always raises.
    betas = itertools.cycle([3.0, 0.5, 2.0, 0.25, 1.5, 0.1, 10.0])
    for labels, beta in zip(label_cases(rng), betas, strict=False):
        yield *labels, beta
    fixed = np.random.default_rng(0)
    yield *labels_with(fixed, 2, 1, 3, 1), 1.0
    yield *labels_with(fixed, 1, 2, 1, 1), 3.0
    yield *labels_with(fixed, 1, 1, 2, 1), 0.5


def _weighted(front: Callable[[float], float], weight: Callable[[float], float]) -> Any:
    """`front(beta) P R / (weight(beta) P + R)`, the shape of most slips in F-beta."""
    return on_rates(lambda p, r, beta: divide(front(beta) * p * r, weight(beta) * p + r))


_PERFECT = "A perfect model should score 1 for any beta."

FBETA = Exercise(
    "fbeta",
    _fbeta,
    _cases_with_beta,
    binary=True,
    traits=F_TRAITS,
    hints=[
        "Start as you did for F1, and work out `beta**2` on a line of its own.",
        "Build the denominator next. Only one of its terms is multiplied by beta squared alone: "
        "check which against the formula.",
        "Return 0.0 if the denominator is zero, and the fraction otherwise.",
    ],
    mistakes=[
        *either_score_slips(_fbeta),
        Mistake(
            "ignored beta",
            "Your function returns F1, whatever beta is.",
            "Beta has to weigh one kind of mistake against the other.",
            on_rates(lambda p, r, beta: harmonic_mean(p, r)),
        ),
        Mistake(
            "fixed beta at 2",
            "Your function returns F2, whatever beta is.",
            "Use the argument `beta` in place of a fixed number.",
            lambda y_true, y_pred, beta: _fbeta(y_true, y_pred, 2),
        ),
        Mistake(
            "reversed the weighting",
            "Your function leans the wrong way: a beta above 1 favours precision.",
            "A large beta should make misses costly. Which term does beta squared multiply?",
            lambda y_true, y_pred, beta: _fbeta(y_true, y_pred, 1 / beta),
        ),
        Mistake(
            "did not square beta",
            "Your function uses beta itself wherever the formula has beta squared.",
            "Powers are written `**`.",
            _weighted(lambda b: 1 + b, lambda b: b),
        ),
        Mistake(
            "did not square beta, and reversed the weighting",
            "Your function uses beta unsquared, and a beta above 1 favours precision.",
            "Check the powers, and which term in the denominator gets the weight.",
            lambda y_true, y_pred, beta: _fbeta(y_true, y_pred, beta**-0.5),
        ),
        Mistake(
            "doubled beta",
            "Your function uses 2 × beta wherever the formula has beta squared.",
            "The two agree when beta is 2. `*` multiplies, and `**` raises to a power.",
            _weighted(lambda b: 1 + 2 * b, lambda b: 2 * b),
        ),
        Mistake(
            "squared beta twice",
            "Your function uses beta to the fourth power wherever the formula has beta squared.",
            "Are you squaring something that you have already squared?",
            lambda y_true, y_pred, beta: _fbeta(y_true, y_pred, beta**2),
        ),
        Mistake(
            "did not square beta on top",
            "Your function has 1 + beta as the factor on top of the fraction.",
            f"{_PERFECT} Check the powers.",
            _weighted(lambda b: 1 + b, lambda b: b**2),
        ),
        Mistake(
            "did not square beta underneath",
            "Your function squares beta on top, but multiplies precision by plain beta underneath.",
            f"{_PERFECT} Check the powers.",
            _weighted(lambda b: 1 + b**2, lambda b: b),
        ),
        Mistake(
            "squared 1 + beta",
            "Your function has (1 + beta)² as the factor on top of the fraction.",
            f"{_PERFECT} What exactly is squared?",
            _weighted(lambda b: (1 + b) ** 2, lambda b: b**2),
        ),
        Mistake(
            "kept the 2 of F1",
            "Your function has 2 as the factor on top of the fraction, whatever beta is.",
            f"{_PERFECT} Where did the 2 in F1 come from?",
            _weighted(lambda b: 2, lambda b: b**2),
        ),
        Mistake(
            "left out the factor on top",
            "Your function returns F-beta divided by 1 + beta².",
            f"{_PERFECT} What is missing from the top?",
            _weighted(lambda b: 1, lambda b: b**2),
        ),
        Mistake(
            "left out the weight",
            "Your function has beta on top, but plain precision + recall underneath.",
            "The denominator is where one of the two gets more weight than the other.",
            _weighted(lambda b: 1 + b**2, lambda b: 1),
        ),
        Mistake(
            "weighted both terms",
            "Your function multiplies the whole of precision + recall by beta squared.",
            "Then neither is favoured. Look at the brackets in the denominator.",
            on_rates(lambda p, r, b: divide((1 + b**2) * p * r, b**2 * (p + r))),
        ),
        Mistake(
            "left out the brackets on top",
            "Your function returns 1 plus a fraction, so it can exceed 1.",
            "Python multiplies before it adds. What keeps 1 + beta² together?",
            on_rates(lambda p, r, b: 1 + b**2 * p * r / (b**2 * p + r) if p else 0.0),
        ),
        Mistake(
            "left out the brackets underneath",
            "Your function divides by beta² × precision alone, and adds recall afterwards.",
            BRACKETS,
            on_rates(lambda p, r, b: divide((1 + b**2) * p * r, b**2 * p) + r),
        ),
        Mistake(
            "weighted TP only on top",
            "Your function divides by TP + beta² × FN + FP, so it can exceed 1.",
            f"{_PERFECT} Compare how TP appears on top and underneath.",
            on_counts(lambda tp, fp, fn, tn, b: divide((1 + b**2) * tp, tp + b**2 * fn + fp)),
        ),
        Mistake(
            "took a weighted plain mean",
            "Your function returns a plain mean of precision and recall, weighted by beta squared.",
            "With beta at 1 it should equal F1, which is a harmonic mean.",
            on_rates(lambda p, r, b: (p + b**2 * r) / (1 + b**2)),
        ),
    ],
)
