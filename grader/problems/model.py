"""A kind of problem makes versions from seeds. Each version is plain data, ready to be stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations
from random import Random
from typing import Any

from grader.errors import UserError
from grader.exercises import Finding
from grader.problems.exhibits import Exhibit
from grader.problems.forms import Form

TOLERANCE = 0.01  # exclusive: 0.66 and 0.67 both pass for 2/3, but 0.74 does not for 3/4
_DRAWS = 2000


class Style(StrEnum):
    WORK_OUT = "work out"
    READ = "read"
    CHOOSE = "choose"
    CONSTRUCT = "construct"
    HUNT = "hunt a bug"
    WHAT_MOVES = "what moves"


@dataclass(frozen=True)
class Slip:
    """A known way to go wrong, and the answer that it gives."""

    name: str  # completes "It looks as if you ...": "computed recall"
    answer: Any
    why: str = ""  # why that is wrong, without the right answer


@dataclass(frozen=True)
class Problem:
    """One version. In its texts, `backticks` mark code, and nothing else is markup."""

    story: str
    exhibits: Sequence[Exhibit]
    question: str
    form: Form
    answer: Any  # as `form.read` gives it. If the kind has a judge, one right answer of many
    slips: Sequence[Slip]
    solution: Sequence[str]  # the steps, in this version's numbers
    givens: dict[str, Any]  # what was drawn, as JSON, for the kind's judge and for tests
    options: Sequence[str] = ()  # lettered from (a)


@dataclass(frozen=True)
class Kind:
    name: str
    lesson: int
    topic: str
    style: Style
    draw: Callable[[Random], Problem | None]  # None: these numbers will not do, so draw again
    # For problems with many right answers: `judge(value, **givens)`, where None accepts.
    judge: Callable[..., Finding | None] | None = field(default=None, repr=False)

    def version(self, seed: object) -> Problem:
        rng = Random(f"{self.name} {seed}")
        for _ in range(_DRAWS):
            if (problem := self.draw(rng)) and tells_slips_apart(problem):
                return problem
        raise UserError(
            f"The problem kind {self.name} drew {_DRAWS} times, and its slips never all gave "
            "answers that differ from the right one and from each other."
        )


def kind(
    lesson: int, topic: str, style: Style, judge: Callable[..., Finding | None] | None = None
) -> Callable[[Callable[[Random], Problem | None]], Kind]:
    """Declares a kind, named after the function that draws it."""
    return lambda draw: Kind(draw.__name__, lesson, topic, style, draw, judge)


def is_near(given: Any, wanted: Any, within: float = TOLERANCE) -> bool:
    if isinstance(wanted, str):
        return bool(given == wanted)
    if isinstance(wanted, list | tuple):
        return all(is_near(*pair, within) for pair in zip(given, wanted, strict=True))
    return bool(abs(given - wanted) < within - 1e-9)


def tells_slips_apart(problem: Problem) -> bool:
    """No typed answer is near two of them."""
    answers = [problem.answer, *(slip.answer for slip in problem.slips)]
    return not any(is_near(*pair, 2 * TOLERANCE) for pair in combinations(answers, 2))
