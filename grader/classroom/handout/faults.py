"""Faults in a master: those that stop it being graded, and those that stop it going out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from grader import class_files
from grader.checking.render import headline
from grader.checking.result import Result
from grader.classroom import settings
from grader.classroom.folder import ClassFolder
from grader.errors import GraderFault, UserError
from grader.exercises import registry
from grader.lessons import Cell, Lesson
from grader.running import pool
from grader.running.align import Assignment, Part, Placed
from grader.running.launch import Launcher, Policy, why_no_sandbox
from grader.running.saved import SavedCell
from grader.running.verdicts import run_notebook

Faults = Iterator[str]  # each names its cell


def refuse_ungradable(folder: ClassFolder, master: Lesson) -> None:
    faults = [
        *_unknown_exercises(master, registry.read(folder.root)),
        *_buried_checks(master),
        *_repeats(master, "nbgrader id", lambda cell: [cell.grade_id]),
    ]
    _refuse(folder, master, faults)


def refuse_unfit_to_release(folder: ClassFolder, master: Lesson) -> None:
    faults = [
        *_tests_without_answers(master),
        *_unmarked_checks(master),
        *_repeats(master, "cell id", lambda cell: [cell.id]),
        *_repeats(master, "exercise", _tested_exercises),
        *_declared_twice(folder, master),
    ]
    _refuse(folder, master, faults)


def refuse_failing_models(folder: ClassFolder, assignments: list[Assignment]) -> None:
    if not assignments:
        return
    private = None if why_no_sandbox() else (folder.root,)
    policy = Policy(settings.read(folder.root).limits, private)
    with pool.judges(policy, min(pool.cores(), len(assignments))) as run_all:
        faults = dict(run_all(_model_faults, [(folder, a) for a in assignments]))
    for assignment in assignments:
        _refuse(folder, assignment.master, faults[assignment.master.name])


def failing_tests(
    folder: ClassFolder, assignment: Assignment, launcher: Launcher
) -> dict[str, Result]:
    """The tests that the model answers fail, by grade id. The hand-out plays no part.

    Raises GraderFault if the lesson's set-up fails.
    """
    master = assignment.master
    blank = replace(master, cells=[cell.for_students() for cell in master.cells])
    own = Assignment(master, blank, assignment.files)
    exercises, seed = registry.load(folder.root), class_files.read_seed(folder.root)
    run = run_notebook([_solved(part) for part in own.parts], own, exercises, launcher, seed)
    results = {c.grade_id: run.verdicts[c.grade_id].result for c in master.graded if c.is_test}
    return {name: result for name, result in results.items() if not result.passed}


def _solved(part: Part) -> Placed:
    cell = part.master if part.master.is_answer else part.released
    return Placed(SavedCell("code" if cell.is_code else "markdown", cell.source), part)


def _model_faults(job: tuple[ClassFolder, Assignment], launcher: Launcher) -> tuple[str, list[str]]:
    folder, assignment = job
    master = assignment.master
    try:
        failing = failing_tests(folder, assignment, launcher)
    except GraderFault as fault:
        return master.name, [str(fault)]
    return master.name, [
        f"The model answer in {master.where(master.answer_of(test))} fails the test in "
        f"{master.where(test)}. {headline(result)}. {result.says}"
        for test in master.graded
        if (result := failing.get(test.grade_id))
    ]


def _refuse(folder: ClassFolder, master: Lesson, faults: list[str]) -> None:
    if faults:
        raise UserError("\n  ".join([f"In {folder.master(master.name)}:", *faults]))


def _tested_exercises(cell: Cell) -> list[str]:
    return list(dict.fromkeys(check.name for check in cell.checks)) if cell.is_test else []


def _unknown_exercises(master: Lesson, exercises: registry.Registry) -> Faults:
    for cell in master.graded:
        for name in _tested_exercises(cell):
            try:
                exercises[name]
            except UserError as error:
                yield f"The test in {master.where(cell)} cannot be graded. {error}"


def _buried_checks(master: Lesson) -> Faults:
    for cell in master.graded:
        if cell.is_test and cell.has_buried_check:
            yield (
                f"The test in {master.where(cell)} calls `check` in a way that cannot be graded. "
                'Write each call unindented, on its own line, as check("name", answer).'
            )


def _repeats(master: Lesson, what: str, names_of: Callable[[Cell], Iterable[str]]) -> Faults:
    first: dict[str, Cell] = {}
    for cell in master.cells:
        for name in filter(None, names_of(cell)):
            if first.setdefault(name, cell) is not cell:
                yield (
                    f"The {what} {name!r} is in both {master.where(first[name])} and "
                    f"{master.where(cell)}. Change or delete one."
                )


def _tests_without_answers(master: Lesson) -> Faults:
    for cell in master.graded:
        if cell.is_test and cell.checks and not cell.needs & master.answer_names:
            yield (
                f"The test in {master.where(cell)} checks `{cell.checks[0].expression}`, which no "
                "answer cell defines. Restore or mend its answer cell, or delete the test."
            )


def _unmarked_checks(master: Lesson) -> Faults:
    for cell in master.cells:
        if not cell.is_test and (cell.checks or cell.has_buried_check):
            yield (
                f"There is a `check` in {master.where(cell)}, which is not marked as a test and "
                "would earn no points. Put it in a cell marked as Autograder tests."
            )


def _declared_twice(folder: ClassFolder, master: Lesson) -> Faults:
    declared = registry.declared_in(folder.root)
    for cell in master.graded:
        for name in _tested_exercises(cell):
            files = [f"exercises/{path.name}" for path, item in declared if item.name == name]
            if len(files) > 1:
                yield (
                    f"The test in {master.where(cell)} checks {name!r}, which is declared in "
                    f"{' and again in '.join(files)}. Rename or delete one."
                )
