"""Reads a lesson notebook: its cells, their roles and the checks in them."""

import ast
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from grader import folders
from grader.errors import UserError

_MARKER = re.compile(r"^.*(BEGIN|END) SOLUTION.*\n?", re.MULTILINE)


@dataclass(frozen=True)
class Check:
    """A call such as `check("precision", precision)`."""

    name: str
    expression: str


@dataclass(frozen=True, eq=False)
class Cell:
    raw: dict[str, Any]
    section: str = ""  # the heading that it comes under

    @cached_property
    def source(self) -> str:
        return "".join(self.raw["source"])

    @property
    def nbgrader(self) -> dict[str, Any]:
        return self.raw["metadata"].get("nbgrader", {})

    @property
    def grade_id(self) -> str:
        return self.nbgrader.get("grade_id", "")

    @property
    def points(self) -> float:
        return float(self.nbgrader.get("points", 0))

    @property
    def is_code(self) -> bool:
        return self.raw["cell_type"] == "code"

    @property
    def is_answer(self) -> bool:
        return bool(self.nbgrader.get("solution"))

    @property
    def is_graded(self) -> bool:
        return bool(self.nbgrader.get("grade") or self.nbgrader.get("task"))

    @property
    def is_test(self) -> bool:
        return self.is_graded and self.is_code and not self.is_answer

    @property
    def model_answer(self) -> str:
        return _MARKER.sub("", self.source).strip()

    @cached_property
    def statements(self) -> list[ast.stmt]:
        try:
            return ast.parse(self.source).body if self.is_code else []
        except SyntaxError:  # IPython's magics are not Python
            without_magics = re.sub(r"(?m)^(\s*)[%!].*", r"\1pass", self.source)
            try:
                return ast.parse(without_magics).body
            except SyntaxError:
                return []

    @cached_property
    def checks(self) -> list[Check]:
        return list(dict.fromkeys(filter(None, map(_as_check, self.statements))))

    @cached_property
    def has_other_tests(self) -> bool:
        return not self.statements or not all(map(_as_check, self.statements))

    @property
    def has_buried_check(self) -> bool:
        """A `check` inside other code, which a judge in another process would never see."""
        nodes = (n for s in self.statements if not _as_check(s) for n in ast.walk(s))
        calls = (ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call))
        return not {"check", "grader.check"}.isdisjoint(calls)

    @cached_property
    def defines(self) -> frozenset[str]:
        """The names that the cell binds in the notebook."""
        names, pending = set(), list[ast.AST](self.statements)
        while pending:
            node = pending.pop()
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                names.add(node.name)
            elif isinstance(node, ast.alias):
                names.add((node.asname or node.name).partition(".")[0])
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.add(node.id)
            elif not isinstance(node, ast.comprehension):
                pending += ast.iter_child_nodes(node)
        return frozenset(names)


def _as_check(statement: ast.stmt) -> Check | None:
    match statement:
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(name)), answer])):
            return Check(name, ast.unparse(answer))
    return None


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    cells: list[Cell]
    metadata: dict[str, Any]

    @property
    def checks(self) -> list[Check]:
        return [check for cell in self.cells if cell.is_test for check in cell.checks]

    @cached_property
    def graded(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_graded]

    def answer_cell(self, name: str) -> Cell | None:
        """The cell in which the student answers the exercise or written question `name`."""
        names = {name, *(check.expression for check in self.checks if check.name == name)}
        answers = (cell for cell in self.cells if cell.is_answer)
        return next((c for c in answers if c.grade_id == name or names & c.defines), None)


def read_lesson(path: Path) -> Lesson:
    try:
        notebook = json.loads(path.read_bytes())
    except ValueError as error:
        raise UserError(f"{path} is not a readable notebook: {error}") from None
    cells, section = [], ""
    for raw in notebook["cells"]:
        if raw["cell_type"] == "markdown":
            section = [section, *re.findall(r"(?m)^#{1,2} +(.+)", "".join(raw["source"]))][-1]
        cells.append(Cell(raw, section))
    return Lesson(path.stem, cells, notebook["metadata"])


def find_model_answer(name: str, solution_folders: Iterable[Path]) -> Cell | None:
    for folder in solution_folders:
        for lesson in folders.lessons_in(folder):
            path = folders.notebook_path(folder, lesson)
            if cell := read_lesson(path).answer_cell(name):
                return cell
    return None
