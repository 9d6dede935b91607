"""Upgrades a class folder of format 1, which kept only the notebook that counted for each student.

Every step can be repeated and none overwrites its own work, so a killed upgrade is finished by the
next command. class.json is the commit point. The old files then go to records/format-1/.
"""

import hashlib
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias

from grader import class_files, folders
from grader.checking.result import Result
from grader.classroom import lms, records, settings
from grader.classroom.deciding.hand_ins import grouped
from grader.classroom.facts import PLAIN, Arrival, Content, Download
from grader.classroom.folder import ClassFolder, digest, write_file
from grader.classroom.handout import versions
from grader.classroom.intake.take_in import SETTLED
from grader.classroom.judging import results
from grader.classroom.records import CLASS_FILE
from grader.lessons import NotANotebook

_LESSONS = [
    "01_outcomes", "02_confusion_matrix", "03_precision_recall", "04_f_scores", "05_imbalance",
    "06_multiclass", "07_thresholds", "08_roc_auc", "09_pr_curves", "10_scikit_learn",
    "11_capstone",
]  # fmt: skip
_OLD_FILES = ("graded", "cases.json", "set-aside.json", "marked.json", "lessons.json", "unfinished")

# A notebook and its results. Its `channel` is `<LMS>:<assignment>`, or the path of a plain folder.
Record: TypeAlias = SimpleNamespace
Listed: TypeAlias = SimpleNamespace  # something for the instructor to look at, in words


def from_format_1(folder: ClassFolder) -> None:
    old_files = [path for name in _OLD_FILES if (path := folder.records / name).exists()]
    if old_files:
        _upgrade(folder)
    records.save(folder.records / CLASS_FILE, {"lessons": _LESSONS})
    for path in old_files:
        (folder.records / "format-1").mkdir(exist_ok=True)
        if not (target := folder.records / "format-1" / path.name).exists():
            path.rename(target)


def _upgrade(folder: ClassFolder) -> None:
    def load(name: str, default: Any) -> Any:
        return records.load(path) if (path := folder.records / name).exists() else default

    # What cannot be read stops the upgrade here, while the old release can still open the folder.
    chosen, marked = settings.read(folder.root), load("marked.json", {})
    graded = [Record(**records.load(p)) for p in sorted(folder.records.glob("graded/*/*.json"))]
    set_aside = [Record(**data) for data in load("set-aside.json", [])]
    cases = [Listed(**data) for data in load("cases.json", [])]
    records.save(folder.records / "students.json", load("students.json", []))

    handouts = _remember_handouts(folder)
    is_finished = not (folder.records / "unfinished").exists()
    if not is_finished:
        cases += _lost_resubmissions(graded, cases)
    if not (downloads := _downloads(_entries(graded, set_aside, cases), handouts)):
        return
    if not (first_page := folder.records / "downloads" / "0000001.json").exists():
        records.save(first_page, downloads)
    for lesson, of_lesson in grouped(graded, lambda record: record.lesson).items():
        _cache_results(folder, lesson, of_lesson, is_finished)
    _start_ledger(folder, graded, marked, chosen)

    from grader.classroom.output.publish import publish

    publish(folder, "upgrade")  # turns the marks into facts, and starts the history


# Hand-outs


def _remember_handouts(folder: ClassFolder) -> dict[str, str]:
    """Returns each lesson's version in lessons/, which format 1 read every notebook against."""
    judged_against: dict[str, str] = {}
    for lesson in folder.lessons:
        for content in _student_copies(folder, lesson):
            with suppress(NotANotebook):
                judged_against.setdefault(lesson, versions.remember(folder, lesson, content))
    return judged_against


def _student_copies(folder: ClassFolder, lesson: str) -> Iterator[bytes]:
    for top in (folder.root, folders.SHIPPED):
        with suppress(FileNotFoundError):
            yield folders.notebook_path(top / "lessons", lesson).read_bytes()
    with (
        suppress(FileNotFoundError, KeyError, zipfile.BadZipFile),
        zipfile.ZipFile(folder.root / "handout.zip") as archive,
    ):
        yield archive.read(f"handout/{lesson}/{lesson}.ipynb")


# Arrivals


class _Entry(NamedTuple):
    """A file, and the download that it is put in."""

    step: int  # a student's files of one step are one hand-in, and come after those of lower steps
    lesson: str
    system: str
    settled_from: str
    file: Arrival


def _downloads(entries: Iterator[_Entry], handouts: dict[str, str]) -> list[Download]:
    downloads = []
    for key, same in sorted(grouped(entries, lambda entry: entry[:4]).items()):
        _, lesson, system, settled_from = key
        files = tuple(replace(e.file, handout=handouts.get(e.file.lesson, "")) for e in same)
        lessons, name = (lesson,) if lesson else (), digest("format 1", key)
        downloads.append(Download(name, system, lessons, files, settled_from=settled_from))
    return downloads


def _entries(
    graded: list[Record], set_aside: list[Record], cases: list[Listed]
) -> Iterator[_Entry]:
    counted = {(record.student, record.lesson): record for record in graded}
    aside = grouped(set_aside, lambda record: (record.student, record.lesson))
    about = grouped(_with_lessons(cases, graded), lambda case: (case.student, case.lesson))
    for key in sorted({*counted, *about}):
        yield from _story(key[1], counted.get(key), aside.get(key, []), about.get(key, []))


def _story(
    lesson: str, record: Record | None, aside: list[Record], cases: list[Listed]
) -> Iterator[_Entry]:
    """One student's files for one lesson, in an order that gives the outcome that format 1 had."""
    still_open = [case for case in cases if not case.settled]
    blocking = [case for case in still_open if _holds_up(case, record)]
    disputed = _disputed(aside, blocking)
    is_settled = bool(record and not blocking and _is_a_settlement(record, cases))
    for other in aside:
        is_behind = _stays_behind(other, record, is_settled) if record else bool(blocking)
        if is_behind and other not in disputed:
            yield _Entry(0, lesson, other.system, "", _arrival(other))

    step = 0
    if record:
        for step, (channel, file) in enumerate(_replaced(record), start=1):
            was_settled = is_settled and _is_named_settled(channel)
            yield _Entry(step, lesson, _system_of(channel), channel if was_settled else "", file)
        left_out = (_left_out(case, record) for case in still_open if case not in blocking)
        settled_from = record.channel if is_settled else ""
        for file in (_arrival(record), *filter(None, left_out)):
            yield _Entry(step + 1, lesson, record.system, settled_from, file)

    if disputed:
        yield from (_Entry(step + 2, lesson, r.system, "", _arrival(r)) for r in disputed)
    else:  # under no LMS, as their names for feedback are not known
        files = {file.origin: file for case in blocking for file in _stand_ins(case)}
        yield from (_Entry(step + 2, lesson, PLAIN, "", file) for file in files.values())


def _arrival(record: Record) -> Arrival:
    """Format 1 took a notebook with no time as on time, even if flagged late. So it stays."""
    number = re.search(r"(\d+)_$", record.feedback_name)
    is_numbered = record.came_by_lms and record.system == "canvas"
    return Arrival(
        record.student,
        record.origin,
        Content.BLANK if record.is_blank else Content.ANSWERS,
        record.lesson,
        record.sha256,
        sent_at=record.submitted_at,
        flagged_late=record.late,
        upload_number=int(number[1]) if number and is_numbered else 0,
        assignment=_assignment(record),
        feedback_name=record.feedback_name,
    )


def _assignment(record: Record) -> str:
    """Empty unless the LMS names it, and it was the assignment for this notebook's lesson."""
    system, _, name = record.channel.partition(":")
    if not record.is_main or system not in ("blackboard", "brightspace"):
        return ""
    return re.sub(rf"(?i)_({re.escape(record.student)}|[^_]*)$", "", name)  # Blackboard's username


def _replaced(record: Record) -> Iterator[tuple[str, Arrival]]:
    """Known only by their digests, which keep an old download from being new again."""
    for sha256, channel in record.replaces:
        if sha256 != record.sha256 and not record.is_blank:  # answers would beat the blank
            origin = ClassFolder(Path()).original(record.student, sha256).as_posix()
            file = Arrival(record.student, origin, Content.ANSWERS, record.lesson, sha256)
            is_untimed = _system_of(channel) != PLAIN
            yield (
                channel,
                replace(file, time_missing=is_untimed, feedback_name=record.feedback_name),
            )


def _stays_behind(other: Record, record: Record, is_settled: bool) -> bool:
    """A notebook that was set aside is kept, for its time, only where it cannot come to count."""
    if other.sha256 == record.sha256 or record.is_blank:
        return False
    if is_settled:
        return True
    if other.submitted_at and record.submitted_at:
        theirs, ours = (datetime.fromisoformat(r.submitted_at) for r in (other, record))
        return theirs <= ours
    return not 0 < _arrival(record).upload_number < _arrival(other).upload_number


def _is_a_settlement(record: Record, cases: list[Listed]) -> bool:
    """A settlement is overruled only by another, so what replaced one is one too."""
    channels = [record.channel, *(channel for _, channel in record.replaces)]
    if any(map(_is_named_settled, channels)):
        return True
    overruled_an_lms = record.system != PLAIN
    resolved_a_case = any(case.settled and not _is_no_notebook(case) for case in cases)
    return not record.came_by_lms and (overruled_an_lms or resolved_a_case)


def _system_of(channel: str) -> str:
    return system if (system := channel.partition(":")[0]) in lms.SYSTEMS else PLAIN


def _is_named_settled(channel: str) -> bool:
    return _system_of(channel) == PLAIN and Path(channel).stem.lower() == SETTLED


# Cases. Format 1 kept them as prose, which is all that there is to go by.


def _with_lessons(cases: list[Listed], graded: list[Record]) -> Iterator[Listed]:
    """A case that names no lesson is about those of its download, or else about any."""
    lessons = sorted({one.lesson for one in (*graded, *cases) if one.lesson})
    by_source = grouped(cases, lambda case: case.source)
    has_work = {(record.student, record.lesson) for record in graded}
    for case in cases:
        beside = {other.lesson for other in by_source[case.source] if case.source}
        likely = [lesson for lesson in lessons if lesson in beside] or lessons
        if case.student and case.withholds_grade and not case.settled:
            likely = [name for name in likely if (case.student, name) not in has_work] or likely[
                -1:
            ]
        elif not case.settled:
            likely = likely[-1:]
        for lesson in [case.lesson] if case.lesson else likely or [""]:
            yield Listed(**vars(case) | {"lesson": lesson, "names_lesson": bool(case.lesson)})


def _holds_up(case: Listed, record: Record | None) -> bool:
    return case.withholds_grade and (case.names_lesson or not record)


def _is_no_notebook(case: Listed) -> bool:
    return case.message.startswith("No notebook was handed in")


def _several_notebooks(case: Listed) -> str:
    """Their names, if that is what the case is."""
    found = re.search(r"different notebooks are for this lesson: (.*)\. Put ", case.message, re.S)
    return found[1] if found else ""


def _disputed(aside: list[Record], blocking: list[Listed]) -> list[Record]:
    names = "".join(f", {_several_notebooks(case)}, " for case in blocking)
    latest = {record.origin: record for record in aside if f", {record.origin}, " in names}
    return list(latest.values()) if len(latest) > 1 else []


def _stand_ins(case: Listed) -> list[Arrival]:
    """For files whose digests were not kept. They hold up the grade until something newer comes."""
    if names := _several_notebooks(case):
        both = case.origin, names.removeprefix(f"{case.origin}, ")
        return [Arrival(case.student, n, Content.ANSWERS, case.lesson, detail=n) for n in both]
    if later := re.match(r"Not graded: the later attempt (.*) is unreadable", case.message):
        return [Arrival(case.student, later[1], Content.UNREADABLE, detail="It was sent last.")]
    cause = re.sub(r"^Not graded\. | (Ask for it|If you need it), .*", "", case.message)
    content = Content.NO_NOTEBOOK if _is_no_notebook(case) else Content.UNREADABLE
    return [Arrival(case.student, case.origin, content, detail=cause)]


def _left_out(case: Listed, record: Record) -> Arrival | None:
    """A file that did not count stays listed. A remark about one that did has had its day."""
    is_about_a_file = case.message.startswith(("Not graded", "The last attempt"))
    if not (is_about_a_file or case.unreadable or case.withholds_grade):
        return None
    file = Arrival(case.student, case.origin, Content.NO_NOTEBOOK, detail=case.message)
    return replace(file, feedback_name=record.feedback_name)


def _lost_resubmissions(graded: list[Record], cases: list[Listed]) -> list[Listed]:
    """A `grade` that was killed had announced them, but their records are the replaced ones."""
    origins = {(record.student, record.lesson): record.origin for record in graded}
    lost = {"message": "Its grading was interrupted: grade that download again."}
    return [
        Listed(**vars(case) | lost | {"withholds_grade": True})
        for case in cases
        if case.message.startswith("This replaces")
        and origins.get((case.student, case.lesson)) != case.origin
    ]


# Results


def _items(record: Record) -> list[results.Item]:
    return [results.Item(**i | {"result": Result.from_dict(i["result"])}) for i in record.items]


def _copy_in(folder: ClassFolder, directory: str, record: Record) -> Path:
    return folders.notebook_path(folder.root / directory / record.student, record.lesson)


def _cache_results(
    folder: ClassFolder, lesson: str, graded: list[Record], is_finished: bool
) -> None:
    """A result stands if format 1 would have exported it. The others are judged again."""
    if not (is_finished and lesson in folder.lessons):
        return
    was, now = _old_lesson_digest(folder, lesson), versions.lesson_digest(folder, lesson)
    for record in graded:
        key = lesson, record.sha256
        if record.lesson_digest != was or results.path_of(folder, key).exists():
            continue
        copies = {part: _copy_in(folder, part, record) for part in ("autograded", "submitted")}
        if not copies["submitted"].exists():  # it was graded from there, under its own name
            copies["submitted"] = folder.original(record.student, record.sha256)
        if not all(copy.exists() for copy in copies.values()):
            continue
        for part, copy in copies.items():
            write_file(results.path_of(folder, key, part), copy.read_bytes())
        results.save(folder, key, results.Judged(now, record.grader_digest, _items(record)))


def _old_lesson_digest(folder: ClassFolder, lesson: str) -> str:
    def is_a_copy(path: Path) -> bool:
        name, secret = path.name.lower(), rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)"
        is_named_so = ".ipynb" in name or lesson.lower() in name
        return is_named_so or bool(re.search(secret, path.read_bytes()))

    master = folder.master(lesson)
    data = [path for path in folders.files_beside(master).values() if not is_a_copy(path)]
    exercises = sorted(folder.root.glob("exercises/*.py"))
    files = [master, *data, folder.root / class_files.SEED_FILE, *exercises]
    return digest(*(path.read_bytes() for path in files))


# Marks


def _start_ledger(
    folder: ClassFolder, graded: list[Record], marked: dict[str, list], chosen: settings.Settings
) -> None:
    """It says that we have shown no marks, so all those in the gradebook are found as new ones."""
    from nbgrader import api  # it takes seconds to load

    from grader.classroom.marking import shown
    from grader.classroom.marking.gradebook import open_gradebook, submissions

    with open_gradebook(folder) as db:
        if (before := shown.load(db)) != shown.Shown():
            return
        rows = {(student, lesson): row for student, lesson, row in submissions(db)}
        grade = api.Grade
        query = submissions(db, api.BaseCell.name, grade.manual_score, grade.needs_manual_grade)
        query = query.join(grade, api.SubmittedNotebook.grades).join(grade.cell)
        marks = {f"{who}/{lesson}/{name}": mark for who, lesson, _, name, *mark in query}
        works = {}
        for record in graded:
            if (key := (record.student, record.lesson)) not in rows:
                continue
            scores = {}
            for item in _items(record):
                cell = "/".join([*key, item.name])
                earlier = _earlier_answer(item, marked.get(cell), *marks.get(cell, (None, False)))
                scores[item.name] = shown.ShownScore(
                    earlier or item.answer_digest, item.max_points, is_for_this_notebook=not earlier
                )
            days = chosen.extension_days.get(record.lesson, {}).get(record.student)
            copy = _copy_in(folder, "submitted", record)
            works[key] = shown.ShownWork(
                rows[key],
                record.sha256,
                "",
                scores,
                extension=timedelta(days).total_seconds() if days else None,
                submitted=hashlib.sha256(copy.read_bytes()).hexdigest() if copy.exists() else "",
            )
        due = {lesson: str(date) for lesson, date in chosen.due.items()}
        shown.save(db, shown.Shown(works, due), before)
        db.commit()


def _earlier_answer(item: results.Item, noted: list | None, points: Any, is_flagged: bool) -> str:
    """The digest of the answer that a mark was for, if that has been replaced since."""
    if not noted or points is None:
        return ""
    noted_points, answer, was_stale = noted
    is_confirmed = points != noted_points or (was_stale and not is_flagged)
    return "" if is_confirmed or answer == digest(*item.answer.split()) else answer[:16]
