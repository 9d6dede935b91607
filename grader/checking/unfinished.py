"""Results that are right as far as they go: what is there already, and what is still missing."""

from collections.abc import Sequence
from typing import Any

from grader.checking.kinds import kinds_of
from grader.checking.matching import FEWEST_INPUTS
from grader.checking.plain_data import OBJECT, is_number, same
from grader.checking.suite import Attempt, evaluate
from grader.exercises import Exercise, Finding

_NAME = "left it unfinished"
_GAPS: tuple[Any, ...] = (None, [], {OBJECT: "ellipsis"})
_CLOSE = 1e-9


def finding(attempts: Sequence[Attempt], others: Sequence[Exercise]) -> Finding | None:
    ordinary = [(trial, outcome) for trial, outcome in attempts if not kinds_of(trial)]
    if len(ordinary) < FEWEST_INPUTS or not all(isinstance(o.value, list) for _, o in ordinary):
        return None
    if all(is_number(trial.expected) for trial, _ in ordinary):
        return _not_combined(ordinary, others) or _not_chosen(ordinary)
    return _missing_parts(ordinary)


def _missing_parts(attempts: Sequence[Attempt]) -> Finding | None:
    parts = attempts[0][0].exercise.parts
    if not parts or any(
        len(t.expected) != len(parts) or len(o.value) > len(parts) for t, o in attempts
    ):
        return None
    right, missing = [], []
    for index, part in enumerate(parts):
        values = [_item(outcome.value, index) for _, outcome in attempts]
        if same(values, [trial.expected[index] for trial, _ in attempts], _CLOSE):
            right.append(part)
        elif all(value in _GAPS for value in values):
            missing.append(part)
    if not right or not missing:
        return None
    says = (
        f"So far, so good: {_are(right)} right on ordinary inputs. {_are(missing)} still missing."
    )
    return Finding(_NAME, says, "Work out what is missing, and return it with the rest.")


def _not_combined(attempts: Sequence[Attempt], others: Sequence[Exercise]) -> Finding | None:
    """Each item is the result of another exercise."""
    exercise, count = attempts[0][0].exercise, len(attempts[0][1].value)
    if not 2 <= count <= 4 or any(len(outcome.value) != count for _, outcome in attempts):
        return None
    alike = [o for o in others if o.parameters == exercise.parameters[: len(o.parameters)]]
    alike = [other for other in alike if other is not exercise and not other.allows_sklearn]
    names = [
        next((other.name for other in alike if _computes(other, index, attempts)), "")
        for index in range(count)
    ]
    if not all(names):
        return None
    says = f"Your function returns {_listed(names)}, but does not combine them yet."
    return Finding(_NAME, says, "One step is missing: make a single number from them.")


def _computes(other: Exercise, index: int, attempts: Sequence[Attempt]) -> bool:
    count = len(other.parameters)
    return all(
        same(outcome.value[index], evaluate(other.reference, trial.args[:count]).value, _CLOSE)
        for trial, outcome in attempts
    )


def _not_chosen(attempts: Sequence[Attempt]) -> Finding | None:
    has_choice = any(len(outcome.value) > 1 for _, outcome in attempts)
    is_among = (any(same(item, t.expected, _CLOSE) for item in o.value) for t, o in attempts)
    if not has_choice or not all(is_among):
        return None
    says = "Your function returns several values, and the right one is among them."
    return Finding(_NAME, says, "One step is missing: pick out the one that is asked for.")


def _item(items: list[Any], index: int) -> Any:
    return items[index] if index < len(items) else None


def _listed(names: Sequence[str]) -> str:
    *most, last = (f"`{name}`" for name in names)
    return f"{', '.join(most)} and {last}" if most else last


def _are(names: Sequence[str]) -> str:
    return f"{_listed(names)} {'are' if len(names) > 1 else 'is'}"
