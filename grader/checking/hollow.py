"""Answers whose result does not depend on their input: nothing at all, or a constant."""

from collections.abc import Sequence
from typing import Any

from grader.checking.advice import fitted
from grader.checking.example import show
from grader.checking.matching import Match
from grader.checking.plain_data import OBJECT, is_object, shape
from grader.checking.suite import Attempt
from grader.checking.written import Written
from grader.exercises import Exercise, Finding


def finding(exercise: Exercise, attempts: Sequence[Attempt], code: Written) -> Finding | None:
    returned = [(trial, outcome) for trial, outcome in attempts if not outcome.error]
    if len(returned) <= len(attempts) / 2:
        return None
    ordinary = [outcome for trial, outcome in returned if not trial.traits]
    if ordinary and sum(o.value is None for o in ordinary) > 0.8 * len(ordinary):
        if any(outcome.printed for outcome in ordinary) and not code.ends_with_result:
            return _ONLY_PRINTS
        is_always = all(outcome.value is None for _, outcome in returned)
        if is_always or not _listed_alike(exercise, returned):
            return nothing("" if is_always else " on most inputs", code)
    value = returned[0][1].value
    if any(outcome.value != value for _, outcome in returned):
        return None
    if value == {OBJECT: "ellipsis"}:
        return Finding("left a gap", "Your function returns `...`.", "Fill that part in.")
    return None if is_object(value) else _constant(exercise, returned, value, code)


def nothing(when: str, code: Written) -> Finding:
    if code.ends_with_result:
        says, nudge = (
            f"Your function returns `None`{when}.",
            "Print what you return. Where is it set?",
        )
    else:
        says = f"Your function returns nothing{when}."
        nudge = "Every way through it must end with `return` and a result."
    return Finding("returned nothing", says, nudge, names_cause=False)


def _listed_alike(exercise: Exercise, attempts: Sequence[Attempt]) -> list[Finding]:
    """The exercise's own mistakes that give just these results."""
    return [m for m in exercise.mistakes if all(map(Match(m, 1e-12).explains, attempts))]


def _constant(
    exercise: Exercise, attempts: Sequence[Attempt], value: Any, code: Written
) -> Finding:
    name, says = "returned a constant", f"Your function returns `{show(value)}` on every input"
    says += " that we tried."
    if code.reads_no_argument:
        return Finding(
            name, f"{says} It never uses its arguments.", "Work the result out from them."
        )
    trial = attempts[0][0]
    is_judged = exercise.judge and shape(value) == shape(trial.expected)
    if exercise.judge and is_judged and (judged := exercise.judge(value, trial.case)):
        return Finding(name, f"{says} {judged.says}", judged.nudge)
    guesses = [fitted(mistake.nudge, code) for mistake in _listed_alike(exercise, attempts)]
    nudge = "Print each step, and find the first that comes out the same for every input."
    return Finding(name, says, next(filter(None, guesses), nudge), names_cause=False)


_ONLY_PRINTS = Finding(
    "printed but did not return",
    "Your function prints, but returns nothing.",
    "`print` shows a value to you. `return` hands it to the caller.",
)
