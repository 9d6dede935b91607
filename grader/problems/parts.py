"""Pieces that many kinds are made from."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from string import ascii_lowercase
from typing import Any

import numpy as np

from grader.exercises import Exercise, registry
from grader.problems.forms import Form
from grader.problems.model import Slip


def exercise(name: str) -> Exercise:
    found = registry.load()[name]
    assert isinstance(found, Exercise), f"{name} is a question, not a function"
    return found


def right(name: str, *args: Any) -> Any:
    """What a lesson's exercise gives for these arguments."""
    return _as_data(exercise(name).reference(*_as_arrays(args)))


def slips_of(name: str, args: Sequence[Any], reasons: Mapping[str, str]) -> list[Slip]:
    """Some of an exercise's known mistakes, by name, each with a reason that suits hand work."""
    known = {mistake.name: mistake.faulty for mistake in reversed(exercise(name).mistakes)}
    arrays = _as_arrays(args)
    return [Slip(slip, _as_data(known[slip](*arrays)), why) for slip, why in reasons.items()]


def _as_arrays(args: Sequence[Any]) -> list[Any]:
    return [np.array(arg) if isinstance(arg, list) else arg for arg in args]


def _as_data(value: Any) -> Any:
    return np.asarray(value).tolist()


def labels_for(tp: int, fp: int, fn: int, tn: int, rng: Random | None = None) -> list[list[int]]:
    """`[y_true, y_pred]` with these counts, shuffled if there is an `rng`."""
    pairs = [(1, 1)] * tp + [(0, 1)] * fp + [(1, 0)] * fn + [(0, 0)] * tn
    if rng:
        rng.shuffle(pairs)
    return [list(column) for column in zip(*pairs, strict=True)]


def one_of(rng: Random, correct: str, wrong: Mapping[str, tuple[str, str]]) -> dict[str, Any]:
    """A Problem's `form`, `options`, `answer` and `slips` for a multiple choice.

    `wrong` gives each other option the name of its slip, and the reason.
    """
    options = rng.sample([correct, *wrong], k=len(wrong) + 1)
    letter = dict(zip(options, ascii_lowercase, strict=False))
    return {
        "form": Form("letter", len(options)),
        "options": options,
        "answer": letter[correct],
        "slips": [Slip(name, letter[option], why) for option, (name, why) in wrong.items()],
    }


def shown(value: float | Fraction) -> str:
    """`= 0.75` or `≈ 0.667`, to end a line of working."""
    rounded = round(float(value), 3)
    return f"{'=' if abs(rounded - value) < 1e-9 else '≈'} {rounded + 0:,.10g}"
