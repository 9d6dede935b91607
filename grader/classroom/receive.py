"""Takes in a download: keeps every original, and works out what counts and what needs a person."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from pathlib import Path

from grader import folders
from grader.classroom import lms, records
from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.lms.model import PLAIN
from grader.classroom.precedence import updated, why_old_stays
from grader.classroom.records import Case, Record
from grader.lessons import read_lesson
from grader.running.saved import Recogniser, Unreadable, gist, read_cells

Key = tuple[str, str]  # student and lesson


@dataclass(frozen=True)
class Received:
    system: str
    records: dict[Key, Record]  # of the whole class: new notebooks have no items yet
    in_download: int


def receive(
    folder: ClassFolder, source: Path, roster: Path | None, zone: tzinfo | None
) -> Received:
    intake, causes, blank = _collect(folder, source, roster, zone)
    known, where = records.load_records(folder), str(source.resolve())
    arrivals = _arrivals(folder, intake, blank, where)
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
    for key, new in arrivals.items():
        if key not in known:
            _keep_stock_submission(folder, key)
        old = known.get(key, new)
        if reason := why_old_stays(old, new):
            note = (
                f"Not graded for {new.lesson}: {reason} ({old.origin}). To count this one, "
                f"put it in a new folder settled/{new.student}/, and run `grade settled`."
            )
            cases.append(Case(*key, new.origin, note, where))
            continue
        if old.sha256 != new.sha256:
            cases.append(
                Case(*key, new.origin, f"This replaces the {new.lesson} graded before.", where)
            )
        known[key] = updated(old, new)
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
) -> tuple[lms.Intake, dict[str, str], set[str]]:
    """Also returns why each unreadable file is so, and which are untouched, by SHA-256."""
    recogniser = Recogniser(read_lesson(folder.master(name)) for name in folder.lessons)
    copies = (
        read_lesson(path) for name in folder.lessons if (path := folder.released(name)).exists()
    )
    handed_out = {gist(cell.source) for lesson in copies for cell in lesson.cells}
    causes, blank = {}, set()

    def lesson_of(content: bytes, origin: str) -> str | None:
        try:
            cells = read_cells(content)
            if all(cell.gist in handed_out for cell in cells if cell.source.strip()):
                blank.add(hashlib.sha256(content).hexdigest())
            return recogniser.lesson_of(cells)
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
    return intake, causes, blank


def _arrivals(
    folder: ClassFolder, intake: lms.Intake, blank: set[str], where: str
) -> dict[Key, Record]:
    """The notebook that this download offers for each student and lesson."""
    by_lms = intake.system != PLAIN
    worked = Counter(s.lesson for s in intake.submissions if s.lesson and s.sha256 not in blank)
    # Students attach earlier lessons too, so it is for the last one that many have worked on.
    main = max((name for name in worked if worked[name] * 2 >= max(worked.values())), default="")
    first_sent: dict[tuple[str, str], datetime] = {}
    for file in intake.files:
        if file.student and (time := file.submitted_at):
            key = file.student.id, file.sha256
            first_sent[key] = min(time, first_sent.get(key, time))

    def as_records(files: Sequence[lms.NotebookFile]) -> dict[tuple[str, str], Record]:
        return {
            sent: Record(
                file.student.id,
                file.lesson,
                file.sha256,
                file.origin,
                intake.system,
                file.feedback_name,
                first_sent[sent].isoformat() if sent in first_sent else "",
                file.late,
                channel=f"{intake.system}:{file.assignment or main}" if by_lms else where,
                came_by_lms=by_lms,
                is_main=by_lms and file.lesson == main,
                is_blank=file.sha256 in blank,
            )
            for file in files
            if file.student and file.lesson and (sent := (file.student.id, file.sha256))
        }

    chosen = as_records(intake.submissions)
    aside = {(r.student, r.sha256): r for r in records.load_set_aside(folder)}
    if by_lms:
        aside |= {key: r for key, r in as_records(intake.files).items() if key not in chosen}
        records.save_set_aside(folder, aside.values())
        # A lesson that nobody has touched came along in a zipped folder, and was not set.
        chosen = {key: r for key, r in chosen.items() if r.lesson in worked or not worked}
    else:  # one chosen by hand gets its time of submission back
        by_hand = (
            replace(aside[key], channel=where, came_by_lms=False) for key in chosen.keys() & aside
        )
        chosen |= {(record.student, record.sha256): record for record in by_hand}
    return {(record.student, record.lesson): record for record in chosen.values()}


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
