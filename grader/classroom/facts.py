"""What has happened in a class. Facts are only ever added to; everything else is derived."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

PLAIN = "plain"  # the system of a folder that the instructor put together


@dataclass(frozen=True)
class Student:
    """One person.

    `id` is safe as an nbgrader id and as a folder name. `keys` holds every identifier the person
    has been seen under, as `kind:value`; the next download and the grade file are matched on them.
    """

    id: str
    name: str = ""
    email: str = ""
    lms_id: str = ""
    keys: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "keys", tuple(self.keys))

    def values(self, kind: str) -> list[str]:
        """This person's identifiers of one kind."""
        return [key.partition(":")[2] for key in self.keys if key.startswith(f"{kind}:")]

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name not in ("", self.id) else self.id


class Content(StrEnum):
    """What a file that was handed in turned out to be."""

    ANSWERS = "answers"  # a lesson with at least one answer
    BLANK = "blank"  # a lesson with none
    UNREADABLE = "unreadable"  # it may be a notebook, but cannot be opened or read
    NO_NOTEBOOK = "no_notebook"  # an attempt that holds only a PDF, a link or a comment


@dataclass(frozen=True, slots=True)
class Arrival:
    """One file from one student. A team's file is an arrival for each member."""

    student: str  # empty if nobody can tell whose it is
    origin: str  # its place in the download. For display only: it may hold any character
    content: Content
    lesson: str = ""
    sha256: str = ""  # empty if there were no bytes to keep
    handout: str = ""  # the version of the lesson that it was started from
    detail: str = ""  # for people: what is wrong with it, or why its sender is unknown
    sent_at: str = ""  # ISO 8601; with no offset if the download names no zone
    time_missing: bool = False  # it may be late, and the download does not say when it was sent
    flagged_late: bool = False
    upload_number: int = 0  # Canvas gives no times, but numbers its uploads in order
    assignment: str = ""  # the same for files sent to one assignment, where the LMS says
    team: str = ""
    feedback_name: str = ""  # how a page must be named for the LMS to take it back
    other_lesson: str = ""  # whose answers have been pasted into it
    settles_a_group: bool = False  # it was chosen while the student was in a listed group


@dataclass(frozen=True)
class Download:
    """One reading of a download. A later one with the same digest corrects it."""

    digest: str  # of its content, wherever it lay and however it was packed
    system: str
    lessons: tuple[str, ...]  # what it is for
    arrivals: tuple[Arrival, ...]
    lessons_given: bool = False  # by the instructor, and not read from the notebooks
    roster_given: bool = False
    worksheet: str = ""  # the key of the Moodle worksheet that was given with it
    timezone: str = ""  # of its times, if the instructor gave one for this download
    settled_from: str = ""  # the folder's path, if these are notebooks chosen to count


def latest_readings(downloads: Iterable[Download]) -> list[Download]:
    """Each download once, as it was last read, in the order that they first came."""
    return list({download.digest: download for download in downloads}.values())


@dataclass(frozen=True, slots=True)
class Mark:
    """A person's score for one answer."""

    student: str
    lesson: str
    exercise: str
    notebook: str  # the SHA-256 of the notebook that they saw
    answer: str  # a digest of the answer that they saw
    points: float | None  # as typed. With no ticks either, it takes an earlier mark back
    out_of: float
    extra_credit: float
    by: str
    at: str
    ticks: tuple[str, ...] | None = None  # the rubric items that it has, if it was marked by them
    is_independent: bool = False  # made without sight of other people's, so it replaces none


@dataclass(frozen=True, slots=True)
class Comment:
    student: str
    lesson: str
    cell: str  # the answer's cell
    text: str
    by: str
    at: str
    is_independent: bool = False
    notebook: str = ""  # the SHA-256 of the notebook that they saw, if that is known


@dataclass(frozen=True, slots=True)
class RubricItem:
    id: str
    text: str
    points: float
    since: str = ""  # when it was added, unless it came from the mark scheme


@dataclass(frozen=True)
class Rubric:
    """The whole rubric of a question, after a change."""

    lesson: str
    exercise: str
    items: tuple[RubricItem, ...]
    out_of: float
    by: str = ""
    at: str = ""

    def total(self, ticks: Iterable[str]) -> float:
        return round(sum(item.points for item in self.items if item.id in ticks), 6)

    def scaled_to(self, out_of: float) -> "Rubric":
        factor = out_of / self.out_of if self.out_of else 1
        items = tuple(replace(item, points=item.points * factor) for item in self.items)
        return replace(self, items=items, out_of=out_of)


@dataclass(frozen=True)
class Upload:
    """An export: which column stands for which lessons, and on what terms."""

    lessons: tuple[str, ...]
    column: str  # identifies it in any later grade file of the course
    title: str
    maximum: float
    auto_only: bool = False
    partial: bool = False  # a lesson that was not handed in adds 0 to the sum
    written: dict[str, float] = field(default_factory=dict)  # by student


@dataclass(frozen=True)
class Facts:
    """Each list is in the order of events."""

    students: list[Student] = field(default_factory=list)
    downloads: list[Download] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    rubrics: list[Rubric] = field(default_factory=list)
