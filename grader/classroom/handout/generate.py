"""Makes the student copy of a master through nbgrader, which takes seconds to import."""

import logging
import tempfile
import warnings
from pathlib import Path

from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, PyFileConfigLoader

from grader import folders
from grader.classroom.folder import ClassFolder
from grader.errors import UserError


def load_config(folder: ClassFolder) -> Config:
    try:
        config = PyFileConfigLoader("nbgrader_config.py", str(folder.root)).load_config()
    except Exception as error:
        raise UserError(f"{folder.root / 'nbgrader_config.py'} does not load: {error}") from error
    config.CourseDirectory.root = str(folder.root)
    return config


def generate(folder: ClassFolder, lesson: str, *, into_database: bool) -> bytes:
    """The student copy. Nothing in the class folder changes, except the gradebook if asked."""
    config = load_config(folder)
    config.CourseDirectory.assignment_id = lesson
    config.CourseDirectory.notebook_id = lesson  # a stray copy beside the master is not a lesson
    config.CourseDirectory.ignore = ["*"]  # `files` decides what else goes out
    config.SaveCells.enabled = into_database
    log, errors = logging.Logger("nbgrader"), _Errors(logging.ERROR)
    log.addHandler(errors)
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # nbformat warns of each cell id that it supplies
        config.CourseDirectory.release_directory = scratch
        course = CourseDirectory(config=config)
        converter = GenerateAssignment(
            course, config=config, log=log, force=True, no_database=not into_database
        )
        try:
            converter.start()
        except NbGraderException as error:
            raise UserError(
                f"nbgrader cannot use {folder.master(lesson)}: {errors.cause or error}"
            ) from None
        return folders.notebook_path(Path(scratch), lesson).read_bytes()


class _Errors(logging.Handler):
    """nbgrader logs the real cause of a failure, and raises a general one."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage().strip()
        if not self.cause or message.startswith("Traceback"):
            self.cause = message.splitlines()[-1]
