"""The class folder's settings file, checked."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from grader import folders
from grader.errors import UserError
from grader.running.limits import Limits

_KEYS = ("timezone", "late_percent_per_day", "due", "extension_days", "limits", "show_solutions")


@dataclass(frozen=True)
class Settings:
    timezone: tzinfo | None
    late_percent_per_day: float
    due: dict[str, datetime]  # naive UTC, as nbgrader stores times
    extensions: dict[tuple[str, str], timedelta]  # by lesson and student
    limits: Limits


def as_stored(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(tzinfo=None, microsecond=0)


def find_zone(name: Any) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError, TypeError, OSError):
        raise UserError(f"{name!r} is not a time zone. Write it like America/New_York.") from None


def read(root: Path) -> Settings:
    path = root / folders.SETTINGS_FILE
    raw = folders.read_settings(root) if path.exists() else {}
    lessons = folders.lessons_in(root / "solutions")
    try:
        if unknown := set(raw).difference(_KEYS):
            raise UserError(f"There is no setting {unknown.pop()!r}. Use: {', '.join(_KEYS)}.")
        zone = find_zone(raw.get("timezone"))
        return Settings(
            zone,
            _amount(raw.get("late_percent_per_day", 0), "late_percent_per_day", 100),
            {folders.pick_lesson(k, lessons): _due(v, zone) for k, v in _table(raw, "due").items()},
            {
                (folders.pick_lesson(key, lessons), who): timedelta(_amount(days, who, 3650))
                for key in _table(raw, "extension_days")
                for who, days in _table(raw["extension_days"], key).items()
            },
            Limits.from_settings(_table(raw, "limits")),
        )
    except UserError as error:
        raise UserError(f"In {path}: {error}") from None


def _table(parent: dict[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(table := parent.get(key, {}), dict):
        raise UserError(f"{key} must be a table of `name = value` lines, not {table!r}.")
    return table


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
