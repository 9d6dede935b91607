"""A learner's folder of lessons. Nothing here overwrites their work."""

import shutil
from collections.abc import Iterable
from datetime import datetime
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from grader import class_files, folders
from grader.errors import UserError
from grader.learner import jupyter
from grader.lesson_names import pick_lesson
from grader.lessons import earlier_copies

FRESH = folders.SHIPPED / "lessons"


def own_folder(given: Path | None) -> Path:
    """`my-course`, unless the terminal is already among the learner's lessons."""
    if given:
        return given.resolve().parent if _is_one_lessons_folder(given) else given
    if Path("my-course").is_dir():
        return Path("my-course")
    nearby = next((path for path in (Path(), Path("..")) if _holds_lessons(path)), None)
    if nearby and _is_the_courses_own(nearby):
        return nearby.resolve().parent / "my-course"
    return nearby or Path("my-course")


def _holds_lessons(folder: Path) -> bool:
    return bool(folders.lessons_in(folder)) or any(map(_is_one_lessons_folder, folder.glob("*/")))


def _is_one_lessons_folder(path: Path) -> bool:
    is_named_so = path.resolve().name in folders.lessons_in(FRESH)
    return path.is_dir() and is_named_so and bool(folders.notebooks_in(path))


def _is_the_courses_own(folder: Path) -> bool:
    """The lessons/ or solutions/ of a clone or a class, from which copies are made."""
    folder = folder.resolve()
    has_course_files = (folder.parent / "nbgrader_config.py").is_file()
    return folder.name in ("lessons", "solutions") and has_course_files


def _refuse_originals(directory: Path) -> None:
    if (directory / class_files.SEED_FILE).exists():
        raise UserError(f"{directory} is a class folder. Name another folder for your own work.")
    if _is_the_courses_own(directory):
        raise UserError(f"{directory} holds the originals. Name another folder for your own work.")


def copy_lessons(directory: Path) -> Path:
    """Add the lessons that `directory` lacks. Returns the notebook to open."""
    _refuse_originals(directory)
    for lesson in [] if _is_a_handout(directory) else folders.lessons_in(FRESH):
        if not folders.notebooks_in(directory / lesson):
            _copy_fresh(lesson, folders.notebook_path(directory, lesson))
    own_folders = [path for path in sorted(directory.glob("*/")) if path.name != folders.REFERENCE]
    notebooks = [path for own in own_folders for path in folders.notebooks_in(own)]
    if not notebooks:
        raise UserError(f"There are no lessons in {directory}. Unzip the hand-out again.")
    _add_missing(folders.reference_files(), directory)
    worked_on = [path for path in notebooks if _is_worked_on(path)]
    return max(worked_on, key=lambda path: path.stat().st_mtime, default=notebooks[0])


def _is_a_handout(directory: Path) -> bool:
    """It has the lessons that its instructor chose."""
    has_wheel = any(directory.glob("metrics_course*.whl")) and _holds_lessons(directory)
    return has_wheel or (directory / class_files.SETTINGS_FILE).exists()


def _add_missing(files: dict[str, Path], directory: Path) -> None:
    for name, source in files.items():
        if not (target := directory / name).exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)


def _is_worked_on(notebook: Path) -> bool:
    fresh = folders.notebook_path(FRESH, notebook.parent.name)
    content = notebook.read_bytes()
    is_a_lesson = notebook.name == fresh.name or b'"nbgrader"' in content
    return is_a_lesson and fresh.exists() and content != fresh.read_bytes()


def _copy_fresh(lesson: str, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source = folders.notebook_path(FRESH, lesson)
    target.write_bytes(source.read_bytes() if source.exists() else dict(earlier_copies())[lesson])
    _add_missing(folders.files_beside(source), target.parent)


def _can_be_reset(directory: Path) -> list[str]:
    """With any from a hand-out of version 0.1, which a later wheel may have only as it was then."""
    earlier = {lesson for lesson, _ in earlier_copies() if (directory / lesson).is_dir()}
    return sorted(earlier.union(folders.lessons_in(FRESH)))


def reset(wanted: str, directory: Path) -> tuple[Path, Path | None]:
    """Returns the fresh notebook, and where the old one is now.

    One that may be open stays where it is, so that its unsaved answers and its kernel stay its own.
    """
    if not directory.is_dir():
        raise UserError(
            f"There is no folder {directory}. Name yours, or run `metrics-course start`."
        )
    _refuse_originals(directory)
    lesson = pick_lesson(wanted, _can_be_reset(directory))
    fresh = own = folders.notebook_path(directory, lesson)
    kept = None
    if own.exists() and _may_be_open(own):
        fresh, kept = _unused(own, (f"{lesson}-{n}" for n in count(2))), own
    elif own.exists():
        stamp = f"{datetime.now():%Y-%m-%d-%H%M%S}"
        kept = own.rename(_unused(own, (f"{lesson}.old-{stamp}{'+' * n}" for n in count())))
    _copy_fresh(lesson, fresh)
    return fresh, kept


def _may_be_open(notebook: Path) -> bool:
    return bool(find_spec("jupyter_server")) and jupyter.may_be_open(notebook)


def _unused(beside: Path, stems: Iterable[str]) -> Path:
    return next(path for path in map(beside.with_stem, stems) if not path.exists())
