"""Where the course's own notebooks are, and what marks a learner's or a class's folder."""

import re
import tomllib
from pathlib import Path
from typing import Any

from grader.errors import UserError

SETTINGS_FILE = "metrics-course.toml"
SEED_FILE = "secret-seed.txt"
REFERENCE = "reference"  # the glossary and other pages, beside the lessons' folders

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries solutions/ and lessons/ inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent


def notebook_path(folder: Path, lesson: str) -> Path:
    return folder / lesson / f"{lesson}.ipynb"


def lessons_in(folder: Path) -> list[str]:
    return sorted(p.parent.name for p in folder.glob("*/*.ipynb") if p.stem == p.parent.name)


def notebooks_in(folder: Path) -> list[Path]:
    """Those in one lesson's folder, whatever their names, without the ones that `reset` put by."""
    return sorted(path for path in folder.glob("*.ipynb") if ".old-" not in path.name)


def files_beside(notebook: Path) -> dict[str, Path]:
    """The other files in a notebook's folder, by their path within it."""
    return {name: path for name, path in files_in(notebook.parent).items() if path != notebook}


def files_in(folder: Path) -> dict[str, Path]:
    """By their path within it, without hidden files or bytecode."""
    found = {p.relative_to(folder).as_posix(): p for p in sorted(folder.rglob("*")) if p.is_file()}
    return {
        name: path
        for name, path in found.items()
        if "/." not in f"/{name}" and path.suffix != ".pyc"
    }


def reference_files() -> dict[str, Path]:
    """By their paths in a learner's folder."""
    pages = files_in(SHIPPED / REFERENCE)
    return {f"{REFERENCE}/{name}": path for name, path in pages.items()}


def pick_lesson(wanted: str, lessons: list[str]) -> str:
    """The one lesson that `wanted` means: `3`, `03`, `03_precision_recall` or a path to it."""
    text = Path(wanted).stem.lower()
    for matches in (
        [name for name in lessons if name.lower() == text],
        [name for name in lessons if name.split("_")[0] == text.zfill(2)],
        [name for name in lessons if not text.isdigit() and text in name.lower()],
    ):
        if len(matches) == 1:
            return matches[0]
    raise UserError(f"Which lesson is {wanted!r}? Choose one of: {', '.join(lessons)}.")


def enclosing_course(start: Path) -> Path | None:
    """The nearest folder, at or above `start`, that holds a settings file."""
    start = start.resolve()
    return next((p for p in (start, *start.parents) if (p / SETTINGS_FILE).is_file()), None)


def read_settings(course: Path | None) -> dict[str, Any]:
    if course is None:
        return {}
    try:
        return tomllib.loads((course / SETTINGS_FILE).read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise UserError(f"{course / SETTINGS_FILE} is not valid TOML: {error}") from None


def read_seed(course: Path | None) -> int:
    """The seed of the hidden cases. Outside a class folder there is no secret to keep."""
    if course is None or not (course / SEED_FILE).is_file():
        return 1000
    text = (course / SEED_FILE).read_text(encoding="utf-8-sig", errors="replace").strip()
    if not re.fullmatch(r"(0x)?[0-9a-fA-F]+", text):
        raise UserError(
            f"{course / SEED_FILE} is empty or damaged. Restore it from a backup. Or write 32 "
            "random hexadecimal digits in it, which changes the hidden cases and can change grades."
        )
    return int(text, 16)
