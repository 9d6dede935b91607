"""Keeps the facts as JSON under records/. Each addition is a new numbered file, written whole."""

import fnmatch
import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import fields
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from grader.classroom.facts import (
    Arrival,
    Comment,
    Content,
    Download,
    Facts,
    Mark,
    Rubric,
    RubricItem,
    Student,
    Upload,
)
from grader.classroom.folder import ClassFolder, write_file
from grader.errors import UserError

FORMAT = 2
# What the class was made with, and the lessons it has been given, so that a deleted one stays so.
CLASS_FILE = "class.json"
_LOGS = {
    Download: "downloads",
    Mark: "marks",
    Comment: "comments",
    Upload: "uploads",
    Rubric: "rubrics",
}


def load(path: Path) -> Any:
    return parse(path.read_bytes(), path)


def parse(content: bytes, path: Path) -> Any:
    try:
        stored = json.loads(content)
        if stored["format"] > FORMAT:
            raise UserError(f"{path} was written by a newer metrics-course. Update this one.")
        return stored["data"]
    except (ValueError, TypeError, KeyError):
        raise UserError(f"{path} is damaged. Restore it from a backup of the class.") from None


def save(path: Path, data: Any) -> None:
    write_file(path, json.dumps({"format": FORMAT, "data": data}, default=_as_dict))


def _as_dict(record: Any) -> dict[str, Any]:
    """One level only: `asdict` would copy everything below it too."""
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _pages(folder: ClassFolder, log: str) -> list[str]:
    names = os.listdir(path) if (path := folder.records / log).is_dir() else []  # noqa: PTH208
    return sorted(fnmatch.filter(names, "[0-9]" * 7 + ".json"))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def append(folder: ClassFolder, log: str, entries: list[Any]) -> None:
    if entries:
        last = int(max(_pages(folder, log), default="0")[:7])
        save(folder.records / log / f"{last + 1:07}.json", entries)


def length(folder: ClassFolder, log: str) -> int:
    return len(_pages(folder, log))


def entries(folder: ClassFolder, log: str) -> Iterator[Any]:
    for page in _pages(folder, log):
        yield from load(folder.records / log / page)


def add(folder: ClassFolder, facts: Facts, new: list[Any]) -> None:
    """Store new facts of one kind, all of them or none, and add them to `facts`."""
    if new:
        log = _LOGS[type(new[0])]
        append(folder, log, new)
        getattr(facts, log).extend(new)


def save_students(folder: ClassFolder, facts: Facts, students: Iterable[Student]) -> None:
    """People keep their ids, but gain identifiers, so this one file is rewritten."""
    if (students := list(students)) != facts.students:
        save(folder.records / "students.json", students)
        facts.students[:] = students


def load_facts(folder: ClassFolder) -> Facts:
    students = folder.records / "students.json"
    return Facts(
        [Student(**data) for data in load(students)] if students.exists() else [],
        [_download(data) for data in entries(folder, "downloads")],
        [_mark(data) for data in entries(folder, "marks")],
        [Comment(**data) for data in entries(folder, "comments")],
        [Upload(**d | {"lessons": tuple(d["lessons"])}) for d in entries(folder, "uploads")],
        [_rubric(data) for data in entries(folder, "rubrics")],
    )


def _mark(data: dict[str, Any]) -> Mark:
    data["ticks"] = None if data.get("ticks") is None else tuple(data["ticks"])
    return Mark(**data)


def _rubric(data: dict[str, Any]) -> Rubric:
    data["items"] = tuple(RubricItem(**item) for item in data["items"])
    return Rubric(**data)


def _download(data: dict[str, Any]) -> Download:
    arrivals = tuple(Arrival(**a | {"content": Content(a["content"])}) for a in data["arrivals"])
    data |= {"lessons": tuple(data["lessons"]), "arrivals": arrivals}
    return Download(**data)
