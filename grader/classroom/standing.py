"""Where the class stands: automatic results joined with the marks in the gradebook."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from grader.checking.result import Status
from grader.classroom import gradebook, records, settings
from grader.classroom.folder import ClassFolder
from grader.classroom.gradebook import Mark, Marks
from grader.classroom.lms import Student
from grader.classroom.records import Case, Item, Record


@dataclass(frozen=True, slots=True)
class Score:
    item: Item
    points: float | None
    status: Status
    comment: str
    doubt: str = ""  # why a manual mark must be looked at before it is exported


@dataclass(frozen=True)
class Work:
    """One student's notebook for one lesson."""

    student: Student
    record: Record
    scores: list[Score]
    seconds_late: float
    penalty: float

    @property
    def max_points(self) -> float:
        return sum(score.item.max_points for score in self.scores)

    @property
    def earned(self) -> float:
        """So far, before any late penalty."""
        return sum(score.points or 0 for score in self.scores)

    @property
    def unmarked(self) -> list[Score]:
        return [score for score in self.scores if score.points is None]

    @property
    def points(self) -> float | None:
        return None if self.unmarked else self.earned - self.penalty

    @property
    def days_late(self) -> int:
        return math.ceil(self.seconds_late / 86400)

    def fraction(self, auto_only: bool) -> float | None:
        """The share of the points, after the same proportion of late penalty either way."""
        counted = [score for score in self.scores if score.item.is_automatic or not auto_only]
        most = sum(score.item.max_points for score in counted)
        if not most or any(score.points is None or score.doubt for score in counted):
            return None
        kept = 1 - self.penalty / self.earned if self.penalty else 1
        return max(0, min(1, sum(score.points or 0 for score in counted) * kept / most))


@dataclass(frozen=True)
class Standing:
    folder: ClassFolder
    students: list[Student]
    works: list[Work]
    cases: list[Case]
    warnings: list[str]

    @cached_property
    def lessons(self) -> list[str]:
        return sorted({work.record.lesson for work in self.works})

    def of_lesson(self, lesson: str) -> list[Work]:
        return [work for work in self.works if work.record.lesson == lesson]

    def withheld(self, lesson: str) -> dict[str, Case]:
        """Students whose grade must wait, although an earlier notebook of theirs may have one."""
        graded = {work.student.id for work in self.of_lesson(lesson)}
        return {
            case.student: case
            for case in self.cases
            if case.withholds_grade
            and (case.lesson == lesson or (not case.lesson and case.student not in graded))
        }

    def missing(self, lesson: str) -> list[Student]:
        seen = {work.student.id for work in self.of_lesson(lesson)} | set(self.withheld(lesson))
        return [student for student in self.students if student.id not in seen]

    def written_to_mark(self) -> int:
        return sum(not s.item.is_automatic for work in self.works for s in work.unmarked)


def read(folder: ClassFolder) -> Standing:
    chosen, students = settings.read(folder.root), records.load_students(folder)
    stored = list(records.load_records(folder).values())
    book = gradebook.update(folder, stored, students, chosen)
    by_id = {student.id: student for student in students}
    works = [
        _work(by_id.get(record.student, Student(record.student)), record, book[key])
        for record in stored
        if (key := (record.student, record.lesson)) in book
    ]
    faults = Counter(
        (work.record.lesson, ", ".join(names), cause)
        for work in works
        for cause, names in _faults(work).items()
    )
    warnings = [
        f"{lesson}, {names}, in {count} notebooks: {cause} Put that right, and run `grade` again."
        for (lesson, names, cause), count in faults.items()
    ]
    warnings += [
        f"The settings give {who!r} an extension for {lesson}, but no student has that id."
        for lesson, who in chosen.extensions
        if who not in by_id
    ]
    warnings += [
        f"{work.student}, {work.record.lesson}, {score.item.result.exercise}: "
        f"your mark of {score.points:g} {score.doubt}."
        for work in works
        for score in work.scores
        if score.doubt
    ]
    cases = [case for case in records.load_cases(folder) if not case.settled]
    return Standing(folder, sorted(students, key=lambda s: s.id), works, cases, warnings)


def _faults(work: Work) -> dict[str, list[str]]:
    """The automatic exercises that could not be scored, by cause."""
    causes = defaultdict(list)
    for score in work.unmarked:
        if score.item.is_automatic:
            causes[score.item.result.says].append(score.item.result.exercise)
    return causes


def _doubt(mark: Mark, item: Item) -> str:
    if mark.is_stale:
        return "was given to an earlier answer. In `review`, change it or press Resolve"
    if mark.manual_score is not None and not 0 <= mark.manual_score <= item.max_points:
        return (
            f"is outside 0 to {item.max_points:g}. Change it in `review`; a bonus is extra credit"
        )
    return ""


def _work(student: Student, record: Record, marks: Marks) -> Work:
    scores, comments = [], dict(marks.comments)
    for item in record.items:
        mark = marks.by_cell.get(item.result.exercise, Mark(item.points))
        status = Status.MARKED if mark.manual_score is not None else item.result.status
        scores.append(
            Score(item, mark.points, status, comments.pop(item.answer_id, ""), _doubt(mark, item))
        )
    return Work(student, record, scores, marks.seconds_late, marks.penalty)
