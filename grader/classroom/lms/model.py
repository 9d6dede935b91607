"""What a download turns out to hold."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

SYSTEMS = ("canvas", "moodle", "blackboard", "brightspace")
PLAIN = "plain"


@dataclass(frozen=True)
class Student:
    """One person. `Student(**json.loads(json.dumps(asdict(student))))` gives it back.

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


@dataclass(frozen=True)
class NotebookFile:
    """A notebook in the download, whether or not it is the one to grade."""

    student: Student | None
    lesson: str | None
    origin: str  # for display only: it may hold any character, and ".."
    submitted_at: datetime | None
    late: bool
    feedback_name: str
    assignment: str  # the same for files sent to one assignment; empty if the LMS does not say
    sha256: str
    read: Callable[[], bytes] = field(repr=False, compare=False)


@dataclass(frozen=True)
class Submission(NotebookFile):
    """The notebook that counts for one student and lesson, or an unreadable one (no lesson)."""

    student: Student


@dataclass(frozen=True)
class Problem:
    """A case for the instructor. `blocking` is false when the work is graded all the same."""

    student: Student | None
    origin: str
    lesson: str | None
    message: str
    blocking: bool = True


@dataclass(frozen=True)
class Intake:
    """A download, sorted out. Its files can be read, in this process, until it is closed."""

    system: str  # one of SYSTEMS, or "plain"
    submissions: list[Submission]
    problems: list[Problem]
    missing: list[Student]
    files: list[NotebookFile]
    students: list[Student]  # `known`, brought up to date, and everyone new: the next `known`
    close: Callable[[], None] = field(repr=False, compare=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
