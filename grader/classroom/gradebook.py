"""Writes automatic scores into nbgrader's gradebook in one transaction, and reads marks back."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from nbgrader import api
from nbgrader.preprocessors import AssignLatePenalties

from grader.checking.result import Status
from grader.classroom.folder import ClassFolder
from grader.classroom.lms import Student
from grader.classroom.masters import load_config, open_gradebook
from grader.classroom.records import Record, save_marked
from grader.classroom.remarking import Cell, flag_stale_marks
from grader.classroom.settings import Settings, as_stored


class Mark(NamedTuple):
    points: float | None  # with any override and extra credit
    manual_score: float | None = None
    is_stale: bool = False  # given to an answer that has since been replaced


@dataclass
class Marks:
    """What the gradebook holds for one student and lesson."""

    by_cell: dict[str, Mark] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    seconds_late: float = 0
    penalty: float = 0


Book = dict[tuple[str, str], Marks]  # by student and lesson


def update(
    folder: ClassFolder,
    records: Collection[Record],
    students: Sequence[Student],
    settings: Settings,
) -> Book:
    """Bring the gradebook into line with the records. Manual marks and comments are not touched."""
    with open_gradebook(folder) as gradebook:
        db = gradebook.db
        for lesson, due in settings.due.items():
            db.query(api.Assignment).filter_by(name=lesson).update({"duedate": due})
        graded = {record.student for record in records}
        _upsert(db, api.Student, ["id"], [_student_row(s) for s in students if s.id in graded])
        _store_scores(db, records, settings)
        book, manual = _read(db)
        stale, marked = flag_stale_marks(db, folder, records, manual)
        for student, lesson, cell in stale:
            by_cell = book[student, lesson].by_cell
            by_cell[cell] = by_cell[cell]._replace(is_stale=True)
        _apply_lateness(db, book, folder)
        db.commit()
    save_marked(folder, marked)
    return book


def _upsert(
    db: Any, model: Any, keys: list[str], rows: Iterable[dict[str, Any]]
) -> dict[tuple, str]:
    """Insert the rows that are new and update those that differ. Returns every row's id, by key."""
    rows = list(rows)
    names = list({"id", *keys, *(name for row in rows for name in row)})
    stored = db.query(*(getattr(model, name) for name in names))
    existing = {tuple(getattr(old, key) for key in keys): old for old in stored}
    ids = {key: old.id for key, old in existing.items()}
    new, changed = [], []
    for row in rows:
        key = tuple(row[name] for name in keys)
        if key not in existing:
            ids[key] = row.get("id") or api.new_uuid()
            new.append({**row, "id": ids[key]})
        elif any(getattr(existing[key], name) != value for name, value in row.items()):
            changed.append({**row, "id": ids[key]})
    db.bulk_insert_mappings(model, new, render_nulls=True)
    db.bulk_update_mappings(model, changed)
    return ids


def _student_row(student: Student) -> dict[str, Any]:
    # The formgrader's own pages do not escape everything that they show.
    first, _, last = re.sub('[<>"]', "", student.name).rpartition(" ")
    details = {"first_name": first, "last_name": last, "email": re.sub('[<>"]', "", student.email)}
    details["lms_user_id"] = student.lms_id
    return {"id": student.id, **{key: value for key, value in details.items() if value}}


def _store_scores(db: Any, records: Collection[Record], settings: Settings) -> None:
    lessons = {
        name: (assignment_id, notebook_id)
        for name, assignment_id, notebook_id in db.query(
            api.Notebook.name, api.Notebook.assignment_id, api.Notebook.id
        )
    }
    records = [record for record in records if record.lesson in lessons]

    def submission_row(record: Record) -> dict[str, Any]:
        time = (
            as_stored(datetime.fromisoformat(record.submitted_at)) if record.submitted_at else None
        )
        row = {
            "assignment_id": lessons[record.lesson][0],
            "student_id": record.student,
            "timestamp": time,
        }
        extension = settings.extensions.get((record.lesson, record.student))
        return row if extension is None else {**row, "extension": extension}

    keys = ["assignment_id", "student_id"]
    ids = _upsert(db, api.SubmittedAssignment, keys, map(submission_row, records))
    pairs = [(ids[lessons[r.lesson][0], r.student], lessons[r.lesson][1]) for r in records]
    keys = ["assignment_id", "notebook_id"]
    ids = _upsert(db, api.SubmittedNotebook, keys, (dict(zip(keys, p, strict=True)) for p in pairs))

    cells = defaultdict(list)
    for cell in db.query(
        api.BaseCell.id, api.BaseCell.name, api.BaseCell.type, api.BaseCell.notebook_id
    ):
        cells[cell.notebook_id].append(cell)
    grades, comments = [], []
    for record, pair in zip(records, pairs, strict=True):
        items = {item.result.exercise: item for item in record.items}
        for cell in cells[pair[1]]:
            row, item = {"cell_id": cell.id, "notebook_id": ids[pair]}, items.get(cell.name)
            if cell.type != "SolutionCell":
                grades.append({**row, "auto_score": item.points if item else None})
            if cell.type != "GradeCell":
                blank = item and item.result.status is Status.NOT_ATTEMPTED
                comments.append({**row, "auto_comment": "No response." if blank else None})
    _upsert(db, api.Grade, ["cell_id", "notebook_id"], grades)
    _upsert(db, api.Comment, ["cell_id", "notebook_id"], comments)
    unjudged = api.Grade.auto_score.is_(None)
    unmarked = db.query(api.Grade).filter(api.Grade.manual_score.is_(None))
    unmarked.filter(api.Grade.needs_manual_grade != unjudged).update(
        {"needs_manual_grade": unjudged}, synchronize_session=False
    )


def _submissions(db: Any, *columns: Any) -> Any:
    """A query whose rows start with a student and a lesson."""
    return (
        db.query(api.SubmittedAssignment.student_id, api.Assignment.name, *columns)
        .select_from(api.SubmittedNotebook)
        .join(api.SubmittedAssignment, api.SubmittedNotebook.assignment)
        .join(api.Assignment, api.SubmittedAssignment.assignment)
    )


def _read(db: Any) -> tuple[Book, dict[Cell, Any]]:
    """Also returns the row of each grade that has a manual score."""
    book: Book = defaultdict(Marks)
    grade, comment, name, manual = api.Grade, api.Comment, api.BaseCell.name, {}
    scores = grade.auto_score, grade.manual_score, grade.extra_credit
    grades = _submissions(db, name, grade.id, grade.needs_manual_grade, *scores)
    for row in grades.join(grade, api.SubmittedNotebook.grades).join(api.BaseCell, grade.cell):
        student, lesson, cell = row[:3]
        score = row.auto_score if row.manual_score is None else row.manual_score
        points = None if score is None else score + (row.extra_credit or 0)
        book[student, lesson].by_cell[cell] = Mark(points, row.manual_score)
        if row.manual_score is not None:
            manual[student, lesson, cell] = row
    comments = _submissions(db, name, comment.manual_comment).join(
        comment, api.SubmittedNotebook.comments
    )
    for student, lesson, cell, text in comments.join(api.BaseCell, comment.cell):
        if text:
            book[student, lesson].comments[cell] = text
    return book, manual


def _apply_lateness(db: Any, book: Book, folder: ClassFolder) -> None:
    """Done on every update, since a penalty follows the score and marking changes the score."""
    penalties = AssignLatePenalties(config=load_config(folder))
    penalties.init_plugin()
    submission, rows = api.SubmittedAssignment, []
    for student, lesson, notebook_id, time, due, extension in _submissions(
        db,
        api.SubmittedNotebook.id,
        submission.timestamp,
        api.Assignment.duedate,
        submission.extension,
    ):
        marks, penalty = book[student, lesson], None
        if time and due and (late := time - due - (extension or timedelta())) > timedelta():
            marks.seconds_late = late.total_seconds()
            score = sum(mark.points or 0 for mark in marks.by_cell.values())
            penalty = penalties.plugin_inst.late_submission_penalty(
                student, score, marks.seconds_late
            )
        if penalty is not None:
            marks.penalty = penalty = max(0, min(penalty, score))
        rows.append({"id": notebook_id, "late_submission_penalty": penalty})
    _upsert(db, api.SubmittedNotebook, ["id"], rows)
