"""One notebook's run. If its process dies, a new one replays the cells without the fatal line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

import cloudpickle

from grader.checking.answer import Look, StandIns
from grader.checking.calling import DIED, PRINT_KEPT, Outcome
from grader.running.child import Child, Stopped
from grader.running.launch import Launcher

_PATIENCE = 3  # after this many stopped statements, the others get a tenth of the time


@dataclass
class CellRun:
    source: str
    is_test: bool = False
    outcome: Outcome = Outcome()  # the first error, or a test's last value; and what was printed
    line: int = 0  # where the statement that failed ends
    flooded: bool = False
    skip: set[int] = field(default_factory=set)


class Session:
    def __init__(
        self, launcher: Launcher, modules: Sequence[str], files: Mapping[str, Path] | None = None
    ) -> None:
        self.launcher, self.modules, self.files = launcher, modules, files or {}
        self.limits = launcher.policy.limits
        self.history: list[CellRun] = []
        self.child: Child | None = None
        self.replayed = self.stops = 0

    def run(self, source: str, is_test: bool = False) -> CellRun:
        self.history.append(cell := CellRun(source, is_test))
        self._catch_up()
        return cell

    def ask(self, seconds: float, *request: Any) -> dict[str, Any]:
        child = self._catch_up()
        try:
            reply = child.ask(seconds, *request)
        except Stopped:
            self.close()
            raise
        if reply["outcomes"][-1].error == "MemoryError":  # it may still hold the memory
            self.close()
        return reply

    def close(self) -> None:
        if self.child:
            self.child.close()
        self.child, self.replayed = None, 0

    def _catch_up(self) -> Child:
        while True:
            self.child = self.child or Child(self.launcher, self.modules, self.files)
            if self.replayed == len(self.history):
                return self.child
            cell = self.history[self.replayed]
            try:
                self._execute(self.child, cell)
                self.replayed += 1
            except Stopped as stop:
                self.close()
                self.stops += 1
                cell.outcome = stop.outcome
                if cell.is_test or stop.step in cell.skip or len(cell.skip) >= 2 * _PATIENCE:
                    cell.source = ""
                cell.skip.add(stop.step)

    def _execute(self, child: Child, cell: CellRun) -> None:
        if not cell.source:
            return
        is_new = cell is self.history[-1] and not cell.is_test
        seconds = self.limits.cell_seconds / (10 if is_new and self.stops >= _PATIENCE else 1)
        reply = child.ask(seconds, "run", cell.source, cell.skip, cell.is_test)
        outcome = reply["outcomes"][0]
        if outcome.error == "MemoryError":
            raise Stopped(outcome, _whole_number(reply.get("step")))
        if not cell.skip:
            cell.outcome, cell.flooded = outcome, bool(reply.get("flooded"))
            cell.line = _whole_number(reply.get("line"))


@lru_cache(maxsize=256)
def _pickled(stand_ins: tuple[tuple[str, Any], ...]) -> bytes:
    return cloudpickle.dumps(dict(stand_ins))


def _whole_number(value: Any) -> int:
    return value if type(value) is int else 0


@dataclass(frozen=True)
class RemoteAnswer:
    """An answer that lives in the student's process."""

    session: Session
    expression: str
    edit: int | None = None
    patience: ClassVar[float] = 3

    def edits(self) -> list[tuple[str, str]]:
        try:
            reply = self.session.ask(self.session.limits.call_seconds, "edits", self.expression)
            return [(str(kind), str(place)) for kind, place in reply["outcomes"][0].value]
        except (Stopped, TypeError, ValueError):
            return []

    def edited(self, index: int) -> "RemoteAnswer":
        return replace(self, edit=index)

    def look(self) -> Look:
        try:
            reply = self.session.ask(self.session.limits.call_seconds, "look", self.expression)
        except Stopped as stop:
            return Look(stop.outcome, False, [])
        uses = reply.get("uses")
        return Look(
            reply["outcomes"][0], bool(reply.get("callable")), uses if type(uses) is list else []
        )

    def call(self, pickled_inputs: bytes, count: int, stand_ins: StandIns) -> list[Outcome]:
        request = (
            "call",
            self.expression,
            self.edit,
            pickled_inputs,
            _pickled(tuple(stand_ins.items())),
        )
        try:
            outcomes = self.session.ask(self.session.limits.call_seconds, *request)["outcomes"]
        except Stopped as stop:
            return [stop.outcome] * min(stop.step + 1, count)
        if len(outcomes) > count or (len(outcomes) < count and not outcomes[-1].error):
            return [Outcome(error=DIED, message="Your code interfered with the grader.")]
        return [o._replace(printed=o.printed[:PRINT_KEPT]) if o.printed else o for o in outcomes]
