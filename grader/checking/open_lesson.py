"""Finds the lesson that a kernel is running. A kernel can see only what has been saved."""

import os
from collections.abc import Iterator
from pathlib import Path

from grader import class_files, folders
from grader.lessons import Cell, Lesson, NotANotebook, read_lesson


def course() -> Path | None:
    return class_files.enclosing_course(Path.cwd())


def learners_folder() -> Path:
    """The folder that holds the lessons' folders. For a notebook on its own, the one it is in."""
    here = Path.cwd()
    names = set(folders.lessons_in(folders.SHIPPED / "lessons"))
    nearby = (here, here.parent)
    return next((one for one in nearby if any((one / name).is_dir() for name in names)), here)


def saved_lesson(exercise: str = "") -> Lesson | None:
    """This notebook as last saved. `exercise` is one that it has, to tell it from others."""
    here = Path.cwd()
    opened_as = here / Path(os.environ.get("JPY_SESSION_NAME", "")).name
    for path in (opened_as, folders.notebook_path(here.parent, here.name)):
        if lesson := _read(path):
            return lesson
    # Renamed since its kernel started, or in an editor that does not name it.
    nearby = filter(None, map(_read, here.glob("*.ipynb")))
    fitting = [lesson for lesson in nearby if not exercise or _has_check(lesson, exercise)]
    return fitting[0] if len(fitting) == 1 else None


def saved_course(home: Path) -> dict[str, Lesson]:
    """The copy of each lesson that was saved last, by the name of its folder in `home`."""
    lessons = {}
    for folder in sorted(home.glob("[!.]*/")):
        paths = sorted(folders.notebooks_in(folder), key=lambda path: -path.stat().st_mtime)
        if lesson := next(filter(None, map(_read, paths)), None):
            lessons[folder.name] = lesson
    return lessons


def cell_that_makes(name: str) -> Cell | None:
    """The cell of this lesson, other than an answer, that first gives `name` a value."""
    saved = saved_lesson()
    answers = {cell.grade_id for cell in saved.graded} if saved else set()
    for lesson in _known_lessons():
        if answers & {cell.grade_id for cell in lesson.graded}:
            makers = (c for c in lesson.cells if name in c.defines and not c.is_answer)
            if cell := next(makers, None):
                return cell
    return None


def written_questions() -> dict[str, Cell]:
    """The cells for written answers, by name: the course's, and this notebook's own."""
    return {
        cell.grade_id: cell
        for lesson in _known_lessons()
        for cell in lesson.cells
        if cell.is_written
    }


def _known_lessons() -> Iterator[Lesson]:
    folder = folders.SHIPPED / "lessons"
    shipped = [_read(folders.notebook_path(folder, name)) for name in folders.lessons_in(folder)]
    return filter(None, [*shipped, saved_lesson()])


def _has_check(lesson: Lesson, exercise: str) -> bool:
    return any(check.name == exercise for check in lesson.checks)


def _read(path: Path) -> Lesson | None:
    """The notebook at `path`, if it is there and is a lesson."""
    try:
        lesson = read_lesson(path)
    except (OSError, NotANotebook):
        return None
    return lesson if lesson.graded else None
