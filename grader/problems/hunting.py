"""Bug hunts: a faulty function is shown, and the student gives an input on which it goes wrong.

A kind keeps its suspects in a dict, and stores only the key in `givens`. Its judge is

    return unmet(conditions) or SUSPECTS[bug].judge(*arguments)

The conditions differ between versions, so that no one input serves a whole class. Quizzes
keep those keys, so a suspect that has been released is never renamed, removed or given another bug.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from inspect import cleandoc
from typing import Any

import numpy as np

from grader.exercises import Finding
from grader.problems.exhibits import Listing
from grader.problems.model import Slip

NOT_EXPOSED = "gave an input on which the function is right"
UNMET = "missed one of the conditions"


@dataclass(frozen=True)
class Suspect:
    """A faulty function. The text that the student reads is the text that runs."""

    source: str  # one `def`, which may use `np` and the helpers
    right: Callable[..., Any]  # takes the same arguments
    flaw: str  # for the worked solution: what is wrong, and on which inputs that shows
    helpers: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    @cached_property
    def listing(self) -> Listing:
        return Listing(cleandoc(self.source))

    @cached_property
    def _function(self) -> Callable[..., Any]:
        defined: dict[str, Any] = {}
        exec(self.listing.text, {"np": np, **self.helpers}, defined)
        (function,) = defined.values()
        return function

    def gives(self, *args: Any) -> Any:
        """What the function returns, or the error that stops it."""
        try:
            with np.errstate(all="ignore"):
                return self._function(*args)
        except (ArithmeticError, LookupError, ValueError) as error:
            return error

    def is_exposed_by(self, *args: Any) -> bool:
        got, wanted = self.gives(*args), self.right(*args)
        if isinstance(got, Exception) or np.shape(got) != np.shape(wanted):
            return True
        return not np.allclose(got, wanted, rtol=0, atol=1e-9)

    def comparison(self, *args: Any) -> str:
        """To follow "On that input, "."""
        got, wanted = self.gives(*args), _in_words(self.right(*args))
        if isinstance(got, Exception):
            return f"the function stops with {type(got).__name__}, and the right result is {wanted}"
        return f"the function gives {_in_words(got)}, and the right result is {wanted}"

    def judge(self, *args: Any) -> Finding | None:
        if self.is_exposed_by(*args):
            return None
        says = f"On your input, {self.comparison(*args)}. So the bug stays hidden."
        nudge = "Find where the code departs from the definition, and ask when that matters."
        return Finding(NOT_EXPOSED, says, nudge)


def _in_words(result: Any) -> str:
    return str(np.round(np.asarray(result, dtype=float), 3).tolist()).removesuffix(".0")


def unmet(conditions: Mapping[str, tuple[Any, Any]]) -> Finding | None:
    """Each condition is `"the number of positives": (in the answer, asked for)`."""
    for what, (got, wanted) in conditions.items():
        if got != wanted:
            says = f"In your input, {what} is {got}, and the question asks for {wanted}."
            return Finding(UNMET, says, "Check your answer against each number that is stated.")
    return None


def answer_and_slip(
    candidates: Iterable[Any], judge: Callable[..., Finding | None], givens: Mapping[str, Any]
) -> tuple[Any, Slip] | None:
    """The first candidate that exposes the bug, and the first that is allowed but does not."""
    answer = slip = None
    for candidate in candidates:
        finding = judge(candidate, **givens)
        if finding is None and answer is None:
            answer = candidate
        elif finding and finding.name == NOT_EXPOSED and slip is None:
            slip = Slip(finding.name, candidate, finding.nudge)
        if answer is not None and slip is not None:
            return answer, slip
    return None
