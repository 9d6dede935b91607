"""One notebook's run. If its process dies, a new one replays the cells without the fatal line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import cloudpickle

from grader.checking.answer import Look, StandIns
from grader.checking.calling import DIED, PRINT_KEPT, Outcome
from grader.running.child import Child, Stopped
from grader.running.launch import Launcher

_PATIENCE = 3  # after this many stopped statements, the others get a tenth of the time


class Mode(StrEnum):
    STATEMENTS = auto()  # one by one, so that a failing line costs only itself
    DRAWING = auto()  # the same, and its figures are collected
    WHOLE = auto()  # as a kernel runs a cell
    TEST = auto()  # stops at the first error, and gives its last value
    KEEP = auto()  # the source is an expression, whose value is kept for the judge
    RETURN = auto()  # the source is the step of a KEEP, and the names go back to how they were


@dataclass
class CellRun:
    step: int
    source: str
    mode: Mode
    outcome: Outcome = Outcome()  # the first error, or a test's last value; and what was printed
    reply: Mapping[str, Any] = field(default_factory=dict)  # untrusted
    skip: set[int] = field(default_factory=set)
    failing: list[str] = field(default_factory=list)  # checks that stop it, as they do in a kernel

    @property
    def checked(self) -> list[str]:
        """The exercises for which the cell called `check`."""
        return _texts(self.reply.get("checked"))

    @property
    def pictures(self) -> list[str]:
        return _texts(self.reply.get("pictures"))

    @property
    def flooded(self) -> bool:
        return bool(self.reply.get("flooded"))

    @property
    def ran_past_an_error(self) -> bool:
        return bool(self.reply.get("ran_on"))


class Session:
    def __init__(
        self, launcher: Launcher, modules: Sequence[str], files: Mapping[str, Path] | None = None
    ) -> None:
        self.launcher, self.modules, self.files = launcher, modules, files or {}
        self.limits = launcher.policy.limits
        self.history: list[CellRun] = []
        self.child: Child | None = None
        self.replayed = self.stops = 0

    def run(self, source: str, is_test: bool = False, mode: Mode = Mode.STATEMENTS) -> CellRun:
        cell = CellRun(len(self.history), source, Mode.TEST if is_test else mode)
        self.history.append(cell)
        self._catch_up()
        return cell

    def run_again(self, cell: CellRun, failing: list[str]) -> None:
        """The last cell, in a new process, as if it had not yet been run."""
        self.close()
        cell.failing, cell.reply = failing, {}
        self._catch_up()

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
                can_go_on = cell.mode in (Mode.STATEMENTS, Mode.DRAWING)
                if not can_go_on or stop.step in cell.skip or len(cell.skip) >= 2 * _PATIENCE:
                    cell.source = ""
                cell.skip.add(stop.step)

    def _execute(self, child: Child, cell: CellRun) -> None:
        if not cell.source:
            return
        is_new = cell is self.history[-1] and cell.mode is not Mode.TEST
        seconds = self.limits.cell_seconds / (10 if is_new and self.stops >= _PATIENCE else 1)
        request = cell.mode.value, cell.step, cell.source, cell.skip, cell.failing
        reply = child.ask(seconds, "run", *request)
        outcome = reply["outcomes"][0]
        if outcome.error == "MemoryError":
            raise Stopped(outcome, step if type(step := reply.get("step")) is int else 0)
        if not cell.reply:  # a replay says nothing new
            cell.outcome, cell.reply = cell.outcome if cell.skip else outcome, reply


@lru_cache(maxsize=256)
def _pickled(stand_ins: tuple[tuple[str, Any], ...]) -> bytes:
    return cloudpickle.dumps(dict(stand_ins))


def _texts(value: Any) -> list[str]:
    return [item for item in value if type(item) is str] if type(value) is list else []


@dataclass(frozen=True)
class RemoteAnswer:
    """An answer that the student's process kept when it ran `at`."""

    session: Session
    at: CellRun
    checked_as: str = ""  # if it was kept by the notebook's own call of `check`
    edit: int | None = None
    errors: list[Outcome] = field(default_factory=list)  # of the answer as the student wrote it

    def _ask(self, method: str, *more: Any) -> dict[str, Any]:
        key = self.at.step, self.checked_as
        return self.session.ask(self.session.limits.call_seconds, method, key, *more)

    @cached_property
    def _seen(self) -> dict[str, Any]:
        try:
            reply = self._ask("look") if self.at.source else {"outcomes": [self.at.outcome]}
        except Stopped as stop:
            reply = {"outcomes": [stop.outcome]}
        self.errors.extend(outcome for outcome in reply["outcomes"] if outcome.error)
        return reply

    def look(self) -> Look:
        seen = self._seen
        names = (_texts(seen.get(key)) for key in ("uses", "lacks", "mentions"))
        return Look(seen["outcomes"][0], bool(seen.get("callable")), *names)

    @property
    def cells(self) -> list[str]:
        """Where it and its helpers were defined."""
        return _texts(self._seen.get("cells"))

    @property
    def obstacle(self) -> str:
        """How this machine may have stood in its way so far."""
        causes = _texts([self._seen.get("obstacle"), *(error.obstacle for error in self.errors)])
        return next(filter(None, causes), "")[:300]

    def source(self) -> str:
        try:
            return "".join(_texts([self._ask("source").get("source")]))[:50_000]
        except Stopped:
            return ""

    def edits(self) -> list[tuple[str, str]]:
        try:
            return [(str(kind), str(at)) for kind, at in self._ask("edits")["outcomes"][0].value]
        except (Stopped, TypeError, ValueError):
            return []

    def edited(self, index: int) -> "RemoteAnswer":
        return replace(self, edit=index, errors=[])

    def call(self, pickled_inputs: bytes, count: int, stand_ins: StandIns) -> list[Outcome]:
        try:
            reply = self._ask("call", self.edit, pickled_inputs, _pickled(tuple(stand_ins.items())))
        except Stopped as stop:
            self.errors.append(stop.outcome)
            return [stop.outcome] * min(stop.step + 1, count)
        outcomes = reply["outcomes"]
        if len(outcomes) > count or (len(outcomes) < count and not outcomes[-1].error):
            return [Outcome(error=DIED, message="Your code interfered with the grader.")]
        self.errors.extend(outcome for outcome in outcomes if outcome.error)
        return [o._replace(printed=o.printed[:PRINT_KEPT]) if o.printed else o for o in outcomes]
