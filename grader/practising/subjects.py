"""Turns what a learner asks for into kinds of problem."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral

from grader.checking.call_slips import usage
from grader.errors import UserError
from grader.exercises.registry import closest
from grader.lesson_names import pick_lesson
from grader.problems.model import Kind


def lesson_number(name: str) -> int | None:
    """None for a class's own lesson that has no number."""
    start = name.partition("_")[0]
    return int(start) if start.isdecimal() else None


@dataclass(frozen=True)
class Syllabus:
    """The lessons that this learner has been given and that have problems, with those."""

    lessons: dict[str, list[Kind]]

    @classmethod
    def of(cls, lessons: Sequence[str], kinds: Collection[Kind]) -> "Syllabus":
        found = {name: [k for k in kinds if k.lesson == lesson_number(name)] for name in lessons}
        if not any(found.values()):
            raise UserError("None of your lessons has practice problems yet.")
        return cls({name: own for name, own in found.items() if own})

    @property
    def kinds(self) -> list[Kind]:
        return [kind for own in self.lessons.values() for kind in own]

    def reached(self, begun: Collection[str], tried: Collection[str]) -> list[Kind]:
        """The problems of the lessons `begun`, and the kinds `tried`. At least one lesson's."""
        numbers = set(map(lesson_number, begun))
        if found := [kind for kind in self.kinds if kind.lesson in numbers or kind.name in tried]:
            return found
        return next(iter(self.lessons.values()))

    def about(self, subject: object) -> list[Kind]:
        """A lesson's problems, or a topic's. A word that could be either is the topic."""
        if isinstance(subject, bool) or not isinstance(subject, str | Integral):
            raise UserError(usage("practice", []))
        text = re.sub(r"(?i)^lesson[\s_]*", "", str(subject).strip())
        if on_topic := [kind for kind in self.kinds if _folded(kind.topic) == _folded(text)]:
            return on_topic
        with suppress(UserError):
            words = re.sub(r"(?<=\w)[\s-]+", "_", text.lower())
            lesson = pick_lesson(words, list(self.lessons))
            if words[:1].isdecimal() or f"_{words}_" in f"{lesson}_":  # half a word is a typo
                return self.lessons[lesson]
        raise UserError(self._no_such(text))

    def _no_such(self, text: str) -> str:
        numbers = ", ".join(str(lesson_number(name)) for name in self.lessons)
        if text.removeprefix("-").isdecimal():
            return f"You have no problems for lesson {text}. Choose from lessons {numbers}."
        topics = list(dict.fromkeys(kind.topic for kind in self.kinds))
        containing = (topic for topic in topics if text and _folded(text) in _folded(topic))
        close = closest(text, [*topics, *self.lessons]) or next(containing, "")
        guess = f' Did you mean `practice("{close}")`?' if close else ""
        return f'There is no topic called "{text}".{guess} The topics are: {", ".join(topics)}.'


def within_reach(kinds: Sequence[Kind], reached: Collection[Kind]) -> list[Kind]:
    """A topic can return in later lessons. Keep its first, and those that have been reached."""
    first = min(kind.lesson for kind in kinds)
    return [kind for kind in kinds if kind.lesson == first or kind in reached]


def _folded(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
