"""The end of a term, with every lesson graded: what a small change costs in a simulated class.

Only 300 notebooks of each lesson are run. In a larger class the others are copies that differ in
white space, and their results are put in the cache beforehand.
"""

import hashlib
import random
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import COURSE, run, seconds, table
from grader import folders
from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.handout import versions
from grader.classroom.judging import results
from grader.classroom.opening import open_class
from grader.classroom.simulate import simulated_notebook

DISTINCT = 300


def download(top: Path, lesson: str, students: range) -> Path:
    """A folder of these students' notebooks, a third of them with mistakes."""
    with open_class(top / "class") as folder:
        assignment, rng = versions.assignment(folder, lesson), random.Random(lesson)
    rates = (0.35 if index % 3 == 0 else 0 for index in range(DISTINCT))
    notebooks = [simulated_notebook(assignment, rng, rate) for rate in rates]
    shutil.rmtree(top / "in", ignore_errors=True)
    for index in students:
        original = notebooks[index % DISTINCT]
        content = original + b"\n" * (index // DISTINCT)
        write_file(folders.notebook_path(top / "in" / f"s{index:04}", lesson), content)
        if content != original:
            _copy_result(folder, lesson, original, content)
    return top / "in"


def _copy_result(folder: ClassFolder, lesson: str, original: bytes, copy: bytes) -> None:
    old, new = ((lesson, hashlib.sha256(content).hexdigest()) for content in (original, copy))
    for part in ("json", "autograded", "submitted"):
        shutil.copyfile(results.path_of(folder, old, part), results.path_of(folder, new, part))


def grade(top: Path, *source: Path) -> float:
    return seconds(lambda: run([*COURSE, "grade", *source, "--class", top / "class"]))


def late_notebook(top: Path, lesson: str, student: str) -> Path:
    with open_class(top / "class") as folder:
        content = simulated_notebook(versions.assignment(folder, lesson), random.Random(student), 0)
    write_file(folders.notebook_path(top / student / student, lesson), content)
    return top / student


def export(top: Path, lesson: str, size: int) -> float:
    rows = (f"Student {n},{n + 1},s{n:04},A," for n in range(size))
    header = f"Student,ID,SIS Login ID,Section,Lab ({int(lesson[:2])})", "Points Possible,,,,10"
    write_file(top / "grades.csv", "\n".join([*header, *rows]))
    options = "--lesson", lesson, "--column", "Lab", "--auto-only", "--out", top / "upload.csv"
    command = [*COURSE, "export", top / "grades.csv", *options, "--class", top / "class"]
    return seconds(lambda: run(command))


def review(top: Path, lesson: str) -> float:
    """Until it prints its address."""
    command = [*COURSE, "review", "--lesson", lesson, "--no-browser", "--class", top / "class"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        lines = iter(process.stdout)
        waited = seconds(lambda: next(line for line in lines if b"http://" in line))
        process.kill()
    return waited


def _row(top: Path, lessons: list[str], students: range) -> list[str]:
    for lesson in lessons:
        grade(top, download(top, lesson, students))
    export(top, lessons[0], students.stop)  # the class learns its names, and every page changes
    times = [
        grade(top),
        grade(top, late_notebook(top, lessons[2], f"late{students.stop}")),
        review(top, lessons[2]),
        export(top, lessons[2], students.stop),
    ]
    return [f"{students.stop:,}", *(f"{time:.1f} s" for time in times)]


def report() -> Iterator[str]:
    lessons = folders.lessons_in(folders.SHIPPED / "solutions")
    with tempfile.TemporaryDirectory() as top:
        steps = range(DISTINCT), range(DISTINCT, 10 * DISTINCT)
        rows = [_row(Path(top), lessons, students) for students in steps]
    heads = ["`grade`, nothing changed", "`grade`, one late notebook", "`review` opens", "`export`"]
    yield table(["Students", *heads], rows)
