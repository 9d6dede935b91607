"""Knows, without loading nbgrader, that its gradebook has nothing new and needs nothing new."""

from contextlib import suppress
from datetime import datetime, timedelta

from grader import folders
from grader.classroom import memos
from grader.classroom.deciding.lateness import NbgraderRules, percent_per_day
from grader.classroom.folder import ClassFolder, digest
from grader.classroom.settings import Settings

_CONFIG = "nbgrader_config.py"
_SQLITE_HEADER = 100  # bytes. It counts the commits, unless there is a write-ahead log


def has_our_config(folder: ClassFolder) -> bool:
    """Another may name another database, or a late penalty that only nbgrader can work out."""
    with suppress(FileNotFoundError):
        return (folder.root / _CONFIG).read_bytes() == (folders.SHIPPED / _CONFIG).read_bytes()
    return False


def gradebook_stamp(folder: ClassFolder) -> str:
    """Changes with each commit. Empty if that cannot be told from the file."""
    path = folder.root / "gradebook.db"
    if not (has_our_config(folder) and path.is_file()) or any(folder.root.glob("gradebook.db-*")):
        return ""
    with path.open("rb") as stream:
        return digest(stream.read(_SQLITE_HEADER), path.stat().st_size, path.stat().st_mtime_ns)


def note(folder: ClassFolder, basis: str, stamp: str, rules: NbgraderRules) -> None:
    """The gradebook with this stamp shows what was decided on this basis, and holds these rules."""
    data = {
        "due": {lesson: due.isoformat() for lesson, due in rules.due.items()},
        "extensions": [[*key, time.total_seconds()] for key, time in rules.extensions.items()],
        "notebooks": _notebooks_shown(folder),
    }
    memos.keep(folder, "gradebook", digest(basis, stamp), data)


def rules_if_in_step(folder: ClassFolder, basis: str, settings: Settings) -> NbgraderRules | None:
    if not (stamp := gradebook_stamp(folder)):
        return None
    data = memos.recall(folder, "gradebook", digest(basis, stamp))
    if not data or data["notebooks"] != _notebooks_shown(folder):
        return None
    return NbgraderRules(
        percent_per_day(settings.late_percent_per_day),
        {lesson: datetime.fromisoformat(due) for lesson, due in data["due"].items()},
        {(who, lesson): timedelta(seconds=time) for who, lesson, time in data["extensions"]},
    )


def note_works(folder: ClassFolder, stamp: str, bases: list[str]) -> None:
    """The gradebook with this stamp shows each of these works, and holds no unseen mark."""
    memos.keep(folder, "works-shown", stamp, bases if stamp else [])


def works_as_we_left_them(folder: ClassFolder) -> set[str]:
    """None at all if anyone has written to the gradebook since."""
    return set(memos.recall(folder, "works-shown", gradebook_stamp(folder)) or [])


def _notebooks_shown(folder: ClassFolder) -> str:
    return memos.listing(folder.root / "autograded")
