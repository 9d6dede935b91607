"""The student's side: runs cells and calls functions on request, and replies with plain data.

Nothing here is trusted. This process never holds an expected value or the secret seed.
"""

import json
import mmap
import os
import pickle
import random
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from grader.checking import calling
from grader.checking.calling import Capture, Outcome, as_outcome, call_all, failure
from grader.checking.edits import edited_function, list_edits, source_of
from grader.running import drawing
from grader.running.cells import ANY_NAME, CellRunner
from grader.running.limits import PROGRESS_FILE

Reply = dict[str, Any]
Key = tuple[int, str]  # the step at which an answer was kept, and the name that `check` gave it
_UNEVENTFUL = Outcome()[1:]


def make_shell() -> InteractiveShell:
    config = Config()
    config.HistoryManager.enabled = False
    config.InteractiveShell.xmode = "Minimal"  # it formats each error for its history
    shell = InteractiveShell.instance(config=config)
    for magic in ("pip", "conda", "uv", "matplotlib"):  # slow, and of no use without a browser
        shell.register_magic_function(lambda line: None, magic_name=magic)
    for report in ("showtraceback", "showsyntaxerror"):  # slow too, and never read
        setattr(shell, report, lambda *args, **kwargs: None)
    return shell


@dataclass(frozen=True)
class Kept:
    """An answer, and the notebook's names as they stood at that moment."""

    value: Any
    outcome: Outcome
    namespace: dict[str, Any]
    obstacle: str  # why a name that it needs may be missing only here


class Student:
    def __init__(self, shell: InteractiveShell, output_limit: int) -> None:
        self.shell, self.output, self.pid = shell, Capture(output_limit), os.getpid()
        self.cells = CellRunner(shell, self.starting)
        self.kept: dict[Key, Kept] = {}
        self.step = 0
        self.failing: Collection[str] = ()
        with Path(PROGRESS_FILE).open("r+b") as file:
            self.progress = mmap.mmap(file.fileno(), 4)

    def starting(self, step: int) -> None:
        """Leave word of the statement or call under way, in case this process has to be killed."""
        if os.getpid() != self.pid:  # the student forked, and only one of us may reply
            os._exit(0)
        self.progress[:] = step.to_bytes(4)

    def run(
        self, mode: str, step: int, source: str, skip: Collection[int], failing: Collection[str]
    ) -> Reply:
        """`mode` is one of `session.Mode`. A `check` of one of `failing` raises."""
        self.output.take()
        sys.stdout = sys.stderr = self.output
        self.step, self.failing = step, failing
        if mode == "keep":
            return self._keep_expression(source)
        if mode == "return":
            self._put_back(self.kept[int(source), ""].namespace)
            return {"outcomes": [Outcome()]}
        if mode == "whole":
            reply = self.cells.whole(source)
        elif mode == "drawing":
            with drawing.collecting(self.shell, lambda: self.cells.last_value) as pictures:
                reply = self.cells.by_statement(step, source, skip, False) | {"pictures": pictures}
        else:
            reply = self.cells.by_statement(step, source, skip, is_test=mode == "test")
        reply["flooded"] = self.output.count > self.output.most
        reply["checked"] = [name for at, name in self.kept if at == step]
        return reply | {"outcomes": [reply["outcomes"][0]._replace(printed=self.output.take())]}

    def check(self, name: Any = None, answer: Any = None, **options: Any) -> None:
        """What the notebook's own `check` does here: it keeps the answer for the judge."""
        if type(name) is str and name and len(self.kept) < 5000:
            self._keep(name, answer, as_outcome(answer), [name])
        if name in self.failing:
            raise AssertionError(name)

    def look(self, key: Key) -> Reply:
        with self._as_it_was(key) as kept:
            uses = calling.functions_used(kept.value)
            functions = [kept.value, *(kept.namespace[name] for name in uses)]
            return {
                "outcomes": [kept.outcome],
                "callable": callable(kept.value),
                "uses": uses,
                "lacks": calling.names_lacking(kept.value),
                "mentions": calling.names_used(kept.value),
                "obstacle": kept.obstacle,
                "cells": [f.__code__.co_filename for f in functions if hasattr(f, "__code__")],
            }

    def edits(self, key: Key) -> Reply:
        with self._as_it_was(key) as kept:
            return {"outcomes": [as_outcome(list_edits(kept.value))]}

    def source(self, key: Key) -> Reply:
        with self._as_it_was(key) as kept:
            return {"outcomes": [Outcome()], "source": source_of(kept.value)}

    def call(self, key: Key, edit: int | None, inputs: bytes, stand_ins: bytes) -> Reply:
        with self._as_it_was(key) as kept:
            answer = kept.value if edit is None else edited_function(kept.value, edit)
            outcomes = call_all(answer, inputs, pickle.loads(stand_ins), self.starting)
        return {"outcomes": [_briefly(self._with_cause(outcome)) for outcome in outcomes]}

    def _keep_expression(self, expression: str) -> Reply:
        names: tuple[str, ...] = ()
        try:
            code = compile(expression, "<answer>", "eval")
            names = code.co_names
            value = eval(code, self.shell.user_ns)
            self._keep("", value, as_outcome(value), names)
        except BaseException as error:
            self._keep("", None, self._with_cause(failure(error)), names)
        return {"outcomes": [Outcome()]}

    def _keep(self, name: str, value: Any, outcome: Outcome, names: Collection[str]) -> None:
        lost = self.cells.lost
        needed = [*names, *calling.names_used(value)] if lost else []
        obstacle = next((lost[name] for name in needed if name in lost), "")
        self.kept[self.step, name] = Kept(value, outcome, dict(self.shell.user_ns), obstacle)

    def _with_cause(self, outcome: Outcome) -> Outcome:
        if outcome.error == "NameError":
            return outcome._replace(obstacle=self.cells.lost.get(ANY_NAME, ""))
        return outcome

    @contextmanager
    def _as_it_was(self, key: Key) -> Iterator[Kept]:
        now = dict(self.shell.user_ns)
        self._put_back(self.kept[key].namespace)
        try:
            yield self.kept[key]
        finally:
            self._put_back(now)

    def _put_back(self, namespace: dict[str, Any]) -> None:
        for name in self.shell.user_ns.keys() - namespace.keys():
            del self.shell.user_ns[name]
        self.shell.user_ns.update(namespace)


def _briefly(outcome: Outcome) -> tuple[Any, ...]:
    """Most calls give a value and nothing else."""
    return outcome[:1] if outcome[1:] == _UNEVENTFUL else outcome


def serve(shell: InteractiveShell, requests: IO[bytes], replies: IO[bytes], output: int) -> None:
    student = Student(shell, output)
    # Bound now, so that a notebook which patches these modules still gets its verdict.
    load, encode = pickle.load, json.JSONEncoder().encode
    _hide_the_grader(student.check)
    random.seed(0)  # so that a regrade gives the same result
    np.random.seed(0)
    reply: dict[str, Any] = {"outcomes": []}
    while True:
        student.starting(0)
        replies.write(encode(reply).encode() + b"\n")
        replies.flush()
        method, *args = load(requests)
        reply = getattr(student, method)(*args)


def _hide_the_grader(check: Callable[..., None]) -> None:
    """Leave a `grader` that judges nothing, and stop the watch on libraries being lifted."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
    idle: Callable[..., None] = lambda *args, **kwargs: None  # noqa: E731
    stand_in = sys.modules["grader"] = ModuleType("grader")
    stand_in.__spec__ = ModuleSpec("grader", None)  # a lesson asks whether the course is there
    vars(stand_in).update(dict.fromkeys(["hint", "practice", "progress", "solution"], idle))
    vars(stand_in)["check"] = check
    vars(stand_in)["CheckFailed"] = AssertionError
    ours, frame = vars(calling), sys._getframe

    def audit(event: str, args: Any) -> None:
        if event == "sys.settrace":
            caller = frame(1).f_globals
            if caller is not ours and caller.get("__name__") != "threading":
                raise RuntimeError("debuggers and tracers cannot be used here")

    sys.addaudithook(audit)
