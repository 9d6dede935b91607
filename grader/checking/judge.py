"""Decides whether an answer passes. `check`, `status` and `grade` all come through here."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.checking import crashes
from grader.checking.answer import Answer, Look, StandIns
from grader.checking.calling import DIED, TIMEOUT, Outcome, OutOfTime
from grader.checking.credit import (
    Credit,
    credit,
    credit_after,
    first_failure,
    is_delegated,
    stand_ins_for,
)
from grader.checking.diagnose import diagnose
from grader.checking.example import draw
from grader.checking.locate import has_grid
from grader.checking.plain_data import OBJECT, describe, is_object
from grader.checking.python_rewrites import leftover_raise
from grader.checking.result import Result, Status
from grader.checking.suite import VISIBLE_SEED, Attempt, Suite, suite_for
from grader.exercises import Exercise, Finding, Question
from grader.exercises.registry import Registry

FAILS_ON_NEW_INPUTS = "It passes the inputs that `check` uses, but not new ones of the same kinds."
_FEW_INPUTS = 12


def judge(name: str, answer: Answer, registry: Registry, hidden_seed: int | None = None) -> Result:
    """Hidden inputs can lower the verdict, but add nothing to what is said."""
    try:
        return _judge(name, answer, registry, hidden_seed)
    except OutOfTime:  # another thread sends it, so it can arrive after the slow call is over
        return from_error(name, Outcome(error=TIMEOUT))


def _judge(name: str, answer: Answer, registry: Registry, hidden_seed: int | None) -> Result:
    result, item = judge_on([VISIBLE_SEED], name, answer, registry), registry[name]
    if hidden_seed is None or isinstance(item, Question) or not credit_of(result):
        return result
    earned = credit(name, answer, registry, [suite_for(item, hidden_seed)])
    return result if earned >= credit_of(result) else failed_on_new_inputs(name, earned)


def credit_of(result: Result) -> Credit:
    credits = {Status.PASSED: Credit.FULL, Status.NEARLY_RIGHT: Credit.NEARLY}
    return credits.get(result.status, Credit.NONE)


def failed_on_new_inputs(name: str, earned: Credit) -> Result:
    status = Status.NEARLY_RIGHT if earned else Status.WRONG
    return Result(name, status, FAILS_ON_NEW_INPUTS, "", "failed on new inputs")


def judge_on(seeds: Sequence[int], name: str, answer: Answer, registry: Registry) -> Result:
    """The result may quote these seeds' inputs, and whatever the answer made of them."""
    item, look = registry[name], answer.look()
    if look.outcome.error:
        return from_error(name, look.outcome)
    if look.outcome.value == {OBJECT: "ellipsis"}:
        return Result(name, Status.NOT_ATTEMPTED, "Put your answer in place of the three dots.")
    if isinstance(item, Question):
        return judge_value(item, look.outcome.value)
    if not look.is_callable:
        says = f"`{name}` is {describe(look.outcome.value)} here, not a function."
        nudge = "Has a variable taken its name? Rename that, and run the cell with `def` again."
        return Result(name, Status.WRONG, says, nudge, "replaced the function with a value")

    suites = [suite_for(item, seed) for seed in seeds]
    if _may_be_slow(item, answer, look):  # a few inputs are enough to show a grid's fault
        suites.insert(0, Suite(suites[0].ordinary.trials[:_FEW_INPUTS]))
    if (failure := first_failure(answer, suites, {})) is None:
        return Result(name, Status.PASSED)
    earned, used = credit_after(failure, answer, suites, {}), dict[str, Any]()
    as_written = _what_happened(failure[1])
    if stand_ins := stand_ins_for(name, look, registry):
        if (again := first_failure(answer, suites, stand_ins)) is None:
            return _passes_with(name, answer, suites, stand_ins)
        helped = credit_after(again, answer, suites, stand_ins)
        if (helped, -_crashes(again[1])) >= (earned, -_crashes(failure[1])):
            failure, earned, used = again, helped, dict(stand_ins)
    result = _explain_failure(item, answer, registry, used, failure[1])
    if used and as_written != _what_happened(failure[1]):
        helpers = " and ".join(f"`{helper}`" for helper in used)
        note = f"This is with a right {helpers} in place of yours, so that a slip there costs once."
        result = replace(result, notes=[*result.notes, note])
    return replace(result, status=Status.NEARLY_RIGHT) if earned else result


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


def _may_be_slow(exercise: Exercise, answer: Answer, look: Look) -> bool:
    """It goes through the cases once for each threshold of a fine grid."""
    if "scores" not in exercise.parameters or exercise.allows_sklearn:
        return False
    return bool({"arange", "linspace"}.intersection(look.mentions)) and has_grid(answer)


def judge_value(question: Question, value: Any) -> Result:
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


def _what_happened(attempts: Sequence[Attempt]) -> list[tuple[bool, str]]:
    return [(trial.accepts(outcome), outcome.error) for trial, outcome in attempts]


def _crashes(attempts: Sequence[Attempt]) -> float:
    return sum(bool(outcome.error) for _, outcome in attempts) / len(attempts)


def _passes_with(name: str, answer: Answer, suites: Sequence[Suite], stand_ins: StandIns) -> Result:
    culprits = list(stand_ins)
    for helper in stand_ins:
        without = {other: stand_ins[other] for other in culprits if other != helper}
        if without and first_failure(answer, suites, without) is None:
            culprits.remove(helper)
    names = " and ".join(f"`{helper}`" for helper in culprits)
    says = f"This is right, but it relies on your {names}, which still needs work."
    return Result(name, Status.PASSED, says, "Until then it can give you wrong numbers.")


def _is_stub(answer: Answer) -> bool:
    """As opposed to an answer that is written, with the `raise` line still in its way."""
    return all(kind != leftover_raise.__name__ for kind, _ in answer.edits())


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
    if all(outcome.error == "NotImplementedError" for _, outcome in attempts) and _is_stub(answer):
        return from_error(name, last)
    if delegated := next(filter(is_delegated, attempts), None):
        says = f"Your function hands its job to `{delegated[1].library}`, so it earns nothing."
        nudge = "Build it from Python, NumPy and your earlier answers. Compare in another cell."
        return Result(name, Status.WRONG, says, nudge, "used a library's answer")

    return diagnose(exercise, attempts, answer, stand_ins, registry.functions())
