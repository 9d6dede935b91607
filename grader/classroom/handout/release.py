"""The `release` command: a zip with the lessons and a student's copy of the package."""

import gzip
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from types import MappingProxyType

from grader import class_files, folders, students_copy
from grader.classroom import records, settings
from grader.classroom.folder import TEMPLATES, ClassFolder, write_file
from grader.classroom.gradescope import pack
from grader.classroom.handout import editions, faults, files, first_cell, tailor, versions
from grader.classroom.handout.editions import Edition, Files, History, notebook_name
from grader.classroom.handout.files import Held
from grader.classroom.handout.freeze import freeze
from grader.classroom.handout.student_wheel import student_wheel
from grader.classroom.marking.cells import update_cells
from grader.classroom.marking.gradebook import open_gradebook
from grader.classroom.opening import open_class
from grader.classroom.output.publish import current_decision
from grader.errors import UserError
from grader.exercises import registry
from grader.lesson_names import pick_lesson
from grader.lessons import Lesson, parse_lesson, read_lesson
from grader.running.align import Assignment
from grader.running.launch import why_no_sandbox

_WHY_HELD = {
    Held.SECRET: "Notebooks, and files that may hold solutions, hidden tests or mark schemes, "
    "never go out.",
    Held.HIDDEN_TESTS: "Only hidden tests or mark schemes use them. To hand one out, name it in "
    "the lesson's text.",
    Held.UNUSED: "The students' notebook does not name them. To hand one out, add "
    "{setting} under [files] in " + class_files.SETTINGS_FILE + ".",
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


def release(
    wanted: Sequence[str], class_path: Path, with_solutions: bool, gradescope: bool = False
) -> Released:
    with open_class(class_path) as folder:
        lessons = sorted({pick_lesson(w, folder.lessons) for w in wanted}) or folder.lessons
        remarks = _give_out(folder, lessons, with_solutions)
        wheel, content, given = _packed(editions.history(folder), lessons, {})
        contents = given | {wheel: content, "README.txt": _readme(folder, wheel, lessons)}
        in_one_folder = {f"handout/{name}": content for name, content in contents.items()}
        write_file(folder.root / "handout.zip", editions.zipped(in_one_folder))
        if site := settings.read(folder.root).site:
            remarks.append(f"Its lessons fetch the course from {site}. Publish the site again.")
        if gradescope:
            write_file(folder.root / pack.NAME, pack.autograder(folder, lessons))
            remarks += pack.instructions(folder, lessons, class_path / pack.NAME)
        return Released(
            class_path / "handout.zip",
            [name for name in contents if name.split("/")[0] in lessons],
            remarks,
        )


def last_released(folder: ClassFolder) -> tuple[list[str], bool]:
    """Every lesson that has gone out so far, and whether they all have their solutions."""
    latest = editions.history(folder).latest
    if not latest:
        raise UserError(f"Nothing has been released from {folder.root}. Run `release` first.")
    return list(latest), all(edition.answers is not None for edition in latest.values())


def for_students(
    folder: ClassFolder | None,
    lessons: Sequence[str],
    with_solutions: bool,
    extra_files: Mapping[str, bytes] = MappingProxyType({}),
) -> tuple[str, bytes, Files]:
    """For a site: the wheel's name and content, and the files that go with it, by path.

    No folder means the public course. Asked for what `last_released` says, it gives each lesson
    as it went out, with its own rule on solutions. Anything else is a new release.
    `extra_files` go in the wheel, at those paths.
    """
    lessons = sorted(lessons)
    if folder is None:
        terms = tailor.Terms(lessons, with_solutions)
        public = History([[_public_edition(lesson, terms) for lesson in lessons]])
        return _packed(public, lessons, extra_files)
    if not editions.history(folder).releases or last_released(folder) != (lessons, with_solutions):
        _give_out(folder, lessons, with_solutions)
    wheel, content, given = _packed(editions.history(folder), lessons, extra_files)
    if site := settings.read(folder.root).site:
        given[first_cell.ON_SITE] = first_cell.site_script(site, wheel)
    return wheel, content, given


def _give_out(folder: ClassFolder, lessons: list[str], with_solutions: bool) -> list[str]:
    """Check the lessons, and record them as released. Returns remarks for the instructor."""
    terms = tailor.Terms(lessons, with_solutions, settings.read(folder.root).site)
    drafts = [_draft(folder, lesson) for lesson in lessons]
    untried = [d.assignment for d in drafts if _is_own_work(folder, d.assignment)]
    faults.refuse_failing_models(folder, untried)
    going = [_edition(folder, draft, terms) for draft in drafts]
    remarks = [remark for draft in drafts for remark in _remarks(draft)]
    remarks += _shared_exercises(editions.history(folder), going)
    if untried and (reason := why_no_sandbox()):
        remarks.append(f"Your model answers were tried without the sandbox: {reason}.")

    for draft, edition in zip(drafts, going, strict=True):
        versions.adopt(folder, draft.assignment.master, draft.notebook)
        versions.remember(folder, edition.lesson, edition.files[edition.path])
    editions.record(folder, going)
    _tell_nbgrader(folder, lessons)
    return remarks


def _tell_nbgrader(folder: ClassFolder, lessons: list[str]) -> None:
    """Its own `autograde` needs the lessons' cells in the gradebook."""
    current_decision(folder, records.load_facts(folder))  # first, as a dropped cell loses its marks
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


def _edition(folder: ClassFolder, draft: _Draft, terms: tailor.Terms) -> Edition:
    given = {notebook_name(draft.lesson): tailor.notebook(draft.notebook, terms)}
    given |= {f"{draft.lesson}/{name}": path.read_bytes() for name, path in draft.going.items()}
    checked = {check.name for check in draft.assignment.released.checks}
    exercises = {
        item.name: gzip.compress(json.dumps(freeze(item)).encode(), mtime=0)
        for _, item in registry.declared_in(folder.root)
        if item.name in checked
    }
    answers = _answers(draft.assignment) if terms.with_solutions else None
    return Edition(draft.lesson, given, answers, exercises)


def _public_edition(lesson: str, terms: tailor.Terms) -> Edition:
    path = notebook_name(lesson)
    notebook = (folders.SHIPPED / "lessons" / path).read_bytes()
    master = read_lesson(folders.SHIPPED / "solutions" / path)
    assignment = Assignment(master, parse_lesson(lesson, notebook))
    answers = _answers(assignment) if terms.with_solutions else None
    return Edition(lesson, {path: tailor.notebook(notebook, terms)}, answers, {})


def _packed(
    history: History, lessons: list[str], extra_files: Mapping[str, bytes]
) -> tuple[str, bytes, Files]:
    chosen = [history.latest[lesson] for lesson in lessons]
    given = {name: content for edition in chosen for name, content in edition.files.items()}
    pages = _reference(list(history.latest.values()))
    in_wheel = {f"grader/_course/{name}": content for name, content in pages.items()}
    return *student_wheel(history, {**in_wheel, **extra_files}), given | _reference(chosen)


def _reference(beside: list[Edition]) -> Files:
    terms = tailor.Terms([e.lesson for e in beside], all(e.answers is not None for e in beside))
    return {
        name: tailor.page(name, path.read_bytes(), terms)
        for name, path in folders.reference_files().items()
    }


def _readme(folder: ClassFolder, wheel: str, lessons: list[str]) -> bytes:
    site = settings.read(folder.root).site
    elsewhere = (
        f"upload the lesson's .ipynb file and run it. Its first cell gets the course from\n{site}"
        if site
        else "upload the lesson's .ipynb file and the .whl file, and run the lesson from the top.\n"
        "Colab forgets the .whl file when it disconnects: add it again in the Files pane."
    )
    text = (TEMPLATES / "handout-readme.txt").read_text(encoding="utf-8")
    desktop = f'"./{wheel}[{students_copy.EXTRA}]"'
    return text.format(wheel=desktop, lessons=", ".join(lessons), elsewhere=elsewhere).encode()


def _answers(assignment: Assignment) -> bytes:
    """What `solution()` reads: the model answers, with no hidden tests or mark schemes."""
    cells = [
        (p.master.with_source(p.master.open_source) if p.master.is_answer else p.released).raw
        for p in assignment.parts
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode()


def _shared_exercises(history: History, going: list[Edition]) -> Iterator[str]:
    """A wheel has one exercise of each name, so a change reaches every lesson that checks it."""
    staying = [e for e in history.latest.values() if all(e.lesson != g.lesson for g in going)]
    for new, old in product(going, staying):
        for name in sorted(_checked(new.notebook) & _checked(old.notebook)):
            if new.exercises.get(name) != old.exercises.get(name):
                yield f"{name!r} has changed since {old.lesson} went out, and changes there too."


def _checked(lesson: Lesson) -> set[str]:
    return {check.name for check in lesson.checks}


def _remarks(draft: _Draft) -> Iterator[str]:
    for reason, why in _WHY_HELD.items():
        if names := [name for name, held in draft.held_back.items() if held is reason]:
            setting = f'"{draft.lesson}" = {json.dumps(names[:1], ensure_ascii=False)}'
            yield f"Left out of {draft.lesson}: {', '.join(names)}. {why.format(setting=setting)}"
