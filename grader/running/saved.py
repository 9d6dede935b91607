"""Reads a notebook as some editor saved it, and tells from its content which lesson it is."""

import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from grader.lessons import Lesson

STAMP = "metrics_course_handout"  # in a notebook's metadata: the version that it started as
MOST_CELLS = 2000
MOST_TEXT = 2_000_000  # characters in all cells together, without outputs and pictures
_DEFINITION = re.compile(r"^(?:def +(\w+)|(\w+) *(?::[^=\n]+)?=(?!=))", re.MULTILINE)
_CHECK = re.compile(r"""^check\( *["'](\w+)["'] *,([^#\n]+)\)""", re.MULTILINE)
_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")
_TELLS_OF_AN_ANSWER = {"defines": 1, "id": 1, "checks": 2}

Clue = tuple[str, str]  # such as ("id", "setup-03")


class Unreadable(Exception):
    """The file cannot be graded. The message says why."""


@dataclass(frozen=True, eq=False)
class SavedCell:
    kind: str
    source: str
    ids: tuple[str, ...] = ()  # its nbgrader id, its own id and Colab's, as far as they survive
    pictures: dict[str, str] = field(default_factory=dict, repr=False)  # data URIs, by name

    @property
    def gist(self) -> str:
        return gist(self.source)

    @property
    def defines(self) -> frozenset[str]:
        return _defined_in(self.source)

    @property
    def defines_at_any_indent(self) -> frozenset[str]:
        return _defined_in("\n".join(map(str.lstrip, self.source.splitlines())))

    @property
    def checks(self) -> dict[str, str]:
        """The expression that the cell passes to `check`, by exercise."""
        calls = _CHECK.findall(self.source) if "check(" in self.source else []
        return {name: answer.replace(", hidden=True", "").strip() for name, answer in calls}


@lru_cache(maxsize=1024)  # most of a class's cells are the lesson's own
def gist(source: str) -> str:
    """Text without what editors and encodings change: spacing and anything beyond ASCII."""
    return "".join(source.encode("ascii", "ignore").decode().split())


@lru_cache(maxsize=1024)
def _defined_in(source: str) -> frozenset[str]:
    return frozenset(a or b for a, b in _DEFINITION.findall(source))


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
    text = _joined(_get(raw, "source") or _get(raw, "input") or "")
    text = text.encode(errors="replace").decode().replace("\r\n", "\n")
    ids = (
        _get(raw, "metadata", "nbgrader", "grade_id"),
        _get(raw, "id"),
        _get(raw, "metadata", "id"),
    )
    kind = "code" if _get(raw, "cell_type") == "code" else "markdown"
    text, pictures = _with_pictures_apart(text, raw) if kind == "markdown" else (text, {})
    return SavedCell(kind, text, tuple(i for i in ids if isinstance(i, str)), pictures)


def _with_pictures_apart(text: str, raw: Any) -> tuple[str, dict[str, str]]:
    """Jupyter attaches a pasted picture to its cell, and Colab puts it in the text."""
    attached = _get(raw, "attachments")
    if not attached and "data:image/" not in text:
        return text, {}
    pictures = {
        name: uri
        for name, bundle in (attached.items() if isinstance(attached, dict) else [])
        for kind, data in (bundle.items() if isinstance(bundle, dict) else [])
        if _PICTURE.fullmatch(uri := f"data:{kind};base64,{''.join(_joined(data).split())}")
    }

    def attach(found: re.Match[str]) -> str:
        name = f"picture-{zlib.crc32(found[0].encode()):08x}"
        pictures[name] = found[0]
        return f"attachment:{name}"

    return _PICTURE.sub(attach, text), pictures


def _joined(text: Any) -> str:
    return "".join(map(str, text)) if isinstance(text, list) else str(text)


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


def likeness(version: set[Clue], notebook: set[Clue]) -> tuple[int, int]:
    """To tell versions of a lesson apart: the most in common, and then the least missing."""
    return len(version & notebook), -len(version - notebook)


class Recogniser:
    def __init__(self, lessons: Iterable[Lesson]) -> None:
        """Several versions of a lesson may be given, under the same name."""
        self.lessons_with: dict[Clue, set[str]] = defaultdict(set)
        for lesson in lessons:
            for clue in lesson_clues(lesson):
                self.lessons_with[clue].add(lesson.name)

    def other_lesson_in(self, cells: Iterable[SavedCell], lesson: str) -> str:
        """One whose answers stand among these cells. A helper or two borrowed from it are fine."""
        votes: Counter[str] = Counter()
        for clue in clues(cells):
            lessons = self.lessons_with.get(clue, set())
            if clue[0] in _TELLS_OF_AN_ANSWER and len(lessons) == 1 and lesson not in lessons:
                votes[min(lessons)] += _TELLS_OF_AN_ANSWER[clue[0]]
        return next((name for name, count in votes.most_common(1) if count >= 3), "")

    def lesson_of(self, cells: Iterable[SavedCell]) -> str:
        return self.lesson_with(clues(cells))

    def lesson_with(self, found: set[Clue]) -> str:
        owners = filter(None, map(self.lessons_with.get, found))
        votes = Counter(lesson for lessons in owners if len(lessons) == 1 for lesson in lessons)
        (best, most), (rival, fewer), *_ = [*votes.most_common(2), ("", 0), ("", 0)]
        if most < 2:
            raise Unreadable("The notebook is not one of this course's lessons.")
        if fewer > most / 2:
            raise Unreadable(f"The notebook mixes {best} and {rival}. Each needs its own file.")
        return best
