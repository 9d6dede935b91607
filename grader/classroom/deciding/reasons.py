"""Why a grade waits, and what else an instructor should know. `output.wording` has the words."""

from dataclasses import dataclass
from enum import StrEnum, auto

from grader.classroom.facts import Arrival


class Code(StrEnum):
    # The grade waits.
    MISSING = auto()
    NO_NOTEBOOK = auto()
    UNREADABLE = auto()
    SEVERAL_NOTEBOOKS = auto()
    NOT_JUDGED = auto()
    TIME_UNKNOWN = auto()
    DAYS_FOR_NOBODY = auto()  # a line of the settings may be meant for this late student
    MAY_BE_ONE_PERSON = auto()  # only a sum waits
    UNMARKED = auto()
    UNSCORED = auto()  # the grader could not judge an answer
    MARK_FOR_EARLIER_ANSWER = auto()
    MARK_OUT_OF_RANGE = auto()
    MARKS_DISAGREE = auto()
    NOTHING_TO_SCORE = auto()
    UNCLEAR_ANSWER = auto()  # in a quiz, as are the logins
    LOGIN_MISSING = auto()
    LOGIN_CHANGED = auto()
    LOGIN_OF_ANOTHER = auto()
    SETTLED_LOGIN_IN_DOUBT = auto()
    NOTHING_FITS = auto()

    # A file does not count.
    UNKNOWN_SENDER = auto()
    FOR_ANOTHER_LESSON = auto()
    HAS_NO_ANSWERS = auto()
    OVERRULED = auto()  # by a settlement
    SETTLED_FOR_A_FORMER_GROUP = auto()
    SUPERSEDED = auto()
    NOT_A_NOTEBOOK = auto()

    # The grade stands, but was reached in a way that should be said.
    HOLDS_ANOTHER_LESSON = auto()
    NEVER_HAD = auto()
    MARK_RESCALED = auto()
    LATE_WITHOUT_PENALTY = auto()
    PARTNERS_DIFFER = auto()
    NAMES_NOBODY = auto()
    UNKNOWN_MEMBER = auto()
    NOT_LEFT_OUT = auto()
    CHANGED_SINCE_EXPORT = auto()
    GONE_SINCE_EXPORT = auto()
    DUE_IN_GRADEBOOK = auto()
    LOGIN_MISTYPED = auto()
    LOGIN_ERASED = auto()
    LOGIN_SHARED = auto()
    LOGIN_FOR_NOBODY = auto()
    FITS_A_CLASSMATE = auto()


@dataclass(frozen=True, slots=True)
class Reason:
    code: Code
    student: str = ""
    lesson: str = ""
    exercise: str = ""
    files: tuple[Arrival, ...] = ()
    detail: str = ""  # for people only
