"""Every lesson as a notebook: its shape, its numbers, and a run in a real kernel."""

import re
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from grader import folders
from tests.lessons import course
from tests.lessons.course import LESSONS, REGISTRY, notebook
from tests.support import run


@pytest.mark.parametrize("lesson", LESSONS)
def test_lesson_has_the_usual_shape(lesson):
    master = notebook(lesson)
    names = [name for name, home in REGISTRY.lesson_of.items() if home == lesson]
    assert [check.name for check in master.checks] == names
    assert sum((lesson, name) in course.QUESTIONS for name in names) >= 2
    assert any(cell.is_graded and cell.is_answer for cell in master.cells)
    assert any("BEGIN MARK SCHEME" in cell.source for cell in master.cells)
    for cell in master.cells:
        assert not cell.raw.get("outputs")
        assert cell.raw["id"] == cell.grade_id or not cell.grade_id
        if cell.is_test:
            assert [check.name for check in cell.checks] == [cell.grade_id]
            assert master.answer_cell(cell.grade_id)
            assert ("hidden=True" in cell.source) == ((lesson, cell.grade_id) in course.FUNCTIONS)


@pytest.mark.parametrize("lesson", course.with_answers())
def test_numbers_in_the_prose_are_the_computed_ones(lesson):
    prose = " ".join(" ".join(c.source for c in notebook(lesson).cells if not c.is_code).split())
    quoted = course.written_answers(lesson).quoted()
    assert quoted
    assert [text for text in quoted if text not in prose] == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_wrong_kernel_is_told_how_to_fix_that(lesson):
    first, second, *_ = (cell.source for cell in notebook(lesson).cells if cell.is_code)
    assert len([line for line in first.splitlines() if line]) <= 3
    without_packages = [sys.executable, "-I", "-S", "-c", f"{first}\n{second}"]
    last_line = run(without_packages, fails=True).splitlines()[-1]
    assert "Change Kernel" in last_line and ".whl file" in last_line


def _run(lesson, copy):
    path = folders.notebook_path(folders.SHIPPED / copy, lesson)
    document = nbformat.read(path, 4)
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(document, allow_errors=True, timeout=300, resources=resources).execute()
    return [output for cell in document.cells for output in cell.get("outputs", [])]


@pytest.mark.platform
@pytest.mark.parametrize("lesson", LESSONS)
def test_solved_lesson_runs_cleanly(lesson):
    outputs = _run(lesson, "solutions")
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []
    assert any("image/png" in output.get("data", {}) for output in outputs)


@pytest.mark.platform
@pytest.mark.parametrize("lesson", LESSONS)
def test_untouched_lesson_fails_only_its_checks(lesson):
    outputs = _run(lesson, "lessons")
    errors = [re.split(r"\n", o.evalue)[0] for o in outputs if o.output_type == "error"]
    assert errors == [f"{check.name}: not attempted" for check in notebook(lesson).checks]
    assert [o for o in outputs if o.get("name") == "stderr"] == []
