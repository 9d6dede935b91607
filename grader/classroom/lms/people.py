"""Turn the names in a download into students, with the roster and the class so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from grader.classroom.lms.ids import safe_id, with_unique_ids
from grader.classroom.lms.matching import handles, merge, pair, words
from grader.classroom.lms.model import Student
from grader.classroom.lms.roster import Roster


@dataclass
class Identified:
    """`found` and `notes` are keyed by sender. A sender who is not found has a note."""

    students: list[Student]
    found: dict[Student, Student] = field(default_factory=dict)
    notes: dict[Student, str] = field(default_factory=dict)
    absent: list[Student] = field(default_factory=list)


def identify(
    senders: Sequence[Student], roster: Roster | None, known: Sequence[Student]
) -> Identified:
    """Say who each sender is. A sender is a person as the download describes them."""
    result = Identified(list(known))
    rows = roster.students if roster else []
    _part_namesakes(senders, rows, result.students)
    described = _vet(senders, rows, result)
    senders, people = list(described), list(described.values())

    # What the class already knows of a sender may be what finds their row in the roster.
    home = pair(people, result.students, by_name=False).pairs
    for i, j in home.items():
        people[i] = merge(result.students[j], replace(people[i], name=""))
    listed = pair(people, rows)
    for i, j in listed.pairs.items():
        people[i] = merge(people[i], rows[j])
    spoken_for = {*listed.pairs.values(), *(j for js in listed.doubts.values() for j in js)}
    people += [row for j, row in enumerate(rows) if j not in spoken_for]

    strangers = [i for i in range(len(people)) if i not in home]
    free = sorted(set(range(len(known))) - set(home.values()))
    earlier = pair([people[i] for i in strangers], [result.students[j] for j in free])
    home |= {strangers[i]: free[j] for i, j in earlier.pairs.items()}
    unsure = {
        strangers[i]: [result.students[free[j]] for j in js] for i, js in earlier.doubts.items()
    }
    unsure |= {i: [rows[j] for j in js] for i, js in listed.doubts.items() if i not in home}
    # Brightspace's own id makes a sender one definite person, whoever shares their name.
    unsure = {i: others for i, others in unsure.items() if not people[i].values("brightspace")}

    for i, j in home.items():
        from_roster = i in listed.pairs or i >= len(senders)
        update = people[i] if from_roster else replace(people[i], name="")
        result.students[j] = merge(result.students[j], update)
    new = [i for i in strangers if i not in home and i not in unsure]
    home |= {i: len(known) + n for n, i in enumerate(new)}
    result.students += with_unique_ids([people[i] for i in new], (person.id for person in known))

    result.absent = [result.students[j] for i, j in sorted(home.items()) if i >= len(senders)]
    for i, sender in enumerate(senders):
        if i in unsure:
            result.notes[sender] = _which_one(sender, unsure[i])
            continue
        student = result.found[sender] = result.students[home[i]]
        if roster and i not in listed.pairs:
            namesakes = [rows[j] for j in listed.doubts.get(i, ())]
            result.notes[sender] = why_unlisted(student, namesakes, roster)
    return result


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
    start = f"Not graded: '{sender.name}' cannot be told from a namesake. It may be "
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


def _vet(
    senders: Sequence[Student], rows: Sequence[Student], result: Identified
) -> dict[Student, Student]:
    """Follow `id=row` folder names, and set aside senders that the roster contradicts."""
    participants = {number: row for row in rows for number in row.values("moodle")}
    described = {}
    for sender in senders:
        row = participants.get("".join(sender.values("moodle")))
        if row and row.name and not _could_name(sender, row):
            result.notes[sender] = (
                f"Not graded: the worksheet gives the number of '{sender.name}' to {row.name}. If "
                "this is group work, copy the notebook into one folder for each member, named with "
                "their email address, and grade the folder above them with --roster."
            )
        elif "=" not in "".join(sender.values("folder")):
            described[sender] = sender
        elif linked := _link(sender.name, rows, result.students):
            described[sender] = linked
        else:
            result.notes[sender] = (
                f"Not graded: a folder named '{sender.name}' ties a student of this class (before "
                "the =) to one row of the roster (after it). Check both, and give --roster."
            )
    return described


def _could_name(sender: Student, row: Student) -> bool:
    ours = set(words(sender.name))
    anonymous = sender.values("moodle")[0] in ours
    return anonymous or bool(ours & set(words(row.name)))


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
