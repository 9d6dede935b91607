"""Looks under the way that a result is presented: as text, in a dict, as a percentage, with extras.

What is underneath may be right, or may be a known mistake that the presentation was hiding.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader.checking.calling import Outcome
from grader.checking.kinds import kinds_of
from grader.checking.matching import Match, is_undefined
from grader.checking.plain_data import is_number, is_object, leaves, same, shape
from grader.checking.suite import Attempt
from grader.exercises import Exercise, Finding

_ONLY_THAT = "Return only what the docstring asks for."
_AS_ASKED = "Return them in the form that the docstring shows."
_EXTRA, _FORM = "returned extra values", "returned the wrong kind of value"
_MOST_MATCHES = 3  # searches for a mistake underneath, which are slow
FindMatch = Callable[[Sequence[Attempt], float], Match | None]


@dataclass(frozen=True)
class Layer:
    remove: Callable[[Any], Any]
    finding: Finding
    is_a_guess: bool = False  # one item of several: believed only if that item is right


@dataclass(frozen=True)
class Peeled:
    finding: Finding
    second: Finding | None  # None if what is underneath is right on ordinary inputs


def peel(attempts: Sequence[Attempt], find_match: FindMatch) -> Peeled | None:
    usable = [(t, o) for t, o in attempts if not o.error and not is_undefined(o)]
    ordinary = [(t, o) for t, o in usable if not kinds_of(t)]
    if len(ordinary) < 3 or all(same(o.value, t.expected, 2e-3) for t, o in ordinary):
        return None
    trial, outcome = ordinary[-1]
    fitting = []
    for layer in _layers(outcome.value, trial.expected, trial.exercise):
        inner = _without(layer, ordinary)
        if not inner or _depth(inner[-1][1].value) != _depth(trial.expected):
            continue
        tolerance = _precision(inner)
        if all(t.is_right(o.value) or same(o.value, t.expected, tolerance) for t, o in inner):
            return Peeled(layer.finding, None)
        if not layer.is_a_guess:
            fitting.append((layer, _without(layer, usable) or inner, tolerance))
    for layer, inner, tolerance in fitting[:_MOST_MATCHES]:
        if match := find_match(inner, tolerance):
            return Peeled(layer.finding, match.mistake)
    return None


def _without(layer: Layer, attempts: Sequence[Attempt]) -> list[Attempt]:
    try:
        return [(trial, Outcome(layer.remove(outcome.value))) for trial, outcome in attempts]
    except (TypeError, ValueError, LookupError, AttributeError):
        return []


def _depth(value: Any) -> int:
    return 1 + _depth(value[0]) if isinstance(value, list) and value else 0


def _precision(attempts: Sequence[Attempt]) -> float:
    """How closely values can be compared, if they were rounded to two to four places."""
    numbers = [leaf for _, o in attempts for leaf in leaves(o.value) if isinstance(leaf, float)]
    places = next((n for n in range(5) if all(abs(round(x, n) - x) < 1e-12 for x in numbers)), 0)
    return 0.51 * 10**-places if places >= 2 else 1e-4


def _layers(sample: Any, expected: Any, exercise: Exercise) -> Iterator[Layer]:
    if isinstance(sample, str):
        says = "Your function returns text, with the number inside it."
        yield Layer(_number_in, Finding(_FORM, says, "Return the plain number, unformatted."))
    elif isinstance(sample, dict):
        yield from () if is_object(sample) else _in_dict(sample, exercise.name)
    elif isinstance(sample, list):
        yield from _in_list(sample, expected, exercise.parts)
    if shape(sample) == shape(expected) and _largest(sample) > 5 * _largest(expected):
        nudge = "Keep it as a fraction. Formatting is the caller's job."
        says = "Your function returns a percentage."
        yield Layer(_fraction, Finding("returned a percentage", says, nudge))


def _in_dict(sample: dict[str, Any], name: str) -> Iterator[Layer]:
    in_dict = Finding(_FORM, "Your function returns its values in a dict.", _AS_ASKED)
    yield Layer(lambda table: list(table.values()), in_dict)
    yield Layer(_columns, in_dict)
    for key in list(sample)[:12]:
        says = (
            f"Your function returns a dict, of which only the value under `{key[:20]}` is wanted."
        )
        yield Layer(_part(key), Finding(_EXTRA, says, _ONLY_THAT), is_a_guess=key.lower() != name)


def _in_list(sample: list[Any], expected: Any, parts: Sequence[str]) -> Iterator[Layer]:
    count, wanted = len(sample), len(expected) if isinstance(expected, list) else 0
    if sample and isinstance(sample[0], dict):
        finding = Finding(_FORM, "Your function returns a dict for each row.", _AS_ASKED)
        yield Layer(lambda rows: [list(row.values()) for row in rows], finding)
    if count == wanted == len(parts) == 2:
        says = f"Your function returns `{parts[1]}` first and `{parts[0]}` second."
        yield Layer(_part(slice(None, None, -1)), Finding("reversed the order", says, _AS_ASKED))
    if wanted and _depth(sample) == 2 and count != wanted:
        says = "Your function returns its values with rows and columns exchanged."
        transposed = Finding("transposed the result", says, _AS_ASKED)
        yield Layer(lambda rows: [list(row) for row in zip(*rows, strict=True)], transposed)
    if not 1 < count <= 6:
        return
    more = f"Your function returns {count} items, of which only"
    if 1 < wanted < count:
        for end, kept in [("first", slice(wanted)), ("last", slice(-wanted, None))]:
            says = f"{more} the {end} {wanted} are wanted."
            yield Layer(_part(kept, count), Finding(_EXTRA, says, _ONLY_THAT))
    for index in range(count):
        says = f"{more} item {index + 1} is wanted."
        yield Layer(_part(index, count), Finding(_EXTRA, says, _ONLY_THAT), is_a_guess=True)


def _part(key: Any, of: int | None = None) -> Callable[[Any], Any]:
    def pick(value: Any) -> Any:
        if of is not None and len(value) != of:
            raise ValueError("not always the same number of items")
        return value[key]

    return pick


def _columns(table: dict[str, Any]) -> list[list[Any]]:
    rows = [list(row.values()) if isinstance(row, dict) else row for row in table.values()]
    return [list(column) for column in zip(*rows, strict=True)]


def _number_in(text: str) -> float:
    last = text.replace(" %", "%").split()[-1]
    return float(last[:-1]) / 100 if last.endswith("%") else float(last)


def _largest(value: Any) -> float:
    return max((abs(leaf) for leaf in leaves(value) if is_number(leaf)), default=0)


def _fraction(value: Any) -> Any:
    return [_fraction(item) for item in value] if isinstance(value, list) else value / 100
