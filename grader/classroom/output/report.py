"""The figures behind the instructor's report, each with the students behind it."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.classroom.deciding.decision import Decision, Work
from grader.classroom.deciding.scores import Score
from grader.classroom.facts import RubricItem, Student
from grader.classroom.judging.results import Item
from grader.classroom.output.lesson_words import LessonWords
from grader.classroom.output.outcomes import Idea, Outcome, idea_behind, outcome_of

Ids = list[str]  # of students


@dataclass(slots=True)
class Tally:
    """One student's answers that have a score. Lateness is left out: it is not understanding."""

    lesson: str
    earned: float = 0
    out_of: float = 0
    blanks: int = 0
    wrong: int = 0  # tried, for less than full points
    ideas: list[Idea] = field(default_factory=list)


@dataclass
class PassRate:
    who: dict[Outcome, Ids] = field(default_factory=lambda: {outcome: [] for outcome in Outcome})

    @property
    def sizes(self) -> dict[Outcome, int]:
        return {outcome: len(students) for outcome, students in self.who.items()}

    @property
    def decided(self) -> int:
        return sum(self.sizes.values()) - self.sizes[Outcome.OPEN]

    @property
    def is_mostly_open(self) -> bool:
        """Blank answers are scored first, so a rate taken now would mislead."""
        return self.sizes[Outcome.OPEN] > self.decided

    @property
    def share(self) -> float | None:
        return len(self.who[Outcome.FULL]) / self.decided if self.decided else None


@dataclass
class Slip:
    """An idea as it shows in one exercise."""

    example: Item
    who: Ids = field(default_factory=list)


@dataclass
class MissedIdea:
    idea: Idea
    slips: dict[tuple[str, str], Slip] = field(default_factory=dict)  # by exercise and mistake
    who: set[str] = field(default_factory=set)

    @property
    def commonest_first(self) -> list[Slip]:
        return sorted(self.slips.values(), key=lambda slip: -len(slip.who))


@dataclass
class MissedPoint:
    exercise: str
    line: RubricItem
    marked: int = 0
    who: Ids = field(default_factory=list)


@dataclass
class LessonReport:
    words: LessonWords
    works: list[Work]  # those that were judged
    missing: list[Student]
    shares: dict[str, float] = field(default_factory=dict)  # of the automatic points, if final
    tallies: dict[str, Tally] = field(default_factory=dict)
    rates: dict[str, PassRate] = field(default_factory=lambda: defaultdict(PassRate))
    ideas: dict[Idea, MissedIdea] = field(default_factory=dict)
    points: dict[tuple[str, str], MissedPoint] = field(default_factory=dict)

    @property
    def median(self) -> float | None:
        return statistics.median(self.shares.values()) if self.shares else None

    @property
    def histogram(self) -> list[Ids]:
        tenths: list[Ids] = [[] for _ in range(10)]
        for student, share in self.shares.items():
            tenths[min(int(share * 10 + 1e-9), 9)].append(student)
        return tenths

    @property
    def commonest_ideas(self) -> list[MissedIdea]:
        return sorted(self.ideas.values(), key=lambda missed: -len(missed.who))

    @property
    def most_missed_points(self) -> list[MissedPoint]:
        missed = (point for point in self.points.values() if point.who)
        return sorted(missed, key=lambda point: -len(point.who) / point.marked)


def summarise(decision: Decision, words: LessonWords) -> LessonReport:
    works = [work for work in decision.by_lesson[words.name] if work.judged]
    works.sort(key=lambda work: str(work.student).casefold())
    report = LessonReport(words, works, decision.missing(words.name))
    for work in works:
        student, grade = work.student.id, work.grade(auto_only=True)
        if not grade.waits:
            report.shares[student] = grade.so_far / grade.out_of
        report.tallies[student] = Tally(words.name)
        for score in work.scores:
            if score.counts:
                _count(report, student, score)
    return report


def _count(report: LessonReport, student: str, score: Score) -> None:
    outcome, tally = outcome_of(score), report.tallies[student]
    report.rates[score.item.name].who[outcome].append(student)
    if outcome is Outcome.OPEN:
        return
    tally.earned += min(score.points or 0, score.item.max_points)
    tally.out_of += score.item.max_points
    tally.blanks += outcome is Outcome.BLANK
    tally.wrong += outcome in (Outcome.PART, Outcome.NONE)
    if outcome is not Outcome.FULL:
        _count_mistake(report, student, score.item)
    for line, has_it in score.rubric_lines:
        name = score.item.name
        point = report.points.setdefault((name, line.id), MissedPoint(name, line))
        point.marked += 1
        if outcome is not Outcome.FULL and _costs_points(line, has_it):
            point.who.append(student)


def _costs_points(line: RubricItem, has_it: bool) -> bool:
    """A point that was not made, or a deduction that applies."""
    return line.points < 0 if has_it else line.points > 0


def _count_mistake(report: LessonReport, student: str, item: Item) -> None:
    if not (idea := idea_behind(item.result, report.words.exercises[item.name])):
        return
    missed = report.ideas.setdefault(idea, MissedIdea(idea))
    slip = missed.slips.setdefault((item.name, item.result.mistake), Slip(item))
    if len(item.answer) < len(slip.example.answer):
        slip.example = item
    slip.who.append(student)
    missed.who.add(student)
    report.tallies[student].ideas.append(idea)


@dataclass
class RecurringIdea:
    idea: Idea
    who: set[str] = field(default_factory=set)
    lessons: list[tuple[LessonReport, MissedIdea]] = field(default_factory=list)


def across_lessons(lessons: Sequence[LessonReport]) -> list[RecurringIdea]:
    """The ideas that were missed in more than one lesson, by how many students missed them."""
    found: dict[Idea, RecurringIdea] = {}
    for lesson in lessons:
        for idea, missed in lesson.ideas.items():
            recurring = found.setdefault(idea, RecurringIdea(idea))
            recurring.who |= missed.who
            recurring.lessons.append((lesson, missed))
    repeated = (recurring for recurring in found.values() if len(recurring.lessons) > 1)
    general = (recurring for recurring in repeated if not recurring.idea.exercise)
    return sorted(general, key=lambda recurring: -len(recurring.who))
