"""Each change of a grade, with its causes, kept for regrade requests."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto

from grader.classroom import records
from grader.classroom.deciding.decision import Decision, Work
from grader.classroom.deciding.reasons import Code
from grader.classroom.deciding.scores import Score
from grader.classroom.folder import ClassFolder


class Cause(StrEnum):
    HANDED_IN = auto()
    REPLACED = auto()
    SETTLED = auto()
    WITHDRAWN = auto()  # no notebook counts now
    LEFT_OUT = auto()
    RESTORED = auto()  # after a time with no grade
    LESSON_EDITED = auto()
    GRADER_CHANGED = auto()
    JUDGED_AGAIN = auto()
    FIRST_MARKED = auto()
    MARKED = auto()
    REGROUPED = auto()
    PARTIAL_CREDIT = auto()
    LATENESS = auto()
    LOGIN = auto()


@dataclass(frozen=True)
class State:
    """What a grade rests on."""

    notebook: str = ""
    origin: str = ""
    lesson_digest: str = ""
    rules: str = ""
    scores: dict[str, float | None] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)  # when each was given
    share_lost: float = 0
    points: float = 0  # so far
    out_of: float = 0
    partial_credit: float = 0
    is_doubted: bool = False  # it waits for more than marking
    partners: list[str] = field(default_factory=list)
    login: str = ""  # of a quiz


@dataclass(frozen=True)
class Change:
    student: str
    lesson: str
    at: str
    command: str
    causes: list[Cause]
    before: State
    after: State

    @property
    def exercises(self) -> list[str]:
        old, new = self.before.scores, self.after.scores
        return [name for name in old | new if old.get(name, "") != new.get(name, "")]


def load(folder: ClassFolder) -> list[Change]:
    changes, last = [], dict[tuple[str, str], State]()
    for student, lesson, at, command, causes, state in records.entries(folder, "history"):
        before, last[student, lesson] = last.get((student, lesson), State()), State(**state)
        causes = list(map(Cause, causes))
        changes.append(Change(student, lesson, at, command, causes, before, last[student, lesson]))
    return changes


def record(
    folder: ClassFolder, earlier: list[Change], decision: Decision, command: str, now: str
) -> list[Change]:
    """Store and return what has changed since the last entry."""
    last = {(change.student, change.lesson): change.after for change in earlier}
    changes, left_out = [], {student.id for student in decision.left_out}
    for key in sorted({*last, *((work.student.id, work.lesson) for work in decision.works)}):
        work = decision.work(*key)
        if work and any(wait.code is Code.NOT_JUDGED for wait in work.waits):
            continue
        before, after = last.get(key, State()), _state(work)
        if _outcome(before) != _outcome(after):
            is_settled = bool(work and work.party.choice.is_settled)
            found = [Cause.LEFT_OUT] if key[0] in left_out else _causes(before, after, is_settled)
            causes = list(dict.fromkeys(found))
            if key in last and not before.notebook:
                causes.append(Cause.RESTORED)
            changes.append(Change(*key, now, command, causes, before, after))
    entries = [(c.student, c.lesson, c.at, c.command, c.causes, c.after) for c in changes]
    records.append(folder, "history", entries)
    return changes


def _state(work: Work | None) -> State:
    partners = work.party.members if work and work.party.team else []
    if not (work and work.notebook and work.judged):
        return State(partners=partners)
    scores, grade = [score for score in work.scores if score.counts], work.grade()
    return State(
        work.notebook.sha256[:20],
        work.notebook.origin,
        work.judged.lesson_digest[:16],
        work.judged.rules[:16],
        {score.item.name: score.points for score in scores},
        {score.item.name: _marked_at(score) for score in scores if score.mark},
        round(work.share_lost, 6),
        round(grade.so_far, 6),
        grade.out_of,
        max((score.partial_credit for score in scores), default=0),
        any(wait.code is not Code.UNMARKED for wait in grade.waits),
        partners,
        work.judged.login,
    )


def _marked_at(score: Score) -> str:
    return " ".join(given.at for given in (score.mark, score.rubric) if given)


def _outcome(state: State) -> tuple:
    return state.notebook, state.scores, state.share_lost, state.points, state.out_of, state.login


def _causes(before: State, after: State, is_settled: bool) -> Iterator[Cause]:
    if before.notebook not in ("", after.notebook) and before.partners != after.partners:
        yield Cause.REGROUPED
    if not after.notebook:
        yield Cause.WITHDRAWN
        return
    if not before.notebook:
        yield Cause.SETTLED if is_settled else Cause.HANDED_IN
        return
    moved = [n for n in before.scores | after.scores if before.scores.get(n) != after.scores.get(n)]
    marked = [name for name in moved if before.marks.get(name) != after.marks.get(name)]
    if before.notebook != after.notebook:
        yield Cause.SETTLED if is_settled else Cause.REPLACED
    elif before.login != after.login:
        yield Cause.LOGIN
        marked = []
    elif moved != marked or before.out_of != after.out_of and not marked:
        yield _why_judged_differently(before, after)
    for name in marked:
        yield Cause.FIRST_MARKED if before.scores.get(name) is None else Cause.MARKED
    if before.share_lost != after.share_lost:
        yield Cause.LATENESS


def _why_judged_differently(before: State, after: State) -> Cause:
    if before.lesson_digest != after.lesson_digest:
        return Cause.LESSON_EDITED
    if before.rules != after.rules:
        return Cause.GRADER_CHANGED
    is_same_share = before.partial_credit == after.partial_credit
    return Cause.JUDGED_AGAIN if is_same_share else Cause.PARTIAL_CREDIT
