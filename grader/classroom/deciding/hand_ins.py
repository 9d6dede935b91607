"""Sorts the files of every download into hand-ins: what one student sent at once for a lesson."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cached_property
from typing import TypeVar

from grader.classroom.facts import Arrival, Content, Download
from grader.classroom.settings import as_stored, find_zone

_Item = TypeVar("_Item")
_Key = TypeVar("_Key", bound=Hashable)
_MOST_TELLING_FIRST = (Content.ANSWERS, Content.UNREADABLE, Content.BLANK, Content.NO_NOTEBOOK)


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    groups: dict[_Key, list[_Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def identity(file: Arrival) -> str:
    return file.sha256 or file.detail


def time_of(file: Arrival, download: Download, zone: tzinfo | None) -> datetime | None:
    """In naive UTC. A time with no zone is in the download's, or else the class's."""
    if not file.sent_at:
        return None
    moment = datetime.fromisoformat(file.sent_at)
    return as_stored(moment.replace(tzinfo=moment.tzinfo or find_zone(download.timezone) or zone))


@dataclass(frozen=True, eq=False)
class HandIn:
    student: str
    lesson: str
    files: tuple[Arrival, ...]  # all different, and of one kind
    download: Download
    time: datetime | None

    @property
    def content(self) -> Content:
        return self.files[0].content

    @property
    def is_settlement(self) -> bool:
        return bool(self.download.settled_from)

    @cached_property
    def identity(self) -> frozenset[str]:
        return frozenset(map(identity, self.files))

    @property
    def upload_number(self) -> int:
        return max(file.upload_number for file in self.files)


def hand_ins(downloads: Sequence[Download], zone: tzinfo | None) -> Iterator[HandIn]:
    """In the order that they were taken in. A download hands in only the lessons that it is for."""
    for download in downloads:
        for student, sent in grouped(download.arrivals, lambda file: file.student).items():
            for lesson in download.lessons if student else ():
                relevant = [f for f in sent if _stands_for(f, lesson, sent, download.lessons)]
                for attempt in _attempts(relevant):
                    files = _most_telling(attempt)
                    yield HandIn(
                        student, lesson, files, download, time_of(files[0], download, zone)
                    )


def _stands_for(file: Arrival, lesson: str, sent: list[Arrival], lessons: Sequence[str]) -> bool:
    """What cannot be read may be any lesson, unless its path or its attempt says which."""
    if file.lesson:
        return file.lesson == lesson
    if named := [name for name in lessons if name in file.origin]:
        return lesson in named
    beside = (other for other in sent if other.sent_at == file.sent_at)
    return not any(other.content is Content.ANSWERS and other.lesson in lessons for other in beside)


def _attempts(files: list[Arrival]) -> list[list[Arrival]]:
    """Files that cannot be put in order within one assignment are one attempt."""
    if all(file.sent_at and file.assignment == files[0].assignment for file in files):
        return list(grouped(files, lambda file: file.sent_at).values())
    return [files]


def _most_telling(files: list[Arrival]) -> tuple[Arrival, ...]:
    kind = min((file.content for file in files), key=_MOST_TELLING_FIRST.index)
    return tuple({identity(file): file for file in files if file.content is kind}.values())
