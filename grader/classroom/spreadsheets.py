"""scores.csv and grades.csv."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from grader.checking.result import Status
from grader.classroom.standing import Score, Standing, Work
from grader.lessons import Cell, read_lesson

Row = Sequence[Any]


def as_csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue()


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{round(value, 4):g}"
    text = " ".join(value.replace("\0", "").split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text  # never a formula


def score_rows(standing: Standing) -> Iterator[Row]:
    yield "student", "lesson", "exercise", "points", "max_points", "status", "note"
    unreadable = [case for case in standing.cases if case.unreadable and case.withholds_grade]
    graded = {(work.student.id, work.record.lesson) for work in standing.works}
    for work in standing.works:
        for score in work.scores:
            item = score.item
            where = work.student.id, work.record.lesson, item.result.exercise
            yield *where, score.points, item.max_points, score.status.value, _note(score)

    @cache
    def cells_of(lesson: str) -> list[Cell]:
        path = standing.folder.master(lesson)
        return read_lesson(path).graded if path.is_file() else []

    for case in {(case.student, case.lesson): case for case in unreadable}.values():
        cells = [] if (case.student, case.lesson) in graded else cells_of(case.lesson)
        exercises: list[Row] = [(cell.grade_id, cell.points) for cell in cells]
        for name, most in exercises or [("", None)]:
            yield case.student, case.lesson, name, None, most, Status.UNREADABLE.value, case.message


def _note(score: Score) -> str:
    result = score.item.result
    if score.status is Status.MARKED:
        return score.comment
    return "" if score.status is Status.NOT_ATTEMPTED else result.says


def grade_rows(standing: Standing) -> Iterator[Row]:
    """A total stays empty until everything that the student handed in has been judged."""
    totals = "automatic_points", "late_penalty", "points", "max_points"
    yield "student", "name", "email", *standing.lessons, *totals, "note"
    works: dict[str, dict[str, Work]] = defaultdict(dict)
    for work in standing.works:
        works[work.student.id][work.record.lesson] = work
    withheld = {lesson: standing.withheld(lesson) for lesson in standing.lessons}
    for student in standing.students:
        own, points, notes = works[student.id], [], []
        for lesson in standing.lessons:
            found, case = own.get(lesson), withheld[lesson].get(student.id)
            points.append(found.points if found and not case else None)
            if case or points[-1] is None:
                why = case.message if case else "waiting to be marked" if found else "missing"
                notes.append(f"{lesson}: {why}")
        judged = [value for value in points if value is not None]
        scores = [score for work in own.values() for score in work.scores]
        sums = [
            sum(score.points or 0 for score in scores if score.item.is_automatic),
            sum(work.penalty for work in own.values()),
            sum(judged) if len(judged) == len(own) else None,
            sum(work.max_points for work in own.values()),
        ]
        if all(score.points is None for score in scores):
            sums = [None] * len(totals)
        yield student.id, student.name, student.email, *points, *sums, "; ".join(notes)
