"""Reads a lesson notebook: its cells, their roles and the checks in them."""

import ast
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from grader import folders
from grader.errors import UserError

_MARKER = re.compile(r"^.*(BEGIN|END) SOLUTION.*\n?", re.MULTILINE)
_SOLUTION = re.compile(r"(?m)^([ \t]*).*BEGIN SOLUTION(?s:.*?)(?:END SOLUTION.*|\Z)")
_FOR_GRADERS = re.compile(r"(?m)^.*BEGIN (HIDDEN TESTS|MARK SCHEME)(?s:.*?)(?:END \1.*\n?|\Z)")
_CODE_STUB = "{0}# YOUR CODE HERE\n{0}raise NotImplementedError()"


class NotANotebook(UserError):
    """A lesson's file is damaged."""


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

    @cached_property
    def nbgrader(self) -> dict[str, Any]:
        return self.raw["metadata"].get("nbgrader", {})

    @cached_property
    def grade_id(self) -> str:
        return self.nbgrader.get("grade_id", "")

    @cached_property
    def points(self) -> float:
        return float(self.nbgrader.get("points", 0))

    @property
    def id(self) -> str:
        return self.raw.get("id", "")

    @cached_property
    def is_code(self) -> bool:
        return self.raw["cell_type"] == "code"

    @cached_property
    def is_answer(self) -> bool:
        return bool(self.nbgrader.get("solution"))

    @cached_property
    def is_graded(self) -> bool:
        return bool(self.nbgrader.get("grade") or self.nbgrader.get("task"))

    @cached_property
    def is_test(self) -> bool:
        return self.is_graded and self.is_code and not self.is_answer

    @cached_property
    def is_written(self) -> bool:
        """An answer that a person marks."""
        return self.is_answer and self.is_graded

    @cached_property
    def is_supplied(self) -> bool:
        """Read-only code, which answers and tests may rely on."""
        return self.is_code and bool(self.grade_id) and not (self.is_answer or self.is_graded)

    @property
    def passed_when_saved(self) -> bool:
        """As nbgrader reads a test's outputs."""
        kinds = [output.get("output_type") for output in self.raw.get("outputs", [])]
        return bool(kinds) and "error" not in kinds

    @property
    def model_answer(self) -> str:
        return _MARKER.sub("", self.source).strip()

    @cached_property
    def open_source(self) -> str:
        """The source without hidden tests and mark schemes."""
        return _FOR_GRADERS.sub("", self.source).rstrip()

    @cached_property
    def hidden_source(self) -> str:
        return "\n".join(region[0] for region in _FOR_GRADERS.finditer(self.source))

    def with_source(self, source: str) -> "Cell":
        """A copy without outputs or attachments, which could give the old source away."""
        raw = {key: value for key, value in self.raw.items() if key != "attachments"}
        unrun: dict[str, Any] = {"outputs": [], "execution_count": None} if self.is_code else {}
        return Cell(raw | unrun | {"source": source}, self.section)

    def with_role(self, nbgrader: dict[str, Any]) -> "Cell":
        metadata = {key: value for key, value in self.raw["metadata"].items() if key != "nbgrader"}
        metadata |= {"nbgrader": nbgrader} if nbgrader else {}
        return Cell(self.raw | {"metadata": metadata}, self.section)

    def for_students(self) -> "Cell":
        """Much as nbgrader would hand the cell out."""
        stub = _CODE_STUB if self.is_code else "{0}YOUR ANSWER HERE"
        source, regions = _SOLUTION.subn(lambda found: stub.format(found[1]), self.open_source)
        return self.with_source(stub.format("") if self.is_answer and not regions else source)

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
        return bound_names(self.statements)

    @cached_property
    def imports(self) -> frozenset[tuple[str, str]]:
        """Each name that a top-level import binds, with what it imports."""
        return frozenset(
            (alias.asname or alias.name, f"{getattr(line, 'module', '')} {alias.name}")
            for line in self.statements
            if isinstance(line, ast.Import | ast.ImportFrom)
            for alias in line.names
        )

    @cached_property
    def needs(self) -> frozenset[str]:
        """The names that the cell uses and does not bind."""
        nodes = (node for statement in self.statements for node in ast.walk(statement))
        return frozenset(node.id for node in nodes if isinstance(node, ast.Name)) - self.defines


def bound_names(statements: Iterable[ast.stmt]) -> frozenset[str]:
    names, pending = set(), list[ast.AST](statements)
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

    @cached_property
    def checks(self) -> list[Check]:
        return [check for cell in self.cells if cell.is_test for check in cell.checks]

    @cached_property
    def graded(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_graded]

    @cached_property
    def answer_names(self) -> frozenset[str]:
        return frozenset(name for cell in self.cells if cell.is_answer for name in cell.defines)

    def where(self, cell: Cell) -> str:
        """A cell's number and id, for a message."""
        name = cell.grade_id or cell.id
        return f"cell {self.cells.index(cell) + 1}" + (f" ({name!r})" if name else "")

    def answer_of(self, cell: Cell) -> Cell:
        """The nearest answer that a test uses, or else the one above it. Any other is its own."""
        return self._answers_of_tests.get(cell, cell)

    @cached_property
    def _answers_of_tests(self) -> dict[Cell, Cell]:
        return {cell: self._nearest_answer(cell) for cell in self.cells if cell.is_test}

    def _nearest_answer(self, cell: Cell) -> Cell:
        position = self.cells.index(cell)
        above = [c for c in reversed(self.cells[:position]) if c.is_answer]
        below = [c for c in self.cells[position:] if c.is_answer]
        used = [c for c in above + below if c.defines & cell.needs]
        return [*used, *above, cell][0]

    def answer_cell(self, name: str) -> Cell | None:
        """The cell in which the student answers the exercise or written question `name`."""
        names = {name, *(check.expression for check in self.checks if check.name == name)}
        answers = (cell for cell in self.cells if cell.is_answer)
        return next((c for c in answers if c.grade_id == name or names & c.defines), None)


def read_lesson(path: Path) -> Lesson:
    return parse_lesson(path.stem, path.read_bytes(), path)


def parse_lesson(name: str, content: bytes, origin: Path | str = "") -> Lesson:
    try:
        notebook = json.loads(content)
        cells, section = [], ""
        for raw in notebook["cells"]:
            source = "".join(raw["source"])
            if raw["cell_type"] == "markdown":
                section = [section, *re.findall(r"(?m)^#{1,2} +(.+)", source)][-1]
            cells.append(Cell({"metadata": {}} | raw, section))
        return Lesson(name, cells, notebook["metadata"])
    except (ValueError, KeyError, TypeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise NotANotebook(f"{origin or name} is not a readable notebook: {cause}") from None


def counterparts(earlier: Lesson, today: Lesson) -> dict[Cell, Cell]:
    """What each cell of an earlier version has become, if it is still there in the same role."""
    pairs: dict[Cell, Cell] = {}
    free = list(today.cells)
    for is_same in (_same_grade_id, _same_id, _same_text, _same_exercise):
        for old in (cell for cell in earlier.cells if cell not in pairs):
            if new := next((c for c in free if is_same(old, c) and _same_role(old, c)), None):
                pairs[old] = new
                free.remove(new)
    return pairs


def _same_role(a: Cell, b: Cell) -> bool:
    return (a.is_code, a.is_answer, a.is_test) == (b.is_code, b.is_answer, b.is_test)


def _same_grade_id(a: Cell, b: Cell) -> bool:
    return bool(a.grade_id) and a.grade_id == b.grade_id


def _same_id(a: Cell, b: Cell) -> bool:
    return bool(a.id) and a.id == b.id


def _same_text(a: Cell, b: Cell) -> bool:
    return not a.is_answer and a.source.strip() == b.open_source.strip()


def _same_exercise(a: Cell, b: Cell) -> bool:
    if a.is_test:
        return bool({check.name for check in a.checks} & {check.name for check in b.checks})
    return a.is_answer and bool(a.defines) and a.defines <= b.defines


def earlier_copies() -> Iterator[tuple[str, bytes]]:
    """The student copies of earlier releases, by lesson. People still have those notebooks."""
    for path in sorted(folders.SHIPPED.glob("earlier/*.zip")):
        with zipfile.ZipFile(path) as archive:
            yield from ((Path(name).stem, archive.read(name)) for name in archive.namelist())


def find_model_answer(name: str, solution_folders: Iterable[Path]) -> Cell | None:
    for folder in solution_folders:
        for lesson in folders.lessons_in(folder):
            path = folders.notebook_path(folder, lesson)
            if cell := read_lesson(path).answer_cell(name):
                return cell
    return None
