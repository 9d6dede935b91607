"""Shows the decision to nbgrader: its gradebook, and the notebooks that its formgrader displays."""

import hashlib
import re
import shutil
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from nbgrader import api

from grader import folders
from grader.checking.result import Status
from grader.classroom.deciding.decide import Word
from grader.classroom.deciding.decision import Decision, Work
from grader.classroom.deciding.hand_ins import grouped
from grader.classroom.facts import Facts, Student
from grader.classroom.folder import ClassFolder, digest, write_file
from grader.classroom.judging import results
from grader.classroom.marking import shown as ledger
from grader.classroom.marking.cells import update_cells
from grader.classroom.marking.gradebook import upsert
from grader.classroom.marking.shown import Shown, ShownScore, ShownWork

Row = dict[str, Any]


def mirror(
    db: Any,
    folder: ClassFolder,
    decision: Decision,
    facts: Facts,
    word: Word,
    before: Shown,
    shown_already: Collection[str],
) -> Shown:
    """In one transaction. Work that is waiting to be judged stays as it was last shown."""
    quizzes = folder.quizzes  # nbgrader knows nothing of them
    works = [work for work in decision.works if work.judged and work.lesson not in quizzes]
    lessons = sorted({work.lesson for work in works})
    edited = [lesson for lesson in lessons if update_cells(db, folder, lesson)]

    def is_shown(work: Work) -> bool:
        is_same = work.lesson not in edited and basis_of(work, decision, word) in shown_already
        return is_same and _notebook_in(folder, "autograded", work).exists()

    works = [work for work in works if not is_shown(work)]
    kept = {key: old for key, old in before.works.items() if _has_notebook(decision, *key)}
    for key in before.works.keys() - kept.keys():
        _withdraw(db, folder, before.works[key], *key)

    rows = _write_submissions(db, works, decision)
    _write_scores(db, works, rows)
    now = {}
    for work, row in zip(works, rows, strict=True):
        key = work.student.id, work.lesson
        new = _as_shown(work, row, decision, word)
        now[key] = replace(new, submitted=_write_notebooks(folder, work, new, kept.get(key)))

    for lesson, deadline in decision.deadlines.items():
        db.query(api.Assignment).filter_by(name=lesson).update({"duedate": deadline.due})
    due = {lesson: str(date) for lesson, date in word.settings.due.items()}
    after = Shown(kept | now, due, len(facts.marks), len(facts.comments))
    ledger.save(db, after, before)
    db.commit()
    return after


def basis_of(work: Work, decision: Decision, word: Word) -> str:
    """A digest of all that the work's rows and notebooks are made from."""
    who, lesson = work.student.id, work.lesson
    extension = decision.deadlines[lesson].extensions.get(who)
    return digest(work.digest, extension, word.nbgrader.extensions.get((who, lesson)))


def _notebook_in(folder: ClassFolder, directory: str, work: Work) -> Path:
    return folders.notebook_path(Path(folder.root, directory, work.student.id), work.lesson)


def _has_notebook(decision: Decision, student: str, lesson: str) -> bool:
    return bool((work := decision.work(student, lesson)) and work.notebook)


def _withdraw(db: Any, folder: ClassFolder, old: ShownWork, student: str, lesson: str) -> None:
    """So that nbgrader's own export has no score for work that no longer counts."""
    if notebook := db.get(api.SubmittedNotebook, old.row):
        parts, submission = [*notebook.grades, *notebook.comments, notebook], notebook.assignment
        # An extension that was granted through nbgrader is kept nowhere else.
        if not submission.extension or submission.extension.total_seconds() == old.extension:
            parts.append(submission)
        for part in parts:
            db.delete(part)
        db.flush()
    shutil.rmtree(folder.root / "autograded" / student / lesson, ignore_errors=True)


def _student_row(student: Student) -> Row:
    # The formgrader's own pages do not escape everything that they show.
    first, _, last = re.sub('[<>"]', "", student.name).rpartition(" ")
    details = {"first_name": first, "last_name": last, "email": re.sub('[<>"]', "", student.email)}
    details["lms_user_id"] = student.lms_id
    return {"id": student.id, **{key: value for key, value in details.items() if value}}


def _write_submissions(db: Any, works: list[Work], decision: Decision) -> list[str]:
    """Returns the id of each work's submitted notebook."""
    upsert(db, api.Student, ["id"], map(_student_row, {work.student for work in works}))
    query = db.query(api.Notebook.name, api.Notebook.assignment_id, api.Notebook.id)
    lessons = {lesson.name: lesson for lesson in query}
    assignments = [
        {
            "assignment_id": lessons[work.lesson].assignment_id,
            "student_id": work.student.id,
            "timestamp": work.sent.time,
            "extension": decision.deadlines[work.lesson].extensions.get(work.student.id),
        }
        for work in works
    ]
    ids = upsert(db, api.SubmittedAssignment, ["assignment_id", "student_id"], assignments)
    notebooks = [
        {
            "assignment_id": ids[row["assignment_id"], row["student_id"]],
            "notebook_id": lessons[work.lesson].id,
            "late_submission_penalty": work.grade().penalty if work.share_lost else None,
        }
        for work, row in zip(works, assignments, strict=True)
    ]
    ids = upsert(db, api.SubmittedNotebook, ["assignment_id", "notebook_id"], notebooks)
    return [ids[row["assignment_id"], row["notebook_id"]] for row in notebooks]


def _write_scores(db: Any, works: list[Work], rows: list[str]) -> None:
    cell = api.BaseCell
    query = db.query(api.Notebook.name.label("lesson"), cell.id, cell.name, cell.type)
    cells = grouped(
        query.join(api.Notebook, cell.notebook_id == api.Notebook.id), lambda c: c.lesson
    )
    grades: list[Row] = []
    comments: list[Row] = []
    for work, row in zip(works, rows, strict=True):
        grades += _grade_rows(work, row, cells[work.lesson])
        comments += _comment_rows(work, row, cells[work.lesson])
    upsert(db, api.Grade, ["cell_id", "notebook_id"], grades)
    upsert(db, api.Comment, ["cell_id", "notebook_id"], comments)


def _grade_rows(work: Work, row: str, cells: list[Any]) -> Iterator[Row]:
    ids = {cell.name: cell.id for cell in cells if cell.type != "SolutionCell"}
    for score in work.scores:
        yield {
            "cell_id": ids[score.item.name],
            "notebook_id": row,
            "auto_score": score.automatic if score.counts else 0,
            "manual_score": score.manual,
            "extra_credit": score.extra_credit or None,
            "needs_manual_grade": bool(score.wait),
        }


def _comment_rows(work: Work, row: str, cells: list[Any]) -> Iterator[Row]:
    blank = {s.item.name for s in work.scores if s.item.result.status is Status.NOT_ATTEMPTED}
    for cell in cells:
        if cell.type != "GradeCell":
            yield {
                "cell_id": cell.id,
                "notebook_id": row,
                "auto_comment": "No response." if cell.name in blank else None,
                "manual_comment": work.comments.get(cell.name),
            }


def _as_shown(work: Work, row: str, decision: Decision, word: Word) -> ShownWork:
    assert work.notebook and work.judged
    scores = {
        s.item.name: ShownScore(
            s.item.answer_digest, s.item.max_points, s.manual, s.extra_credit, bool(s.doubt)
        )
        for s in work.scores
    }
    points = [item.points for item in work.judged.items]
    judged = work.notebook.sha256, work.judged.lesson_digest, work.judged.rules, points
    extension = decision.deadlines[work.lesson].extensions.get(work.student.id)
    is_ours = extension and extension != word.nbgrader.extensions.get(
        (work.student.id, work.lesson)
    )
    seconds = extension.total_seconds() if extension and is_ours else None
    result = digest(judged, work.sent.time)[:16]
    partners = [who for who in work.party.past_and_present if who != work.student.id]
    return ShownWork(
        row, work.notebook.sha256, result, scores, work.comments, seconds, "", partners
    )


def _write_notebooks(folder: ClassFolder, work: Work, new: ShownWork, old: ShownWork | None) -> str:
    """Returns the SHA-256 of our copy in submitted/."""
    submitted = _notebook_in(folder, "submitted", work)
    autograded = _notebook_in(folder, "autograded", work)
    if old and old.result == new.result and autograded.exists():
        return old.submitted
    _copy(folder, work, "autograded", autograded)
    found = {_sha256(path): path for path in submitted.parent.glob("*.ipynb")}
    if new.notebook in found:  # it was graded from there
        return ""
    for sha256, path in found.items():
        if not (old and sha256 == old.submitted):  # nbgrader collected it: keep it
            write_file(folder.original(work.student.id, sha256), path.read_bytes())
    _copy(folder, work, "submitted", submitted)
    return _sha256(submitted)


def _copy(folder: ClassFolder, work: Work, part: str, target: Path) -> None:
    assert work.notebook
    write_file(target, results.path_of(folder, results.key_of(work.notebook), part).read_bytes())
    if work.sent.time:
        write_file(target.with_name("timestamp.txt"), f"{work.sent.time} UTC")
    else:
        target.with_name("timestamp.txt").unlink(missing_ok=True)


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
