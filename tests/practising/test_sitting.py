"""Answering real problems, through the messages that a view sends."""

import json
import sys
from random import Random

import nbformat
import pytest
from nbclient import NotebookClient

from grader.practising.record import FILE_NAME, Record
from grader.practising.sitting import Sitting
from grader.practising.subjects import lesson_number
from grader.practising.widget import Practice
from grader.problems import catalogue
from grader.problems.drawing import as_typed
from tests.explore.test_widgets import View, not_grading  # noqa: F401
from tests.lessons.course import LESSONS
from tests.lessons.course import notebook as master_of
from tests.support import Notebook, cli, grade, hand_in, needs_sandbox, not_passed, run, scores

PRECISION = catalogue.load()["precision_from_a_matrix"]


@pytest.fixture
def sitting(tmp_path):
    return Sitting([PRECISION], Record(tmp_path / FILE_NAME), Random(0))


def reply(view, typed):
    return view.move(number=view.frame["problem"]["number"], typed=typed)["frame"]


def test_a_slip_is_named_recorded_and_followed_by_a_fresh_version(sitting):
    view, first = View(Practice(sitting)), sitting.turn
    tp, fp, fn = (first.problem.givens[name] for name in ("tp", "fp", "fn"))
    frame = reply(view, f"{tp}/{tp + fn}")
    assert "you computed recall" in frame["verdict"] and f"{tp}/{tp + fp}" in frame["verdict"]
    assert "Needs work:</b> precision" in frame["topics"]
    [kept] = Record(sitting.record.path).attempts
    assert (kept.seed, kept.is_right, kept.slip) == (first.seed, False, "computed recall")
    assert sitting.turn.problem.givens != first.problem.givens


@pytest.mark.parametrize("typed", ["", "75", "1/0", "<b>three</b>", "9" * 400])
def test_a_bad_form_is_not_counted(sitting, typed):
    view = View(Practice(sitting))
    frame = reply(view, typed)
    assert frame["badForm"].startswith("Not counted.") and "verdict" not in frame
    assert frame["problem"]["number"] == 1 and sitting.record.attempts == []


def test_not_knowing_gets_the_solution_and_counts_as_a_miss(sitting):
    frame = reply(View(Practice(sitting)), " ? ")
    assert "TP / (TP + FP)" in frame["verdict"] and "0 of 1 right" in frame["topics"]
    assert [one.is_right for one in sitting.record.attempts] == [False]


def test_a_second_view_cannot_answer_the_wrong_problem(sitting):
    view = View(Practice(sitting))
    reply(view, "?")
    assert "another view" in view.move(number=1, typed="0.5")["frame"]["verdict"]
    assert len(sitting.record.attempts) == 1


def test_a_record_that_cannot_be_written_is_said_and_practice_goes_on(sitting):
    sitting.record.path.mkdir()
    frame = reply(View(Practice(sitting)), "?")
    assert "will not be remembered" in frame["warning"] and frame["problem"]["number"] == 2


def test_right_answers_make_every_topic_of_the_course_solid(tmp_path):
    kinds = list(catalogue.load().values())
    sitting = Sitting(kinds, Record(tmp_path / FILE_NAME), Random(0))
    view = View(Practice(sitting))
    for _ in range(6 * len(kinds)):
        assert "✓ Right" in reply(view, as_typed(sitting.turn.problem.answer))["verdict"]
    assert set(sitting.grasp().values()) == {"Solid"}


def test_check_loads_none_of_it():
    script = "import sys; from grader import check; print(*sys.modules)"
    loaded = run([sys.executable, "-c", script]).split()
    assert not {"grader.practising", "grader.problems", "ipywidgets"} & set(loaded)


def executed(folder, call):
    cells = [nbformat.v4.new_code_cell(f"from grader import practice\n{call}")]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": folder}}).execute()
    return notebook


def test_a_saved_notebook_holds_no_problem_and_no_script(tmp_path):
    saved = json.dumps(executed(tmp_path, "practice(3)"))
    assert "widget-view" in saved and "Problem 1" not in saved and len(saved) < 7000
    assert list(tmp_path.iterdir()) == []


def test_under_nbgrader_it_is_only_a_card(tmp_path, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    [output] = executed(tmp_path, "practice('no such topic')").cells[0].outputs
    assert "Problems appear here" in output.data["text/plain"]


@needs_sandbox
def test_an_answer_beside_a_call_is_graded_as_usual(tmp_path):
    notebook = Notebook()
    calls = "from grader import practice\npractice(3)\n"
    notebook.set("recall-answer", calls + notebook.source("recall-answer"))
    hand_in(tmp_path / "in", {"ada": notebook})
    grade(tmp_path / "in", tmp_path / "class")
    assert "recall" not in not_passed(scores(tmp_path / "class")["ada"])
    (tmp_path / "own.ipynb").write_bytes(notebook.encode())
    assert "9 of 9 passed" in cli("status", tmp_path / "own.ipynb")


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_ends_with_a_call_for_its_own_problems(lesson):
    number = lesson_number(lesson)
    last = [cell for cell in master_of(lesson).cells if cell.is_code][-1]
    assert last.source.endswith(f"practice({number})")
    assert not last.grade_id  # so that grading skips it
    assert any(kind.lesson == number for kind in catalogue.load().values())
