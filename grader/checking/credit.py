"""How much an answer earns, with no words about it. All that hidden inputs may ever tell."""

from collections.abc import Sequence
from enum import IntEnum

from grader.checking.answer import Answer, Look, StandIns
from grader.checking.suite import Attempt, Suite
from grader.exercises.registry import Registry

Failure = tuple[Suite, list[Attempt]]


class Credit(IntEnum):
    NONE = 0
    NEARLY = 1  # right on every ordinary input, and wrong only on a declared special one
    FULL = 2


def is_delegated(attempt: Attempt) -> bool:
    trial, outcome = attempt
    allowed = ("", "sklearn.metrics") if trial.exercise.allows_sklearn else ("",)
    return outcome.library not in allowed


def _is_good(attempt: Attempt) -> bool:
    return attempt[0].accepts(attempt[1]) and not is_delegated(attempt)


def first_failure(answer: Answer, suites: Sequence[Suite], stand_ins: StandIns) -> Failure | None:
    for suite in suites:
        attempts = suite.run(answer, stand_ins)
        if not all(map(_is_good, attempts)):
            return suite, attempts
    return None


def credit_after(
    failure: Failure | None, answer: Answer, suites: Sequence[Suite], stand_ins: StandIns
) -> Credit:
    if failure is None:
        return Credit.FULL
    suite, attempts = failure
    if any(is_delegated(a) or not (a[0].is_special or _is_good(a)) for a in attempts):
        return Credit.NONE
    is_complete = len(attempts) == len(suite.trials)  # a stopped call ends a suite early
    untried = suites[suites.index(suite) + is_complete :]
    if not suite.ordinary.trials or first_failure(answer, [s.ordinary for s in untried], stand_ins):
        return Credit.NONE
    return Credit.NEARLY


def stand_ins_for(name: str, look: Look, registry: Registry) -> StandIns:
    """One mistake costs once: right versions of the earlier exercises that an answer uses."""
    if name in look.uses:  # two answers that call each other hold no answer
        return {}
    lesson = registry.lesson_of.get(name)

    def was_asked_here(other: str) -> bool:
        return lesson is None or registry.lesson_of.get(other) == lesson

    return {
        earlier.name: earlier.reference
        for earlier in registry.before(name)
        if earlier.name in look.uses or earlier.name in look.lacks and was_asked_here(earlier.name)
    }


def credit(name: str, answer: Answer, registry: Registry, suites: Sequence[Suite]) -> Credit:
    look = answer.look()
    if not look.is_callable:
        return Credit.NONE
    earned = credit_after(first_failure(answer, suites, {}), answer, suites, {})
    if earned < Credit.FULL and (stand_ins := stand_ins_for(name, look, registry)):
        failure = first_failure(answer, suites, stand_ins)
        return max(earned, credit_after(failure, answer, suites, stand_ins))
    return earned
