"""Reads a notebook as some editor saved it, and tells from its content which lesson it is."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from grader.lessons import Lesson

STAMP = "metrics_course_handout"  # in a notebook's metadata: the version that it started as
MOST_CELLS = 2000
MOST_TEXT = 2_000_000  # characters in all cells together, without outputs
_DEFINITION = re.compile(r"^(?:def +(\w+)|(\w+) *(?::[^=\n]+)?=(?!=))", re.MULTILINE)
_CHECK = re.compile(r"""^check\( *["'](\w+)["'] *,([^#\n]+)\)""", re.MULTILINE)

Clue = tuple[str, str]  # such as ("id", "setup-03")


class Unreadable(Exception):
    """The file cannot be graded. The message says why."""


@dataclass(frozen=True, eq=False)
class SavedCell:
    kind: str
    source: str
    ids: tuple[str, ...] = ()  # its nbgrader id, its own id and Colab's, as far as they survive
    attachments: Any = field(default=None, repr=False)

    @cached_property
    def gist(self) -> str:
        return gist(self.source)

    @cached_property
    def defines(self) -> frozenset[str]:
        return frozenset(a or b for a, b in _DEFINITION.findall(self.source))

    @cached_property
    def checks(self) -> dict[str, str]:
        """The expression that the cell passes to `check`, by exercise."""
        calls = _CHECK.findall(self.source)
        return {name: answer.replace(", hidden=True", "").strip() for name, answer in calls}


def gist(source: str) -> str:
    """Text without what editors and encodings change: spacing and anything beyond ASCII."""
    return "".join(source.encode("ascii", "ignore").decode().split())


def read_cells(content: bytes) -> list[SavedCell]:
    return read_stamped(content)[0]


def read_stamped(content: bytes) -> tuple[list[SavedCell], str]:
    """The cells, and the hand-out's stamp if the notebook has one."""
    text = content.decode(json.detect_encoding(content), errors="replace").strip()
    if not text:
        raise Unreadable("The file is empty.")
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        if text.startswith("{"):
            raise Unreadable(
                "The notebook is cut short or damaged: it is not valid JSON."
            ) from None
        raise Unreadable("The file is not a Jupyter notebook, whatever its name says.") from None
    raw = _get(notebook, "cells")
    if raw is None and isinstance(sheets := _get(notebook, "worksheets"), list) and sheets:
        raw = _get(sheets[0], "cells")  # notebook format 3
    if not isinstance(raw, list):
        raise Unreadable("The file is JSON, but not a Jupyter notebook.")
    if len(raw) > MOST_CELLS:
        raise Unreadable(f"The notebook has more than {MOST_CELLS:,} cells.")
    cells = [cell for cell in map(_cell, raw) if cell.source.strip() or cell.ids]
    if sum(len(cell.source) for cell in cells) > MOST_TEXT:
        raise Unreadable(f"The notebook's cells hold more than {MOST_TEXT:,} characters.")
    return cells, str(_get(notebook, "metadata", STAMP) or "")


def _get(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _cell(raw: Any) -> SavedCell:
    source = _get(raw, "source") or _get(raw, "input") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    text = text.encode(errors="replace").decode().replace("\r\n", "\n")
    ids = (
        _get(raw, "metadata", "nbgrader", "grade_id"),
        _get(raw, "id"),
        _get(raw, "metadata", "id"),
    )
    kind = "code" if _get(raw, "cell_type") == "code" else "markdown"
    return SavedCell(
        kind, text, tuple(i for i in ids if isinstance(i, str)), _get(raw, "attachments")
    )


def clues(cells: Iterable[SavedCell]) -> set[Clue]:
    found: set[Clue] = set()
    for cell in cells:
        found.update(("id", name) for name in cell.ids)
        found.update(("defines", name) for name in cell.defines)
        found.update(("checks", name) for name in cell.checks)
        found.add(("text", cell.gist))
    return found


def lesson_clues(lesson: Lesson) -> set[Clue]:
    """Of the names that a lesson defines, only those of its answers say anything."""
    cells = [(cell, _cell(cell.raw)) for cell in lesson.cells]
    answers = {name for cell, saved in cells if cell.is_answer for name in saved.defines}
    found = clues(saved for _, saved in cells)
    return {(kind, value) for kind, value in found if kind != "defines" or value in answers}


class Recogniser:
    def __init__(self, lessons: Iterable[Lesson]) -> None:
        """Several versions of a lesson may be given, under the same name."""
        self.lessons_with: dict[Clue, set[str]] = defaultdict(set)
        for lesson in lessons:
            for clue in lesson_clues(lesson):
                self.lessons_with[clue].add(lesson.name)

    def lesson_of(self, cells: Iterable[SavedCell]) -> str:
        votes: Counter[str] = Counter()
        for clue in clues(cells):
            if len(lessons := self.lessons_with.get(clue, set())) == 1:
                votes.update(lessons)
        (best, most), (rival, fewer), *_ = [*votes.most_common(2), ("", 0), ("", 0)]
        if most < 2:
            raise Unreadable("The notebook is not one of this course's lessons.")
        if fewer > most / 2:
            raise Unreadable(f"The notebook mixes {best} and {rival}. Each needs its own file.")
        return best
