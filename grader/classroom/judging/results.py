"""The cache of results: one for each notebook. Deleting it costs a regrade, and nothing else."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.checking.result import Result, Status
from grader.classroom import records
from grader.classroom.facts import Arrival
from grader.classroom.folder import ClassFolder, digest
from grader.errors import UserError

if TYPE_CHECKING:
    from grader.problems.model import Problem

Key = tuple[str, str]  # the lesson, and the notebook's SHA-256


@dataclass(frozen=True, slots=True)
class Drawn:
    """The version of a quiz's question that one student had."""

    number: int
    version: str
    problem: "Problem"


@dataclass(frozen=True, slots=True)
class Item:
    """One graded cell of one notebook."""

    result: Result
    points: float | None
    max_points: float
    is_automatic: bool
    section: str  # where the lesson teaches it
    answer_id: str  # the cell that the formgrader attaches a comment to
    answer: str
    was_handed_out: bool = True
    pictures: dict[str, str] = field(default_factory=dict)  # of a written answer, as data URIs
    drawn: Drawn | None = None

    @property
    def name(self) -> str:
        return self.result.exercise

    @property
    def answer_digest(self) -> str:
        """Empty if there is no answer that could be recognised in another notebook."""
        version = [self.drawn.version] if self.drawn else []
        parts = *self.answer.split(), *self.pictures.values(), *version
        return digest(*parts)[:16] if self.answer else ""


@dataclass(frozen=True, slots=True)
class Judged:
    lesson_digest: str  # of the master, its files and exercises, and the seed
    rules: str  # a digest of the grader and its limits
    items: list[Item]
    login: str = ""  # whose versions a quiz was scored against
    checksum: str = field(default="", compare=False)  # of its file in the cache, if it has one

    @property
    def has_unscored_answers(self) -> bool:
        return any(item.is_automatic and item.points is None for item in self.items)


@dataclass(frozen=True)
class Job:
    """A result that is wanted."""

    folder: ClassFolder
    notebook: Arrival
    lesson_digest: str
    rules: str


def key_of(notebook: Arrival) -> Key:
    return notebook.lesson, notebook.sha256


@cache
def folder_of(folder: ClassFolder, lesson: str) -> Path:
    return folder.records / "cache" / lesson


def path_of(folder: ClassFolder, key: Key, part: str = "json") -> Path:
    """`part` is also `autograded` or `submitted`: the notebook as that nbgrader folder holds it."""
    return folder_of(folder, key[0]) / f"{key[1][:20]}.{part}"


def save(folder: ClassFolder, key: Key, judged: Judged) -> None:
    records.save(path_of(folder, key), judged)


def load(folder: ClassFolder, key: Key) -> Judged | None:
    path = path_of(folder, key)
    try:
        data = records.parse(content := path.read_bytes(), path)
    except (FileNotFoundError, UserError):  # a damaged result is simply judged again
        return None
    items = [Item(**i | {"result": _result(i["result"])}) for i in data["items"]]
    return Judged(**data | {"items": items, "checksum": hashlib.sha256(content).hexdigest()})


def _result(data: dict[str, Any]) -> Result:
    """Most say no more than that an exercise was passed, and one object serves for all of those."""
    if any(value for name, value in data.items() if name not in ("exercise", "status")):
        return Result.from_dict(data)
    return _bare_result(data["exercise"], data["status"])


@cache
def _bare_result(exercise: str, status: str) -> Result:
    return Result(exercise, Status(status))


def load_all(folder: ClassFolder, keys: Iterable[Key]) -> dict[Key, Judged]:
    return {key: judged for key in set(keys) if (judged := load(folder, key))}
