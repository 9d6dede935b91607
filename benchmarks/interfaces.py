"""Imports, every `check`, every lesson and every command."""

import contextlib
import io
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.timing import COURSE, executed, run, seconds, table
from grader import CheckFailed, check, folders
from grader.checking import suite
from grader.checking.calling import trusted
from grader.learner.workspace import copy_lessons
from tests.browser.lab import serve
from tests.lessons import course
from tests.support import Notebook, hand_in


def _import_seconds(statement: str) -> float:
    code = (
        f"import numpy, time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
    )
    return statistics.median(float(run([sys.executable, "-c", code])) for _ in range(5))


def _check_seconds(name: str, answer: Any) -> float:
    suite._suite.cache_clear()  # as on the first check of an exercise
    with contextlib.redirect_stdout(io.StringIO()):
        return seconds(lambda: _quietly(name, answer))


def _quietly(name: str, answer: Any) -> None:
    with contextlib.suppress(CheckFailed):
        check(name, answer)


def _check_rows() -> Iterator[list[str]]:
    times: dict[str, dict[str, float]] = {}
    for lesson, name in course.FUNCTIONS:
        written = course.written_answers(lesson)
        sources = {
            "Model answer": [None],
            "Right, slowest of three or more other styles": written.RIGHT.get(name, []),
            "Wrong, slowest student-style answer": [s for _, s in written.WRONG.get(name, [])],
        }
        answers = {k: [course.defined(lesson, name, s) for s in v] for k, v in sources.items()}
        answers["Wrong, slowest listed mistake"] = [
            trusted(m.faulty) for m in course.REGISTRY[name].mistakes
        ]
        _check_seconds(name, answers["Model answer"][0])  # imports that the lesson has already made
        for kind, functions in answers.items():
            if functions:
                times.setdefault(kind, {})[name] = max(_check_seconds(name, f) for f in functions)
    for kind, by_name in times.items():
        worst = max(by_name, key=by_name.__getitem__)
        median = statistics.median(by_name.values())
        yield [kind, f"{median * 1000:.0f} ms", f"{by_name[worst] * 1000:.0f} ms, `{worst}`"]


def _until_serving(top: Path, *arguments: str) -> None:
    with serve(top, [*COURSE, *arguments, "--no-browser"]):
        pass


def _command_rows(top: Path) -> Iterator[list[str]]:
    def timed(label: str, *arguments: Any) -> list[str]:
        return [label, f"{seconds(lambda: run([*COURSE, *arguments], top)):.2f} s"]

    yield timed("`--help`", "--help")
    yield [
        "`start`, until the server answers",
        f"{seconds(lambda: _until_serving(top, 'start')):.2f} s",
    ]
    yield timed("`status`, nothing started", "status")
    copy_lessons(top / "my-course")
    for lesson in course.LESSONS:
        folders.notebook_path(top / "my-course", lesson).write_bytes(Notebook(lesson).encode())
    yield timed("`status`, every lesson solved", "status")
    yield timed("`reset`", "reset", "3")
    yield timed("`release`, one lesson", "release", "3")
    yield timed("`release`, every lesson", "release")
    for size in (30, 300):
        folder = top / f"class-{size}"
        yield timed(f"`demo`, {size} students", "demo", "--students", str(size), "--class", folder)
        [download], [roster] = folder.glob("simulated*/*.zip"), folder.glob("simulated*/*.csv")
        yield timed(f"`grade` again, {size} unchanged", "grade", download, "--class", folder)
        options = "--lesson", "3", "--out", "up.csv", "--auto-only", "--class", folder
        yield timed(f"`export`, {size} students", "export", roster, *options)
        yield timed(f"`export` again, {size} unchanged", "export", roster, *options)
        late = Notebook().add("# handed in late")
        sent = hand_in(folder.with_name(f"late-{size}"), {"latecomer": late})
        yield timed(f"`grade`, one late notebook beside {size}", "grade", sent, "--class", folder)
    importing = seconds(lambda: run([sys.executable, "-c", "import nbgrader"]))
    yield ["For comparison, `import nbgrader`", f"{importing:.2f} s"]


def report() -> Iterator[str]:
    statements = [
        "from grader import check",
        "import reference_impl",
        "from explore import ThresholdExplorer",
        "from explore import figures",
    ]
    rows = [[f"`{line}`", f"{_import_seconds(line) * 1000:.0f} ms"] for line in statements]
    yield table(["Import", "On top of NumPy"], rows)
    yield table(["`check`", "Median over exercises", "Worst"], _check_rows())
    rows = [[lesson, f"{executed(lesson)[1]:.1f} s"] for lesson in course.LESSONS]
    yield table(["Solved lesson", "Top to bottom, with kernel start"], rows)
    with tempfile.TemporaryDirectory() as top:
        yield table(["Command", "Time"], _command_rows(Path(top)))
