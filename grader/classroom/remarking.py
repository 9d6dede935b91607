"""Notices manual marks that were given to an answer which has since been replaced."""

from collections.abc import Collection
from typing import Any

from nbgrader import api

from grader.classroom import records
from grader.classroom.folder import ClassFolder, digest
from grader.classroom.records import Record

Cell = tuple[str, str, str]  # student, lesson and grade id


def flag_stale_marks(
    db: Any, folder: ClassFolder, graded: Collection[Record], manual: dict[Cell, Any]
) -> tuple[set[Cell], dict[str, list[Any]]]:
    """Set "needs manual grade" on them, until the marker saves or resolves each in the formgrader.

    Returns them, and what to remember once the gradebook has been committed.
    """
    answers = {
        cell: digest(*item.answer.split())
        for record in graded
        for item in record.items
        if (cell := (record.student, record.lesson, item.result.exercise)) in manual
    }
    before, now, stale, flags = records.load_marked(folder), {}, set(), []
    for cell, answer in answers.items():
        grade, key = manual[cell], "/".join(cell)
        score, marked_answer, was_stale = before.get(key, [None, answer, False])
        is_confirmed = score != grade.manual_score or (was_stale and not grade.needs_manual_grade)
        is_stale = marked_answer != answer and not is_confirmed
        now[key] = [grade.manual_score, marked_answer if is_stale else answer, is_stale]
        stale |= {cell} if is_stale else set()
        if grade.needs_manual_grade != is_stale:
            flags.append({"id": grade.id, "needs_manual_grade": is_stale})
    db.bulk_update_mappings(api.Grade, flags)
    return stale, now
