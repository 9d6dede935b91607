"""Moodle's files know a person only by name and address, so a new address makes a new student."""

from collections.abc import Sequence
from itertools import combinations

from grader.classroom.deciding.decision import Work
from grader.classroom.deciding.hand_ins import grouped
from grader.classroom.deciding.reasons import Code, Reason
from grader.classroom.facts import Student


def who_may_be_one_person(students: Sequence[Student], works: Sequence[Work]) -> dict[str, Reason]:
    """Namesakes who have never handed in the same lesson, by id. `students` is oldest first."""
    by_student = grouped(works, lambda work: work.student.id)
    named = (one for one in students if one.name and one.id in by_student)
    from_moodle = (one for one in named if one.values("moodle"))

    def lessons(student: Student) -> set[str]:
        return {work.lesson for work in by_student[student.id]}

    return {
        who.id: Reason(Code.MAY_BE_ONE_PERSON, new.id, detail=f"{old.id}={new.email}")
        for namesakes in grouped(from_moodle, lambda one: one.name.casefold()).values()
        for old, new in combinations(namesakes, 2)
        if old.email and new.email not in ("", old.email) and lessons(old).isdisjoint(lessons(new))
        for who in (old, new)
    }
