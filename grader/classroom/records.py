"""What `grade` remembers between runs, as JSON under records/. Marks live in the gradebook."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from grader.checking.result import Result
from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.lms import Student
from grader.errors import UserError

FORMAT = 1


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


@dataclass(frozen=True, slots=True)
class Record:
    """The notebook that counts for a student and lesson, and how it was judged."""

    student: str
    lesson: str
    sha256: str
    origin: str
    system: str
    feedback_name: str
    submitted_at: str  # ISO 8601 with an offset, or empty
    late: bool  # flagged by an LMS that gives no time
    channel: str = ""  # the LMS's assignment, or the plain folder, that it came through
    came_by_lms: bool = False
    is_main: bool = False  # its lesson is the one that the assignment was for
    is_blank: bool = False
    replaces: list[list[str]] = field(default_factory=list)  # [sha256, channel] of earlier ones
    lesson_digest: str = ""  # of the master and the class's exercises, when it was judged
    grader_digest: str = ""  # of the grader and its limits; empty after a fault, to try again
    items: list[Item] = field(default_factory=list)


@dataclass(frozen=True)
class Case:
    """Something that the instructor has to look at."""

    student: str
    lesson: str
    origin: str
    message: str
    source: str  # the download that it came in
    withholds_grade: bool = False
    unreadable: bool = False
    settled: bool = False  # remembered, so that grading the same download does not reopen it


def _path(folder: ClassFolder, *parts: str) -> Path:
    return folder.root.joinpath("records", *parts)


def _load(path: Path, default: Any) -> Any:
    if not path.exists():
        return default
    try:
        stored = json.loads(path.read_bytes())
    except ValueError:
        raise UserError(f"{path} is damaged. Delete it, and grade the download again.") from None
    if stored["format"] > FORMAT:
        raise UserError(f"{path} was written by a newer metrics-course. Update this one.")
    return stored["data"]


def _save(path: Path, data: Any) -> None:
    write_file(path, json.dumps({"format": FORMAT, "data": data}))


def save_record(folder: ClassFolder, record: Record) -> None:
    _save(_path(folder, "graded", record.student, f"{record.lesson}.json"), asdict(record))


def load_records(folder: ClassFolder) -> dict[tuple[str, str], Record]:
    records = {}
    for path in sorted(_path(folder, "graded").glob("*/*.json")):
        data = _load(path, None)
        items = [Item(**{**i, "result": Result.from_dict(i["result"])}) for i in data["items"]]
        records[data["student"], data["lesson"]] = Record(**{**data, "items": items})
    return records


def save_set_aside(folder: ClassFolder, records: Iterable[Record]) -> None:
    _save(_path(folder, "set-aside.json"), [asdict(record) for record in records])


def load_set_aside(folder: ClassFolder) -> list[Record]:
    """Notebooks that came from an LMS but did not count, in case one is chosen by hand later."""
    return [Record(**data) for data in _load(_path(folder, "set-aside.json"), [])]


def save_students(folder: ClassFolder, students: Iterable[Student]) -> None:
    _save(_path(folder, "students.json"), [asdict(student) for student in students])


def load_students(folder: ClassFolder) -> list[Student]:
    return [Student(**data) for data in _load(_path(folder, "students.json"), [])]


def save_cases(folder: ClassFolder, cases: Iterable[Case]) -> None:
    _save(_path(folder, "cases.json"), [asdict(case) for case in dict.fromkeys(cases)])


def load_cases(folder: ClassFolder) -> list[Case]:
    return [Case(**data) for data in _load(_path(folder, "cases.json"), [])]


def save_marked(folder: ClassFolder, marked: dict[str, list[Any]]) -> None:
    _save(_path(folder, "marked.json"), marked)


def load_marked(folder: ClassFolder) -> dict[str, list[Any]]:
    """For each manual mark: its score, a digest of the answer it was for, and if that has gone."""
    return _load(_path(folder, "marked.json"), {})


def save_generated(folder: ClassFolder, digests: dict[str, str]) -> None:
    _save(_path(folder, "lessons.json"), digests)


def load_generated(folder: ClassFolder) -> dict[str, str]:
    """For each lesson, a digest of the master that its student copy was made from."""
    return _load(_path(folder, "lessons.json"), {})
