"""Which of a lesson's demonstrations are run for an answer."""

import pytest

from grader import folders
from grader.lessons import read_lesson
from grader.running.align import Assignment, align
from grader.running.mentions import mentions
from grader.running.plan import Run, plan
from grader.running.saved import read_cells
from tests.support import Notebook

LESSONS = folders.lessons_in(folders.SHIPPED / "solutions")


def demonstrations_run(notebook, lesson):
    paths = (
        folders.notebook_path(folders.SHIPPED / top, lesson) for top in ("solutions", "lessons")
    )
    assignment = Assignment(*map(read_lesson, paths))
    steps = plan(align(read_cells(notebook.encode()), assignment), assignment)
    return [s.source for s in steps if isinstance(s, Run) and s.item and not s.item.is_changed]


@pytest.mark.parametrize("lesson", LESSONS)
def test_model_answers_need_no_demonstration(lesson):
    assert demonstrations_run(Notebook(lesson), lesson) == []


def test_a_demonstration_runs_for_a_name_that_only_it_gives():
    notebook = Notebook(lesson := "13_your_own_model").add("tumours.data", before=None)
    first, *_ = demonstrations_run(notebook, lesson)
    assert "load_breast_cancer" in first


@pytest.mark.parametrize(
    "source",
    [
        "table += 1",
        "del table",
        "def f():\n    return [row for row in table]",
        "def f(table=table):\n    return table",
        "def f():\n    global table\n    table += 1",
        "class A:\n    table = table",
        "def f():\n    return f'{table}'",
        "def f():\n    return globals()['table']",
        "%time table.sum()",
        "def f(:\n    return table",
    ],
)
def test_a_use_of_a_shared_name_is_seen(source):
    assert "table" in mentions(source)


@pytest.mark.parametrize(
    "source", ["def f(table):\n    return table", "def f():\n    table = 1", "x.table  # table"]
)
def test_a_name_of_a_functions_own_is_not(source):
    assert "table" not in mentions(source)
