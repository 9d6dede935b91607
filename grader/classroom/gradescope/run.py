"""What run_autograder does. Whatever it prints is for the instructor."""

import json
import shutil
import signal
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.gradescope import report
from grader.classroom.gradescope.judge import works_in
from grader.classroom.gradescope.layout import ASSIGNMENT_FILE, CLASS, Layout, close_to_others
from grader.errors import GraderFault, UserError
from grader.running.confine import has_seccomp

_SECONDS = 540  # Gradescope stops at 600, and then gives 0
_TOO_SLOW = (
    "Your code took longer than the autograder has. Look for a loop that does not end, and upload "
    "again, or ask your instructor to grade it."
)
_WHAT_TO_DO = "Regrade this submission, or give Gradescope's Export Submissions to `grade`."


class _OutOfTime(BaseException):
    """Not an Exception, which the code that it interrupts may catch."""


def main(root: Path, seconds: int = _SECONDS) -> int:
    """On a fault of ours there is no results file, which Gradescope shows as a failed run."""
    layout, started = Layout(root), time.monotonic()
    layout.results_file.parent.mkdir(exist_ok=True)
    layout.results_file.unlink(missing_ok=True)
    if not has_seccomp():
        print("This container has no seccomp, so students' code can use its network.")
    try:
        with _time_limit(seconds):
            results = _grade(layout)
    except _OutOfTime:
        results = report.not_graded(_TOO_SLOW)
    except (UserError, GraderFault, OSError) as error:
        print(f"NOT GRADED. {str(error).splitlines()[0]}\n{_WHAT_TO_DO}")
        return 1
    results["execution_time"] = round(time.monotonic() - started)
    write_file(layout.results_file, json.dumps(results, indent=1))
    print(results["output"])
    return 0


def _grade(layout: Layout) -> report.Json:
    private = close_to_others(layout)
    with tempfile.TemporaryDirectory() as copy:
        folder = ClassFolder(Path(copy, CLASS))
        shutil.copytree(layout.source / CLASS, folder.root)
        lessons = json.loads((folder.root / ASSIGNMENT_FILE).read_bytes())
        return report.results_of(works_in(layout.submission, folder, lessons, private), lessons)


@contextmanager
def _time_limit(seconds: int) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise _OutOfTime

    signal.signal(signal.SIGALRM, stop)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)
