"""Tells which lesson a notebook is, which hand-out it came from, and whether it has answers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from grader.classroom.folder import ClassFolder
from grader.classroom.handout import versions
from grader.classroom.quiz.recognise import QuizReader
from grader.lessons import Lesson, NotANotebook, read_lesson
from grader.running.align import Assignment, Placed, align, is_blank
from grader.running.saved import (
    STAMP,
    Clue,
    Recogniser,
    clues,
    lesson_clues,
    likeness,
    read_stamped,
)


@dataclass(frozen=True)
class Reading:
    lesson: str
    handout: str  # its version
    is_touched: bool
    has_answers: bool
    other_lesson: str = ""  # whose answers have been pasted into it


@dataclass(frozen=True)
class _Handout:
    version: str
    assignment: Assignment  # with itself as master: a reading does not depend on later edits
    clues: set[Clue]

    @property
    def stamp(self) -> object:
        """A copy that was edited in lessons/ has the stamp of the one that it was made from."""
        return self.assignment.released.metadata.get(STAMP)


class Reader:
    def __init__(self, folder: ClassFolder) -> None:
        self._folder = folder
        self._quizzes = QuizReader(folder)
        self._handouts: dict[str, list[_Handout]] = {}

    @cached_property
    def _recogniser(self) -> Recogniser:
        return Recogniser(_every_version(self._folder))

    def read(self, content: bytes) -> Reading:
        """Raises Unreadable for a faulty notebook, and UserError for a fault in its master."""
        cells, stamp = read_stamped(content)
        if quiz := self._quizzes.read(content, cells, stamp):
            name, edition, has_answers = quiz
            return Reading(name, edition, has_answers, has_answers)
        found = clues(cells)
        lesson = self._recogniser.lesson_with(found)
        handouts = self._handouts_of(lesson)
        stamped = [handout for handout in handouts if handout.stamp == stamp]
        handout = max(stamped or handouts, key=lambda one: likeness(one.clues, found))
        placed = align(cells, handout.assignment)
        has_answers = any(_is_an_answer(item, handout.assignment.released) for item in placed)
        is_touched = has_answers or any(map(_is_edited, placed))
        own_code = (item.cell for item in placed if item.is_students_code)
        other = self._recogniser.other_lesson_in(own_code, lesson)
        return Reading(lesson, handout.version, is_touched, has_answers, other)

    def _handouts_of(self, lesson: str) -> list[_Handout]:
        """Today's comes first, and so wins a tie."""
        if lesson not in self._handouts:
            today = versions.current(self._folder, lesson)
            copies = versions.kept(self._folder, lesson)
            self._handouts[lesson] = [
                _Handout(version, Assignment(copy, copy), lesson_clues(copy))
                for version, copy in ({today: copies[today]} | copies).items()
            ]
        return self._handouts[lesson]


def _every_version(folder: ClassFolder) -> Iterator[Lesson]:
    for lesson in folder.lessons:
        with suppress(NotANotebook):  # it matters only if a notebook is of that lesson
            yield read_lesson(folder.master(lesson))
        yield from versions.kept(folder, lesson).values()


def _is_edited(item: Placed) -> bool:
    """Changed by more than an editor or an encoding would change it."""
    return item.is_changed and (item.part is None or item.cell.gist != item.part.gist)


def _is_an_answer(item: Placed, handout: Lesson) -> bool:
    if not item.is_changed or is_blank(item.cell.source):
        return False
    if item.part and item.part.master.is_answer:
        is_prose = not item.part.master.is_code  # which may have no ASCII in it at all
        return is_prose or _is_edited(item)
    return item.is_students_code and _is_edited(item) and _answers_elsewhere(item, handout)


def _answers_elsewhere(item: Placed, handout: Lesson) -> bool:
    """It defines what an answer cell should, or gives `check` something of its own."""
    asked = {check.name: check.expression for check in handout.checks}
    if item.cell.defines & (handout.answer_names | set(asked.values())):
        return True
    return any(given != asked.get(name, given) for name, given in item.cell.checks.items())
