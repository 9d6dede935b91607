"""When a notebook was sent, and how late that is."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo

from grader.classroom import lms
from grader.classroom.deciding.counting import Choice
from grader.classroom.deciding.hand_ins import time_of
from grader.classroom.facts import PLAIN, Arrival, Download, Student
from grader.classroom.settings import Settings

DAY = 86400
Copy = tuple[Arrival, Download]
Penalty = Callable[[str, float, float], float | None]  # of a student, their score and seconds late


def percent_per_day(percent: float) -> Penalty:
    """A day that has begun counts in full."""

    def penalty(student: str, score: float, seconds_late: float) -> float | None:
        return score * min(1, math.ceil(seconds_late / DAY) * percent / 100) if percent else None

    return penalty


@dataclass(frozen=True)
class NbgraderRules:
    """What the instructor has set through nbgrader itself. The settings file comes first."""

    penalty: Penalty = lambda student, score, seconds: None
    due: Mapping[str, datetime] = field(default_factory=dict)
    extensions: Mapping[tuple[str, str], timedelta] = field(default_factory=dict)  # student, lesson


@dataclass(frozen=True)
class Sent:
    time: datetime | None = None  # naive UTC
    is_unknown: bool = False  # it may be late; a notebook with no time is otherwise on time
    flagged_late: bool = False


def when_sent(choice: Choice, copies: Sequence[Copy], zone: tzinfo | None) -> Sent:
    """A notebook was sent when its first copy was, unless a settlement gives a time."""
    chosen = choice.hand_ins[0]
    if choice.is_settled and chosen.time:
        return Sent(chosen.time)
    by_lms = [(file, download) for file, download in copies if download.system != PLAIN]
    for_lesson = [copy for copy in by_lms if chosen.lesson in copy[1].lessons]
    witnesses = for_lesson or by_lms or copies
    if times := [time for copy in witnesses if (time := time_of(*copy, zone))]:
        return Sent(min(times))
    if by_lms and not for_lesson:  # being on time for another assignment proves nothing
        return Sent(is_unknown=True)
    return Sent(
        is_unknown=all(file.time_missing for file, _ in witnesses),
        flagged_late=all(file.flagged_late for file, _ in witnesses),
    )


@dataclass(frozen=True)
class Deadline:
    """One lesson's due date and its exceptions, by student id."""

    due: datetime | None
    extensions: dict[str, timedelta]
    days_late: dict[str, float]
    unmatched: list[str]  # names in the settings that fit nobody

    def seconds_late(self, student: str, sent: Sent) -> float | None:
        """None if it cannot be told."""
        if student in self.days_late:
            return math.ceil(self.days_late[student]) * DAY
        if sent.is_unknown and (self.due or sent.flagged_late):
            return None
        if not (sent.time and self.due):
            return 0
        late = sent.time - self.due - self.extensions.get(student, timedelta())
        return max(0, late.total_seconds())


def deadline_of(
    lesson: str,
    settings: Settings,
    nbgrader: NbgraderRules,
    students: Sequence[Student],
    left_out: Sequence[Student],
) -> Deadline:
    extra, late = settings.extension_days.get(lesson, {}), settings.days_late.get(lesson, {})
    found = lms.find_students([*extra, *late], students)
    gone = lms.find_students([*extra, *late], left_out)
    extensions = {who: time for (who, name), time in nbgrader.extensions.items() if name == lesson}
    extensions |= {found[who].id: timedelta(days) for who, days in extra.items() if who in found}
    return Deadline(
        settings.due.get(lesson, nbgrader.due.get(lesson)),
        extensions,
        {found[who].id: days for who, days in late.items() if who in found},
        [who for who in {**extra, **late} if who not in found and who not in gone],
    )
