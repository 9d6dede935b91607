"""Which kind of problem comes next, and how well each topic is known. Both are pure.

After it is answered a kind rests, for longer each time that it goes well. Time is counted in
problems, and a day counts as several. The kind that is furthest through its rest comes next.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from grader.practising.record import Attempt
from grader.problems.model import Kind

RESTS = (3, 9, 27, 81, 243)  # in problems, by strength: a miss is back within three
NEW_KIND_EVERY = 2  # problems, or as near as the others allow
PROBLEMS_IN_A_DAY = 10
RIGHT_IN_A_ROW_TO_BE_SOLID = 2


class Grasp(StrEnum):
    SOLID = "Solid"
    GROWING = "Getting there"
    SHAKY = "Needs work"
    UNTRIED = "Not tried"


@dataclass
class _Track:
    """How one kind has gone. `first` and `last` are places among all the attempts."""

    first: int
    last: int
    when: datetime
    right_in_a_row: int = 0
    misses: int = 0

    @property
    def was_just_missed(self) -> bool:
        return self.right_in_a_row == 0

    @property
    def rest(self) -> int:
        strength = self.right_in_a_row + (self.misses == 0)
        return RESTS[min(strength, len(RESTS) - 1)]


def _tracks(attempts: Sequence[Attempt]) -> dict[str, _Track]:
    tracks: dict[str, _Track] = {}
    for place, attempt in enumerate(attempts):
        if attempt.kind not in tracks:
            tracks[attempt.kind] = _Track(place, place, attempt.when)
        track = tracks[attempt.kind]
        track.last, track.when = place, attempt.when
        track.right_in_a_row = track.right_in_a_row + 1 if attempt.is_right else 0
        track.misses += not attempt.is_right
    return tracks


def next_kind(names: Sequence[str], attempts: Sequence[Attempt], now: datetime) -> str:
    """One of `names`. A tie goes to the first."""
    tracks = _tracks(attempts)
    newest = max((tracks[name].first for name in names if name in tracks), default=-NEW_KIND_EVERY)

    def share_of_rest(name: str) -> float:
        if name not in tracks:
            return (len(attempts) - newest) / NEW_KIND_EVERY
        days = max(now - tracks[name].when, timedelta()) / timedelta(days=1)
        return (len(attempts) - tracks[name].last + days * PROBLEMS_IN_A_DAY) / tracks[name].rest

    def is_due_a_retry(name: str) -> bool:
        return name in tracks and tracks[name].was_just_missed and share_of_rest(name) >= 1

    just_asked = attempts[-1].kind if attempts else None
    choices = [name for name in names if name != just_asked or is_due_a_retry(name)] or names
    retries = [] if _needs_a_change(attempts) else list(filter(is_due_a_retry, choices))
    return max(retries or choices, key=share_of_rest)


def _needs_a_change(attempts: Sequence[Attempt]) -> bool:
    """A retry has just been missed again. If retries always came first, they could be all."""
    if not attempts:
        return False
    last = attempts[-1]
    before = next((one for one in reversed(attempts[:-1]) if one.kind == last.kind), None)
    return before is not None and not before.is_right and not last.is_right


def grasp_of_topics(kinds: Iterable[Kind], attempts: Sequence[Attempt]) -> dict[str, Grasp]:
    tracks = _tracks(attempts)
    by_topic = defaultdict(list)
    for kind in kinds:
        by_topic[kind.topic].append(tracks.get(kind.name))
    return {topic: _grasp(own) for topic, own in by_topic.items()}


def _grasp(tracks: Sequence[_Track | None]) -> Grasp:
    tried = [track for track in tracks if track]
    if not tried:
        return Grasp.UNTRIED
    if any(track.was_just_missed for track in tried):
        return Grasp.SHAKY
    is_sure = all(track and track.right_in_a_row >= RIGHT_IN_A_ROW_TO_BE_SOLID for track in tracks)
    return Grasp.SOLID if is_sure else Grasp.GROWING
