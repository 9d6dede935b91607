"""Which notebook counts, of all that a student or their group handed in for one lesson.

1. A notebook with no answers never replaces one with answers.
2. If the instructor has settled the case, the notebook that they chose last counts.
3. Otherwise each student's latest hand-in counts.
4. If that leaves different notebooks, or one that cannot be read, the grade waits.

Only what came in a download for this lesson is looked at: see `hand_ins`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom.deciding.hand_ins import HandIn, grouped, identity
from grader.classroom.deciding.reasons import Code
from grader.classroom.facts import Arrival, Content

_WAITS_FOR = {Content.UNREADABLE: Code.UNREADABLE, Content.NO_NOTEBOOK: Code.NO_NOTEBOOK}


@dataclass(frozen=True)
class Choice:
    hand_ins: list[HandIn]
    files: tuple[Arrival, ...]
    wait: Code | None

    @property
    def notebook(self) -> Arrival | None:
        return None if self.wait else self.files[0]

    @property
    def is_settled(self) -> bool:
        return self.hand_ins[0].is_settlement


def which_counts(handed_in: Sequence[HandIn]) -> Choice:
    """`handed_in` is in the order that it was taken in."""
    candidates = without_blanks_over_answers(handed_in)
    chosen = last_settlement(candidates) or latest_of_each_student(candidates)
    files = tuple({identity(file): file for one in chosen for file in one.files}.values())
    return Choice(chosen, files, reason_to_wait(files))


def without_blanks_over_answers(handed_in: Sequence[HandIn]) -> Sequence[HandIn]:
    if any(one.content is Content.ANSWERS for one in handed_in):
        return _holding(handed_in, Content.ANSWERS, Content.UNREADABLE)
    return handed_in


def last_settlement(handed_in: Sequence[HandIn]) -> list[HandIn]:
    return [one for one in handed_in if one.is_settlement][-1:]


def latest_of_each_student(handed_in: Sequence[HandIn]) -> list[HandIn]:
    """A blank, or an attempt with no notebook, is chosen only when there is nothing else."""
    candidates = (
        _holding(handed_in, Content.ANSWERS, Content.UNREADABLE)
        or _holding(handed_in, Content.BLANK)
        or handed_in
    )
    return [latest(own) for own in grouped(candidates, lambda one: one.student).values()]


def latest(handed_in: Sequence[HandIn]) -> HandIn:
    """Where the downloads do not say which is later, it is the one that was new most recently."""
    first_seen = list(dict.fromkeys(one.identity for one in handed_in))
    newest = [one for one in handed_in if not any(is_older(one, other) for other in handed_in)]
    return max(reversed(newest or handed_in), key=lambda one: first_seen.index(one.identity))


def is_older(one: HandIn, other: HandIn) -> bool:
    if one.time and other.time:
        return one.time < other.time
    return 0 < one.upload_number < other.upload_number


def reason_to_wait(files: Sequence[Arrival]) -> Code | None:
    if unusable := [_WAITS_FOR[file.content] for file in files if file.content in _WAITS_FOR]:
        return unusable[0]
    return Code.SEVERAL_NOTEBOOKS if len(files) > 1 else None


def _holding(handed_in: Sequence[HandIn], *kinds: Content) -> list[HandIn]:
    return [one for one in handed_in if one.content in kinds]
