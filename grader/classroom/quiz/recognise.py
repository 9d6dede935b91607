"""Tells whether a notebook is a quiz, and which edition of which."""

import re
from collections.abc import Collection, Sequence

from grader.classroom.folder import ClassFolder
from grader.running.saved import SavedCell, Unreadable

SETUP = re.compile(r"# metrics-course quiz ([0-9a-f]{12})")
CELL_ID = re.compile(r"([0-9a-f]{12})-([a-z]+)-?(\d{0,3})")  # edition, role, question


class QuizReader:
    def __init__(self, folder: ClassFolder) -> None:
        self._folder = folder
        paths = ((name, path) for name in folder.quizzes for path in folder.quiz_keys(name))
        self._quiz_of = {path.stem.partition("-")[2]: name for name, path in paths}

    def read(
        self, content: bytes, cells: Sequence[SavedCell], stamp: str
    ) -> tuple[str, str, bool] | None:
        """The quiz, its edition, and whether it has answers. None if it is no quiz."""
        if not (edition := _edition_in(cells, stamp, self._quiz_of)):
            return None

        from grader.classroom.quiz import key, sheets  # a class with no quiz never loads them

        quiz = key.load(self._folder, self._quiz_of[edition])
        sheet = sheets.read_sheet(content, quiz.edition(edition), cells)
        return quiz.name, edition, sheet.has_answers


def _edition_in(cells: Sequence[SavedCell], stamp: str, known: Collection[str]) -> str:
    """Any one of the first cell, a cell's id and the notebook's metadata is enough."""
    in_setup = {found[1] for cell in cells if (found := SETUP.search(cell.source[:500]))}
    in_ids = {name[:12] for cell in cells for name in cell.ids}
    editions = in_setup | (in_ids | {stamp}).intersection(known)
    if len(editions) > 1:
        raise Unreadable("The notebook mixes two quizzes. Each needs its own file.")
    if editions.difference(known):
        raise Unreadable("The notebook is a quiz whose key is not in this class folder.")
    return editions.pop() if editions else ""
