"""The student's side: runs cells and calls functions on request, and replies with plain data.

Nothing here is trusted. This process never holds an expected value or the secret seed.
"""

import ast
import json
import linecache
import mmap
import os
import pickle
import random
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from grader.checking import calling
from grader.checking.calling import Capture, Outcome, as_outcome, call_all, failure, functions_used
from grader.checking.edits import edited_function, list_edits
from grader.running.limits import PROGRESS_FILE


def make_shell() -> InteractiveShell:
    config = Config()
    config.HistoryManager.enabled = False
    shell = InteractiveShell.instance(config=config)
    for magic in ("pip", "conda", "uv", "matplotlib"):  # slow, and of no use without a browser
        shell.register_magic_function(lambda line: None, magic_name=magic)
    return shell


class Student:
    def __init__(self, shell: InteractiveShell, output_limit: int) -> None:
        self.shell, self.output, self.pid = shell, Capture(output_limit), os.getpid()
        with Path(PROGRESS_FILE).open("r+b") as file:
            self.progress = mmap.mmap(file.fileno(), 4)

    def starting(self, step: int) -> None:
        """Leave word of the statement or call under way, in case this process has to be killed."""
        if os.getpid() != self.pid:  # the student forked, and only one of us may reply
            os._exit(0)
        self.progress[:] = step.to_bytes(4)

    def run(self, source: str, skip: Collection[int], is_test: bool) -> dict[str, Any]:
        """Run a cell's statements one by one, so that a failing line costs only itself."""
        self.output.take()
        sys.stdout = sys.stderr = self.output
        filename = f"<cell {len(linecache.cache)}>"
        outcome, step, line, value = Outcome(), 0, 0, None
        try:
            # Blank lines at the top are dropped by IPython, and line numbers must not shift.
            code = self.shell.transform_cell(source)
            code = source[: len(source) - len(source.lstrip("\n"))] + code
            linecache.cache[filename] = (len(code), None, code.splitlines(True), filename)
            statements = ast.parse(code, filename).body
        except Exception as error:
            outcome, statements = failure(error), _before_the_error(source, error)
        for index, statement in enumerate(statements):
            if index in skip:
                continue
            self.starting(index)
            try:
                value = eval(self._compile(statement, filename), self.shell.user_ns)
            except BaseException as error:
                problem = failure(error)
                if not outcome.error or problem.error == "MemoryError":
                    outcome, step, line = problem, index, statement.end_lineno or 0
                if is_test or problem.error == "MemoryError":
                    break
        if is_test and not outcome.error:
            outcome = as_outcome(value)
        flooded = self.output.count > self.output.most
        outcome = outcome._replace(printed=self.output.take())
        return {"outcomes": [outcome], "step": step, "line": line, "flooded": flooded}

    def look(self, expression: str) -> dict[str, Any]:
        try:
            value = eval(expression, self.shell.user_ns)
        except BaseException as error:
            return {"outcomes": [failure(error)]}
        uses = functions_used(value)
        return {"outcomes": [as_outcome(value)], "callable": callable(value), "uses": uses}

    def edits(self, expression: str) -> dict[str, Any]:
        return {"outcomes": [as_outcome(list_edits(eval(expression, self.shell.user_ns)))]}

    def call(
        self, expression: str, edit: int | None, inputs: bytes, stand_ins: bytes
    ) -> dict[str, Any]:
        answer = eval(expression, self.shell.user_ns)
        answer = answer if edit is None else edited_function(answer, edit)
        return {"outcomes": call_all(answer, inputs, pickle.loads(stand_ins), self.starting)}

    def _compile(self, statement: ast.stmt, filename: str) -> Any:
        compiler: Any = self.shell.compile  # remembers `from __future__` lines
        if isinstance(statement, ast.Expr):
            return compiler(ast.Expression(statement.value), filename, "eval")
        return compiler(ast.Module([statement], []), filename, "exec")


def _before_the_error(source: str, error: Exception) -> list[ast.stmt]:
    """The whole statements above the one that Python cannot read."""
    lines = source.splitlines()[: getattr(error, "lineno", None) or 0]
    starts = [index for index, line in enumerate(lines) if line[:1].strip() and line[0] != "#"]
    for start in starts[:-20:-1]:
        with suppress(SyntaxError, ValueError):
            return ast.parse("\n".join(lines[:start])).body
    return []


def serve(shell: InteractiveShell, requests: IO[bytes], replies: IO[bytes], output: int) -> None:
    student = Student(shell, output)
    # Bound now, so that a notebook which patches these modules still gets its verdict.
    load, encode = pickle.load, json.JSONEncoder().encode
    _hide_the_grader()
    random.seed(0)  # so that a regrade gives the same result
    np.random.seed(0)
    reply: dict[str, Any] = {"outcomes": []}
    while True:
        student.starting(0)
        replies.write(encode(reply).encode() + b"\n")
        replies.flush()
        method, *args = load(requests)
        reply = getattr(student, method)(*args)


def _hide_the_grader() -> None:
    """Leave a `grader` whose functions do nothing, and stop the watch on libraries being lifted."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
    idle: Callable[..., None] = lambda *args, **kwargs: None  # noqa: E731
    stand_in = sys.modules["grader"] = ModuleType("grader")
    vars(stand_in).update(dict.fromkeys(["check", "hint", "progress", "solution"], idle))
    vars(stand_in)["CheckFailed"] = AssertionError
    ours, frame = vars(calling), sys._getframe

    def audit(event: str, args: Any) -> None:
        if event == "sys.settrace":
            caller = frame(1).f_globals
            if caller is not ours and caller.get("__name__") != "threading":
                raise RuntimeError("debuggers and tracers cannot be used here")

    sys.addaudithook(audit)
