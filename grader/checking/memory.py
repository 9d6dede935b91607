"""What this kernel has seen so far."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from grader.checking.result import Result, Status


@dataclass(frozen=True)
class FailedCell:
    """An answer's cell stopped before it gave the answer a new value."""

    error: str
    old_value: Any

    def result(self, name: str) -> Result:
        says = f"The cell with your `{name}` stopped with `{self.error}`, so it was not checked."
        return Result(name, Status.ERROR, says, "Fix that cell and run it. Then check again.")


@dataclass
class Memory:
    latest: dict[str, Result] = field(default_factory=dict)  # the most recent comes last
    failed_cells: dict[str, FailedCell] = field(default_factory=dict)
    errors: dict[str, tuple[str, str]] = field(default_factory=dict)  # cell id: its start, and why
    hints_shown: Counter[str] = field(default_factory=Counter)
    running: str = ""  # the source of the cell under way
    is_watching: bool = False

    def record(self, result: Result) -> None:
        self.latest.pop(result.exercise, None)
        self.latest[result.exercise] = result

    def is_stale(self, name: str, answer: Any) -> bool:
        """Whether `answer` is left over from before its cell failed."""
        return name in self.failed_cells and self.failed_cells[name].old_value is answer


MEMORY = Memory()
