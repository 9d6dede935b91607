"""Mistakes that any exercise can have, made from its reference, so that none needs listing."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np

from grader.checking.plain_data import is_number, leaves, shape
from grader.checking.shrink import keep_rows
from grader.checking.suite import Attempt
from grader.exercises import Exercise, Mistake
from grader.exercises.model import PER_CASE

_LOOP_NUDGE = "Every case counts. Where does your loop or slice start and stop?"

# Name, what the function does, nudge, and how its value follows from the right one.
_CHANGED_VALUES: list[tuple[str, str, str, Callable[[np.ndarray], Any]]] = [
    ("returned a percentage", "returns a percentage, 100 times the value asked for",
     "Keep it as a fraction. Formatting is the caller's job.", lambda v: v * 100),
    ("returned the complement", "returns 1 minus the value asked for",
     "You are measuring the opposite share. Which cases should it grow with?", lambda v: 1 - v),
    ("flipped the sign", "returns the right size with the wrong sign",
     "Look at the order of a subtraction, or the direction of a sort.", lambda v: -v),
    ("dropped the sign", "is never negative, though the value asked for can be",
     "The sign carries meaning here. Keep it.", np.abs),
    ("clipped at zero", "returns 0 where the value asked for is negative",
     "The sign carries meaning here. Keep it.", lambda v: np.maximum(v, 0)),
    ("turned the fraction upside down", "returns 1 divided by the value asked for",
     "Which quantity is the part, and which is the whole?", lambda v: np.where(v, 1 / v, 0)),
    ("cut off the fraction", "cuts its result down to a whole number",
     "`//`, `int()` and integer arrays all throw the fractional part away.", np.trunc),
    ("cut off the fraction", "rounds its result down to a whole number",
     "`//` throws the fractional part away.", np.floor),
    ("squared the value", "returns the square of the value asked for",
     "Check the powers and roots in your formula.", np.square),
    ("took a square root", "returns the square root of the value asked for",
     "Check the powers and roots in your formula.", np.sqrt),
    ("transposed the result", "returns the right numbers with rows and columns exchanged",
     "Read again what goes along the rows.", np.transpose),
    ("reversed the order", "returns the right values in reverse order",
     "Read again which end comes first.", lambda v: v[..., ::-1]),
    ("reversed the order", "returns the right rows or parts in reverse order",
     "Read again which comes first.", lambda v: v[::-1]),
    ("reversed the order", "returns the right table with both rows and columns reversed",
     "Read again which comes first.", np.flip),
    ("wrapped the result", "returns the right value inside an extra list or array",
     "Return the value itself, with nothing round it.", lambda v: v[None]),
    ("flattened the result", "returns the right numbers as one flat sequence",
     "Read again what shape to return.", np.ravel),
    ("left off the first value", "returns the right values except the first, which is missing",
     "Read again where the result starts.", lambda v: v[..., 1:]),
    ("left off the last value", "returns the right values except the last, which is missing",
     "Read again where the result ends.", lambda v: v[..., :-1]),
]  # fmt: skip


@lru_cache(maxsize=2048)  # the same object each time, so that its results are remembered
def _altered(
    exercise: Exercise, name: str, does: str, nudge: str, change: Callable[[np.ndarray], Any]
) -> Mistake:
    def faulty(*args: Any) -> Any:
        return change(np.asarray(exercise.reference(*args), dtype=float))

    return Mistake(name, f"Your function {does}.", nudge, faulty)


def changed_values(exercise: Exercise, attempts: Sequence[Attempt]) -> Iterator[Mistake]:
    """The right value, altered on its way out."""
    altered = partial(_altered, exercise)
    for row in _CHANGED_VALUES:
        yield altered(*row)
    pairs = _number_pairs(attempts)
    places = next((n for n in range(13) if all(round(got, n) == got for got, _ in pairs)), None)
    if places is not None:
        does = f"rounds its result to {places} decimal place{'' if places == 1 else 's'}"
        for rounding in (np.round, np.vectorize(round)):  # they differ on halves
            yield altered(
                "rounded the result",
                does if places else "rounds its result to a whole number",
                "Return the exact value. Round only when you print.",
                lambda v, rounding=rounding: rounding(v, places),
            )
        yield altered(
            "returned a percentage",
            "returns a rounded percentage",
            "Return the exact fraction. Formatting is the caller's job.",
            lambda v: np.vectorize(round)(v * 100, places),
        )
    got, right = next(((a, b) for a, b in pairs if b and abs(a - b) > 1e-3), (1, 1))
    if got == right:  # smaller differences are described as tiny, not as a factor of 1
        return
    if got:
        yield altered(
            "was off by a constant factor",
            f"always returns {got / right:.4g} times the value asked for",
            "The structure is right. Look for a constant that is missing or extra.",
            lambda v: v * got / right,
        )
    yield altered(
        "was off by a constant",
        f"is always {abs(got - right):.4g} too {'high' if got > right else 'low'}",
        "Look for a number that is added or taken away. Check the value that you start from.",
        lambda v: v + got - right,
    )


def _number_pairs(attempts: Sequence[Attempt]) -> list[tuple[float, float]]:
    return [
        (got, right)
        for trial, outcome in attempts
        if shape(outcome.value) == shape(trial.expected)
        for got, right in zip(leaves(outcome.value), leaves(trial.expected), strict=False)
        if is_number(got) and is_number(right)
    ]


@lru_cache(maxsize=128)
def changed_inputs(exercise: Exercise) -> list[Mistake]:
    """The right calculation, on the wrong input."""
    return list(_changed_inputs(exercise))


def _changed_inputs(exercise: Exercise) -> Iterator[Mistake]:
    reference, names = exercise.reference, exercise.parameters

    for i, (first, second) in enumerate(zip(names, names[1:], strict=False)):
        yield Mistake(
            "swapped the arguments",
            f"Your function treats `{first}` as `{second}`, and `{second}` as `{first}`.",
            "Follow each argument through your code, and through any function that you call.",
            lambda *a, i=i: reference(*a[:i], a[i + 1], a[i], *a[i + 2 :]),
        )
    if exercise.binary:
        labels = [name in ("y_true", "y_pred") for name in names]
        yield Mistake(
            "took 0 as the positive class",
            "Your function treats 0 as the positive class.",
            "In this course 1 is positive.",
            lambda *a: reference(*(1 - x if on else x for x, on in zip(a, labels, strict=False))),
        )
    if names[0] not in PER_CASE:
        return
    for name, does, nudge, rows in [
        ("skipped the last case", "leaves out the last case", _LOOP_NUDGE, slice(-1)),
        ("skipped the first case", "leaves out the first case", _LOOP_NUDGE, slice(1, None)),
        ("stopped after one case", "looks only at the first case",
         "Is your `return` inside the loop?", slice(1)),
        ("kept only the last case", "looks only at the last case",
         "Is a total being reset inside the loop, or set where it should grow?", slice(-1, None)),
    ]:  # fmt: skip
        yield Mistake(
            name,
            f"Your function {does}.",
            nudge,
            lambda *a, rows=rows: reference(*keep_rows(names, a, rows)),
        )
    yield Mistake(
        "divided by the number of cases",
        "Your function returns the value asked for divided by the number of cases.",
        "Should this be a total, or a share of the cases?",
        lambda *a: np.asarray(reference(*a)) / len(a[0]),
    )
    yield Mistake(
        "left out a division",
        "Your function returns the value asked for multiplied by the number of cases.",
        "Should this be a total, or a share of the cases?",
        lambda *a: np.asarray(reference(*a)) * len(a[0]),
    )


def other_metrics(exercise: Exercise, others: Sequence[Exercise]) -> Iterator[Mistake]:
    for other in others:
        alike = other.parameters == exercise.parameters[: len(other.parameters)]
        if other is not exercise and alike and not (other.judge or other.allows_sklearn):
            yield _computed_instead(exercise, other)


@lru_cache(maxsize=2048)
def _computed_instead(exercise: Exercise, other: Exercise) -> Mistake:
    return Mistake(
        f"computed {other.name}",
        f"Your function computes `{other.name}`, not `{exercise.name}`.",
        "Put the two definitions side by side. Where do they differ?",
        lambda *a: other.reference(*a[: len(other.parameters)]),
    )
