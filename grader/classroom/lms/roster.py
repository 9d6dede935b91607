"""Read an LMS's own grade export."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from grader.classroom.facts import Student
from grader.classroom.lms.ids import safe_id, with_unique_ids
from grader.classroom.lms.layouts import Layout, has_blackboard_item, layout_of
from grader.classroom.lms.names import fold
from grader.classroom.lms.table import CsvFile, read_table, readings
from grader.errors import UserError

_ADDITIONS = re.compile(r"(?i) ?(\(\d+\)|(\[[^\[]*\])? ?\| ?\d+| points grade( ?<.*>)?)$")


@dataclass(frozen=True)
class Column:
    """A grade column. `maximum` is None where the file gives no number of points."""

    title: str
    maximum: float | None
    index: int
    name: str  # the title without what the LMS adds to it
    key: str  # the same in any later grade file of the course


@dataclass(frozen=True)
class Roster:
    """A grade file. Its students' ids are provisional: `collect` gives the ones a class uses."""

    path: Path
    system: str
    students: list[Student]
    columns: list[Column]
    decimal_mark: str
    submitted: dict[str, str]  # Moodle's participant number -> the time as written
    rows: list[list[str]] = field(repr=False)  # one for each of `students`
    preamble: list[list[str]] = field(repr=False)  # Canvas's rows above the first student
    table: CsvFile = field(repr=False)
    layout: Layout = field(repr=False)

    @cached_property
    def participants(self) -> dict[str, Student]:
        """A Moodle worksheet's rows, by participant number."""
        return {number: row for row in self.students for number in row.values("moodle")}

    @cached_property
    def groups(self) -> dict[str, list[Student]]:
        """The members of each group, if this is the worksheet of a Moodle team assignment."""
        groups = defaultdict(list)
        for student, row in zip(self.students, self.rows, strict=True):
            if self.layout.group is not None and row[self.layout.group].strip(" -"):
                groups[row[self.layout.group].strip()].append(student)
        return dict(groups)


def read_roster(path: Path) -> Roster:
    """Read the grade export of Canvas, Moodle, Blackboard or Brightspace."""
    table = read_table(path, layout_of)
    layout = layout_of(table.header) if table else None
    if not table and read_table(path, has_blackboard_item):
        raise UserError(
            f"{path.name} is Blackboard's, but has no Username column in a language that can be "
            "read here. Set Blackboard's language to English, and download the file again."
        )
    if not table or not layout:
        raise UserError(
            f"{path.name} has no header of a known grade file. Expected the columns Student and ID "
            "(Canvas), Identifier and Grade (Moodle), Username and a title ending in |number "
            "(Blackboard), or OrgDefinedId or Username and End-of-Line Indicator (Brightspace), "
            "separated by commas, semicolons or tabs. Export it from the LMS again."
        )
    people, rows, preamble = _people(path, table, layout)

    maxima = dict(layout.grades)
    if layout.maximum is not None:
        maxima = dict.fromkeys(maxima, rows[0][layout.maximum])
    if preamble:
        maxima = {i: preamble[-1][i] for i in maxima}
    numbers = [*maxima.values(), *(row[i] for row in rows for i in maxima)]
    marks = [next(iter(found)) for found in map(readings, numbers) if len(found) == 1]
    # With no decimals to go by, semicolons are the sign of a decimal-comma locale.
    mark = max(".,", key=marks.count) if marks else "," if table.delimiter == ";" else "."
    columns = [
        _column(layout, table.header, i, _maximum(text, mark if marks else None), people)
        for i, text in maxima.items()
    ]
    submitted = {
        person.lms_id: row[layout.submitted].strip()
        for person, row in zip(people, rows, strict=True)
        if layout.submitted is not None and row[layout.submitted].strip(" -")
    }
    students = with_unique_ids(people)
    return Roster(
        path, layout.system, students, columns, mark, submitted, rows, preamble, table, layout
    )


def _column(
    layout: Layout, header: list[str], index: int, maximum: float | None, people: list[Student]
) -> Column:
    title = header[index].strip()
    plain = " ".join(title.split())
    name = _ADDITIONS.sub("", plain)
    if layout.system == "moodle":
        # A worksheet does not name its assignment, but no other has these participant numbers.
        own = str(min(int(person.lms_id) for person in people))
    elif layout.system == "brightspace":
        own = fold(name)
    else:
        own = re.findall(r"\d+", plain)[-1]
    return Column(title, maximum, index, name, f"{layout.system}:{own}")


def _maximum(text: str, mark: str | None) -> float | None:
    found = readings(text)
    values = set(found.values())
    return values.pop() if len(values) == 1 else found.get(mark or "")


def _people(
    path: Path, table: CsvFile, layout: Layout
) -> tuple[list[Student], list[list[str]], list[list[str]]]:
    people: list[Student] = []
    rows, preamble = [], []
    seen: dict[str, int] = {}
    own_column = next(iter(layout.keys.values()))
    for line, row in table.rows.items():
        if row == table.header:
            continue
        if layout.system == "canvas" and not people and not row[own_column].strip():
            # The labels of these rows are translated, so they are known by their place.
            if any(readings(row[i]) for i in layout.grades) or "possible" in fold(row[0]):
                preamble.append(row)
            continue
        if layout.end_of_line is not None and not row[layout.end_of_line].strip():
            raise UserError(
                f"Line {line} of {path.name} does not end in '#', as every student's does. "
                "Delete the line, or export the file again."
            )
        person = _person(layout, row)
        if not person:
            raise UserError(
                f"Line {line} of {path.name} has no valid '{table.header[own_column].strip()}' "
                f"(found '{row[own_column]}'). Delete the line, or export the file again."
            )
        first = seen.setdefault(person.lms_id, line)
        if first == line:
            people.append(person)
            rows.append(row)
        elif table.rows[first] != row:
            raise UserError(
                f"Lines {first} and {line} of {path.name} are both for '{person.lms_id}'. "
                "Delete one, or export the file again."
            )
    if not people:
        raise UserError(f"{path.name} lists no students. Export it again for the whole class.")
    return people, rows, preamble


def _person(layout: Layout, row: list[str]) -> Student | None:
    cells = {kind: row[i].strip().removeprefix("#") for kind, i in layout.keys.items()}
    values = {kind: cell.casefold() for kind, cell in cells.items() if cell.strip("-")}
    name = " ".join(" ".join(row[i] for i in layout.name).split())
    if layout.system == "brightspace":
        own = values.get("username") or values.get("number", "")
    elif layout.system == "blackboard":
        own = values.get("username", "")
    else:
        pattern = r"(\d+)" if layout.system == "canvas" else r"\D*(\d+)"
        number = re.fullmatch(pattern, cells[layout.system])
        own = values[layout.system] = number[1] if number else ""
    if not own:
        return None
    if layout.system == "canvas" and name.count(",") == 1:
        name = " ".join(part.strip() for part in reversed(name.split(",")))
    wanted = own if layout.system != "moodle" else name or cells["moodle"]
    keys = tuple(sorted(f"{kind}:{value}" for kind, value in values.items()))
    return Student(safe_id(wanted), name, cells.get("email", ""), own, keys)
