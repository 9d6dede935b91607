"""How a judge reaches an answer, and the way that it does so inside a notebook."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from grader.checking.calling import (
    Outcome,
    as_outcome,
    call_all,
    functions_used,
    names_lacking,
    names_used,
)
from grader.checking.edits import edited_function, list_edits, source_of
from grader.checking.watchdog import watchdog

StandIns = Mapping[str, Callable[..., Any]]


@dataclass(frozen=True)
class Look:
    """What can be seen of an answer without calling it."""

    outcome: Outcome  # its value, or why there is none
    is_callable: bool
    uses: list[str]  # the student's other functions that it mentions
    lacks: Sequence[str] = ()  # the undefined names that it mentions
    mentions: Sequence[str] = ()  # every global name and attribute, its helpers' too


class Answer(Protocol):
    def look(self) -> Look: ...

    def call(self, pickled_inputs: bytes, count: int, stand_ins: StandIns) -> list[Outcome]:
        """One outcome an input, unless a call had to be stopped: then that one comes last."""

    def source(self) -> str:
        """Its code and that of its helpers, or "". Untrusted text: to be parsed, never run."""

    def edits(self) -> list[tuple[str, str]]:
        """The kind and the place of each small change that can be tried on it."""

    def edited(self, index: int) -> "Answer": ...


@dataclass(frozen=True)
class LocalAnswer:
    value: Any
    seconds: float = 4.0  # of processor time, for one call

    def source(self) -> str:
        return source_of(self.value)

    def edits(self) -> list[tuple[str, str]]:
        return list_edits(self.value)

    def edited(self, index: int) -> "LocalAnswer":
        return LocalAnswer(edited_function(self.value, index), seconds=1)

    def look(self) -> Look:
        return Look(
            as_outcome(self.value),
            callable(self.value),
            functions_used(self.value),
            names_lacking(self.value),
            names_used(self.value),
        )

    def call(self, pickled_inputs: bytes, count: int, stand_ins: StandIns) -> list[Outcome]:
        with watchdog(self.seconds) as starting:
            return call_all(self.value, pickled_inputs, stand_ins, starting)
