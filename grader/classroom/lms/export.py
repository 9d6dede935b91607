"""Fill one column of an LMS's grade file."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.lms.atomic import replacing
from grader.classroom.lms.layouts import fold
from grader.classroom.lms.matching import pair
from grader.classroom.lms.model import Student
from grader.classroom.lms.people import why_unlisted
from grader.classroom.lms.roster import Column, Roster
from grader.classroom.lms.table import readings
from grader.errors import UserError

_PROTECTED = {
    "ex": "excused",
    "excused": "excused",
    "exempt": "excused",
    "exempted": "excused",
    "n/a": "not assigned this work",
}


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


def fill_column(
    roster: Roster,
    grades: Mapping[str, float],
    students: Sequence[Student],
    *,
    column: str | None = None,
    out: Path,
) -> Filled:
    """Write the file to upload: the identity columns and one grade column, scaled to its maximum.

    Other grade columns and rows with no new grade are left out, so the upload cannot change them.
    `students` is the whole class, graded or not: a namesake matters even without a grade.
    """
    if out.exists() and roster.path.exists() and out.samefile(roster.path):
        raise UserError(f"--out would overwrite {roster.path.name}. Choose another name.")
    for name, fraction in grades.items():
        if not -1e-9 <= fraction <= 1 + 1e-9:
            raise ValueError(f"The grade of {name} is {fraction}, not a fraction from 0 to 1.")
    target = _choose(roster, column)
    if not target.maximum:
        raise UserError(
            f"{roster.path.name} gives no clear maximum for '{target.title}', so grades cannot be "
            "scaled. In the LMS, have the item graded and shown in points, with a maximum above "
            "0, and export the file again."
        )
    unknown = sorted(set(grades) - {student.id for student in students})
    students = [*students, *map(Student, unknown)]
    pairing = pair(roster.students, students)

    filled = Filled(target.title, target.maximum)
    lines = [roster.table.header, *roster.preamble]
    for i, row in enumerate(roster.rows):
        student = students[pairing.pairs[i]] if i in pairing.pairs else roster.students[i]
        old = row[target.index].strip()
        changeable = roster.layout.changeable
        if fold(old) in _PROTECTED:
            filled.protected[student] = _PROTECTED[fold(old)]
        elif changeable is not None and fold(row[changeable]) == "no":
            filled.protected[student] = "locked"
        elif i not in pairing.pairs or student.id not in grades:
            filled.no_grade.append(student)
        else:
            points = min(round(abs(grades[student.id]) * target.maximum, 2), target.maximum)
            filled.written[student] = points
            if readings(old) and points not in readings(old).values():
                filled.replaced[student] = old
            text = f"{points:.10g}".replace(".", roster.decimal_mark)
            lines.append([*row[: target.index], text, *row[target.index + 1 :]])

    namesakes = defaultdict(list)
    for i, candidates in pairing.doubts.items():
        for j in candidates:
            namesakes[j].append(roster.students[i])
    listed = set(pairing.pairs.values())
    for j, student in enumerate(students):
        if student.id in grades and j not in listed:
            filled.not_in_roster[student] = why_unlisted(student, namesakes[j], roster)

    kept = sorted({*roster.layout.kept, target.index})
    with replacing(out) as stream:
        stream.write(roster.table.encode([line[i] for i in kept] for line in lines))
    return filled


def _choose(roster: Roster, wanted: str | None) -> Column:
    columns = roster.columns
    if not columns:
        raise UserError(
            f"{roster.path.name} has no grade column that takes points. Create the assignment in "
            "the LMS, then export the file again."
        )
    if wanted is None:
        matches = columns
        cause = f"{roster.path.name} has several grade columns."
    else:
        text = fold(wanted)
        whole_words = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)")
        matches = (
            [c for c in columns if text == fold(c.title)]
            or [c for c in columns if text in _name_and_id(c)]
            or [c for c in columns if text and whole_words.search(_name_and_id(c)[0])]
        )
        count = "Several grade columns match" if matches else "No grade column matches"
        cause = f"{count} '{wanted}' in {roster.path.name}."
    if len(matches) == 1:
        return matches[0]
    titles = "".join(f"\n  {c.title}" for c in matches or columns)
    raise UserError(f"{cause} Choose one with --column:{titles}")


def _name_and_id(column: Column) -> list[str]:
    """A title without what the LMS adds to it, then the column's id if it has one."""
    title = fold(column.title)
    name = re.sub(r" ?(\(\d+\)|(\[[^\[]*\])? ?\| ?\d+| points grade( ?<.*>)?)$", "", title)
    return [name, *re.findall(r"[(|] ?(\d+)\)?$", title)]
