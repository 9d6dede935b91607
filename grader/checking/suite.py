"""The inputs that an exercise is tried on, with the expected results."""

import warnings
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import cloudpickle
import numpy as np

from grader import exercises
from grader.checking.answer import Answer, StandIns
from grader.checking.calling import TIMEOUT, Outcome, OutOfTime, as_outcome
from grader.checking.plain_data import same, shape
from grader.exercises import Case, Exercise

VISIBLE_SEED = 0
# Watching a call for use of a library halves its speed. An answer that is right on the watched
# calls, whose hidden inputs it cannot know, has no need of a library on the others.
_WATCH_EVERY = 4
_HIDDEN_LIBRARY_CASES = 3  # scikit-learn is slow, and these are enough to defeat memorising
LISTS, BOOLEANS, BYTES = "lists", "booleans", "uint8"

# The sandbox cannot import the exercises, so a function sent there must carry its own code.
cloudpickle.register_pickle_by_value(exercises)


@dataclass(frozen=True, eq=False)
class Trial:
    exercise: Exercise
    case: Case
    expected: Any
    form: str = ""  # how the arrays are handed over; "" leaves them as they are

    @property
    def args(self) -> tuple[Any, ...]:
        return self.case.args

    @property
    def size(self) -> int:
        return sum(arg.size for arg in self.args if isinstance(arg, np.ndarray))

    @cached_property
    def traits(self) -> frozenset[exercises.Trait]:
        return frozenset(trait for trait in self.exercise.traits if trait.test(*self.args))

    @property
    def is_special(self) -> bool:
        """It has a trait that the exercise declares, or comes in another form than arrays."""
        return bool(self.form or self.traits)

    def handed_over(self) -> list[Any]:
        names = self.exercise.parameters
        return [_in_form(self.form, *pair) for pair in zip(names, self.args, strict=False)]

    def accepts(self, outcome: Outcome) -> bool:
        return not outcome.error and outcome.changed < 0 and self.is_right(outcome.value)

    def is_right(self, value: Any) -> bool:
        if judge := self.exercise.judge:
            return shape(value) == shape(self.expected) and not judge(value, self.case)
        within, others = self.exercise.tolerance, self.case.also_right
        return same(value, self.expected, within) or any(same(value, o, within) for o in others)


Attempt = tuple[Trial, Outcome]


@dataclass(frozen=True, eq=False)
class Suite:
    trials: Sequence[Trial]
    watched: Sequence[Trial] = ()  # for use of a library

    @cached_property
    def pickled(self) -> bytes:
        # Copied one by one: arrays shared between trials would spread one call's changes.
        return cloudpickle.dumps([(t.handed_over(), t in self.watched) for t in self.trials])

    @cached_property
    def ordinary(self) -> "Suite":
        trials = [trial for trial in self.trials if not trial.is_special]
        return Suite(trials, _watched(trials))

    def run(self, answer: Answer, stand_ins: StandIns) -> list[Attempt]:
        try:
            outcomes = answer.call(self.pickled, len(self.trials), stand_ins) if self.trials else []
        except OutOfTime:  # it arrived between two calls, or after the last
            outcomes = [Outcome(error=TIMEOUT)]
        return list(zip(self.trials, outcomes, strict=False))


def _in_form(form: str, name: str, arg: Any) -> Any:
    if not isinstance(arg, np.ndarray):
        return arg.copy() if isinstance(arg, list | dict) else arg
    if form == LISTS:
        return arg.tolist()
    if form and name in ("y_true", "y_pred"):
        return arg.astype(bool if form == BOOLEANS else np.uint8)
    return arg.copy()


def evaluate(function: Callable[..., Any], args: Sequence[Any]) -> Outcome:
    """Run one of the course's own functions, which may be faulty on purpose."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            return as_outcome(function(*(_in_form("", "", arg) for arg in args)))
        except Exception as error:
            return Outcome(error=type(error).__name__, message=str(error))


@lru_cache(maxsize=8192)  # a class makes the same few mistakes, on the same inputs
def evaluate_on(function: Callable[..., Any], trial: Trial) -> Outcome:
    return evaluate(function, trial.args)


def make_trial(exercise: Exercise, case: Case) -> Trial:
    outcome = evaluate(exercise.reference, case.args)
    if outcome.error:
        raise RuntimeError(
            f"The reference of {exercise.name!r} raised {outcome.error}: {outcome.message}"
        )
    return Trial(exercise, case, outcome.value)


def suite_for(exercise: Exercise, seed: int = VISIBLE_SEED) -> Suite:
    """The visible suite or, for another seed, the trials that the visible one lacks."""
    return _suite(exercise, seed)


@lru_cache(maxsize=512)
def _suite(exercise: Exercise, seed: int) -> Suite:
    rng = np.random.default_rng([seed, zlib.crc32(exercise.name.encode())])
    visible = suite_for(exercise).trials if seed != VISIBLE_SEED else []
    seen = {_key(trial.case) for trial in visible if not trial.form}
    trials = []
    for index, item in enumerate(exercise.cases(rng)):
        case = item if isinstance(item, Case) else Case(tuple(item))
        if _key(case) not in seen:
            trial = make_trial(exercise, case)
            forms = [] if visible else _forms(trial, index)  # new values tell nothing new of forms
            trials += [trial, *(replace(trial, form=form) for form in forms)]
    if exercise.allows_sklearn:  # no other library could save the student any work
        return Suite(trials[:_HIDDEN_LIBRARY_CASES]) if visible else Suite(trials, trials[:1])
    return Suite(trials, _watched(trials))


def _watched(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if not trial.form and trial.size < 2000][::_WATCH_EVERY]


def _key(case: Case) -> Any:
    return repr([arg.tobytes() if isinstance(arg, np.ndarray) else arg for arg in case.args])


def _forms(trial: Trial, index: int) -> list[str]:
    """Tiny inputs are tried in every form, the others in turn."""
    size, binary = trial.size, trial.exercise.binary
    if trial.exercise.allows_sklearn and index:  # its calls are slow, and it takes any form
        return []
    if size > 600:
        return [BYTES] if binary and size < 10_000 else [LISTS] if index == 0 else []
    forms = [LISTS] if 0 < size <= 4 or (size and index % 3 == 0) else []
    return [*forms, BOOLEANS] if binary and (size <= 4 or index % 3 == 1) else forms
