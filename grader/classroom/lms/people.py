"""Turn the names in a download into students, with the roster and the class so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from grader.classroom.facts import Student
from grader.classroom.lms.ids import safe_id, with_unique_ids
from grader.classroom.lms.matching import handles, merge, names_agree, pair
from grader.classroom.lms.roster import Roster
from grader.classroom.lms.senders import SETTLE


@dataclass
class Identified:
    """Each sender is in `found` or in `why_unknown`."""

    students: list[Student]
    found: dict[Student, Student] = field(default_factory=dict)
    why_unknown: dict[Student, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


@dataclass
class _Person:
    """A sender, or someone whom only the roster lists, on the way to a place in the class."""

    description: Student
    sender: Student | None = None
    has_row: bool = False
    possible_rows: list[Student] = field(default_factory=list)
    place: int | None = None  # in the list of students
    possible_students: list[Student] = field(default_factory=list)

    @property
    def namesakes(self) -> list[Student]:
        """Those who keep this person from getting a place."""
        # Brightspace's own id makes a sender one definite person, whoever shares their name.
        if self.place is not None or self.description.values("brightspace"):
            return []
        return self.possible_rows or self.possible_students


def identify(
    senders: Sequence[Student], roster: Roster | None, known: Sequence[Student]
) -> Identified:
    """Say who each sender is. A sender is a person as the download describes them."""
    result = Identified(list(known))
    students, rows = result.students, roster.students if roster else []
    _part_namesakes(senders, rows, students)
    people = _vet(senders, roster, result)

    _place_by_identifier(people, students)
    absentees = _give_rows(people, rows)
    everyone = people + [_Person(row, has_row=True) for row in absentees]
    _place_by_row_or_name(everyone, students)
    _update_those_placed(everyone, students)
    _enrol_newcomers(everyone, students)

    for person in people:
        assert person.sender
        if person.place is None:
            result.why_unknown[person.sender] = _which_one(person.sender, person.namesakes)
            continue
        student = result.found[person.sender] = students[person.place]
        if roster and not person.has_row:
            result.notes.append(why_unlisted(student, person.possible_rows, roster))
    return result


def _place_by_identifier(people: Sequence[_Person], students: Sequence[Student]) -> None:
    """This comes first, as what the class knows of a sender may be what finds their row."""
    descriptions = [person.description for person in people]
    for i, j in pair(descriptions, students, by_name=False).pairs.items():
        people[i].place = j
        people[i].description = merge(students[j], replace(descriptions[i], name=""))


def _give_rows(people: Sequence[_Person], rows: Sequence[Student]) -> list[Student]:
    """Add each sender's row to their description. Returns the rows that can be no sender's."""
    pairing = pair([person.description for person in people], rows)
    for i, j in pairing.pairs.items():
        people[i].has_row = True
        people[i].description = merge(people[i].description, rows[j])
    for i, options in pairing.doubts.items():
        people[i].possible_rows = [rows[j] for j in options]
    spoken_for = set(pairing.pairs.values()).union(*pairing.doubts.values())
    return [row for j, row in enumerate(rows) if j not in spoken_for]


def _place_by_row_or_name(people: Sequence[_Person], students: Sequence[Student]) -> None:
    strangers = [person for person in people if person.place is None]
    free = sorted(set(range(len(students))) - {person.place for person in people})
    pairing = pair([person.description for person in strangers], [students[j] for j in free])
    for i, j in pairing.pairs.items():
        strangers[i].place = free[j]
    for i, options in pairing.doubts.items():
        strangers[i].possible_students = [students[free[j]] for j in options]


def _update_those_placed(people: Sequence[_Person], students: list[Student]) -> None:
    """Only a roster can change a name: a download's may be squeezed, hidden or a folder's."""
    for person in people:
        if person.place is not None:
            news = person.description if person.has_row else replace(person.description, name="")
            students[person.place] = merge(students[person.place], news)


def _enrol_newcomers(people: Sequence[_Person], students: list[Student]) -> None:
    newcomers = [person for person in people if person.place is None and not person.namesakes]
    for place, person in enumerate(newcomers, start=len(students)):
        person.place = place
    taken = [student.id for student in students]
    students += with_unique_ids([person.description for person in newcomers], taken)


def why_unlisted(student: Student, namesakes: Sequence[Student], roster: Roster) -> str:
    """Why a student has no row in the roster, and how to give them one."""
    if namesakes:
        cause = f"{student} cannot be told from a namesake in {roster.path.name}."
        choices = " or ".join(f"'{student.id}={row.lms_id}'" for row in namesakes)
    else:
        cause = f"{student} is not in {roster.path.name}."
        choices = f"'{student.id}=<their username or id in that file>'"
        if not any(row.name for row in roster.students):
            cause += " The file has no names: export it again with first and last names."
    return (
        f"{cause} No grade can be exported for them yet. To say which row is theirs, put their "
        f"notebook in a folder named {choices}, and grade the folder above it with --roster."
    )


def _which_one(sender: Student, candidates: Sequence[Student]) -> str:
    start = f"'{sender.name}' cannot be told from a namesake. It may be "
    start += " or ".join(f"{p.id} ({p.email or p.name})" for p in candidates) + ". "
    if not sender.values("moodle"):
        return start + (
            "Put the notebook in a folder named with the right id, one folder a student, and grade "
            "the folder above it."
        )
    choices = " or ".join(f"'{p.id}={sender.values('moodle')[0]}'" for p in candidates)
    return start + (
        "Grade each Moodle download again, oldest first, with its own grading worksheet as "
        f"--roster. If the worksheets have no email addresses, put the notebook in a folder named "
        f"{choices}, and grade the folder above it with --roster."
    )


def _part_namesakes(
    senders: Sequence[Student], rows: Sequence[Student], students: list[Student]
) -> None:
    """Undo a match by name when a Moodle worksheet shows that one student was two people."""
    listed = {key for row in rows for key in row.keys if key.startswith("moodle:")}
    present = {key for sender in senders for key in sender.keys}
    for j, student in enumerate(students):
        numbers = listed.intersection(student.keys)
        if len(numbers) > 1 and numbers & present:
            others = numbers - {min(numbers & present)}
            students[j] = replace(student, keys=tuple(k for k in student.keys if k not in others))


def _vet(senders: Sequence[Student], roster: Roster | None, result: Identified) -> list[_Person]:
    """Follow `id=row` folder names, and set aside senders that the roster contradicts."""
    people = []
    for sender in senders:
        if row := contradicting_row(sender, roster):
            result.why_unknown[sender] = (
                f"The worksheet gives the number of '{sender.name}' to {row.name}. If this is "
                "group work, grade it again with the assignment's own worksheet as --roster. "
                f"Otherwise {SETTLE}."
            )
        elif "=" not in "".join(sender.values("folder")):
            people.append(_Person(sender, sender))
        elif linked := _link(sender.name, roster.students if roster else [], result.students):
            people.append(_Person(linked, sender))
        else:
            result.why_unknown[sender] = (
                f"A folder named '{sender.name}' ties a student of this class (before the =) to "
                "one row of the roster (after it). Check both, and give --roster."
            )
    return people


def contradicting_row(person: Student, roster: Roster | None) -> Student | None:
    """The row that has this person's Moodle number, and someone else's name."""
    if not roster or len(person.values("moodle")) < len(person.keys):
        return None
    rows = filter(None, map(roster.participants.get, person.values("moodle")))
    return next((row for row in rows if not names_agree(person, row)), None)


def _link(folder: str, rows: Sequence[Student], students: list[Student]) -> Student | None:
    """Give a row's identifiers to one of `students`, and take them from any other."""
    name, _, handle = (part.strip() for part in folder.partition("="))
    matches = [row for row in rows if handle.casefold() in handles(row)]
    if len(matches) != 1 or all(student.id != name for student in students):
        return None
    row = matches[0]
    for j, student in enumerate(students):
        kept = replace(student, keys=tuple(key for key in student.keys if key not in row.keys))
        students[j] = merge(student, row) if student.id == name else kept
    return Student(safe_id(name), keys=(f"folder:{name}",))
