"""Who needs help, across lessons, and why."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from grader.classroom.deciding.decision import Decision
from grader.classroom.facts import Student
from grader.classroom.output.outcomes import Idea
from grader.classroom.output.report import LessonReport, Tally

LOW_SHARE = 0.6
SHARP_FALL = 0.25
MANY_GAPS = 2


class Sign(StrEnum):
    """A student is listed once, under the first of these that fits."""

    STOPPED = "stopped"
    LOW = "low"
    FELL = "fell"
    GAPS = "gaps"
    ABSENT = "absent"


@dataclass(frozen=True)
class Concern:
    student: Student
    tallies: list[Tally]  # in the order of the lessons
    missed: list[str]
    missed_lately: list[str]  # since the last that they handed in
    has_started: bool

    @property
    def share(self) -> float | None:
        return _share(self.tallies)

    @property
    def earlier_share(self) -> float | None:
        return _share(self.tallies[:-1])

    @property
    def fall(self) -> float:
        before, now = self.earlier_share, _share(self.tallies[-1:])
        return 0 if before is None or now is None else before - now

    @property
    def blanks(self) -> int:
        return sum(tally.blanks for tally in self.tallies)

    @property
    def wrong(self) -> int:
        return sum(tally.wrong for tally in self.tallies)

    @property
    def habit(self) -> tuple[Idea, int] | None:
        """The mistake that they made in most exercises, if they repeated any."""
        counts = Counter(idea for tally in self.tallies for idea in tally.ideas)
        return next((found for found in counts.most_common(1) if found[1] > 1), None)

    @property
    def sign(self) -> Sign | None:
        if not self.has_started:
            return Sign.ABSENT
        if self.missed_lately:
            return Sign.STOPPED
        if (share := self.share) is not None and share < LOW_SHARE:
            return Sign.LOW
        if self.fall >= SHARP_FALL:
            return Sign.FELL
        return Sign.GAPS if len(self.missed) >= MANY_GAPS else None


def concerns(decision: Decision, lessons: Sequence[LessonReport]) -> dict[Sign, list[Concern]]:
    """Under each sign, the worst comes first."""
    expected = _expected(decision)
    found: dict[Sign, list[Concern]] = {sign: [] for sign in Sign}
    quizzes = {one.words.name for one in lessons if one.words.is_quiz}  # in no order with lessons
    lessons = sorted(lessons, key=lambda one: not one.words.is_quiz)
    for student in decision.students if expected else []:
        sent = [name for name in decision.by_lesson if decision.work(student.id, name)]
        missed = [name for name in expected if name not in sent]
        last = max(set(sent) - quizzes, default="")
        lately = [name for name in missed if name > last and name not in quizzes]
        tallies = [one.tallies[student.id] for one in lessons if student.id in one.tallies]
        concern = Concern(student, tallies, missed, lately, bool(sent))
        if sign := concern.sign:
            found[sign].append(concern)
    return {sign: sorted(listed, key=_worst_first) for sign, listed in found.items() if listed}


def _expected(decision: Decision) -> list[str]:
    """Nobody has missed a lesson that only a few early students have handed in."""
    sizes = {lesson: len(works) for lesson, works in decision.by_lesson.items()}
    return [lesson for lesson, size in sizes.items() if 2 * size >= max(sizes.values())]


def _share(tallies: Sequence[Tally]) -> float | None:
    out_of = sum(tally.out_of for tally in tallies)
    return sum(tally.earned for tally in tallies) / out_of if out_of else None


def _worst_first(concern: Concern) -> tuple[int, float, float, str]:
    fall = concern.fall if concern.sign is Sign.FELL else 0
    return -len(concern.missed_lately), -fall, concern.share or 0, str(concern.student)
