"""Opens nbgrader's gradebook, and reads and writes it in bulk."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader import api
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import create_engine, inspect
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from grader.classroom.atomic import MAKE_ROOM
from grader.classroom.folder import ClassFolder
from grader.classroom.handout.generate import load_config
from grader.errors import UserError

_MOST_LOOKED_UP = 900  # for more rows, the whole table is read: an old SQLite takes 999 values
_ADVICE = {
    "SQLITE_FULL": MAKE_ROOM,
    "SQLITE_IOERR": f"Is the disk full? {MAKE_ROOM}",
    "SQLITE_BUSY": "Close the program that is using it, and run the same command again.",
}
_REBUILD = (
    "If it is damaged, move it away: it is rebuilt, with every mark that a command has seen. "
    "Put any due date or extension that you set through nbgrader in the settings first."
)


@contextmanager
def open_gradebook(folder: ClassFolder) -> Iterator[Any]:
    """Its SQLAlchemy session."""
    course = CourseDirectory(config=load_config(folder))
    try:
        # Left to itself, nbgrader spends seconds in a subprocess to learn its own schema version.
        with create_engine(course.db_url, poolclass=NullPool).begin() as connection:
            migrations = MigrationContext.configure(connection)
            if not migrations.get_current_revision() and not inspect(connection).has_table("grade"):
                migrations.stamp(ScriptDirectory(ALEMBIC_DIR), "head")
        with api.Gradebook(course.db_url, course.course_id) as gradebook:
            yield gradebook.db
    except DBAPIError as error:
        kind = "_".join(getattr(error.orig, "sqlite_errorname", "").split("_")[:2])
        advice = _ADVICE.get(kind, _REBUILD)
        raise UserError(
            f"Cannot use {folder.root / 'gradebook.db'}: {error.orig}. {advice}"
        ) from None


def watch_other_writers(db: Any) -> Callable[[], bool]:
    """A test of whether another connection, such as the formgrader's, may have committed since."""
    if db.get_bind().name != "sqlite":
        return lambda: True
    connection = db.connection().connection.driver_connection

    def version() -> int:
        return connection.execute("PRAGMA data_version").fetchone()[0]

    first = version()
    return lambda: version() != first


def upsert(
    db: Any, model: Any, keys: list[str], rows: Iterable[dict[str, Any]]
) -> dict[tuple, str]:
    """Insert the rows that are new and update those that differ. Returns their ids, by key."""
    rows = list(rows)
    names = list({"id", *keys, *(name for row in rows for name in row)})
    stored = db.query(*(getattr(model, name) for name in names))
    if len(wanted := {row[keys[-1]] for row in rows}) <= _MOST_LOOKED_UP:
        stored = stored.filter(getattr(model, keys[-1]).in_(wanted))
    existing = {tuple(getattr(old, key) for key in keys): old for old in stored}
    ids = {key: old.id for key, old in existing.items()}
    new, changed = [], []
    for row in rows:
        key = tuple(row[name] for name in keys)
        if key not in existing:
            ids[key] = row.get("id") or api.new_uuid()
            new.append({**row, "id": ids[key]})
        elif any(getattr(existing[key], name) != value for name, value in row.items()):
            changed.append({**row, "id": ids[key]})
    db.bulk_insert_mappings(model, new, render_nulls=True)
    db.bulk_update_mappings(model, changed)
    return ids


def submissions(db: Any, *columns: Any) -> Any:
    """A query whose rows start with a student, a lesson and the id of their submitted notebook."""
    who = api.SubmittedAssignment.student_id, api.Assignment.name, api.SubmittedNotebook.id
    return (
        db.query(*who, *columns)
        .select_from(api.SubmittedNotebook)
        .join(api.SubmittedAssignment, api.SubmittedNotebook.assignment)
        .join(api.Assignment, api.SubmittedAssignment.assignment)
    )
