"""Simulated downloads and grade files of each system, for the demo and for tests."""

import csv
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

import yaml

from grader.classroom.lms.names import GRADESCOPE, GRADESCOPE_METADATA, SYSTEMS

_DEFAULT_GROUP = "Default group"


@dataclass(frozen=True)
class Person:
    """An invented student. With no `notebooks` (file name -> content) they hand in nothing."""

    first_name: str
    last_name: str
    notebooks: Mapping[str, bytes] = field(default_factory=dict)
    submitted_at: datetime = datetime(2026, 10, 5, 14, 3, 22)  # written as clock time, no zone
    late: bool = False
    team: str = ""  # in Moodle and Gradescope. Its first member with notebooks hands in for all

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}"


def write_download(
    system: str,
    people: Iterable[Person],
    folder: Path,
    *,
    title: str = "Lab 1",
    maximum: float = 20,
    assignment: int = 1,
) -> tuple[Path, Path]:
    """Write `system`'s zip of submissions and its grade file, and return their paths.

    A person's ids come from their place in `people`. Moodle's also change with `assignment`.
    If anyone has a team, Moodle puts those with none in its default group. Gradescope's zip
    comes with a Canvas grade file, and its times are in UTC unless they have a zone.
    """
    if system not in (*SYSTEMS, GRADESCOPE):
        raise ValueError(f"system must be {', '.join(SYSTEMS)} or {GRADESCOPE}, not {system!r}")
    folder.mkdir(parents=True, exist_ok=True)
    download = folder / f"simulated-{system}-submissions-{assignment}.zip"
    suffix = "xls" if system == "blackboard" else "csv"
    roster = folder / f"simulated-{system}-grades-{assignment}.{suffix}"
    people = list(people)
    lms = "canvas" if system == GRADESCOPE else system
    rows = _header(lms, title, maximum, assignment)
    if system == "moodle" and any(person.team for person in people):
        people = [replace(person, team=person.team or _DEFAULT_GROUP) for person in people]
        rows[0].insert(rows[0].index("Grade"), "Group")
    elif system != GRADESCOPE:
        people = [replace(person, team="") for person in people]
    people = _with_their_teams_work(people)
    rows += [_row(lms, n, person, maximum, assignment) for n, person in enumerate(people, start=1)]
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _download(system, people, title, assignment):
            archive.writestr(name, content)
    if system == "blackboard":
        with roster.open("w", encoding="utf-16", newline="") as stream:
            csv.writer(stream, delimiter="\t", quoting=csv.QUOTE_ALL).writerows(rows)
    else:
        with roster.open("w", encoding="utf-8-sig", newline="") as stream:
            csv.writer(stream).writerows(rows)
    return download, roster


def _with_their_teams_work(people: Sequence[Person]) -> list[Person]:
    senders = {one.team: one for one in reversed(people) if one.team and one.notebooks}
    return [
        replace(person, notebooks=sender.notebooks, submitted_at=sender.submitted_at)
        for person in people
        for sender in [senders.get(person.team, person)]
    ]


def _download(
    system: str, people: Sequence[Person], title: str, assignment: int
) -> Iterator[tuple[str, bytes]]:
    teams: dict[str | int, dict[int, Person]] = {}  # someone on their own is a team of one
    for n, person in enumerate(people, start=1):
        teams.setdefault(person.team or n, {})[n] = person
    metadata = {}
    for members in teams.values():
        n, first = next(iter(members.items()))
        yield from _entries(system, n, first, title, assignment)
        if system == GRADESCOPE and first.notebooks:
            metadata[f"submission_{_participant(n, assignment)}"] = _gradescope_entry(members)
    if system == GRADESCOPE:
        text = yaml.safe_dump(metadata, allow_unicode=True, sort_keys=False, explicit_start=True)
        yield f"assignment_{assignment}_export/{GRADESCOPE_METADATA}", text.encode("utf-8")


def _gradescope_entry(members: Mapping[int, Person]) -> dict[str, object]:
    time = next(iter(members.values())).submitted_at
    return {
        ":submitters": [
            {":name": person.name, ":sid": f"S{n:07}", ":email": f"{_username(n)}@example.edu"}
            for n, person in members.items()
        ],
        ":created_at": f"{time:%Y-%m-%d %H:%M:%S.%f}000 {time.strftime('%z') or 'Z'}",
    }


def _header(system: str, title: str, maximum: float, assignment: int) -> list[list[str]]:
    if system == "canvas":
        identity = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        return [
            [*identity, f"{title} ({88000 + assignment})", "Current Score"],
            ["    Points Possible", "", "", "", "", f"{maximum:.2f}", "(read only)"],
        ]
    if system == "moodle":
        identity = ["Identifier", "Full name", "Email address", "Status"]
        times = ["Last modified (submission)", "Last modified (grade)"]
        return [[*identity, "Grade", "Maximum grade", "Grade can be changed", *times]]
    if system == "blackboard":
        identity = ["Last Name", "First Name", "Username", "Student ID", "Availability"]
        return [[*identity, f"{title} [Total Pts: {maximum:g} Score] |{551000 + assignment}"]]
    identity = ["OrgDefinedId", "Username", "Last Name", "First Name", "Email"]
    grade = f"{title} Points Grade <Numeric MaxPoints:{maximum:g}>"
    return [[*identity, grade, "End-of-Line Indicator"]]


def _row(system: str, n: int, person: Person, maximum: float, assignment: int) -> list[str]:
    first, last, username, number = person.first_name, person.last_name, _username(n), f"{n:07}"
    email = f"{username}@example.edu"
    if system == "canvas":
        return [f"{last}, {first}", str(40000 + n), f"S{number}", username, "Section 1", "", ""]
    if system == "moodle":
        status = "Submitted for grading" if person.notebooks else "No submission"
        time = f"{person.submitted_at:%A, %d %B %Y, %I:%M %p}" if person.notebooks else "-"
        identifier = f"Participant {_participant(n, assignment)}"
        identity = [identifier, person.name, email, status, *([person.team] if person.team else [])]
        return [*identity, "", f"{maximum:.2f}", "Yes", time, "-"]
    if system == "blackboard":
        return [last, first, username, number, "Yes", "Needs Grading" if person.notebooks else ""]
    return [f"#{number}", f"#{username}", last, first, email, "", "#"]


def _entries(
    system: str, n: int, person: Person, title: str, assignment: int
) -> Iterator[tuple[str, bytes]]:
    time = person.submitted_at
    stem = f"{title}_{_username(n)}_attempt_{time:%Y-%m-%d-%H-%M-%S}"
    if system == "blackboard" and person.notebooks:
        receipt = (
            f"Name: {person.name} ({_username(n)})\nAssignment: {title}\n"
            f"Date Submitted: {time:%A, %B %d, %Y %I:%M:%S %p}\nCurrent Grade: Needs Grading\n"
        )
        yield f"{stem}.txt", receipt.encode("utf-8")
    for k, (name, content) in enumerate(person.notebooks.items()):
        if system == "canvas":
            sortable = "".join(filter(str.isalnum, person.last_name + person.first_name)).lower()
            late = "_LATE" if person.late else ""
            prefix = f"{sortable}{late}_{40000 + n}_{assignment}{n:05}{k:02}_"
        elif system == GRADESCOPE:
            prefix = f"assignment_{assignment}_export/submission_{_participant(n, assignment)}/"
        elif person.team:
            group = "" if person.team == _DEFAULT_GROUP else f"{50 + n}_"
            prefix = f"{person.team.replace('_', ' ')}_{group}assignsubmission_file/"
        elif system == "moodle":
            prefix = f"{person.name}_{_participant(n, assignment)}_assignsubmission_file/"
        elif system == "blackboard":
            prefix = f"{stem}_"
        else:
            clock = f"{time:%b} {time.day}, {time.year} {time.hour % 12 or 12}{time:%M %p}"
            prefix = f"{200000 + n}-{88000 + assignment} - {person.name} - {clock}/"
        yield prefix + name, content


def _username(n: int) -> str:
    return f"s{n:04}"


def _participant(n: int, assignment: int) -> int:
    return 100_000 * assignment + n
