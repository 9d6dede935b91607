"""The `release` command: a zip with the lessons and a student's copy of the package."""

import gzip
import io
import json
import tempfile
import zipfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
from wheel.wheelfile import WheelFile

from grader import folders
from grader.checking.plain import to_plain
from grader.checking.suite import evaluate, suite_for
from grader.classroom import masters
from grader.classroom.folder import TEMPLATES, ClassFolder, digest, open_class, write_file
from grader.exercises import Exercise, Question, frozen, registry

_PACKAGES = ("explore", "grader", "reference_impl")


def release(
    wanted: Sequence[str], class_path: Path, with_solutions: bool
) -> tuple[Path, list[str]]:
    with open_class(class_path) as folder:
        lessons = sorted({folders.pick_lesson(w, folder.lessons) for w in wanted}) or folder.lessons
        masters.prepare(folder, lessons)
        files = {_relative(name): folder.released(name).read_bytes() for name in lessons}
        shipped = {f"lessons/{name}": content for name, content in files.items()}
        for name in lessons:
            beside = folders.files_beside(folder.master(name))
            files |= {f"{name}/{relative}": path.read_bytes() for relative, path in beside.items()}
        if with_solutions:
            shipped |= {f"solutions/{_relative(name)}": _answers(folder, name) for name in lessons}
        wheel, content = _student_wheel(shipped)
        files[wheel] = content

        checked = {c.name for name in lessons for c in folder.assignment(name).released.checks}
        for path in sorted(folder.root.glob("exercises/*.py")):
            for item in registry.read_file(path):
                if item.name in checked:
                    data = gzip.compress(json.dumps(_freeze(item)).encode())
                    files[f"exercises/{item.name}{frozen.SUFFIX}"] = data
        files[folders.SETTINGS_FILE] = f"show_solutions = {str(with_solutions).lower()}\n".encode()
        readme = (TEMPLATES / "handout-readme.txt").read_text(encoding="utf-8")
        files["README.txt"] = readme.format(wheel=wheel, lessons=", ".join(lessons)).encode()

        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(f"handout/{name}", content)
        write_file(folder.root / "handout.zip", packed.getvalue())
        return class_path / "handout.zip", lessons


def _relative(lesson: str) -> str:
    return folders.notebook_path(Path(), lesson).as_posix()


def _answers(folder: ClassFolder, lesson: str) -> bytes:
    """What `solution()` reads: the model answers, with no hidden tests or mark schemes."""
    parts = folder.assignment(lesson).parts
    cells = [(part.master if part.master.is_answer else part.released).raw for part in parts]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode()


def _student_wheel(shipped: dict[str, bytes]) -> tuple[str, bytes]:
    """The installed package with these lessons in place of its own, and none of its solutions."""
    top = Path(folders.__file__).parent.parent
    files = {
        path.relative_to(top).as_posix(): path.read_bytes()
        for package in _PACKAGES
        for path in sorted((top / package).rglob("*"))
        if path.is_file() and not {"_course", "__pycache__"} & set(path.relative_to(top).parts)
    }
    files |= {f"grader/_course/{name}": content for name, content in shipped.items()}
    installed = metadata.distribution("metrics-course")
    # A version of its own, so that pip replaces last week's hand-out with this one.
    version = f"{installed.version.partition('+')[0]}+h{digest(*files.values())[:8]}"
    fields = ["Metadata-Version: 2.1", "Name: metrics-course", f"Version: {version}"]
    fields += [f"Requires-Python: {installed.metadata['Requires-Python']}"]
    fields += [f"Requires-Dist: {requirement}" for requirement in installed.requires or []]
    details = {
        "METADATA": "\n".join(fields) + "\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
        "licenses/LICENSE": installed.read_text("licenses/LICENSE") or "",
    }
    files |= {f"metrics_course-{version}.dist-info/{k}": v.encode() for k, v in details.items()}
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"metrics_course-{version}-py3-none-any.whl")
        with WheelFile(path, "w") as wheel:
            for name, content in files.items():
                wheel.writestr(name, content)
        return path.name, path.read_bytes()


def _freeze(item: Exercise | Question) -> dict[str, Any]:
    """The inverse of `frozen.thaw`."""
    data: dict[str, Any] = {"name": item.name, "hints": list(item.hints)}
    if isinstance(item, Question):
        return data | {"question": item.as_data}
    trials = [trial for trial in suite_for(item).trials if not trial.form]
    if item.judge or any(callable(arg) for trial in trials for arg in trial.args):
        return data  # checking it takes the instructor's code

    def results(function: Any) -> list[Any]:
        return [evaluate(function, trial.args).value for trial in trials]

    def stored(arg: Any) -> tuple[Any, str]:
        return (arg.tolist(), arg.dtype.str) if isinstance(arg, np.ndarray) else (to_plain(arg), "")

    return data | {
        "parameters": item.parameters,
        "inputs": [[stored(arg) for arg in trial.args] for trial in trials],
        "expected": [trial.expected for trial in trials],
        "mistakes": [(m.name, m.says, m.nudge, results(m.faulty)) for m in item.mistakes],
        "traits": [(trait.when, trait.nudge, results(trait.test)) for trait in item.traits],
        "options": {
            key: getattr(item, key) for key in ("binary", "tolerance", "allows_sklearn", "parts")
        },
    }
