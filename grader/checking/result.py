"""The verdict on one answer, ready to be shown or stored."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


class Status(StrEnum):
    PASSED = "passed"
    NEARLY_RIGHT = "nearly_right"  # wrong only on a special input, such as 0/0
    WRONG = "wrong"
    NOT_ATTEMPTED = "not_attempted"
    ERROR = "error"
    TIMEOUT = "timeout"
    NEEDS_MARKING = "needs_marking"
    MARKED = "marked"
    UNREADABLE = "unreadable"
    NOT_SET = "not_set"  # added to the lesson after this student was given it


@dataclass(frozen=True)
class Table:
    """Rows of text, each starting with its heading. Headings are empty in a matrix."""

    caption: str
    rows: list[list[str]]


@dataclass(frozen=True)
class Result:
    exercise: str
    status: Status
    says: str = ""  # what the answer does
    nudge: str = ""
    mistake: str = ""  # a short name, when the cause is known
    example: list[Table] = field(default_factory=list)
    printed: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Result":
        example = [Table(**table) for table in data["example"]]
        return cls(**{**data, "status": Status(data["status"]), "example": example})
