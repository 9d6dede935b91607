"""Decides whether an answer passes. `check`, `status` and `grade` all come through here."""

from collections.abc import Sequence
from dataclasses import replace

from grader.checking import crashes
from grader.checking.answer import Answer, Look, StandIns
from grader.checking.calling import DIED, TIMEOUT, Outcome
from grader.checking.diagnose import diagnose
from grader.checking.example import draw
from grader.checking.plain import OBJECT, describe, is_object
from grader.checking.result import Result, Status
from grader.checking.suite import Attempt, Suite, suite_for
from grader.exercises import Exercise, Finding, Question
from grader.exercises.registry import Registry

_SPARE_SEEDS = range(1, 6)  # public, so that a failure on hidden inputs can be shown on others


def judge(name: str, answer: Answer, registry: Registry, hidden_seed: int | None = None) -> Result:
    item, look = registry[name], answer.look()
    if look.outcome.error:
        return from_error(name, look.outcome)
    if look.outcome.value == {OBJECT: "ellipsis"}:
        return Result(name, Status.NOT_ATTEMPTED, "Put your answer in place of the three dots.")
    if isinstance(item, Question):
        return _judge_value(item, look)
    if not look.is_callable:
        says = f"`{name}` is {describe(look.outcome.value)} here, not a function."
        nudge = "Has a variable taken its name? Rename that, and run the cell with `def` again."
        return Result(name, Status.WRONG, says, nudge, "replaced the function with a value")

    suites = [suite_for(item)]
    if hidden_seed is not None:
        suites.append(suite_for(item, hidden_seed))
    failure = _first_failure(answer, suites, {})
    if failure is None:
        return Result(name, Status.PASSED)

    # One mistake costs once: try again with right versions of the earlier exercises that it uses.
    stand_ins = {e.name: e.reference for e in registry.before(name) if e.name in look.uses}
    if stand_ins and name not in look.uses:  # two answers that call each other hold no answer
        again = _first_failure(answer, suites, stand_ins)
        if again is None:
            return _passes_with(name, answer, suites, stand_ins)
        if _crashes(again[1]) <= _crashes(failure[1]):
            return _explain(item, answer, registry, stand_ins, *again)
    return _explain(item, answer, registry, {}, *failure)


def from_error(name: str, outcome: Outcome) -> Result:
    """The result for code that gave no value at all."""
    if outcome.error == "NotImplementedError":
        says = "Write your code in place of `raise NotImplementedError()`, and run that cell."
        return Result(name, Status.NOT_ATTEMPTED, says)
    if outcome.error == TIMEOUT:
        says = outcome.message or "Your code was still running after several seconds."
        nudge = "Look for a loop that never ends."
        return Result(name, Status.TIMEOUT, says, nudge, "did not finish")
    if outcome.error == DIED:
        return Result(name, Status.ERROR, outcome.message, "", "stopped Python")
    finding = crashes.explain(outcome)
    return Result(name, Status.ERROR, finding.says, finding.nudge, finding.name)


def _judge_value(question: Question, look: Look) -> Result:
    value = look.outcome.value
    unreadable = Finding(
        "gave the wrong kind of value",
        f"Your answer is {describe(value)}, which is not the form that the question asks for.",
        "Read again what to give.",
    )
    try:
        finding = unreadable if is_object(value) else question.judge(value)
    except (TypeError, ValueError, LookupError, ArithmeticError):
        finding = unreadable
    if finding is None:
        return Result(question.name, Status.PASSED)
    return Result(question.name, Status.WRONG, finding.says, finding.nudge, finding.name)


def _delegated(attempt: Attempt) -> bool:
    trial, outcome = attempt
    allowed = ("", "sklearn.metrics") if trial.exercise.allows_sklearn else ("",)
    return outcome.library not in allowed


def _first_failure(
    answer: Answer, suites: Sequence[Suite], stand_ins: StandIns
) -> tuple[Suite, list[Attempt]] | None:
    for suite in suites:
        attempts = suite.run(answer, stand_ins)
        if not all(a[0].accepts(a[1]) and not _delegated(a) for a in attempts):
            return suite, attempts
    return None


def _crashes(attempts: Sequence[Attempt]) -> float:
    return sum(bool(outcome.error) for _, outcome in attempts) / len(attempts)


def _passes_with(name: str, answer: Answer, suites: Sequence[Suite], stand_ins: StandIns) -> Result:
    culprits = list(stand_ins)
    for helper in stand_ins:
        without = {other: stand_ins[other] for other in culprits if other != helper}
        if without and _first_failure(answer, suites, without) is None:
            culprits.remove(helper)
    names = " and ".join(f"`{helper}`" for helper in culprits)
    says = f"This is right, but it relies on your {names}, which still needs work."
    return Result(name, Status.PASSED, says, "Until then it can give you wrong numbers.")


def _explain(
    exercise: Exercise,
    answer: Answer,
    registry: Registry,
    stand_ins: StandIns,
    suite: Suite,
    attempts: list[Attempt],
) -> Result:
    name = exercise.name
    if suite is not suite_for(exercise):
        spare = _first_failure(answer, [suite_for(exercise, s) for s in _SPARE_SEEDS], stand_ins)
        says = "It passes the inputs that `check` uses, but not new ones of the same kinds."
        if spare is None:
            return Result(name, Status.WRONG, says, "", "failed on new inputs")
        result = _explain_failure(exercise, answer, registry, stand_ins, spare[1])
        return replace(result, notes=[says, *result.notes])
    return _explain_failure(exercise, answer, registry, stand_ins, attempts)


def _explain_failure(
    exercise: Exercise,
    answer: Answer,
    registry: Registry,
    stand_ins: StandIns,
    attempts: list[Attempt],
) -> Result:
    name, (last_trial, last) = exercise.name, attempts[-1]
    if last.error in (TIMEOUT, DIED, "MemoryError"):
        return replace(from_error(name, last), example=draw(last_trial, last))
    if all(outcome.error == "NotImplementedError" for _, outcome in attempts):
        return from_error(name, last)
    if delegated := next(filter(_delegated, attempts), None):
        says = f"Your function hands its job to `{delegated[1].library}`, so it earns nothing."
        nudge = "Build it from Python, NumPy and your earlier answers. Compare in another cell."
        return Result(name, Status.WRONG, says, nudge, "used a library's answer")

    return diagnose(exercise, attempts, answer, stand_ins, registry.functions())
