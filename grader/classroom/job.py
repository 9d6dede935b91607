"""Grades one notebook and files the result. Runs in a worker, which never opens the gradebook."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from pathlib import Path

from grader import folders
from grader.classroom import notebooks, records
from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.records import Item, Record
from grader.classroom.settings import as_stored
from grader.exercises import registry
from grader.lessons import Cell
from grader.running.align import Assignment, Placed, align
from grader.running.launch import Launcher
from grader.running.saved import read_cells
from grader.running.verdicts import NotebookRun, Verdict, grader_failed, run_notebook, unjudged

_ANSWER_KEPT = 20_000  # characters shown on a feedback page


@dataclass(frozen=True)
class Job:
    folder: ClassFolder
    record: Record  # without its items
    released: Path  # the student's copy of the lesson
    writes_submitted: bool = True


def grade_one(job: Job, launcher: Launcher) -> None:
    folder, record = job.folder, job.record
    assignment = _assignment(folder, record.lesson, job.released)
    content = folder.original(record.student, record.sha256).read_bytes()
    placed = align(read_cells(content), assignment)
    try:
        run = _run(placed, assignment, folder, launcher)
        run.verdicts |= _broken_tests(folder, assignment, launcher)
    except Exception as error:
        names = (cell.grade_id for cell in assignment.master.graded)
        run = NotebookRun({name: grader_failed(name, error) for name in names})

    copies = {"autograded": notebooks.autograded(placed, assignment, run)}
    if job.writes_submitted:
        copies["submitted"] = notebooks.repaired(placed, assignment)
    for directory, text in copies.items():
        path = folders.notebook_path(folder.root / directory / record.student, record.lesson)
        write_file(path, text)
        if record.submitted_at:
            time = as_stored(datetime.fromisoformat(record.submitted_at))
            write_file(path.with_name("timestamp.txt"), f"{time} UTC")
        else:
            path.with_name("timestamp.txt").unlink(missing_ok=True)
    items = [_item(cell, placed, assignment, run) for cell in assignment.master.graded]
    # Written last: a notebook with an up-to-date record needs nothing more.
    try_again = any(item.is_automatic and item.points is None for item in items)
    grader = "" if try_again else record.grader_digest
    records.save_record(folder, replace(record, items=items, grader_digest=grader))


@cache
def _assignment(folder: ClassFolder, lesson: str, released: Path) -> Assignment:
    return folder.assignment(lesson, released)


def _run(
    placed: Sequence[Placed], assignment: Assignment, folder: ClassFolder, launcher: Launcher
) -> NotebookRun:
    exercises, seed = registry.load(folder.root), folders.read_seed(folder.root)
    return run_notebook(placed, assignment, exercises, launcher, seed)


@cache
def _broken_tests(
    folder: ClassFolder, assignment: Assignment, launcher: Launcher
) -> dict[str, Verdict]:
    """A test that the model answer fails is the course's fault, and must cost no student."""
    placed = align(read_cells(folder.master(assignment.master.name).read_bytes()), assignment)
    verdicts = _run(placed, assignment, folder, launcher).verdicts
    return {
        cell.grade_id: unjudged(
            cell.grade_id, "Not scored: the model answer does not pass this test."
        )
        for cell in assignment.master.graded
        if cell.is_test and not verdicts[cell.grade_id].result.passed
    }


def _item(cell: Cell, placed: Sequence[Placed], assignment: Assignment, run: NotebookRun) -> Item:
    master = assignment.master
    before = master.cells[: master.cells.index(cell) + 1]
    answer = next((c for c in reversed(before) if c.is_answer), cell) if cell.is_test else cell
    names = {check.expression for check in cell.checks}
    texts = [
        item.cell.source
        for item in placed
        if item.is_changed
        and ((item.part and item.part.master is answer) or names & item.cell.defines)
    ]
    text = "\n\n".join(dict.fromkeys(texts))[:_ANSWER_KEPT]
    verdict = run.verdicts[cell.grade_id]
    return Item(
        verdict.result,
        verdict.points,
        cell.points,
        cell.is_test,
        cell.section,
        answer.grade_id,
        text,
    )
