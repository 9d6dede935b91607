"""The parts that an exercise is declared from."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

# Parameters with these names hold one entry for each case, so rows can be dropped together.
PER_CASE = ("y_true", "y_pred", "scores", "score_matrix", "weights", "groups")


@dataclass(frozen=True)
class Finding:
    """What is wrong with an answer, in words. Text in `backticks` is shown as code."""

    name: str  # completes "31% ..." in the class report: "swapped FP and FN"
    says: str  # what the student's code does
    nudge: str  # where to look, without the answer
    names_cause: bool = field(default=True, kw_only=True)  # if not, the nudge is only a guess
    quotes_error: bool = field(default=False, kw_only=True)  # `says` has Python's own message


@dataclass(frozen=True)
class Mistake(Finding):
    """A finding that applies to any answer that behaves like `faulty`."""

    faulty: Callable[..., Any]

    @classmethod
    def worded_as(cls, finding: Finding, faulty: Callable[..., Any]) -> "Mistake":
        return cls(finding.name, finding.says, finding.nudge, faulty)


@dataclass(frozen=True)
class Trait:
    """A kind of input, such as tied scores, that an otherwise right answer can miss."""

    when: str  # completes "Your function is right except when ..."
    nudge: str
    test: Callable[..., Any]  # takes the exercise's arguments


@dataclass(frozen=True)
class Case:
    """Arguments, with data that the exercise's `judge` sees and the student's function does not."""

    args: tuple[Any, ...]
    unseen: Any = None
    also_right: tuple[Any, ...] = ()  # results that pass beside the reference's


@dataclass(frozen=True, eq=False)
class Exercise:
    """A function for the student to write.

    `cases` yields argument tuples holding NumPy arrays. The checker repeats some of them as
    lists and, if `binary`, as booleans and as uint8; `reference`, `valid`, mistakes and traits
    only ever see the arrays.
    """

    name: str
    reference: Callable[..., Any]  # with the parameter names that the student sees
    cases: Callable[[np.random.Generator], Iterable[tuple[Any, ...] | Case]]
    hints: Sequence[str]
    mistakes: Sequence[Mistake] = ()
    # Special inputs that the text states. An answer that misses only these is nearly right.
    traits: Sequence[Trait] = ()
    binary: bool = False  # y_true and y_pred hold only 0 and 1
    # Which inputs the text allows. A failing input is only shrunk to ones that pass this test.
    valid: Callable[..., Any] = lambda *args: True
    # For exercises with several right results: None accepts. Gets values of the reference's shape.
    judge: Callable[[Any, Case], Finding | None] | None = None
    # Tight enough to notice 1e-12 added to a denominator, loose enough for any order of sums.
    tolerance: float = 5e-13
    allows_sklearn: bool = False
    parts: Sequence[str] = ()  # what to call each item of a result such as (fpr, tpr)
    clues: Sequence[Trait] = ()  # kinds of ordinary input: they sharpen a message, and earn nothing

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)


@dataclass(frozen=True, eq=False)
class Question:
    """A value for the student to give: a choice, a number, or an input with some property."""

    name: str
    judge: Callable[[Any], Finding | None]  # gets plain data (arrays become lists); None accepts
    hints: Sequence[str]
    known_wrong: Sequence[Any] = ()  # answers that each get a message of their own
    as_data: dict[str, Any] | None = None  # the arguments of `choice` or `number`, for hand-outs
