"""Watches a kernel's cells, to explain a beginner's errors and to notice stale answers.

Only IPython's events are used, so every error is still raised and reported as usual. A handler
given to `set_custom_exc` would miss some syntax errors, such as a `return` outside a function.
"""

import traceback
from contextlib import suppress
from typing import Any

from grader.checking import answer_cells, name_slips, open_lesson, showing, syntax_slips
from grader.checking.answer_cells import as_cell
from grader.checking.memory import MEMORY, FailedCell
from grader.checking.slip_card import Slip
from grader.exercises import registry


def start() -> None:
    """Does nothing outside a kernel, or a second time."""
    shell = showing.kernel_shell()
    if shell is not None and not MEMORY.is_watching:
        MEMORY.is_watching = True
        shell.events.register("pre_run_cell", _before_cell)
        shell.events.register("post_run_cell", _after_cell)


def _before_cell(info: Any) -> None:
    MEMORY.running = info.raw_cell
    if MEMORY.failed_cells:
        # Forgotten now, because the cell may go on to check what it defines.
        for name in as_cell(_as_python(info.raw_cell)).defines:
            MEMORY.failed_cells.pop(name, None)


def _after_cell(run: Any) -> None:
    if run is not None:
        _note_errors(run)
    if run is not None and not run.success:
        with suppress(Exception):  # the learner has Python's own message, and needs no second error
            _after_failure(run)


def _note_errors(run: Any) -> None:
    """For `progress`, since Run All goes past them out of sight."""
    cell = getattr(run.info, "cell_id", None)  # without it, a mended cell could not be told
    error = run.error_before_exec or run.error_in_exec
    MEMORY.errors.pop(cell or "", None)
    if cell and error and not isinstance(error, AssertionError):
        lines = (line for line in run.info.raw_cell.splitlines() if line.strip()[:1] not in "#")
        MEMORY.errors[cell] = next(lines, "")[:60], type(error).__name__


def _after_failure(run: Any) -> None:
    source, known = run.info.raw_cell, registry.load(open_lesson.course())
    error = run.error_before_exec or run.error_in_exec
    answers = answer_cells.answers_in(source, getattr(run.info, "cell_id", None), known)
    settled = answer_cells.settled_before(_as_python(source), _line_reached(error))
    for name in answers:
        if name not in settled:
            _note_failed_cell(name, error)
    slip = None
    if isinstance(run.error_before_exec, SyntaxError) and answers:
        slip = syntax_slips.explain(error, source)
    elif isinstance(error, NameError):
        slip = _name_slip(error, source, bool(answers), known)
    if slip and not as_cell(source).hidden_source:  # cards reach nbgrader's feedback pages
        showing.show_after_error(slip.as_text(), slip.as_html())


def _note_failed_cell(name: str, error: BaseException) -> None:
    failed = FailedCell(type(error).__name__, showing.notebook_variables().get(name))
    MEMORY.failed_cells[name] = failed
    if name in MEMORY.latest:
        MEMORY.record(failed.result(name))


def _name_slip(
    error: NameError, source: str, is_answer: bool, known: registry.Registry
) -> Slip | None:
    if not error.name or len(_lines_in_notebook(error)) != 1:
        return None  # inside a function, the traceback is the better guide
    if (maker := open_lesson.cell_that_makes(error.name)) and (saved := open_lesson.saved_lesson()):
        is_still_there = any(error.name in cell.defines for cell in saved.cells)
        return name_slips.made_by_the_lesson(error.name, maker, is_still_there)
    line, statements = _line_reached(error), as_cell(_as_python(source)).statements
    statement = next(s for s in statements if line <= (s.end_lineno or 0))
    return name_slips.explain(error.name, statement, is_answer, known, showing.notebook_variables())


def _as_python(source: str) -> str:
    """The cell as IPython runs it, which is what a traceback's line numbers refer to."""
    try:
        return showing.kernel_shell().transform_cell(source)
    except Exception:  # IPython reports this itself
        return ""


def _lines_in_notebook(error: BaseException) -> list[int]:
    frames = traceback.walk_tb(error.__traceback__)
    return [line for frame, line in frames if frame.f_globals is showing.notebook_variables()]


def _line_reached(error: BaseException) -> int:
    """0 if the cell could not be compiled."""
    return next(iter(_lines_in_notebook(error)), 0)
