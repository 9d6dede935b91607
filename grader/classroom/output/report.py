"""The figures behind the instructor's report."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass

from grader.checking.result import Status
from grader.classroom.deciding.standing import Standing, Work
from grader.classroom.facts import Student
from grader.classroom.judging.results import Item

MISTAKES_SHOWN = 8


@dataclass(frozen=True)
class CommonMistake:
    count: int
    example: Item


@dataclass(frozen=True)
class LessonReport:
    name: str
    works: list[Work]
    missing: list[Student]
    median: float | None  # of the automatic share
    histogram: list[int]  # tenths of the automatic points
    statuses: dict[str, Counter[Status]]  # for each automatic exercise
    mistakes: list[CommonMistake]


def summarise(standing: Standing, lesson: str) -> LessonReport:
    works = [work for work in standing.by_lesson[lesson] if work.judged]
    grades = (work.grade(auto_only=True) for work in works)
    shares = [grade.so_far / grade.out_of for grade in grades if not grade.waits]
    tenths = Counter(min(int(share * 10 + 1e-9), 9) for share in shares)
    statuses: dict[str, Counter[Status]] = defaultdict(Counter)
    made: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in (score.item for work in works for score in work.scores if score.counts):
        if item.is_automatic:
            statuses[item.result.exercise][item.result.status] += 1
        if item.result.mistake:
            made[item.result.exercise, item.result.mistake].append(item)
    commonest = sorted(made.values(), key=len, reverse=True)[:MISTAKES_SHOWN]
    return LessonReport(
        lesson,
        works,
        standing.missing(lesson),
        statistics.median(shares) if shares else None,
        [tenths[tenth] for tenth in range(10)],
        statuses,
        [CommonMistake(len(items), min(items, key=lambda i: len(i.answer))) for items in commonest],
    )
