"""The class folder's settings file, checked."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, tzinfo
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from grader import class_files
from grader.classroom import lms, records
from grader.classroom.folder import ClassFolder
from grader.errors import UserError
from grader.lesson_names import pick_lesson
from grader.running.limits import Limits

_KEYS = (
    "timezone", "late_percent_per_day", "due", "extension_days", "days_late", "groups", "files",
    "partial_credit", "leave_out", "limits", "show_solutions", "site", "logins",
)  # fmt: skip
_ADDRESS = re.compile(r"https?://[\w.:@~%+=,/-]+", re.ASCII)
Days = dict[str, dict[str, float]]  # by lesson, then by whatever the instructor calls the student
Groups = dict[str, list[str]]  # the members of each group, named likewise


@dataclass(frozen=True)
class Settings:
    timezone: tzinfo | None = None
    late_percent_per_day: float = 0
    due: dict[str, datetime] = field(default_factory=dict)  # naive UTC, as nbgrader stores times
    extension_days: Days = field(default_factory=dict)
    days_late: Days = field(default_factory=dict)  # in place of what the download says
    groups: dict[str, Groups] = field(default_factory=dict)  # by lesson
    files: dict[str, list[str]] = field(default_factory=dict)  # more to hand out, by lesson
    limits: Limits = Limits()
    partial_credit: float = 0  # the share of an exercise's points for being nearly right
    leave_out: list[str] = field(default_factory=list)  # who is not, or no longer, in the class
    site: str = ""  # where the class's site is published, with no slash at the end
    logins: dict[str, dict[str, str]] = field(default_factory=dict)  # by quiz, then by student


def as_stored(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(tzinfo=None, microsecond=0)


def find_zone(name: Any) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError, TypeError, OSError):
        raise UserError(f"{name!r} is not a time zone. Write it like America/New_York.") from None


def read(root: Path) -> Settings:
    path = root / class_files.SETTINGS_FILE
    raw = class_files.read_settings(root) if path.exists() else {}
    lessons = ClassFolder(root).gradable

    def by_lesson(key: str, parse: Callable[[Any], Any]) -> dict[str, Any]:
        table = _table(raw.get(key, {}), key)
        return {pick_lesson(name, lessons): parse(value) for name, value in table.items()}

    try:
        if unknown := set(raw).difference(_KEYS):
            raise UserError(f"There is no setting {unknown.pop()!r}. Use: {', '.join(_KEYS)}.")
        zone = find_zone(raw.get("timezone"))
        return Settings(
            zone,
            _amount(raw.get("late_percent_per_day", 0), "late_percent_per_day", 100),
            by_lesson("due", lambda value: _due(value, zone)),
            by_lesson("extension_days", _days),
            by_lesson("days_late", _days),
            by_lesson("groups", lambda value: _groups(value, root)),
            by_lesson("files", _texts),
            Limits.from_settings(_table(raw.get("limits", {}), "limits")),
            _amount(raw.get("partial_credit", _first_partial_credit(root)), "partial_credit", 1),
            _texts(raw.get("leave_out", [])),
            _address(raw.get("site", "")),
            by_lesson("logins", _logins),
        )
    except UserError as error:
        raise UserError(f"In {path}: {error}") from None


def _first_partial_credit(root: Path) -> float:
    """What the class was made with. One made before the setting existed gives none."""
    path = ClassFolder(root).records / records.CLASS_FILE
    return records.load(path).get("partial_credit", 0) if path.exists() else 0


def _table(value: Any, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise UserError(f"{name} must be a table of `name = value` entries, not {value!r}.")
    return value


def _days(value: Any) -> dict[str, float]:
    return {who: _amount(days, who, 3650) for who, days in _table(value, "A lesson's days").items()}


def _logins(value: Any) -> dict[str, str]:
    for who, login in _table(value, "A quiz's logins").items():
        if type(login) not in (str, int) or not str(login).partition("@")[0].strip():
            raise UserError(f'Write a login like "{who}" = "mquill", not {login!r}.')
    return {who: str(login) for who, login in value.items()}


def _texts(value: Any) -> list[str]:
    if not isinstance(value, list) or not all(type(item) in (str, int) for item in value):
        raise UserError(f'Write a list like ["first", "second"], not {value!r}.')
    return [str(item) for item in value]


def _address(value: Any) -> str:
    if value != "" and not (isinstance(value, str) and _ADDRESS.fullmatch(value)):
        raise UserError(f'Write site like "https://example.edu/metrics", not {value!r}.')
    return value.removesuffix("/index.html").rstrip("/")


def _groups(value: Any, root: Path) -> Groups:
    """Listed in the settings, or in the CSV file that they name."""
    if isinstance(value, str):
        return lms.read_groups(root / value)
    return {name: _texts(who) for name, who in _table(value, "A lesson's groups").items()}


def _amount(value: Any, name: str, most: float) -> float:
    if type(value) not in (int, float) or not 0 <= value <= most:
        raise UserError(
            f"{name} must be a number from 0 to {most}, not {value!r}. "
            "Put a student id in quotes if it has a dot."
        )
    return value


def _due(value: Any, zone: tzinfo | None) -> datetime:
    if type(value) is date:
        value = datetime.combine(value, time(23, 59, 59))
    if not isinstance(value, datetime):
        raise UserError(
            f"Write a due date like 2026-10-05T23:59:00, with no quotes, not {value!r}."
        )
    return as_stored(value if value.tzinfo else value.replace(tzinfo=zone))
