"""The `export` command: one lesson's grades into the LMS's own file, and its feedback as a zip."""

from dataclasses import dataclass
from pathlib import Path

from grader import folders
from grader.classroom import lms
from grader.classroom.folder import ClassFolder, open_class
from grader.classroom.lms.names import PATTERNS
from grader.classroom.publish import publish
from grader.classroom.standing import Work
from grader.errors import UserError


@dataclass(frozen=True)
class Exported:
    filled: lms.Filled
    left_out: dict[lms.Student, str]  # who got no grade, and why
    feedback_path: Path
    feedback: lms.FeedbackZip


def _why_unfinished(work: Work) -> str:
    doubts = (f"the mark for {s.item.result.exercise} {s.doubt}" for s in work.scores if s.doubt)
    return next(doubts, "has answers that are not marked yet")


def _is_another_worksheet(roster: lms.Roster, works: list[Work]) -> bool:
    """A Moodle worksheet belongs to one assignment, whose ids also name the download's folders."""
    listed = {key for student in roster.students for key in student.values("moodle")}
    names = (PATTERNS["moodle"].match(work.record.feedback_name) for work in works)
    sent = {name["id"] for name in names if name}
    return roster.system == "moodle" and bool(sent) and sent.isdisjoint(listed)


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
        if _is_another_worksheet(roster, works):
            raise UserError(
                f"{roster_path.name} is not the worksheet of the assignment that {lesson} was "
                "graded from. Check --lesson, or download that assignment's worksheet."
            )
        current = folder.lesson_digest(lesson)
        if any(work.record.lesson_digest != current for work in works):
            raise UserError(f"{lesson} has changed since it was graded. Run `grade` again first.")

        reasons = {name: case.message for name, case in withheld.items()}
        grades = {}
        for work in works:
            if (fraction := work.fraction(auto_only)) is None:
                reasons.setdefault(work.student.id, _why_unfinished(work))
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
