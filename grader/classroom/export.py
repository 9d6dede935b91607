"""The `export` command: one lesson's grades into the LMS's own file, and its feedback as a zip."""

from dataclasses import dataclass
from pathlib import Path

from grader import folders
from grader.classroom import lms
from grader.classroom.folder import ClassFolder, open_class
from grader.classroom.publish import publish
from grader.errors import UserError


@dataclass(frozen=True)
class Exported:
    filled: lms.Filled
    left_out: dict[lms.Student, str]  # who got no grade, and why
    feedback_path: Path
    feedback: lms.FeedbackZip


def export(
    roster_path: Path, class_path: Path, lesson: str, out: Path, column: str | None, auto_only: bool
) -> Exported:
    roster = lms.read_roster(roster_path)
    with open_class(ClassFolder.existing(class_path).root) as folder:
        lesson = folders.pick_lesson(lesson, folder.lessons)
        if folder.unfinished.exists():
            raise UserError("The last `grade` did not finish. Run it again first.")
        standing = publish(folder)
        works, withheld = standing.of_lesson(lesson), standing.withheld(lesson)
        if not works:
            raise UserError(f"Nothing has been graded for {lesson}. Run `grade` first.")
        current = folder.lesson_digest(lesson)
        if any(work.record.lesson_digest != current for work in works):
            raise UserError(f"{lesson} has changed since it was graded. Run `grade` again first.")

        reasons = {name: case.message for name, case in withheld.items()}
        grades = {}
        for work in works:
            if (fraction := work.fraction(auto_only)) is None:
                reasons.setdefault(work.student.id, "has answers that are not marked yet")
            elif work.student.id not in withheld:
                grades[work.student.id] = fraction
        filled = lms.fill_column(roster, grades, standing.students, column=column, out=out)
        left_out = {
            student: reasons.get(student.id, "handed in nothing") for student in filled.no_grade
        }

        pages = [
            (work.record.feedback_name, lesson, folder.feedback_page(work.student.id, lesson))
            for work in works
            if work.student.id in grades
        ]
        path = out.with_name(f"{out.stem}-feedback.zip")
        feedback = lms.write_feedback_zip(roster.system, pages, path)
    return Exported(filled, left_out | filled.protected | filled.not_in_roster, path, feedback)
