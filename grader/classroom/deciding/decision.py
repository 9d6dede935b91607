"""Where the class stands. Every page, spreadsheet and upload takes its numbers from here."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import attrgetter

from grader.classroom.deciding.groups import Party
from grader.classroom.deciding.hand_ins import grouped
from grader.classroom.deciding.lateness import DAY, Deadline, Sent
from grader.classroom.deciding.reasons import Code, Reason
from grader.classroom.deciding.scores import Score
from grader.classroom.facts import Arrival, Student, Upload
from grader.classroom.folder import digest
from grader.classroom.judging.results import Judged

_BESIDE_THE_ITEM = attrgetter(*(part.name for part in fields(Score) if part.name != "item"))


@dataclass(frozen=True)
class Grade:
    earned: float = 0  # so far, before any late penalty
    penalty: float = 0
    out_of: float = 0
    waits: Sequence[Reason] = ()

    @property
    def so_far(self) -> float:
        """Extra credit makes up for lost points, but an LMS takes nothing above the maximum."""
        return max(0, min(self.out_of, self.earned - self.penalty))

    @property
    def points(self) -> float | None:
        return None if self.waits else self.so_far

    @property
    def is_capped(self) -> bool:
        return self.earned - self.penalty > self.out_of + 1e-9

    def scaled_to(self, maximum: float) -> float | None:
        if self.points is None:
            return None
        return min(round(self.points / self.out_of * maximum, 2), maximum)


@dataclass(frozen=True)
class Work:
    """What one student handed in for one lesson."""

    student: Student
    party: Party
    waits: list[Reason]  # those that are not about one answer
    judged: Judged | None = None
    scores: list[Score] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)  # by the answer's cell
    sent: Sent = Sent()
    seconds_late: float = 0
    share_lost: float = 0  # to the late penalty

    @property
    def lesson(self) -> str:
        return self.party.lesson

    @property
    def notebook(self) -> Arrival | None:
        return self.party.choice.notebook

    @property
    def days_late(self) -> int:
        return math.ceil(self.seconds_late / DAY)

    @cached_property
    def digest(self) -> str:
        """Changes whenever the work does, so that what shows it need not be made again."""
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        # These three are long, and have shorter forms that tell as much.
        if self.judged and self.judged.checksum:
            parts["judged"] = self.judged.checksum
        parts["scores"] = [*map(_BESIDE_THE_ITEM, self.scores)]
        party = self.party
        parts["party"] = party.lesson, party.team, party.members, party.left, self.notebook
        return digest(parts)

    def grade(self, auto_only: bool = False) -> Grade:
        return self._automatic_grade if auto_only else self._whole_grade

    @cached_property
    def _automatic_grade(self) -> Grade:
        return self._sum_up(auto_only=True)

    @cached_property
    def _whole_grade(self) -> Grade:
        return self._sum_up(auto_only=False)

    def _sum_up(self, auto_only: bool) -> Grade:
        scores = [s for s in self.scores if s.counts and (s.item.is_automatic or not auto_only)]
        earned = sum(score.points or 0 for score in scores)
        out_of = sum(score.item.max_points for score in scores)
        waits = self.waits + [self._reason(score.wait, score) for score in scores if score.wait]
        if not waits and not out_of:
            waits = [Reason(Code.NOTHING_TO_SCORE, self.student.id, self.lesson)]
        return Grade(earned, earned * self.share_lost, out_of, waits)

    def _reason(self, code: Code, score: Score) -> Reason:
        detail = score.item.result.says if code is Code.UNSCORED else f"{score.item.max_points:g}"
        return Reason(code, self.student.id, self.lesson, score.item.name, detail=detail)


@dataclass(frozen=True)
class Decision:
    students: list[Student]
    works: list[Work]
    notes: list[Reason]
    deadlines: dict[str, Deadline]
    uploads: list[Upload]
    left_out: list[Student]  # by the settings
    may_be_doubled: dict[str, Reason]  # students who may be in the class under two ids
    basis: str = field(default="", compare=False)  # a digest of what the works were decided from

    @cached_property
    def by_lesson(self) -> dict[str, list[Work]]:
        return grouped(self.works, lambda work: work.lesson)

    @cached_property
    def _works(self) -> dict[tuple[str, str], Work]:
        return {(work.student.id, work.lesson): work for work in self.works}

    def work(self, student: str, lesson: str) -> Work | None:
        return self._works.get((student, lesson))

    def missing(self, lesson: str) -> list[Student]:
        return [student for student in self.students if not self.work(student.id, lesson)]

    def last_upload(self, lesson: str) -> Upload | None:
        return next((upload for upload in reversed(self.uploads) if lesson in upload.lessons), None)

    @cached_property
    def columns(self) -> list[Upload]:
        """The last upload to each column of the LMS."""
        return list({upload.column: upload for upload in self.uploads}.values())

    def title_of(self, upload: Upload) -> str:
        """Moodle calls every column "Grade"."""
        is_shared = sum(other.title == upload.title for other in self.columns) > 1
        return f"{upload.title} ({' + '.join(upload.lessons)})" if is_shared else upload.title

    def changed_since_export(self) -> Iterator[Reason]:
        exported = {
            (u.column, who): points for u in self.uploads for who, points in u.written.items()
        }
        columns = {upload.column: upload for upload in self.columns}
        in_class = {student.id for student in self.students}
        for (column, who), points in exported.items():
            upload = columns[column]
            lesson = upload.lessons[0] if len(upload.lessons) == 1 else ""
            if self.grade(who, upload).scaled_to(upload.maximum) not in (None, points):
                yield Reason(Code.CHANGED_SINCE_EXPORT, who, lesson, detail=self.title_of(upload))
            elif who in in_class and not any(self.work(who, name) for name in upload.lessons):
                yield Reason(Code.GONE_SINCE_EXPORT, who, lesson, detail=self.title_of(upload))

    def grade(self, student: str, upload: Upload) -> Grade:
        """The sum of the upload's lessons, on its terms."""
        started = any(self.work(student, lesson) for lesson in upload.lessons)
        parts = []
        for lesson in upload.lessons:
            if work := self.work(student, lesson):
                parts.append(work.grade(upload.auto_only))
            elif student in self.may_be_doubled:
                parts.append(Grade(waits=[self.may_be_doubled[student]]))
            elif upload.partial and started:
                parts.append(self._nothing_earned(student, lesson, upload.auto_only))
            else:
                parts.append(Grade(waits=[Reason(Code.MISSING, student, lesson)]))
        if len(parts) == 1:
            return parts[0]
        waits = [wait for part in parts for wait in part.waits]
        return Grade(sum(p.so_far for p in parts), 0, sum(p.out_of for p in parts), waits)

    def _nothing_earned(self, student: str, lesson: str, auto_only: bool) -> Grade:
        """Out of what the lesson is worth now, which any classmate's result shows."""
        judged = next((work.judged for work in self.by_lesson.get(lesson, []) if work.judged), None)
        if not judged:
            return Grade(waits=[Reason(Code.NOT_JUDGED, student, lesson)])
        items = [item for item in judged.items if item.is_automatic or not auto_only]
        return Grade(out_of=sum(item.max_points for item in items))

    def written_to_mark(self) -> int:
        return self.answers_waiting(automatic=False)

    def answers_waiting(self, *, automatic: bool) -> int:
        """A group's answer is marked once."""
        return len(
            {
                (work.party.members[0], work.lesson, score.item.name)
                for work in self.works
                for score in work.scores
                if score.item.is_automatic == automatic and score.wait
            }
        )
