"""The `status` command: runs saved notebooks as `grade` would, on the visible cases."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader import folders
from grader.checking.render import headline
from grader.checking.result import Result, Status
from grader.errors import GraderFault, UserError
from grader.exercises import registry
from grader.learner.workspace import FRESH
from grader.lessons import read_lesson
from grader.running import pool
from grader.running.align import Assignment, align
from grader.running.launch import Launcher, Policy
from grader.running.limits import Limits
from grader.running.saved import Recogniser, SavedCell, Unreadable, read_cells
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
    notebooks = list(_notebooks(path))
    if not notebooks:
        raise UserError(
            f"There are no lessons in {path}. Name your folder, or run `metrics-course start`."
        )
    lessons = {n: read_lesson(folders.notebook_path(FRESH, n)) for n in folders.lessons_in(FRESH)}
    recogniser, found, jobs = Recogniser(lessons.values()), [], []
    for notebook in notebooks:
        try:
            cells = read_cells(notebook.read_bytes())
            lesson = lessons[recogniser.lesson_of(cells)]
        except Unreadable as cause:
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
    return sorted(found, key=lambda lesson: lesson.path)


def _notebooks(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif (own := path / f"{path.resolve().name}.ipynb").is_file():
        yield own
    else:
        yield from (folders.notebook_path(path, lesson) for lesson in folders.lessons_in(path))


def _run(job: tuple[Path, list[SavedCell], Assignment], launcher: Launcher) -> LessonStatus:
    path, saved, assignment = job
    placed = align(saved, assignment)
    exercises = registry.load(folders.enclosing_course(path.parent))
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


def describe(lessons: list[LessonStatus]) -> Iterator[str]:
    todo = []
    for lesson in lessons:
        name, failing = lesson.path.stem, [r for r in lesson.checks if not r.passed]
        if lesson.problem:
            yield f"{name:<24}cannot be checked. {lesson.problem}"
            todo.append(f"repair {lesson.path}, or get a fresh copy with `metrics-course reset`")
            continue
        passed = f"{len(lesson.checks) - len(failing)} of {len(lesson.checks)} passed"
        yield f"{name:<24}{passed if lesson.is_started else 'not started'}"
        todo += [
            f"{item} in {lesson.path}"
            for item in [*(r.exercise for r in failing), *lesson.unwritten]
        ]
        if lesson.is_started:
            for result in failing:
                if result.status is not Status.NOT_ATTEMPTED:
                    yield f"    {headline(result)}. {result.says}"
            blank = [r.exercise for r in failing if r.status is Status.NOT_ATTEMPTED]
            if blank or lesson.unwritten:
                yield f"    not attempted: {', '.join([*blank, *lesson.unwritten])}"
    yield f"\nNext: {todo[0]}" if todo else "\nEverything passes. Well done."
