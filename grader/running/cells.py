"""Runs a notebook's cells in the student's process, and notes what this machine prevented."""

import ast
import linecache
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any

from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell

from grader.checking.calling import Outcome, as_outcome, failure
from grader.checking.obstacles import obstacle_in
from grader.lessons import bound_names

ANY_NAME = "*"  # what `from x import *` would have bound
_STARTS_A_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[\w@]")
_DEFINITION = re.compile(r"(?m)^(?:def +|class +|type +)?(\w+) *[(\[=:]")
_ASSIGNMENT = re.compile(r"\w+ = ")
_PASTED_PROMPT = re.compile(r"In \[\d+\]:|\.\.\.:")
_MOST_TRIES = 400  # at parsing parts of a cell that has a syntax error


class CellRunner:
    def __init__(self, shell: InteractiveShell, starting: Callable[[int], None]) -> None:
        self.shell, self.starting = shell, starting
        self.lost: dict[str, str] = {}  # names that the student's machine may have bound, and why
        self.last_value: Any = None

    def by_statement(
        self, number: int, source: str, skip: Collection[int], is_test: bool
    ) -> dict[str, Any]:
        """A failing line costs only itself, except in a test."""
        filename = f"<cell {number}>"
        outcome, statements = self._parse(source, filename)
        step, line, self.last_value = 0, 0, None
        ran_on = bool(outcome.error and statements)  # where a kernel would have stopped
        for index, statement in enumerate(statements):
            if index in skip:
                self._lose(statement, "a line that it needs was stopped at one of the limits")
                continue
            ran_on |= bool(outcome.error)
            self.starting(index)
            if not (problem := self._execute(statement, filename)):
                continue
            if not outcome.error or problem.error == "MemoryError":
                outcome, step, line = problem, index, statement.end_lineno or 0
            if is_test or problem.error == "MemoryError":
                break
        if is_test and not outcome.error:
            outcome = as_outcome(self.last_value)
        return {"outcomes": [outcome], "step": step, "line": line, "ran_on": ran_on}

    def whole(self, source: str) -> dict[str, Any]:
        """Exactly as a kernel does."""
        done = self.shell.run_cell(source, store_history=True)
        error = done.error_before_exec or done.error_in_exec
        return {"outcomes": [failure(error) if error else Outcome()]}

    def _parse(self, source: str, filename: str) -> tuple[Outcome, list[ast.stmt]]:
        code = source
        try:
            if (tree := _as_plain_python(source, filename)) is None:
                # Blank lines at the top are dropped by IPython, and line numbers must not shift.
                blank_lines = source[: len(source) - len(source.lstrip("\n"))]
                code = blank_lines + self.shell.transform_cell(source)
            lines = (code.removesuffix("\n") + "\n").splitlines(True)
            linecache.cache[filename] = (len(code), None, lines, filename)
            return Outcome(), (tree or ast.parse(code, filename)).body
        except Exception as error:
            if cause := obstacle_in(error):
                self.lost |= dict.fromkeys(_DEFINITION.findall(source), cause)
            return failure(error), list(_readable_statements(code))

    def _execute(self, statement: ast.stmt, filename: str) -> Outcome | None:
        compiler: Any = self.shell.compile  # remembers `from __future__` lines
        try:
            if isinstance(statement, ast.Expr):
                code = compiler(ast.Expression(statement.value), filename, "eval")
            else:
                code = compiler(ast.Module([statement], []), filename, "exec")
            self.last_value = eval(code, self.shell.user_ns)
        except BaseException as error:
            if cause := self._cause(error):
                self._lose(statement, cause)
            return failure(error)
        for name in bound_names([statement]) if self.lost else ():
            self.lost.pop(name, None)
        return None

    def _cause(self, error: BaseException) -> str:
        if isinstance(error, NameError):
            return self.lost.get(error.name or "") or self.lost.get(ANY_NAME, "")
        if isinstance(error, EOFError):
            return "it needs something that was typed in"
        if isinstance(error, UsageError):
            return f"it needs a magic command that does not work here ({error})"[:200]
        return obstacle_in(error)

    def _lose(self, statement: ast.stmt, cause: str) -> None:
        names = bound_names([statement])
        text = ast.unparse(statement)
        if text.startswith("get_ipython().run_cell_magic("):  # the cell's code is a string in it
            names |= set(_DEFINITION.findall(text.replace("\\n", "\n").replace(", '", "\n")))
        elif text.startswith("get_ipython().run_line_magic('run'"):
            names = frozenset([ANY_NAME])
        self.lost |= dict.fromkeys(names, cause)


def _as_plain_python(source: str, filename: str) -> ast.Module | None:
    """None if IPython may read it otherwise. To ask it takes longer than most cells do."""
    may_be_a_magic = "\n" not in source.strip() and not _ASSIGNMENT.match(source)  # such as `ls`
    if may_be_a_magic or _PASTED_PROMPT.search(source):
        return None
    with suppress(SyntaxError):
        return ast.parse(source, filename)
    return None


def _readable_statements(source: str) -> Iterator[ast.stmt]:
    """A syntax error costs only the statement that holds it."""
    lines = source.splitlines(True)
    starts = [n for n, line in enumerate(lines) if _STARTS_A_STATEMENT.match(line)] + [len(lines)]
    first, tries = 0, 0
    while first < len(starts) - 1 and tries < _MOST_TRIES:
        start, first = starts[first], first + 1
        for last in range(first, min(first + 20, len(starts))):  # a string can span several
            tries += 1
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                yield from ast.parse("\n" * start + "".join(lines[start : starts[last]])).body
                first = last
                break
