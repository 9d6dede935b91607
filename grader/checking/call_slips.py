"""Slips in calling `check` and the notebook's other functions. Each gets the call to type."""

import functools
import inspect
import re
from collections.abc import Callable, Iterable
from typing import Any, ParamSpec

from grader.checking import open_lesson, showing
from grader.checking.memory import MEMORY
from grader.checking.slip_card import Slip
from grader.errors import UserError
from grader.exercises import Exercise, registry
from grader.exercises.registry import closest

CALLS = ("check", "hint", "solution", "progress", "practice")
_NEEDS = {
    "check": "`check` needs the exercise's name in quotes, and then your answer without quotes.",
    "hint": "`hint` needs just the exercise's name, in quotes.",
    "solution": "`solution` needs just the exercise's name, in quotes.",
}
Arguments = ParamSpec("Arguments")


class Explained(UserError):
    """A card has explained this already."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through the checker."""
        return [str(self)]


def explains_slips(call: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Wrong arguments raise UserError. In a notebook, any UserError becomes a card."""
    signature = inspect.signature(call)

    @functools.wraps(call)
    def explaining(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        __tracebackhide__ = True
        try:
            if not _fits(signature, args, kwargs):
                raise UserError(usage(call.__name__, [*args, *kwargs.values()]))
            call(*args, **kwargs)
        except UserError as error:
            if not showing.in_notebook():
                raise
            slip = Slip(f"{call.__name__} could not run", str(error))
            showing.show_before_error(slip.as_text(), slip.as_html())
            raise Explained(str(error)) from None

    return explaining


def _fits(signature: inspect.Signature, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    try:
        given = signature.bind(*args, **kwargs).arguments
    except TypeError:
        return False
    return isinstance(given.get("name", ""), str)


def usage(call: str, arguments: Iterable[Any]) -> str:
    """How to write `call`, for the exercise that the learner seems to mean."""
    if call == "progress":
        return "`progress` needs nothing in its brackets. Write `progress()`."
    if call == "practice":
        return 'Write `practice(3)` for a lesson, or `practice("recall")` for a topic.'
    words = [*_typed_in(call), *(getattr(value, "__name__", value) for value in arguments)]
    names = every_name()
    meant = (closest(word, names) for word in words if isinstance(word, str))
    if name := next(filter(None, meant), None):
        return f"{_NEEDS[call]} Write `{_written_out(call, name)}`."
    return f"{_NEEDS[call]} For example: `{_written_out(call, 'precision')}`."


def no_such_name(call: str, name: str) -> UserError:
    # `hint(silent_smoke_alarm)` arrives as that variable's value, such as "c".
    variables, names = showing.notebook_variables(), every_name()
    if any(word in names and variables.get(word) is name for word in _typed_in(call)):
        return UserError(usage(call, []))
    return registry.unknown(name, names)


def require_answer(name: str, answer: Any, known: registry.Registry) -> None:
    """Raise UserError unless these arguments of `check` are an exercise and an answer."""
    if name in known.items:
        if isinstance(known[name], Exercise) and isinstance(answer, str) and answer == name:
            raise UserError(usage("check", [name]))
    elif name in open_lesson.written_questions():
        raise UserError(f'`{name}` is a written answer, so it has no check. Try `hint("{name}")`.')
    elif isinstance(answer, str) and answer in known.items:  # swapped
        raise UserError(usage("check", [answer]))
    else:
        raise no_such_name("check", name)


def every_name() -> list[str]:
    return [*registry.load(open_lesson.course()).items, *open_lesson.written_questions()]


def _typed_in(call: str) -> list[str]:
    """The words in the brackets of `call`, if the running cell has just one such call."""
    found = re.findall(rf"(?m)^[^#\n]*\b{call}\((.*)\)", MEMORY.running)
    return re.findall(r"\w+", found[0]) if len(found) == 1 else []


def _written_out(call: str, name: str) -> str:
    return f'check("{name}", {name})' if call == "check" else f'{call}("{name}")'
