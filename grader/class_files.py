"""The two files that mark a class's folder, or a hand-out's: its settings and its secret seed."""

import re
import tomllib
from pathlib import Path
from typing import Any

from grader.errors import UserError

SETTINGS_FILE = "metrics-course.toml"
SEED_FILE = "secret-seed.txt"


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
