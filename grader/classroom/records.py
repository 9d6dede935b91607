"""Keeps the facts as JSON under records/. Each addition is a new numbered file, written whole."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from grader.classroom.facts import Arrival, Comment, Content, Download, Facts, Mark, Student, Upload
from grader.classroom.folder import ClassFolder, write_file
from grader.errors import UserError

FORMAT = 2
# What the class was made with, and the lessons it has been given, so that a deleted one stays so.
CLASS_FILE = "class.json"
_LOGS = {Download: "downloads", Mark: "marks", Comment: "comments", Upload: "uploads"}


def load(path: Path) -> Any:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise UserError(f"{path} was written by a newer metrics-course. Update this one.")
        return stored["data"]
    except (ValueError, TypeError, KeyError):
        raise UserError(f"{path} is damaged. Restore it from a backup of the class.") from None


def save(path: Path, data: Any) -> None:
    write_file(path, json.dumps({"format": FORMAT, "data": data}, default=asdict))


def _pages(folder: ClassFolder, log: str) -> list[Path]:
    return sorted((folder.records / log).glob("[0-9]" * 7 + ".json"))


def append(folder: ClassFolder, log: str, entries: list[Any]) -> None:
    if entries:
        last = max((int(page.stem) for page in _pages(folder, log)), default=0)
        save(folder.records / log / f"{last + 1:07}.json", entries)


def entries(folder: ClassFolder, log: str) -> Iterator[Any]:
    for page in _pages(folder, log):
        yield from load(page)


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
        [Mark(**data) for data in entries(folder, "marks")],
        [Comment(**data) for data in entries(folder, "comments")],
        [Upload(**d | {"lessons": tuple(d["lessons"])}) for d in entries(folder, "uploads")],
    )


def _download(data: dict[str, Any]) -> Download:
    arrivals = tuple(Arrival(**a | {"content": Content(a["content"])}) for a in data["arrivals"])
    data |= {"lessons": tuple(data["lessons"]), "arrivals": arrivals}
    return Download(**data)
