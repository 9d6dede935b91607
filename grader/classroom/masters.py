"""Keeps lessons/ and the gradebook's cells in step with the masters, through nbgrader itself."""

import logging
import shutil
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader import api
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import create_engine, inspect
from sqlalchemy.pool import NullPool
from traitlets.config import Config, PyFileConfigLoader

from grader.classroom import records
from grader.classroom.folder import ClassFolder
from grader.errors import UserError
from grader.exercises import registry
from grader.lessons import Lesson, read_lesson


def load_config(folder: ClassFolder) -> Config:
    try:
        config = PyFileConfigLoader("nbgrader_config.py", str(folder.root)).load_config()
    except Exception as error:
        raise UserError(f"{folder.root / 'nbgrader_config.py'} does not load: {error}") from error
    config.CourseDirectory.root = str(folder.root)
    return config


def open_gradebook(folder: ClassFolder) -> api.Gradebook:
    course = CourseDirectory(config=load_config(folder))
    # Left to itself, nbgrader spends seconds in a subprocess to learn its own schema version.
    with create_engine(course.db_url, poolclass=NullPool).begin() as connection:
        if not inspect(connection).get_table_names():
            MigrationContext.configure(connection).stamp(ScriptDirectory(ALEMBIC_DIR), "head")
    return api.Gradebook(course.db_url, course.course_id)


def prepare(folder: ClassFolder, lessons: Iterable[str]) -> None:
    """Run `generate_assignment` for each lesson whose master has changed since it last ran."""
    generated = records.load_generated(folder)
    with open_gradebook(folder) as gradebook:
        known = {name for (name,) in gradebook.db.query(api.Notebook.name)}
    for name in lessons:
        lesson = read_lesson(folder.master(name))
        try:
            _validate(lesson, registry.load(folder.root))
        except UserError as error:
            raise UserError(f"In {folder.master(name)}: {error}") from None
        current = folder.lesson_digest(name)
        if generated.get(name) == current and name in known and folder.released(name).exists():
            continue
        if name in known:
            _generate(folder, name, no_database=True)  # a faulty master must change nothing
            _add_and_drop_cells(folder, lesson)
        _generate(folder, name, no_database=False)
        generated[name] = current
        records.save_generated(folder, generated)


def _validate(lesson: Lesson, exercises: registry.Registry) -> None:
    for check in lesson.checks:
        exercises[check.name]
    for cell in lesson.graded:
        if cell.is_test and cell.has_buried_check:
            raise UserError(
                f"The test {cell.grade_id!r} calls `check` in a way that cannot be graded. "
                'Write each call unindented, on its own line, as check("name", answer).'
            )


class _Errors(logging.Handler):
    """nbgrader logs the real cause of a failure, and raises a general one."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.cause = self.cause or record.getMessage().strip().splitlines()[-1]
        if record.getMessage().startswith("Traceback"):
            self.cause = record.getMessage().strip().splitlines()[-1]


def _generate(folder: ClassFolder, lesson: str, no_database: bool) -> None:
    config = load_config(folder)
    config.CourseDirectory.assignment_id = lesson
    config.CourseDirectory.notebook_id = lesson  # a stray copy beside the master is not a lesson
    config.SaveCells.enabled = not no_database
    log, errors = logging.Logger("nbgrader"), _Errors(logging.ERROR)
    log.addHandler(errors)
    converter = GenerateAssignment(
        CourseDirectory(config=config), config=config, log=log, force=True, no_database=no_database
    )
    try:
        converter.start()
    except NbGraderException as error:
        raise UserError(
            f"nbgrader cannot use {folder.master(lesson)}: {errors.cause or error}"
        ) from None


def _add_and_drop_cells(folder: ClassFolder, lesson: Lesson) -> None:
    """`generate_assignment` refuses to do this once there are submissions."""
    cells = [cell for cell in lesson.cells if cell.grade_id]
    wanted: dict[Any, set[str]] = {
        api.GradeCell: {c.grade_id for c in cells if c.nbgrader.get("grade")},
        api.TaskCell: {c.grade_id for c in cells if c.nbgrader.get("task")},
        api.SolutionCell: {c.grade_id for c in cells if c.is_answer},
        api.SourceCell: {
            c.grade_id for c in cells if c.is_graded or c.is_answer or c.nbgrader.get("locked")
        },
    }
    with open_gradebook(folder) as gradebook:
        db, notebook = gradebook.db, gradebook.find_notebook(lesson.name, lesson.name)
        rows = {kind: db.query(kind).filter_by(notebook_id=notebook.id).all() for kind in wanted}
        dropped = [row for kind in wanted for row in rows[kind] if row.name not in wanted[kind]]
        if dropped and (folder.root / "gradebook.db").exists():
            backup = folder.root / f"gradebook-before-{datetime.now():%Y%m%d-%H%M%S-%f}.db"
            shutil.copyfile(folder.root / "gradebook.db", backup)
        for row in dropped:
            db.query(api.Grade).filter_by(cell_id=row.id).delete()
            db.query(api.Comment).filter_by(cell_id=row.id).delete()
            db.delete(row)
        placeholders: dict[str, Any] = {
            "max_score": 0,
            "cell_type": "code",
        }  # nbgrader fills them in
        for kind, names in wanted.items():
            extra = {key: value for key, value in placeholders.items() if hasattr(kind, key)}
            for name in names - {row.name for row in rows[kind]}:
                db.add(kind(name=name, notebook_id=notebook.id, **extra))
        db.commit()
