"""Turns an instructor's exercise into the data that `exercises.frozen` reads."""

from typing import Any

import numpy as np

from grader.checking.plain_data import to_plain
from grader.checking.suite import evaluate, suite_for
from grader.exercises import Exercise, Question


def freeze(item: Exercise | Question) -> dict[str, Any]:
    data: dict[str, Any] = {"name": item.name, "hints": list(item.hints)}
    if isinstance(item, Question):
        return data | {"question": item.as_data}
    trials = [trial for trial in suite_for(item).trials if not trial.form]
    if item.judge or any(callable(arg) for trial in trials for arg in trial.args):
        return data  # checking it takes the instructor's code

    def results(function: Any) -> list[Any]:
        return [evaluate(function, trial.args).value for trial in trials]

    def stored(arg: Any) -> tuple[Any, str]:
        return (arg.tolist(), arg.dtype.str) if isinstance(arg, np.ndarray) else (to_plain(arg), "")

    return data | {
        "parameters": item.parameters,
        "inputs": [[stored(arg) for arg in trial.args] for trial in trials],
        "expected": [trial.expected for trial in trials],
        "mistakes": [(m.name, m.says, m.nudge, results(m.faulty)) for m in item.mistakes],
        "traits": [(trait.when, trait.nudge, results(trait.test)) for trait in item.traits],
        "clues": [(clue.when, clue.nudge, results(clue.test)) for clue in item.clues],
        "options": {
            key: getattr(item, key) for key in ("binary", "tolerance", "allows_sklearn", "parts")
        },
    }
