"""Which answers a cell is meant to give, even one that Python cannot read or finish."""

import ast
import re

from grader.checking import open_lesson
from grader.exercises import Question
from grader.exercises.registry import Registry
from grader.lessons import Cell

# A line at the left margin, give or take a stray space or two.
_MARGIN = r"(?m)^ {0,3}"
_FUNCTION = re.compile(_MARGIN + r"(?i:def) +(\w+)")
_FUNCTION_WITH_BAD_DEF = re.compile(r"(?m)^(?!if |elif |while |for |with )(?:\w+ +)?(\w+)\(.*\):")
_LAMBDA = re.compile(_MARGIN + r"(\w+) *= *lambda\b")
_VALUE = re.compile(_MARGIN + r"(\w+) *(?::.*)?=(?!=)")


def answers_in(source: str, cell_id: str | None, known: Registry) -> list[str]:
    """`precision = tp / 4` in a scratch cell is not an attempt at the function `precision`."""
    patterns = (_FUNCTION, _FUNCTION_WITH_BAD_DEF, _LAMBDA)
    functions = {name for pattern in patterns for name in pattern.findall(source)}
    values = {n for n in _VALUE.findall(source) if isinstance(known.items.get(n), Question)}
    names = functions | values | _answers_by_id(cell_id)
    return [name for name in known.items if name in names]


def _answers_by_id(cell_id: str | None) -> set[str]:
    """IPython 8.3 and later say which cell is running."""
    lesson = open_lesson.saved_lesson() if cell_id else None
    if lesson is None:
        return set()
    tests = (cell for cell in lesson.cells if cell.is_test)
    own = (test for test in tests if lesson.answer_of(test).id == cell_id != test.id)
    return {check.name for test in own for check in test.checks}


def as_cell(source: str) -> Cell:
    return Cell({"cell_type": "code", "metadata": {}, "source": source})


def settled_before(source: str, line: int) -> set[str]:
    """The names that had their final values when the cell stopped at `line`."""
    done: set[str] = set()
    pending: set[str] = set()
    for statement in as_cell(source).statements:
        has_run = (statement.end_lineno or 0) < line
        (done if has_run else pending).update(as_cell(ast.unparse(statement)).defines)
    return done - pending
