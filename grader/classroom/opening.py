"""Opens a class folder for one command: locks it, and creates or updates it if need be."""

import re
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from grader import class_files, folders
from grader.classroom import records
from grader.classroom.folder import TEMPLATES, ClassFolder, write_file
from grader.classroom.handout import versions
from grader.classroom.records import CLASS_FILE
from grader.errors import UserError


class InUse(UserError):
    pass


def locked(path: Path) -> AbstractContextManager[Any]:
    try:
        return FileLock(path / ".lock").acquire(timeout=0.3)  # a mark may be being saved
    except Timeout:
        raise InUse(f"Another run is using {path}. Try again when it has finished.") from None


@contextmanager
def open_class(path: Path, *, create: bool = True) -> Iterator[ClassFolder]:
    folder = ClassFolder(path.resolve())
    _check_place(path)
    if not create and not _is_class(folder):
        raise UserError(
            f"{path} is not a class folder. `grade` or `release` creates one; "
            "name yours with --class."
        )
    path.mkdir(parents=True, exist_ok=True)
    with locked(path):
        if not _is_class(folder):
            _create(folder)
        _check_seed(folder)
        if not (folder.records / CLASS_FILE).exists():
            from grader.classroom.migration import from_format_1

            from_format_1(folder)
        _add_new_lessons(folder)
        versions.remember_student_copies(folder)
        yield folder


def _check_place(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise UserError(f"--class must name a folder, and {path} is a file.")
    if special := re.search(r"[\[*?]|%[0-9A-Fa-f]{2}", str(path.resolve())):
        raise UserError(
            f"nbgrader cannot work in {path.resolve()}, because of the {special[0]!r} in its path. "
            "Choose another place with --class."
        )


def _is_class(folder: ClassFolder) -> bool:
    """A folder that has been used is a class even if its seed has gone."""
    signs = (
        folder.root / class_files.SEED_FILE,
        folder.records / "handouts",
        folder.root / "originals",
    )
    return any(sign.exists() for sign in (*signs, folder.records / "lessons.json"))


def _check_seed(folder: ClassFolder) -> None:
    if not (path := folder.root / class_files.SEED_FILE).exists():
        raise UserError(
            f"{path} is missing. The hidden test cases are drawn from it, so a regrade without it "
            "could change grades. Restore it from a backup. If there is none, put a new seed in "
            f"that file, such as {secrets.token_hex(16)}, and run `grade`: it judges every "
            "notebook again, and says whose grade changed."
        )
    class_files.read_seed(folder.root)


def _create(folder: ClassFolder) -> None:
    if not (folders.SHIPPED / "nbgrader_config.py").exists():
        raise UserError("This is a student's copy of the course. Install the full one to teach it.")
    _copy_if_absent(folders.SHIPPED / "nbgrader_config.py", folder.root / "nbgrader_config.py")
    _copy_if_absent(TEMPLATES / "class-settings.toml", folder.root / class_files.SETTINGS_FILE)
    (folder.root / "exercises").mkdir(exist_ok=True)
    records.save(folder.records / CLASS_FILE, {"lessons": [], "partial_credit": 0.5})
    # Last, as it marks the folder as a class.
    write_file(folder.root / class_files.SEED_FILE, secrets.token_hex(16) + "\n")


def _add_new_lessons(folder: ClassFolder) -> None:
    """Those that the installed course has gained. A master is never replaced."""
    stored = records.load(folder.records / CLASS_FILE)
    shipped = folders.lessons_in(folders.SHIPPED / "solutions")
    if new := [lesson for lesson in shipped if lesson not in stored["lessons"]]:
        for lesson in new:
            for copy in ("solutions", "lessons"):
                relative = folders.notebook_path(Path(copy), lesson)
                _copy_if_absent(folders.SHIPPED / relative, folder.root / relative)
        records.save(folder.records / CLASS_FILE, stored | {"lessons": stored["lessons"] + new})


def _copy_if_absent(source: Path, target: Path) -> None:
    if not target.exists():
        write_file(target, source.read_bytes())
