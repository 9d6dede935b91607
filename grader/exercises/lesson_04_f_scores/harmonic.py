"""The harmonic mean of two numbers."""

from collections.abc import Iterator

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import divide

BRACKETS = "Python divides before it adds. What keeps a denominator together?"


def harmonic_mean(a: float, b: float) -> float:
    return divide(2 * a * b, a + b)


def _number_pairs(rng: np.random.Generator) -> Iterator[tuple[float, float]]:
    yield from [(0.2, 0.8), (0.9, 0.1), (1.0, 0.5), (1.0, 1.0), (0.4, 0.4), (20, 60), (3, 2)]
    yield from [(0.0, 0.0), (0, 0), (0.0, 0.7), (0.6, 0.0), (1e-5, 3e-5), (1.0, 0.001)]
    for scale in [100] * 11 + [4] * 3:
        a, b = rng.choice(np.arange(1, 100), 2, replace=False) / scale
        yield float(a), float(b)


HARMONIC_MEAN = Exercise(
    "harmonic_mean",
    harmonic_mean,
    _number_pairs,
    traits=[
        Trait(
            "both numbers are zero, which makes the formula 0/0",
            "In this course 0/0 gives `0.0`. Look at the denominator before you divide.",
            lambda a, b: a == b == 0,
        ),
        Trait(
            "at least one of the numbers is zero",
            "The docstring says what to return then. Deal with that before you divide.",
            lambda a, b: a == 0 or b == 0,
        ),
    ],
    hints=[
        "The formula is just above the exercise. Python needs a `*` for every multiplication.",
        "Put the whole denominator in brackets, and return 0.0 first if it is zero.",
    ],
    mistakes=[
        Mistake(
            "took the plain mean",
            "Your function returns (a + b) / 2, the plain mean.",
            "That lets a large number hide a small one. Look at the formula again.",
            lambda a, b: (a + b) / 2,
        ),
        Mistake(
            "took the geometric mean",
            "Your function returns the square root of a × b, which is the geometric mean.",
            "That is a third kind of mean. The harmonic one has no root in it.",
            lambda a, b: (a * b) ** 0.5,
        ),
        Mistake(
            "left out the 2",
            "Your function returns half of the harmonic mean.",
            "Any mean of 1 and 1 should be 1. What is missing?",
            lambda a, b: harmonic_mean(a, b) / 2,
        ),
        Mistake(
            "halved where it should double",
            "Your function returns a quarter of the harmonic mean.",
            "Does the 2 multiply or divide? `x / y / 2` is not `x / (y / 2)`.",
            lambda a, b: harmonic_mean(a, b) / 4,
        ),
        Mistake(
            "left out the brackets",
            "Your function returns 3 × b, which is what `2 * a * b / a + b` comes to.",
            BRACKETS,
            lambda a, b: 2 * a * b / a + b if a + b else 0.0,
        ),
        Mistake(
            "left out the brackets",
            "Your function returns 2 / a + 1 / b, which is what `2 / 1 / a + 1 / b` comes to.",
            BRACKETS,
            lambda a, b: 2 / a + 1 / b if a * b else 0.0,
        ),
        Mistake(
            "did not flip back",
            "Your function returns the plain mean of 1/a and 1/b: 1 over the harmonic mean.",
            "A mean lies between its two numbers. Which way up should the result be?",
            lambda a, b: divide(a + b, 2 * a * b),
        ),
        Mistake(
            "swapped the sum and the product",
            "Your function returns 2 × (a + b) / (a × b).",
            "If one number is near zero, the result should be too. Which part belongs on top?",
            lambda a, b: divide(2 * (a + b), a * b),
        ),
        Mistake(
            "flipped only once",
            "Your function returns 2 / (a + b), which is 1 over the plain mean.",
            "Each number is turned upside down before the two are averaged.",
            lambda a, b: divide(2, a + b),
        ),
        Mistake(
            "took the smaller number",
            "Your function returns the smaller of the two numbers.",
            "The harmonic mean leans towards the smaller one, but the larger still counts.",
            lambda a, b: min(a, b),
        ),
        Mistake(
            "always returned 0",
            "Your function returns 0 whatever it is given.",
            "Look at the test that guards against zero. `a or b == 0` means `a or (b == 0)`: "
            "each number needs its own comparison.",
            lambda a, b: 0.0,
        ),
        Mistake(
            "skipped a zero",
            "When one number is zero, your function returns the other one.",
            "A zero is not a missing value. It pulls this mean all the way down.",
            lambda a, b: harmonic_mean(a, b) if a * b else a + b,
        ),
    ],
)
