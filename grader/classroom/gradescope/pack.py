"""Makes autograder.zip: two scripts, the grader, and as much of the class as judging needs."""

import io
import json
import re
import stat
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib import metadata
from pathlib import Path

from grader import class_files, folders
from grader.classroom import settings
from grader.classroom.folder import ClassFolder
from grader.classroom.gradescope.layout import ASSIGNMENT_FILE, CLASS, CODE
from grader.classroom.handout import versions
from grader.classroom.handout.student_wheel import package_files
from grader.lessons import read_lesson

NAME = "autograder.zip"
_SCRIPTS = ("setup.sh", "run_autograder")
_TEMPLATES = Path(__file__).with_name("templates")
_NOT_FOR_JUDGING = {"alembic", "jupyterlab", "nbgrader", "sqlalchemy", "tornado", "wheel"}
_UNIX = 3  # as a zip names the system whose file modes it holds


def autograder(folder: ClassFolder, lessons: Sequence[str]) -> bytes:
    """The lessons must have been released."""
    contents = {name: _script(name) for name in _SCRIPTS}
    contents["requirements.txt"] = _requirements(folder)
    contents |= {f"{CODE}/{name}": content for name, content in package_files().items()}
    contents |= {f"{CLASS}/{name}": path.read_bytes() for name, path in _files(folder, lessons)}
    contents |= {f"{CLASS}/{name}": content for name, content in _other_lessons(folder, lessons)}
    contents[f"{CLASS}/{class_files.SETTINGS_FILE}"] = _settings_without_people(folder)
    contents[f"{CLASS}/{ASSIGNMENT_FILE}"] = json.dumps(list(lessons)).encode()
    return _zipped(contents)


def instructions(folder: ClassFolder, lessons: Sequence[str], path: Path) -> list[str]:
    cells = [cell for name in lessons for cell in read_lesson(folder.master(name)).graded]
    automatic = sum(cell.points for cell in cells if cell.is_test)
    written = sum(cell.points for cell in cells if not cell.is_test)
    lines = [
        f"Wrote {path}. It holds the solutions and the seed: give it to Gradescope only.",
        f"It is for one assignment, and expects a notebook for each of: {', '.join(lessons)}.",
        f"Set the assignment's autograder points to {automatic:g}.",
    ]
    if written:
        lines.append(
            f"It does not score written answers ({written:g} points). Turn on Gradescope's manual "
            "grading, or give its Export Submissions to `grade`."
        )
    return lines


def _script(name: str) -> bytes:
    """Read as text, so that a Windows checkout's line endings do not reach Bash."""
    return (_TEMPLATES / name).read_text(encoding="utf-8").encode()


def _requirements(folder: ClassFolder) -> bytes:
    declared = metadata.requires("metrics-course") or []
    lines = [line for line in declared if re.split(r"[^\w.-]", line)[0] not in _NOT_FOR_JUDGING]
    if (own := folder.root / "requirements.txt").is_file():
        lines += own.read_text(encoding="utf-8-sig").splitlines()
    return "".join(f"{line}\n" for line in lines).encode()


def _files(folder: ClassFolder, lessons: Sequence[str]) -> Iterator[tuple[str, Path]]:
    paths = [folder.root / class_files.SEED_FILE]
    paths += (folder.root / "exercises").rglob("*")
    for lesson in lessons:
        paths += [folder.master(lesson), *(folder.records / "handouts" / lesson).glob("*.ipynb")]
        used = versions.grading_files(folder, read_lesson(folder.master(lesson)))
        yield from ((f"lessons/{lesson}/{name}", path) for name, path in used.items())
    yield from ((p.relative_to(folder.root).as_posix(), p) for p in paths if p.is_file())


def _other_lessons(folder: ClassFolder, lessons: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """Lessons share cells, so all are needed to tell them apart. A student copy will do."""
    for lesson in sorted(set(folder.lessons).difference(lessons)):
        for copy in list(versions.kept(folder, lesson).values())[:1]:
            cells = [cell.raw for cell in copy.cells]
            content = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}).encode()
            yield folders.notebook_path(Path("solutions"), lesson).as_posix(), content
            yield f"records/handouts/{lesson}/{versions.version_of(copy)}.ipynb", content


def _settings_without_people(folder: ClassFolder) -> bytes:
    """Due dates, extensions and groups are Gradescope's business."""
    chosen = settings.read(folder.root)
    limits = "".join(f"{name} = {value}\n" for name, value in asdict(chosen.limits).items())
    return f"partial_credit = {chosen.partial_credit}\n\n[limits]\n{limits}".encode()


def _zipped(contents: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | (0o755 if name in _SCRIPTS else 0o644)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
