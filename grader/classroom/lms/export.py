"""Fill one column of an LMS's grade file."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.atomic import replacing
from grader.classroom.facts import Student
from grader.classroom.lms import languages
from grader.classroom.lms.matching import pair
from grader.classroom.lms.names import fold
from grader.classroom.lms.people import contradicting_row, why_unlisted
from grader.classroom.lms.roster import Column, Roster
from grader.classroom.lms.table import readings
from grader.classroom.lms.teams import phantom_error, refuse_phantoms
from grader.errors import UserError


@dataclass
class Filled:
    """What went into the file, and what did not."""

    column: str
    maximum: float
    written: dict[Student, float] = field(default_factory=dict)  # the points
    replaced: dict[Student, str] = field(default_factory=dict)  # written over this other grade
    protected: dict[Student, str] = field(default_factory=dict)  # "excused", "locked", ...
    no_grade: list[Student] = field(default_factory=list)
    not_in_roster: dict[Student, str] = field(default_factory=dict)  # why, and how to settle it


def find_column(roster: Roster, wanted: str) -> Column:
    """The column with this title, name or id, or else the only one with these words."""
    columns = roster.columns
    if not columns:
        raise UserError(
            f"{roster.path.name} has no grade column that takes points. Create the assignment in "
            "the LMS, then export the file again."
        )
    text = fold(wanted)
    whole_words = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)")
    matches = (
        [c for c in columns if text == fold(c.title)]
        or [c for c in columns if text == fold(c.name) or c.key == f"{roster.system}:{text}"]
        or [c for c in columns if text and whole_words.search(fold(c.name))]
    )
    if len(matches) == 1:
        return matches[0]
    count = "Several grade columns match" if matches else "No grade column matches"
    titles = "".join(f"\n  {c.title}" for c in matches or columns)
    raise UserError(f"{count} '{wanted}' in {roster.path.name}. Choose one with --column:{titles}")


def maximum_of(roster: Roster, column: Column) -> float:
    if not column.maximum:
        raise UserError(
            f"{roster.path.name} gives no clear maximum for '{column.title}', so grades cannot be "
            "scaled. In the LMS, have the item graded and shown in points, with a maximum above "
            "0, and export the file again, in English if it is not."
        )
    return column.maximum


def fill_column(
    roster: Roster,
    column: Column,
    points: Mapping[str, float],
    students: Sequence[Student],
    *,
    out: Path,
) -> Filled:
    """Write the file to upload: the identity columns, and `points` as they are in one column.

    Other grade columns and rows with no new grade are left out, so the upload cannot change them.
    `students` is the whole class, graded or not: a namesake matters even without a grade.
    """
    if out.exists() and roster.path.exists() and out.samefile(roster.path):
        raise UserError(f"--out would overwrite {roster.path.name}. Choose another name.")
    filled = Filled(column.title, maximum_of(roster, column))
    _check_points(points, filled.maximum, roster)
    refuse_phantoms(students, roster)
    unknown = sorted(set(points) - {student.id for student in students})
    students = [*students, *map(Student, unknown)]
    pairing = pair(roster.students, students)

    lines = [roster.table.header, *roster.preamble]
    for i, row in enumerate(roster.rows):
        student = students[pairing.pairs[i]] if i in pairing.pairs else roster.students[i]
        old = row[column.index].strip()
        if why := _why_protected(roster, row, old):
            filled.protected[student] = why
        elif i not in pairing.pairs or student.id not in points:
            filled.no_grade.append(student)
        else:
            new = filled.written[student] = abs(points[student.id])  # never "-0"
            if readings(old) and new not in readings(old).values():
                filled.replaced[student] = old
            text = f"{new:.10g}".replace(".", roster.decimal_mark)
            lines.append([*row[: column.index], text, *row[column.index + 1 :]])

    namesakes = defaultdict(list)
    for i, candidates in pairing.doubts.items():
        for j in candidates:
            namesakes[j].append(roster.students[i])
    listed = set(pairing.pairs.values())
    for j, student in enumerate(students):
        if student.id in points and j not in listed:
            if contradicting_row(student, roster):
                raise phantom_error(student, roster)
            filled.not_in_roster[student] = why_unlisted(student, namesakes[j], roster)

    kept = sorted({*roster.layout.kept, column.index})
    with replacing(out) as stream:
        stream.write(roster.table.encode([line[i] for i in kept] for line in lines))
    return filled


def _check_points(points: Mapping[str, float], maximum: float, roster: Roster) -> None:
    for name, value in points.items():
        if not 0 <= value < math.inf:
            raise ValueError(f"The grade of {name} is {value}, not a number of points.")
        if value > maximum and roster.system == "moodle":
            raise UserError(
                f"The grade of {name} is {value:g}, and Moodle would skip it without a word: the "
                f"assignment's maximum is {maximum:g}."
            )


def _why_protected(roster: Roster, row: list[str], grade: str) -> str:
    changeable = roster.layout.changeable
    if fold(grade) in languages.EXCUSED:
        return "excused"
    if fold(grade) == "n/a":
        return "not assigned this work"
    return "locked" if changeable is not None and fold(row[changeable]) in languages.NO else ""
