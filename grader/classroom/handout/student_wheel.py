"""Packs the installed course as a wheel for students, with all that their class has been given."""

import json
import re
import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from importlib import metadata
from pathlib import Path

from wheel.wheelfile import WheelFile

from grader import folders, students_copy
from grader.classroom.folder import digest
from grader.classroom.handout import first_cell
from grader.classroom.handout.editions import Edition, Files, History, zipped
from grader.exercises import frozen

_PACKAGES = ("explore", "grader", "reference_impl")
_FOR_INSTRUCTORS = "grader/classroom/"
# No higher than Colab's own versions, so that pip replaces none of them.
FOR_LESSONS = (
    "anywidget>=0.9.18",
    "click>=8",
    "cloudpickle>=3",
    "ipython>=7.34",
    "ipywidgets>=7.7",
    "matplotlib>=3.9",
    "numpy>=1.26",
    "scikit-learn>=1.6",
    "traitlets>=5.7",
)
# At the versions that the full package asks for.
_FOR_THE_DESKTOP = {"ipython", "ipywidgets", "joblib", "jupyterlab", "psutil"}


def package_files() -> Files:
    """The installed code, with no lessons or solutions."""
    top = Path(folders.__file__).parent.parent
    return {
        path.relative_to(top).as_posix(): path.read_bytes()
        for package in _PACKAGES
        for path in sorted((top / package).rglob("*"))
        if path.is_file() and not {"_course", "__pycache__"} & set(path.relative_to(top).parts)
    }


def student_wheel(history: History, extra_files: Mapping[str, bytes]) -> tuple[str, bytes]:
    """Its name and content. `extra_files` are named by their paths in it."""
    files = {n: c for n, c in package_files().items() if not n.startswith(_FOR_INSTRUCTORS)}
    files |= {f"grader/_course/{name}": content for name, content in _course(history).items()}
    files |= {first_cell.IN_WHEEL: first_cell.wheel_script(), **extra_files}
    installed = metadata.distribution("metrics-course")
    # A version of its own, so that pip replaces last week's hand-out with this one.
    version = f"{installed.version.partition('+')[0]}.post{len(history.releases)}"
    version += f"+h{digest(*files.values())[:8]}"
    details = _details(installed, version)
    files |= {f"metrics_course-{version}.dist-info/{k}": v.encode() for k, v in details.items()}
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"metrics_course-{version}-py3-none-any.whl")
        with WheelFile(path, "w") as wheel:
            for name, content in files.items():
                wheel.writestr(name, content)
        return path.name, path.read_bytes()


def _details(installed: metadata.Distribution, version: str) -> dict[str, str]:
    desktop = [
        r for r in installed.requires or [] if re.split(r"[^\w.-]", r)[0] in _FOR_THE_DESKTOP
    ]
    fields = [
        "Metadata-Version: 2.1",
        "Name: metrics-course",
        f"Version: {version}",
        f"Requires-Python: {installed.metadata['Requires-Python']}",
        f"Provides-Extra: {students_copy.EXTRA}",
        *(f"Requires-Dist: {requirement}" for requirement in FOR_LESSONS),
        *(f"Requires-Dist: {one}; extra == '{students_copy.EXTRA}'" for one in desktop),
    ]
    return {
        "METADATA": "\n".join(fields) + "\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
        "licenses/LICENSE": installed.read_text("licenses/LICENSE") or "",
    }


def _course(history: History) -> Files:
    files = {students_copy.RULES_FILE: _rules(history)}
    for edition in history.latest.values():
        files |= {f"lessons/{name}": content for name, content in edition.files.items()}
        if edition.answers is not None:
            files[f"solutions/{edition.path}"] = edition.answers
    files |= {f"exercises/{n}{frozen.SUFFIX}": data for n, data in _exercises(history).items()}
    return files | _earlier_copies(history)


def _rules(history: History) -> bytes:
    first = [edition.files for edition in history.releases[0]]
    rules = {
        "class": digest(first)[:12],
        "number": len(history.releases),
        "requires": FOR_LESSONS,
        "lessons": {name: asdict(_lesson_rules(one)) for name, one in history.latest.items()},
    }
    return json.dumps(rules, indent=1).encode()


def _lesson_rules(edition: Edition) -> students_copy.LessonRules:
    checks = list(dict.fromkeys(check.name for check in edition.notebook.checks))
    cells = [cell.grade_id for cell in edition.notebook.cells if cell.is_answer]
    return students_copy.LessonRules(edition.answers is not None, checks, [*checks, *cells])


def _exercises(history: History) -> Files:
    """Each as it was when a lesson that checks it last went out, which may be as the course's."""
    exercises: Files = {}
    for edition in history.editions:
        for check in edition.notebook.checks:
            exercises.pop(check.name, None)
        exercises |= edition.exercises
    return exercises


def _earlier_copies(history: History) -> Files:
    """Students still have the notebooks that a later release replaced."""
    current = {one.files[one.path] for one in history.latest.values()}
    replaced = {one.files[one.path]: one.lesson for one in history.editions}
    files = {
        f"earlier/{digest(content)[:12]}.zip": zipped({f"{lesson}.ipynb": content})
        for content, lesson in replaced.items()
        if content not in current
    }
    public = [] if history.is_complete else sorted(folders.SHIPPED.glob("earlier/*.zip"))
    return files | {f"earlier/{path.name}": path.read_bytes() for path in public}
