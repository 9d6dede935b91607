"""Judges one notebook and caches the result. Runs in a worker, which never opens the gradebook."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from grader import class_files
from grader.classroom.folder import ClassFolder, write_file
from grader.classroom.handout import versions
from grader.classroom.handout.faults import failing_tests
from grader.classroom.judging import notebooks, results
from grader.classroom.judging.results import Item, Job, Judged
from grader.exercises import registry
from grader.lessons import Cell
from grader.running import written
from grader.running.align import Assignment, Placed, align
from grader.running.examiner import Verdict, grader_failed, unjudged
from grader.running.launch import Launcher
from grader.running.saved import SavedCell, read_cells
from grader.running.session import CellRun
from grader.running.verdicts import NotebookRun, run_notebook

_ANSWER_KEPT = 20_000  # characters shown on a feedback page


def judge_one(job: Job, launcher: Launcher) -> None:
    folder, notebook = job.folder, job.notebook
    assignment = _assignment(folder, notebook.lesson, notebook.handout, job.lesson_digest)
    content = folder.original(notebook.student, notebook.sha256).read_bytes()
    saved = read_cells(content)
    placed = align(saved, assignment)
    try:
        run = _run(job, saved, placed, assignment, launcher)
    except Exception as error:
        names = (cell.grade_id for cell in assignment.master.graded)
        run = NotebookRun({name: grader_failed(name, error) for name in names})

    key = results.key_of(notebook)
    write_file(results.path_of(folder, key, "submitted"), notebooks.repaired(placed, assignment))
    autograded = notebooks.autograded(placed, assignment, run)
    write_file(results.path_of(folder, key, "autograded"), autograded)
    items = [_item(cell, placed, assignment, run) for cell in assignment.master.graded]
    results.save(folder, key, Judged(job.lesson_digest, job.rules, items))  # last: it marks it done


@cache
def _assignment(folder: ClassFolder, lesson: str, handout: str, digest: str) -> Assignment:
    return versions.assignment(folder, lesson, handout)


def _run(
    job: Job,
    saved: Sequence[SavedCell],
    placed: Sequence[Placed],
    assignment: Assignment,
    launcher: Launcher,
) -> NotebookRun:
    root = job.folder.root
    exercises, seed = registry.load(root), class_files.read_seed(root)
    run = run_notebook(placed, assignment, exercises, launcher, seed, saved)
    lesson, handout = job.notebook.lesson, job.notebook.handout
    run.verdicts |= _broken_tests(job.folder, lesson, handout, job.lesson_digest, launcher)
    return run


@cache
def _broken_tests(
    folder: ClassFolder, lesson: str, handout: str, digest: str, launcher: Launcher
) -> dict[str, Verdict]:
    """A test that the model answer fails is the course's fault, and must cost no student."""
    failing = failing_tests(folder, _assignment(folder, lesson, handout, digest), launcher)
    says = "Not scored: the model answer does not pass this test."
    return {name: unjudged(name, says) for name in failing}


def _item(cell: Cell, placed: Sequence[Placed], assignment: Assignment, run: NotebookRun) -> Item:
    answer, verdict = assignment.answer_of(cell), run.verdicts[cell.grade_id]
    part = next(part for part in assignment.parts if part.master is cell)
    names = {check.expression for check in part.checks}
    own = [
        item
        for item in placed
        if item.is_changed
        and ((item.part and item.part.master is answer) or names & item.cell.defines)
    ]
    texts, result, pictures = [item.cell.source for item in own], verdict.result, {}
    if part.is_written:
        texts += written.stray_text(part, placed, assignment)
        pictures = {
            name: uri
            for item in placed
            for name, uri in item.cell.pictures.items()
            if item in own or any(name in text for text in texts)
        }
        shown = [*own, *written.just_below(part, placed)]
        for ran in (run.cells[item] for item in shown if item in run.cells):
            result = replace(result, printed=f"{result.printed}\n{_printed(ran)}".strip()[:8000])
            uris = (f"data:image/png;base64,{data}" for data in notebooks.drawn(ran))
            pictures |= {f"figure-{ran.step}-{n}": uri for n, uri in enumerate(uris)}
    return Item(
        result,
        verdict.points,
        cell.points,
        cell.is_test,
        cell.section,
        answer.grade_id,
        "\n\n".join(dict.fromkeys(texts))[:_ANSWER_KEPT],
        assignment.was_handed_out(cell),
        pictures,
    )


def _printed(ran: CellRun) -> str:
    error = f"\n{ran.outcome.error.strip('<>')}: {ran.outcome.message}" if ran.outcome.error else ""
    return (ran.outcome.printed[:4000] + error).strip()
