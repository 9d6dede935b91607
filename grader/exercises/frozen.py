"""An instructor's exercise as a hand-out carries it: results on the visible cases, and no code."""

import gzip
import inspect
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from grader.exercises.model import Exercise, Finding, Mistake, Question, Trait
from grader.exercises.questions import choice, number

SUFFIX = ".json.gz"
_GRADED_ONLY = Finding("", "This one can only be checked when your instructor grades it.", "")


def thaw(path: Path) -> Exercise | Question:
    data = json.loads(gzip.decompress(path.read_bytes()))
    name, hints = data["name"], data["hints"]
    if "inputs" in data:
        return _thaw_function(data)
    if question := data.get("question"):
        make: Any = number if "within" in question else choice
        return make(name, **{**question, "wrong": dict(question["wrong"])}, hints=hints)
    return Question(name, lambda value: _GRADED_ONLY, hints)


def _key(args: Sequence[Any]) -> str:
    return repr([arg.tolist() if isinstance(arg, np.ndarray) else arg for arg in args])


def _thaw_function(data: dict[str, Any]) -> Exercise:
    inputs = [
        tuple(np.array(value, dtype) if dtype else value for value, dtype in args)
        for args in data["inputs"]
    ]
    position = {_key(args): index for index, args in enumerate(inputs)}

    def lookup(results: list[Any]) -> Callable[..., Any]:
        return lambda *args: results[position[_key(args)]]

    reference: Any = lookup(data["expected"])
    reference.__signature__ = inspect.Signature(
        [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in data["parameters"]]
    )
    return Exercise(
        data["name"],
        reference,
        cases=lambda rng: inputs,
        hints=data["hints"],
        mistakes=[Mistake(a, b, c, lookup(results)) for a, b, c, results in data["mistakes"]],
        traits=[Trait(when, nudge, lookup(results)) for when, nudge, results in data["traits"]],
        clues=[Trait(when, nudge, lookup(known)) for when, nudge, known in data.get("clues", [])],
        valid=lambda *args: _key(args) in position,
        **data["options"],
    )
