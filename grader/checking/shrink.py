"""Makes a failing input smaller by dropping cases from it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from grader.checking.kinds import kinds_of
from grader.checking.suite import Attempt, Trial, make_trial
from grader.exercises import Case
from grader.exercises.model import PER_CASE

LONGEST = 200  # longer inputs fail because of their length, and are shown as counts


def shrink(
    attempt: Attempt,
    run: Callable[[list[Trial]], list[Attempt]],
    still_shows: Callable[[Attempt], bool],
) -> Attempt:
    for _ in range(20):
        candidates = _smaller_and_no_stranger(attempt[0])
        smaller = next(filter(still_shows, run(candidates)), None) if candidates else None
        if smaller is None:
            break
        attempt = smaller
    return attempt


def rows_of(trial: Trial) -> int:
    named = zip(trial.exercise.parameters, trial.args, strict=False)
    return next((len(arg) for name, arg in named if name in PER_CASE), 0)


def keep_rows(parameters: list[str], args: tuple, rows: np.ndarray | slice) -> tuple:
    named = zip(parameters, args, strict=False)
    return tuple(arg[rows] if name in PER_CASE else arg for name, arg in named)


@lru_cache(maxsize=256)
def _smaller_and_no_stranger(trial: Trial) -> list[Trial]:
    """A smaller input that is special in a new way could fail for a new reason."""
    return [smaller for smaller in _smaller(trial) if kinds_of(smaller) <= kinds_of(trial)]


def _smaller(trial: Trial) -> Iterator[Trial]:
    count, exercise = rows_of(trial), trial.exercise
    if not 1 < count <= LONGEST or trial.case.unseen is not None:
        return
    rows = np.arange(count)
    for width in sorted({count // 2, max(count // 4, 1), max(count // 12, 1)}, reverse=True):
        for start in range(0, count, width):
            kept = np.delete(rows, slice(start, start + width))
            args = keep_rows(exercise.parameters, trial.args, kept)
            if exercise.valid(*args):
                yield replace(make_trial(exercise, Case(args)), form=trial.form)
