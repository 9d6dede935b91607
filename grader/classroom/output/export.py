"""The `export` command: grades into the LMS's own file, and their feedback as a zip."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.classroom import lms, records
from grader.classroom.deciding.decision import Decision, Work
from grader.classroom.deciding.hand_ins import identity
from grader.classroom.facts import PLAIN, Facts, Student, Upload, latest_readings
from grader.classroom.opening import open_class
from grader.classroom.output import columns, wording
from grader.classroom.output.publish import Published, current_decision, write_results
from grader.errors import UserError
from grader.lesson_names import pick_lesson


@dataclass(frozen=True)
class Exported:
    filled: lms.Filled
    left_out: dict[Student, str]  # who got no grade, and why
    feedback_path: Path
    feedback: lms.FeedbackZip
    published: Published
    upload: Upload
    last_upload: Upload | None  # to the same column


def export(
    roster_path: Path,
    class_path: Path,
    lessons: Sequence[str],
    out: Path,
    *,
    column: str | None = None,
    auto_only: bool = False,
    partial: bool = False,
) -> Exported:
    roster = lms.read_roster(roster_path)
    with open_class(class_path, create=False) as folder:
        lessons = tuple(sorted({pick_lesson(name, folder.gradable) for name in lessons}))
        facts = records.load_facts(folder)
        target = columns.choose(roster, lessons, column, facts)
        maximum, last = lms.maximum_of(roster, target), columns.last_filled(target, facts)
        stored, facts = facts, replace(facts, students=lms.with_roster(facts.students, roster))
        decision = current_decision(folder, facts)
        _check_graded(decision, lessons)

        upload = Upload(lessons, target.key, target.name, maximum, auto_only, partial)
        grades = {student.id: decision.grade(student.id, upload) for student in decision.students}
        scaled = {who: grade.scaled_to(maximum) for who, grade in grades.items()}
        points = {who: value for who, value in scaled.items() if value is not None}
        filled = lms.fill_column(roster, target, points, decision.students, out=out)

        upload = replace(upload, written={s.id: value for s, value in filled.written.items()})
        records.save_students(folder, stored, facts.students)
        records.add(folder, facts, [] if facts.uploads[-1:] == [upload] else [upload])
        published = write_results(folder, replace(decision, uploads=facts.uploads), "export")

        works = [work for name in lessons for work in decision.by_lesson[name]]
        names = _feedback_names(facts)
        pages = [
            (_feedback_name(w, names), w.lesson, folder.feedback_page(w.student.id, w.lesson))
            for w in works
            if w.student.id in points
        ]
        path = out.with_name(f"{out.stem}-feedback.zip")
        feedback = lms.write_feedback_zip(roster.system, pages, path)
    left_out = {
        student: wording.sentences(grades[student.id].waits) if student.id in grades else "unknown"
        for student in filled.no_grade
    }
    others = [student for student in filled.no_grade if student.id not in grades]
    left_out |= {others[row]: wording.LEFT_OUT for row in lms.pair(others, decision.left_out).pairs}
    left_out |= filled.protected | filled.not_in_roster
    return Exported(filled, left_out, path, feedback, published, upload, last)


def _check_graded(decision: Decision, lessons: Sequence[str]) -> None:
    for lesson in lessons:
        works = decision.by_lesson.get(lesson, [])
        if not works:
            raise UserError(f"Nothing has been graded for {lesson}. Run `grade` first.")
        counted = [work for work in works if work.notebook]
        if counted and not any(work.judged for work in counted):
            raise UserError(wording.sentences(counted[0].waits))


def _feedback_names(facts: Facts) -> dict[tuple[str, str], dict[str, str]]:
    """The names under which each student's files came from an LMS for a lesson, by file."""
    names: dict[tuple[str, str], dict[str, str]] = {}
    for download in latest_readings(facts.downloads):
        for lesson in download.lessons if download.system != PLAIN else ():
            for file in download.arrivals:
                names.setdefault((file.student, lesson), {})[identity(file)] = file.feedback_name
    return names


def _feedback_name(work: Work, names: dict[tuple[str, str], dict[str, str]]) -> str:
    """Of the notebook that counts or, if that came by hand, of their last file in the LMS."""
    assert work.notebook
    own = names.get((work.student.id, work.lesson), {"": f"{work.student.id}/"})
    return own.get(work.notebook.sha256) or list(own.values())[-1]
