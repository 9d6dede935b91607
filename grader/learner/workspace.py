"""A learner's folder of lessons. Nothing here overwrites their work."""

import shutil
from datetime import datetime
from pathlib import Path

from grader import folders
from grader.errors import UserError

FRESH = folders.SHIPPED / "lessons"


def copy_lessons(directory: Path) -> Path:
    """Add the lessons that `directory` lacks. Returns the notebook to open."""
    if (directory / folders.SEED_FILE).exists():
        raise UserError(f"{directory} is a class folder. Name another folder for your own work.")
    # A hand-out has the lessons that its instructor chose.
    is_handout = (directory / folders.SETTINGS_FILE).exists()
    lessons = folders.lessons_in(directory if is_handout else FRESH)
    notebooks, worked_on = [], []
    for lesson in lessons:
        fresh, own = folders.notebook_path(FRESH, lesson), folders.notebook_path(directory, lesson)
        if not own.exists():
            own.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(fresh, own)
        elif fresh.exists() and own.read_bytes() != fresh.read_bytes():
            worked_on.append(own)
        notebooks.append(own)
    if not notebooks:
        raise UserError(f"There are no lessons in {directory}. Unzip the hand-out again.")
    return max(worked_on, key=lambda path: path.stat().st_mtime, default=notebooks[0])


def reset(wanted: str, directory: Path) -> tuple[Path, Path | None]:
    """Returns the fresh notebook, and where the old one is now."""
    if not directory.is_dir():
        raise UserError(
            f"There is no folder {directory}. Name yours, or run `metrics-course start`."
        )
    lesson = folders.pick_lesson(wanted, folders.lessons_in(FRESH))
    own, kept = folders.notebook_path(directory, lesson), None
    if own.exists():
        stamp = f"{datetime.now():%Y-%m-%d-%H%M%S}"
        names = (own.with_stem(f"{lesson}.old-{stamp}{'+' * n}") for n in range(100))
        kept = own.rename(next(path for path in names if not path.exists()))
    own.parent.mkdir(exist_ok=True)
    shutil.copyfile(folders.notebook_path(FRESH, lesson), own)
    return own, kept
