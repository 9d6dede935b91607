"""The `status` command: runs saved notebooks as `grade` would, on the visible cases."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader import class_files, folders
from grader.checking.render import headline
from grader.checking.result import Result, Status
from grader.errors import GraderFault, UserError
from grader.exercises import registry
from grader.learner.workspace import FRESH
from grader.lessons import Lesson, earlier_copies, parse_lesson, read_lesson
from grader.running import pool
from grader.running.align import Assignment, align
from grader.running.launch import Launcher, Policy
from grader.running.limits import Limits
from grader.running.saved import (
    Recogniser,
    SavedCell,
    Unreadable,
    clues,
    lesson_clues,
    likeness,
    read_cells,
)
from grader.running.verdicts import run_notebook

_LIMITS = Limits(cell_seconds=5, call_seconds=3)


@dataclass(frozen=True)
class LessonStatus:
    path: Path
    checks: list[Result] = field(default_factory=list)
    unwritten: list[str] = field(default_factory=list)
    problem: str = ""

    @property
    def is_started(self) -> bool:
        return any(result.status is not Status.NOT_ATTEMPTED for result in self.checks)


def status(path: Path) -> list[LessonStatus]:
    versions = [read_lesson(folders.notebook_path(FRESH, n)) for n in folders.lessons_in(FRESH)]
    versions += [parse_lesson(name, content) for name, content in earlier_copies()]
    recogniser, found, jobs = Recogniser(versions), [], []
    for notebook in _notebooks(path):
        try:
            cells = read_cells(notebook.read_bytes())
            lesson = _started_from(cells, recogniser.lesson_of(cells), versions)
        except Unreadable as cause:
            if notebook == path or notebook.stem == notebook.parent.name:  # not a scratch notebook
                found.append(LessonStatus(notebook, problem=str(cause)))
            continue
        in_own_folder = notebook.parent.name == lesson.name
        assignment = Assignment(
            lesson, lesson, folders.files_beside(notebook) if in_own_folder else {}
        )
        placed = align(cells, assignment)
        if any(item.is_changed for item in placed):
            jobs.append((notebook, cells, assignment))
        else:
            untouched = [Result(check.name, Status.NOT_ATTEMPTED) for check in lesson.checks]
            found.append(LessonStatus(notebook, untouched))
    if jobs:
        # The last lessons import the most, so they start first.
        with pool.judges(Policy(_LIMITS), min(pool.cores(), len(jobs))) as run_all:
            found += run_all(_run, reversed(jobs))
    if not found:
        raise UserError(
            f"There are no lessons in {path}. Name your folder, or run `metrics-course start`."
        )
    return sorted(found, key=lambda lesson: lesson.path)


def _notebooks(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
        return
    for folder in [path, *sorted(path.glob("[!.]*/"))]:
        yield from folders.notebooks_in(folder)


def _started_from(cells: list[SavedCell], name: str, versions: list[Lesson]) -> Lesson:
    own = (version for version in versions if version.name == name)
    return max(own, key=lambda version: likeness(lesson_clues(version), clues(cells)))


def _run(job: tuple[Path, list[SavedCell], Assignment], launcher: Launcher) -> LessonStatus:
    path, saved, assignment = job
    placed = align(saved, assignment)
    exercises = registry.load(class_files.enclosing_course(path.parent))
    try:
        verdicts = run_notebook(placed, assignment, exercises, launcher, None, saved).verdicts
    except GraderFault as fault:
        return LessonStatus(path, problem=str(fault))
    results = [(cell, verdicts[cell.grade_id].result) for cell in assignment.master.graded]
    return LessonStatus(
        path,
        [result for cell, result in results if cell.is_test],
        [
            r.exercise
            for cell, r in results
            if not cell.is_test and r.status is Status.NOT_ATTEMPTED
        ],
    )


def _is_the_latest_copy(lesson: LessonStatus, lessons: list[LessonStatus]) -> bool:
    def exercises(one: LessonStatus) -> list[str]:
        return [result.exercise for result in one.checks]

    copies = [other for other in lessons if exercises(other) == exercises(lesson)]
    return lesson is max(copies, key=lambda copy: copy.path.stat().st_mtime)


def describe(lessons: list[LessonStatus]) -> Iterator[str]:
    todo = []
    for lesson in lessons:
        name, failing = lesson.path.stem, [r for r in lesson.checks if not r.passed]
        if lesson.problem:
            yield f"{name:<23} cannot be checked. {lesson.problem}"
            todo.append(f"repair {lesson.path}, or get a fresh copy with `metrics-course reset`")
            continue
        passed = f"{len(lesson.checks) - len(failing)} of {len(lesson.checks)} passed"
        yield f"{name:<23} {passed if lesson.is_started else 'not started'}"
        if _is_the_latest_copy(lesson, lessons):
            left = [*(result.exercise for result in failing), *lesson.unwritten]
            todo += [f"{item} in {lesson.path}" for item in left]
        if lesson.is_started:
            for result in failing:
                if result.status is not Status.NOT_ATTEMPTED:
                    yield f"    {headline(result)}. {result.says}"
            blank = [r.exercise for r in failing if r.status is Status.NOT_ATTEMPTED]
            if blank or lesson.unwritten:
                yield f"    not attempted: {', '.join([*blank, *lesson.unwritten])}"
    yield f"\nNext: {todo[0]}" if todo else "\nEverything passes. Well done."
