"""`metrics-course grade` against stock nbgrader, for each lesson, on simulated classes."""

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.timing import COURSE, ENVIRONMENT, executed, run, table
from grader import folders
from grader.classroom.handout import versions
from grader.classroom.opening import open_class
from grader.classroom.simulate import simulated_notebook
from grader.running.pool import cores

NBGRADER = [sys.executable, "-m", "nbgrader"]
STOCK_SAMPLE = 9


def write_class(top: Path, lesson: str, size: int) -> Path:
    """Distinct notebooks, a third of them with mistakes, saved with their figures."""
    outputs = {cell.id: cell.outputs for cell in executed(lesson)[0].cells if "outputs" in cell}
    with open_class(top / "template") as folder:
        assignment, rng = versions.assignment(folder, lesson), random.Random(size)
    for index in range(size):
        notebook = json.loads(simulated_notebook(assignment, rng, 0.35 if index % 3 == 0 else 0))
        for cell in notebook["cells"]:
            cell.update({"outputs": outputs[cell["id"]]} if cell["id"] in outputs else {})
        path = folders.notebook_path(top / f"in-{size}" / f"s{index:04}", lesson)
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    return top / f"in-{size}"


def ours(source: Path) -> tuple[float, float]:
    """Seconds for the whole command on a new class folder, and the main process's peak MB."""
    command = [*COURSE, "grade", source, "--class", source.with_name(f"class-{source.name}")]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE, env=ENVIRONMENT) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        assert process.returncode == 0 and b"attention" not in process.stdout.read()
    return time.perf_counter() - start, peak / 2**20


def stock(source: Path, lesson: str, each: int, copies: int) -> float:
    """Seconds for `copies` nbgraders at once, each grading `each` notebooks with feedback."""
    courses = [Path(tempfile.mkdtemp(dir=source.parent), "course") for _ in range(copies)]
    for course in courses:
        shutil.copytree(source.with_name("template"), course)
        for student in sorted(source.iterdir())[:each]:
            shutil.copytree(student, course / "submitted" / student.name)
        run([*NBGRADER, "generate_assignment", lesson, "--force"], course)
    start = time.perf_counter()
    for step in ("autograde", "generate_feedback"):
        command = [*NBGRADER, step, lesson, "--quiet"]
        running = [
            subprocess.Popen(command, cwd=course, env=ENVIRONMENT, stderr=subprocess.DEVNULL)
            for course in courses
        ]
        assert {process.wait() for process in running} == {0}
    return time.perf_counter() - start


def _lesson_row(lesson: str) -> list[str]:
    with tempfile.TemporaryDirectory() as top:
        source = write_class(Path(top), lesson, 300)
        seconds, _ = ours(source)
        # Stock's start-up is left out, as it would be spread over a whole class.
        one, many = (stock(source, lesson, each, 1) for each in (1, STOCK_SAMPLE))
        serial = (many - one) / (STOCK_SAMPLE - 1)
        parallel = (stock(source, lesson, 4, cores()) - (one - serial)) / (4 * cores())
    each = seconds / 300
    ratios = f"{serial / each:.0f}x", f"{parallel / each:.0f}x"
    return [lesson, f"{seconds:.1f} s", f"{each * 1000:.0f} ms", f"{serial:.2f} s", *ratios]


def report() -> Iterator[str]:
    heads = [
        "Lesson",
        "300 notebooks",
        "Each",
        "Stock, each",
        "Ratio",
        "Ratio to stock on all cores",
    ]
    yield table(heads, map(_lesson_row, folders.lessons_in(folders.SHIPPED / "solutions")))
    rows = []
    for size in (1, 300, 3000):
        with tempfile.TemporaryDirectory() as top:
            seconds, peak = ours(write_class(Path(top), "03_precision_recall", size))
        rows.append([f"{size:,}", f"{seconds:.1f} s", f"{peak:.0f} MB"])
    yield table(["Notebooks of lesson 3", "Whole command", "Main process at its peak"], rows)
