"""From a download to one notebook for each student and lesson."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from datetime import tzinfo
from pathlib import Path
from typing import Any

from grader.classroom.lms.archive import Scanner
from grader.classroom.lms.attempts import choose
from grader.classroom.lms.folders import from_folders
from grader.classroom.lms.matching import handles
from grader.classroom.lms.model import PLAIN, Intake, NotebookFile, Problem, Student, Submission
from grader.classroom.lms.people import identify
from grader.classroom.lms.roster import Roster
from grader.classroom.lms.senders import Sent, from_lms, recognise
from grader.errors import UserError


def collect(
    source: Path,
    *,
    lesson_of: Callable[[bytes, str], str | None],
    roster: Roster | None = None,
    timezone: tzinfo | None = None,
    known: Sequence[Student] = (),
) -> Intake:
    """Sort out an LMS download or a plain `<student>/...` layout, zipped or not.

    `lesson_of(content, origin)` is called once for each file that may be a notebook. Times with
    no zone are read in `timezone`, by default this computer's. Pass the last `Intake.students`
    as `known`, so that everyone keeps their id.
    """
    with ExitStack() as resources:
        files = Scanner(lesson_of, resources).scan(source)
        everyone = [*known, *(roster.students if roster else ())]
        names = {name for person in everyone for name in handles(person)}
        system = recognise(files, names) if files else PLAIN
        if system == PLAIN:
            sent = list(from_folders(files, timezone, names))
        elif roster and roster.system != system:
            raise UserError(
                f"{source.name} is from {system.title()}, but {roster.path.name} is from "
                f"{roster.system.title()}. Give the grade file of the same course."
            )
        else:
            sent = list(from_lms(system, files, roster, timezone, names))
        if not sent:
            raise UserError(
                f"{source} holds no submissions. Give the LMS's download, or a folder laid out as "
                "<student>/<notebook>.ipynb."
            )
        intake = Intake(system, [], [], [], [], list(known), resources.pop_all().close)

    owners = _identify(intake, sent, roster)
    by_student = defaultdict(list)
    for item, student in zip(sent, owners, strict=True):
        if student:
            by_student[student].append(item)
        if item.file.read:
            intake.files.append(NotebookFile(student, **_details(item, student, system)))
    for student in sorted(by_student, key=lambda student: student.id):
        chosen, problems = choose(student, by_student[student])
        intake.submissions.extend(
            Submission(student, **_details(item, student, system)) for item in chosen
        )
        intake.problems.extend(problems)
    intake.problems.extend(_unread_times(sent))
    return intake


def _identify(intake: Intake, sent: list[Sent], roster: Roster | None) -> list[Student | None]:
    """The student behind each file. Fills in the intake's students, absentees and doubts."""
    # Namesakes are told apart within one Moodle assignment; across two, a name is one person.
    batches: dict[str, dict[tuple[str, ...], Sent]] = defaultdict(dict)
    for item in sent:
        if item.sender:
            batch = batches[item.assignment if intake.system == "moodle" else ""]
            batch.setdefault(item.sender.keys, item)
        else:
            error = f"This file {item.file.error}. " if item.file.error else ""
            message = f"Not graded. {error}{item.why_unknown}"
            intake.problems.append(Problem(None, item.file.origin, item.file.lesson, message))

    ids: dict[tuple[str, ...], str] = {}
    notes: list[tuple[Sent, Student, str]] = []
    absent: list[str] = []
    for batch in batches.values():
        firsts = {item.sender: item for item in batch.values() if item.sender}
        result = identify(list(firsts), roster, intake.students)
        intake.students[:] = result.students
        ids |= {sender.keys: student.id for sender, student in result.found.items()}
        notes += [(firsts[sender], sender, note) for sender, note in result.notes.items()]
        absent += [student.id for student in result.absent]

    by_id = {student.id: student for student in intake.students}
    owners = {keys: by_id[name] for keys, name in ids.items()}
    for item, sender, note in notes:
        owner = owners.get(sender.keys)
        intake.problems.append(Problem(owner, item.file.origin, None, note, blocking=not owner))
    intake.missing.extend(by_id[name] for name in sorted(set(absent) - set(ids.values())))
    return [owners.get(item.sender.keys) if item.sender else None for item in sent]


def _details(item: Sent, student: Student | None, system: str) -> dict[str, Any]:
    return {
        "lesson": item.file.lesson,
        "origin": item.file.origin,
        "submitted_at": item.submitted_at,
        "late": item.late,
        "feedback_name": item.feedback_name or (f"{student.id}/" if student else ""),
        "assignment": item.assignment if system in ("blackboard", "brightspace") else "",
        "sha256": item.file.sha256,
        "read": item.file.read,
    }


def _unread_times(sent: list[Sent]) -> list[Problem]:
    unread = [item for item in sent if item.unread_time and item.file.read]
    if not unread:
        return []
    message = (
        f"The time of submission of {len(unread)} notebook(s), such as '{unread[0].unread_time}', "
        "is ambiguous or not in English, so they count as on time. If lateness matters, set the "
        "LMS to English, download the files again and do not re-save them in a spreadsheet."
    )
    return [Problem(None, unread[0].file.origin, None, message, blocking=False)]
