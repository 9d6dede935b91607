"""The `release` command: a zip with the lessons and a student's copy of the package."""

import gzip
import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader import folders
from grader.classroom import records
from grader.classroom.folder import TEMPLATES, ClassFolder, write_file
from grader.classroom.gradescope import pack
from grader.classroom.handout import faults, files, versions
from grader.classroom.handout.files import Held
from grader.classroom.handout.freeze import freeze
from grader.classroom.handout.student_wheel import student_wheel
from grader.classroom.marking.cells import update_cells
from grader.classroom.marking.gradebook import open_gradebook
from grader.classroom.opening import open_class
from grader.classroom.output.publish import current_standing
from grader.exercises import frozen, registry
from grader.lessons import parse_lesson, read_lesson
from grader.running.align import Assignment
from grader.running.launch import why_no_sandbox

_WHY_HELD = {
    Held.SECRET: "Notebooks, and files that may hold solutions, hidden tests or mark schemes, "
    "never go out.",
    Held.HIDDEN_TESTS: "Only hidden tests or mark schemes use them. To hand one out, name it in "
    "the lesson's text.",
    Held.UNUSED: "The students' notebook does not name them. To hand one out, add "
    "{setting} under [files] in " + folders.SETTINGS_FILE + ".",
}


@dataclass(frozen=True)
class Released:
    path: Path
    names: list[str]  # the notebooks and their files, as they are in the zip
    remarks: list[str]


@dataclass(frozen=True)
class _Draft:
    """A lesson that is ready to go out, and not yet recorded as having done so."""

    notebook: bytes
    assignment: Assignment
    going: dict[str, Path]
    held_back: dict[str, Held]

    @property
    def lesson(self) -> str:
        return self.assignment.master.name

    @property
    def path(self) -> str:
        return folders.notebook_path(Path(), self.lesson).as_posix()


def release(
    wanted: Sequence[str], class_path: Path, with_solutions: bool, gradescope: bool = False
) -> Released:
    with open_class(class_path) as folder:
        lessons = sorted({folders.pick_lesson(w, folder.lessons) for w in wanted}) or folder.lessons
        drafts = [_draft(folder, lesson) for lesson in lessons]
        untried = [d.assignment for d in drafts if _is_own_work(folder, d.assignment)]
        faults.refuse_failing_models(folder, untried)
        contents = _contents(folder, drafts, with_solutions)

        for draft in drafts:
            versions.adopt(folder, draft.assignment.master, draft.notebook)
        write_file(folder.root / "handout.zip", _zipped(contents))
        _tell_nbgrader(folder, lessons)
        remarks = [remark for draft in drafts for remark in _remarks(draft)]
        if untried and (reason := why_no_sandbox()):
            remarks.append(f"Your model answers were tried without the sandbox: {reason}.")
        if gradescope:
            write_file(folder.root / pack.NAME, pack.autograder(folder, lessons))
            remarks += pack.instructions(folder, lessons, class_path / pack.NAME)
        return Released(
            class_path / "handout.zip",
            [name for name in contents if name.split("/")[0] in lessons],
            remarks,
        )


def _tell_nbgrader(folder: ClassFolder, lessons: list[str]) -> None:
    """Its own `autograde` needs the lessons' cells in the gradebook."""
    current_standing(folder, records.load_facts(folder))  # first, as a dropped cell loses its marks
    with open_gradebook(folder) as db:
        for lesson in lessons:
            update_cells(db, folder, lesson)


def _draft(folder: ClassFolder, lesson: str) -> _Draft:
    master = read_lesson(folder.master(lesson))
    faults.refuse_unfit_to_release(folder, master)
    notebook = versions.student_copy(folder, master)
    handout = parse_lesson(lesson, notebook)
    assignment = Assignment(master, handout, versions.grading_files(folder, master))
    return _Draft(notebook, assignment, *files.going_out(folder, master, handout))


def _is_own_work(folder: ClassFolder, assignment: Assignment) -> bool:
    master = assignment.master
    return not versions.is_as_shipped(master) or bool(versions.own_declarations(folder, master))


def _contents(folder: ClassFolder, drafts: list[_Draft], with_solutions: bool) -> dict[str, bytes]:
    contents = {draft.path: draft.notebook for draft in drafts}
    shipped = {f"lessons/{draft.path}": draft.notebook for draft in drafts}
    for draft in drafts:
        contents |= {f"{draft.lesson}/{n}": path.read_bytes() for n, path in draft.going.items()}
        if with_solutions:
            shipped[f"solutions/{draft.path}"] = _answers(draft.assignment)
    wheel, contents[wheel] = student_wheel(shipped)

    checked = {check.name for draft in drafts for check in draft.assignment.released.checks}
    for _, item in registry.declared_in(folder.root):
        if item.name in checked:
            data = gzip.compress(json.dumps(freeze(item)).encode())
            contents[f"exercises/{item.name}{frozen.SUFFIX}"] = data
    contents[folders.SETTINGS_FILE] = f"show_solutions = {str(with_solutions).lower()}\n".encode()
    readme = (TEMPLATES / "handout-readme.txt").read_text(encoding="utf-8")
    lessons = ", ".join(draft.lesson for draft in drafts)
    return contents | {"README.txt": readme.format(wheel=wheel, lessons=lessons).encode()}


def _answers(assignment: Assignment) -> bytes:
    """What `solution()` reads: the model answers, with no hidden tests or mark schemes."""
    cells = [
        (p.master.with_source(p.master.open_source) if p.master.is_answer else p.released).raw
        for p in assignment.parts
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode()


def _zipped(contents: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(f"handout/{name}", content)
    return packed.getvalue()


def _remarks(draft: _Draft) -> Iterator[str]:
    for reason, why in _WHY_HELD.items():
        if names := [name for name, held in draft.held_back.items() if held is reason]:
            setting = f'"{draft.lesson}" = {json.dumps(names[:1], ensure_ascii=False)}'
            yield f"Left out of {draft.lesson}: {', '.join(names)}. {why.format(setting=setting)}"
