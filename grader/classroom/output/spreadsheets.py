"""scores.csv, grades.csv and history.csv."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from grader.checking.result import Status
from grader.classroom.deciding.decision import Decision
from grader.classroom.deciding.reasons import Code
from grader.classroom.deciding.scores import Score
from grader.classroom.facts import Student
from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.marking.questions import asked_of
from grader.classroom.output import wording
from grader.classroom.output.history import Change

Row = Sequence[Any]
_TOTALS = "automatic_points", "late_penalty", "points", "max_points"


def write(folder: ClassFolder, decision: Decision, history: Sequence[Change]) -> None:
    write_file(folder.results / "scores.csv", _as_csv(_score_rows(folder, decision)))
    write_file(folder.results / "grades.csv", _as_csv(_grade_rows(decision)))
    write_file(folder.results / "history.csv", _as_csv(_history_rows(decision, history)))


def _as_csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue()


@lru_cache(maxsize=4096)  # most cells repeat
def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{round(value, 4):g}"
    text = " ".join(value.replace("\0", "").split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text  # never a formula


def _score_rows(folder: ClassFolder, decision: Decision) -> Iterator[Row]:
    yield "student", "lesson", "exercise", "points", "max_points", "status", "note"
    cells_of = cache(lambda lesson: asked_of(folder, lesson).values())
    for work in decision.works:
        where = work.student.id, work.lesson
        for score in work.scores:
            points = (score.points, score.item.max_points) if score.counts else (None, None)
            yield *where, score.item.name, *points, score.status.value, _note(score)
        if work.party.choice.wait is Code.UNREADABLE:
            cause = wording.sentences(work.waits)
            for cell in cells_of(work.lesson):
                yield *where, cell.name, None, cell.points, Status.UNREADABLE.value, cause


def _note(score: Score) -> str:
    if score.status is Status.MARKED:
        return score.comment
    return "" if score.status in (Status.NOT_ATTEMPTED, Status.NOT_SET) else score.item.result.says


def _grade_rows(decision: Decision) -> Iterator[Row]:
    by_title = {f"LMS grade: {decision.title_of(upload)}": upload for upload in decision.columns}
    yield "student", "name", "email", *decision.by_lesson, *_TOTALS, "note", *by_title
    for student in decision.students:
        in_lms = [decision.grade(student.id, u).scaled_to(u.maximum) for u in by_title.values()]
        yield (
            student.id,
            student.name,
            student.email,
            *_lessons_and_totals(decision, student),
            *in_lms,
        )


def _lessons_and_totals(decision: Decision, student: Student) -> Row:
    """A total stays empty until everything that the student handed in has been judged."""
    works = {lesson: decision.work(student.id, lesson) for lesson in decision.by_lesson}
    grades = {lesson: work.grade() for lesson, work in works.items() if work}
    notes = [
        f"{lesson}: {wording.sentences(grades[lesson].waits) if work else 'missing'}"
        for lesson, work in works.items()
        if not work or grades[lesson].waits
    ]
    is_complete = not any(grade.waits for grade in grades.values())
    totals = [
        sum(work.grade(auto_only=True).earned for work in works.values() if work),
        sum(grade.penalty for grade in grades.values()),
        sum(grade.so_far for grade in grades.values()) if is_complete else None,
        sum(grade.out_of for grade in grades.values()),
    ]
    scores = (score for work in works.values() if work for score in work.scores)
    has_scores = any(score.points is not None for score in scores)
    each = [grades[lesson].points if lesson in grades else None for lesson in works]
    return *each, *(totals if has_scores else [None] * len(_TOTALS)), "; ".join(notes)


def _history_rows(decision: Decision, history: Sequence[Change]) -> Iterator[Row]:
    yield "student", "name", "lesson", "time", "command", "before", "after", "why", "notebook"
    names = {student.id: student.name for student in decision.students}
    for change in sorted(history, key=lambda change: (change.student, change.lesson)):
        who, notebook = change.student, change.after.notebook
        when = f"{change.at[:19].replace('T', ' ')} UTC"
        totals = wording.total(change.before), wording.total(change.after)
        kept = f"{notebook}.ipynb" if notebook else ""
        yield (
            who,
            names.get(who, ""),
            change.lesson,
            when,
            change.command,
            *totals,
            wording.why(change),
            kept,
        )
