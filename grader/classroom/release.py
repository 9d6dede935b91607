"""The `release` command: a zip with the lessons and a student's copy of the package."""

import gzip
import io
import json
import zipfile
from collections.abc import Sequence
from pathlib import Path

from grader import folders
from grader.classroom import masters
from grader.classroom.folder import TEMPLATES, ClassFolder, open_class, write_file
from grader.classroom.freeze import freeze
from grader.classroom.student_wheel import student_wheel
from grader.exercises import frozen, registry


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
        wheel, content = student_wheel(shipped)
        files[wheel] = content

        checked = {c.name for name in lessons for c in folder.assignment(name).released.checks}
        for path in sorted(folder.root.glob("exercises/*.py")):
            for item in registry.read_file(path):
                if item.name in checked:
                    data = gzip.compress(json.dumps(freeze(item)).encode())
                    files[f"exercises/{item.name}{frozen.SUFFIX}"] = data
        files[folders.SETTINGS_FILE] = f"show_solutions = {str(with_solutions).lower()}\n".encode()
        readme = (TEMPLATES / "handout-readme.txt").read_text(encoding="utf-8")
        files["README.txt"] = readme.format(wheel=wheel, lessons=", ".join(lessons)).encode()

        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(f"handout/{name}", content)
        write_file(folder.root / "handout.zip", packed.getvalue())
        return class_path / "handout.zip", [name for name in files if name.split("/")[0] in lessons]


def _relative(lesson: str) -> str:
    return folders.notebook_path(Path(), lesson).as_posix()


def _answers(folder: ClassFolder, lesson: str) -> bytes:
    """What `solution()` reads: the model answers, with no hidden tests or mark schemes."""
    parts = folder.assignment(lesson).parts
    cells = [(part.master if part.master.is_answer else part.released).raw for part in parts]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode()
