"""How a judge reaches an answer, and the way that it does so inside a notebook."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from grader.checking.calling import Outcome, OutOfTime, as_outcome, call_all, functions_used
from grader.checking.edits import edited_function, list_edits

StandIns = Mapping[str, Callable[..., Any]]


@dataclass(frozen=True)
class Look:
    """What can be seen of an answer without calling it."""

    outcome: Outcome  # its value, or why there is none
    is_callable: bool
    uses: list[str]  # the student's other functions that it mentions


class Answer(Protocol):
    patience: ClassVar[float]  # seconds of diagnosis after which to stop looking for a slip

    def look(self) -> Look: ...

    def call(self, pickled_inputs: bytes, count: int, stand_ins: StandIns) -> list[Outcome]:
        """One outcome an input, unless a call had to be stopped: then that one comes last."""

    def edits(self) -> list[tuple[str, str]]:
        """The kind and the place of each small change that can be tried on it."""

    def edited(self, index: int) -> "Answer": ...


@dataclass(frozen=True)
class LocalAnswer:
    value: Any
    seconds: float = 4.0  # of processor time, for one call
    patience: ClassVar[float] = 0.18

    def edits(self) -> list[tuple[str, str]]:
        return list_edits(self.value)

    def edited(self, index: int) -> "LocalAnswer":
        return LocalAnswer(edited_function(self.value, index), seconds=0.3)

    def look(self) -> Look:
        return Look(as_outcome(self.value), callable(self.value), functions_used(self.value))

    def call(self, pickled_inputs: bytes, count: int, stand_ins: StandIns) -> list[Outcome]:
        with _watchdog(self.seconds) as starting:
            return call_all(self.value, pickled_inputs, stand_ins, starting)


@contextmanager
def _watchdog(seconds: float) -> Iterator[Callable[[int], None]]:
    """Stop an endless loop without fork or signals, which Windows lacks."""
    caller, done = ctypes.c_ulong(threading.get_ident()), threading.Event()
    started = time.process_time()

    def starting(index: int) -> None:
        nonlocal started
        started = time.process_time()

    def patrol() -> None:
        while not done.wait(min(seconds, 0.2)):
            if time.process_time() - started > seconds:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(OutOfTime))

    threading.Thread(target=patrol, daemon=True).start()
    try:
        yield starting
    finally:
        done.set()
