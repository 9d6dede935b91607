"""The kinds of input that an exercise tells apart: its traits, and its clues."""

from functools import lru_cache

from grader.checking.suite import Trial
from grader.exercises import Trait


@lru_cache(maxsize=4096)
def kinds_of(trial: Trial) -> frozenset[Trait]:
    return trial.traits | {clue for clue in trial.exercise.clues if clue.test(*trial.args)}


@lru_cache(maxsize=4096)
def is_of_kind(trial: Trial, kind: Trait) -> bool:
    """For any kind, whether or not the exercise declares it."""
    return bool(kind.test(*trial.args))
