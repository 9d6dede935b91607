"""Takes in a download: keeps every original, and works out what counts and what needs a person."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from pathlib import Path

from grader import folders
from grader.classroom import lms, records
from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.lms.model import PLAIN
from grader.classroom.records import Case, Record
from grader.lessons import read_lesson
from grader.running.saved import Recogniser, Unreadable, read_cells

Key = tuple[str, str]  # student and lesson


@dataclass(frozen=True)
class Received:
    system: str
    records: dict[Key, Record]  # of the whole class: new notebooks have no items yet
    in_download: int


def receive(
    folder: ClassFolder, source: Path, roster: Path | None, zone: tzinfo | None
) -> Received:
    intake, causes = _collect(folder, source, roster, zone)
    known, where = records.load_records(folder), str(source.resolve())
    arrivals = _arrivals(folder, intake)
    cases = [
        Case(
            p.student.id if p.student else "",
            p.lesson or "",
            p.origin,
            p.message,
            where,
            p.blocking,
        )
        for p in intake.problems
    ]
    counted = set()
    for key, arrival in arrivals.items():
        if key not in known:
            _keep_stock_submission(folder, key)
        new = replace(arrival, channel=where if intake.system == PLAIN else intake.system)
        old = known.get(key, new)
        if _is_later(old, new):
            note = f"Not graded: a later notebook, {old.origin}, counts in its place."
            cases.append(Case(*key, new.origin, note, where))
            continue
        if old.sha256 != new.sha256:
            note = (
                f"This replaces an earlier notebook for {new.lesson}. Check any marks you gave it."
            )
            cases.append(Case(*key, new.origin, note, where))
        known[key] = _updated(old, new)
        counted.add(key)
    cases += _unreadable(intake, causes, set(arrivals), folder.lessons, where)
    records.save_cases(folder, _merge_cases(records.load_cases(folder), cases, counted, where))
    return Received(intake.system, known, len(arrivals))


def _merge_cases(old: list[Case], new: list[Case], counted: set[Key], where: str) -> Iterator[Case]:
    students, lessons = {key[0] for key in counted}, {key[1] for key in counted}
    settled = set()
    for case in old:
        has_work = (
            (case.student, case.lesson) in counted if case.lesson else case.student in students
        )
        if case.settled or (has_work and case.source != where and case.withholds_grade):
            settled.add(replace(case, source="", settled=True))
        elif not has_work and not (case.source == where and case.lesson in {"", *lessons}):
            yield case
    yield from sorted(settled, key=repr)
    yield from (case for case in new if replace(case, source="", settled=True) not in settled)


def _collect(
    folder: ClassFolder, source: Path, roster: Path | None, zone: tzinfo | None
) -> tuple[lms.Intake, dict[str, str]]:
    """Also returns why each unreadable file is so, by its SHA-256."""
    recogniser = Recogniser(read_lesson(folder.master(name)) for name in folder.lessons)
    causes = {}

    def lesson_of(content: bytes, origin: str) -> str | None:
        try:
            return recogniser.lesson_of(read_cells(content))
        except Unreadable as cause:
            causes[hashlib.sha256(content).hexdigest()] = str(cause)
            return None

    with lms.collect(
        source,
        lesson_of=lesson_of,
        roster=lms.read_roster(roster) if roster else None,
        timezone=zone,
        known=records.load_students(folder),
    ) as intake:
        for file in intake.files:
            path = folder.original(file.student.id if file.student else ".unknown", file.sha256)
            if not path.exists():
                write_file(path, file.read())
    records.save_students(folder, intake.students)
    return intake, causes


def _arrivals(folder: ClassFolder, intake: lms.Intake) -> dict[Key, Record]:
    """The notebooks that count. One that was chosen by hand gets its time of submission back."""

    def as_records(files: Sequence[lms.NotebookFile]) -> dict[tuple[str, str], Record]:
        return {
            (f.student.id, f.sha256): Record(
                f.student.id, f.lesson, f.sha256, f.origin, intake.system, f.feedback_name,
                f.submitted_at.isoformat() if f.submitted_at else "", f.late,
            )
            for f in files
            if f.student and f.lesson
        }  # fmt: skip

    chosen = as_records(intake.submissions)
    aside = {(r.student, r.sha256): r for r in records.load_set_aside(folder)}
    if intake.system == PLAIN:
        chosen = {key: aside.get(key, record) for key, record in chosen.items()}
    else:
        aside |= {key: r for key, r in as_records(intake.files).items() if key not in chosen}
        records.save_set_aside(folder, aside.values())
    return {(record.student, record.lesson): record for record in chosen.values()}


def _is_later(old: Record, new: Record) -> bool:
    """By the clock; or because `new` was replaced by hand, and its download is being rerun."""
    if old.sha256 == new.sha256:
        return False
    if [new.sha256, new.channel] in old.replaces and new.channel != old.channel:
        return True
    times = [datetime.fromisoformat(r.submitted_at) for r in (old, new) if r.submitted_at]
    return len(times) == 2 and times[0] > times[1]


def _updated(old: Record, new: Record) -> Record:
    """`old`, with its results, if nothing has changed."""
    if new.system == PLAIN != old.system:  # keep the way back to the LMS for the feedback
        new = replace(new, system=old.system, feedback_name=old.feedback_name)
    if old.sha256 != new.sha256:
        return replace(new, replaces=[*old.replaces, [old.sha256, old.channel]])
    if old.system != PLAIN and old.origin != new.origin:  # handed in again: the first time stands
        return old
    time = new.submitted_at or old.submitted_at
    again = replace(old, system=new.system, feedback_name=new.feedback_name, submitted_at=time)
    return old if again == old else replace(again, late=new.late, grader_digest="")


def _unreadable(
    intake: lms.Intake, causes: dict[str, str], counted: set[Key], lessons: list[str], where: str
) -> Iterator[Case]:
    in_download = sorted({lesson for _, lesson in counted})
    for sent in intake.submissions:
        if not sent.lesson:
            # Its lesson is known only if its path or its neighbours make that clear.
            who, likely = sent.student.id, [n for n in lessons if n in sent.origin] or in_download
            lesson = likely[0] if len(likely) == 1 and (who, likely[0]) not in counted else ""
            withholds = bool(lesson) or not any((who, name) in counted for name in in_download)
            cause = causes.get(sent.sha256, "The file could not be read.")
            yield Case(who, lesson, sent.origin, cause, where, withholds, unreadable=True)


def _keep_stock_submission(folder: ClassFolder, key: Key) -> None:
    """Something other than `grade` may have put a notebook where the repaired copy will go."""
    path = folders.notebook_path(folder.root / "submitted" / key[0], key[1])
    if path.exists():
        content = path.read_bytes()
        write_file(folder.original(key[0], hashlib.sha256(content).hexdigest()), content)
