"""Finds what people have done in nbgrader itself since the last command."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any, TypeVar

from nbgrader import api
from nbgrader.preprocessors import AssignLatePenalties

from grader.classroom.deciding.decision import Decision
from grader.classroom.deciding.lateness import NbgraderRules
from grader.classroom.facts import Comment, Facts, Mark
from grader.classroom.folder import ClassFolder
from grader.classroom.handout.generate import load_config
from grader.classroom.marking.gradebook import submissions
from grader.classroom.marking.shown import Shown, ShownScore, ShownWork

FORMGRADER = "formgrader"
_THROUGH_A_PARTNER = "formgrader, for the group"
_Given = TypeVar("_Given", Mark, Comment)


def new_marks(
    db: Any, shown: Shown, facts: Facts, decision: Callable[[], Decision], now: str
) -> Iterator[Mark]:
    """Each is for the answer that the formgrader was showing."""
    # A run that was killed may have stored marks, and not yet noted that it had.
    stored = {
        (m.student, m.lesson, m.exercise): (m.points, m.extra_credit)
        for m in facts.marks[shown.marks :]
        if m.by == FORMGRADER and shown.works
    }
    worth = dict(db.query(api.GradeCell.id, api.GradeCell.max_score).all())
    worth |= dict(db.query(api.TaskCell.id, api.TaskCell.max_score).all())
    grade = api.Grade
    columns = grade.cell_id, grade.manual_score, grade.extra_credit, grade.needs_manual_grade
    rows = submissions(db, api.BaseCell.name, *columns).join(grade, api.SubmittedNotebook.grades)
    for student, lesson, row, name, cell, points, extra, flagged in rows.join(grade.cell):
        work = _shown_in(shown, student, lesson, row)
        was = work.scores.get(name) if work else None
        before = (was.points, was.extra_credit) if was else (None, 0)
        is_resolved = was and was.is_doubted and not flagged
        if (points, extra or 0) == stored.get((student, lesson, name), before) and not is_resolved:
            continue
        if work and was:
            notebook, answer = _marked_answer(work, was, worth[cell])
        elif not (found := _first_answer(decision(), student, lesson, name)):
            continue
        else:
            notebook, answer = found
        yield Mark(
            student,
            lesson,
            name,
            notebook,
            answer,
            points,
            worth[cell],
            extra or 0,
            FORMGRADER,
            now,
        )


def _shown_in(shown: Shown, student: str, lesson: str, row: str) -> ShownWork | None:
    """A submission that nbgrader has since made anew holds nothing of ours."""
    work = shown.works.get((student, lesson))
    return work if work and work.row == row else None


def _marked_answer(work: ShownWork, was: ShownScore, worth: float) -> tuple[str, str]:
    if worth != was.out_of:  # nobody can tell what the mark was out of, so it must be confirmed
        return "", ""
    return work.notebook if was.is_for_this_notebook else "", was.answer


def _first_answer(
    decision: Decision, student: str, lesson: str, name: str
) -> tuple[str, str] | None:
    """A mark made before we ever showed the work is for the first notebook that we judge."""
    work = decision.work(student, lesson)
    if not (work and work.notebook and work.judged):
        return None
    digests = {item.name: item.answer_digest for item in work.judged.items}
    return work.notebook.sha256, digests.get(name, "")


def new_comments(db: Any, shown: Shown, facts: Facts, now: str) -> Iterator[Comment]:
    stored = {
        (c.student, c.lesson, c.cell): c.text
        for c in facts.comments[shown.comments :]
        if c.by == FORMGRADER and shown.works
    }
    comment = api.Comment
    rows = submissions(db, api.BaseCell.name, comment.manual_comment)
    rows = rows.join(comment, api.SubmittedNotebook.comments).join(comment.cell)
    for student, lesson, row, cell, text in rows:
        work = _shown_in(shown, student, lesson, row)
        before = work.comments.get(cell, "") if work else ""
        if (text or "") != stored.get((student, lesson, cell), before):
            seen = work.notebook if work else ""
            yield Comment(student, lesson, cell, text or "", FORMGRADER, now, notebook=seen)


def for_whole_groups(new: Iterable[_Given], shown: Shown) -> list[_Given]:
    """What one member is given is kept for each, as in `review`, so it outlasts the group."""

    def place(given: _Given, student: str) -> tuple[str, str, str]:
        return student, given.lesson, given.exercise if isinstance(given, Mark) else given.cell

    found = {place(given, given.student): given for given in new}
    for given in list(found.values()):
        work = shown.works.get((given.student, given.lesson))
        for who in work.partners if work else ():
            found.setdefault(place(given, who), replace(given, student=who, by=_THROUGH_A_PARTNER))
    return list(found.values())


def nbgrader_rules(db: Any, shown: Shown, folder: ClassFolder) -> NbgraderRules:
    """Its late penalty, and the dates and extensions that did not come from our settings."""
    penalties = AssignLatePenalties(config=load_config(folder))
    penalties.init_plugin()
    dates = db.query(api.Assignment.name, api.Assignment.duedate)
    sent = api.SubmittedAssignment
    extensions = db.query(sent.student_id, api.Assignment.name, sent.extension).join(
        sent.assignment
    )
    ours = {key: timedelta(seconds=w.extension) for key, w in shown.works.items() if w.extension}
    return NbgraderRules(
        penalties.plugin_inst.late_submission_penalty,
        {lesson: due for lesson, due in dates if due and str(due) != shown.due.get(lesson)},
        {
            (student, lesson): time
            for student, lesson, time in extensions
            if time and time != ours.get((student, lesson))
        },
    )
