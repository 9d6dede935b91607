"""What a student types, what the notebook tells them, and what is scored."""

import json
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from grader.checking.result import Status
from grader.classroom.quiz.key import Quiz
from grader.classroom.quiz.scoring import score
from grader.classroom.quiz.sheets import read_sheet
from grader.classroom.quiz.student import login_of
from tests.quiz.taking import Taken, problems_of, right_answers

RIGHT, WRONG, BLANK, WAITS = Status.PASSED, Status.WRONG, Status.NOT_ATTEMPTED, Status.NEEDS_MARKING


def statuses(taken):
    edition = taken.edition
    sheet = read_sheet(taken.encode(), edition)
    judged = score(Quiz("quiz1", [edition]), edition, sheet, "ada")
    assert all((item.points is None) == (item.result.status is WAITS) for item in judged.items)
    return [item.result.status for item in judged.items]


@pytest.fixture
def solved(edition):
    return Taken(edition, "ada", right_answers(edition, "ada"))


@pytest.mark.parametrize(
    ("number", "typed", "status"),
    [
        *((1, way, RIGHT) for way in ["{part}/{whole}", "{share:.2f}", "{share:.0%}"]),
        *((1, way, RIGHT) for way in ['"{share:.0%}"', "“{share:.2f}”", "\n{share} # so I think"]),
        *((3, way, RIGHT) for way in ["{letter}", "'{letter}'", "({letter})", "answer = {letter}"]),
        *((4, way, RIGHT) for way in ["{labels}", "{spaced}", '"{spaced}"']),
        (1, "0.999", WRONG),
        (1, "", BLANK),
        (1, '""', BLANK),
        *((1, way, WAITS) for way in ["about 0.7", "75", "1 - 0.25", "1/0", "0.2 0.3", "nan"]),
        (3, "a or b", WAITS),
        (4, "1 0", WAITS),
    ],
)
def test_an_answer_is_scored_as_the_notebook_read_it(edition, number, typed, status):
    share, _, letter, labels, *_ = problems_of(edition, "ada")
    values = {"share": share.answer, "letter": letter.answer, "labels": labels.answer[::-1]}
    typed = typed.format(**share.givens, **values, spaced=" ".join(map(str, labels.answer)))
    taken = Taken(edition, "ada").answer(number, typed)
    assert statuses(taken)[number - 1] is status
    told = {WAITS: "cannot be read", BLANK: "no answer yet"}.get(status, "is read as")
    assert told in taken.told(f"answer-{number}") and told in taken.told("summary")


def test_the_last_text_counts_though_it_was_never_run(edition, solved):
    solved.answer(2, "998").answer(2, "999", run=False)
    solved.answer(5, "999").answer(5, right_answers(edition, "ada")[4], run=False)
    assert statuses(solved)[:5] == [RIGHT, WRONG, RIGHT, RIGHT, RIGHT]
    unrun = Taken(edition, "ada").answer(2, right_answers(edition, "ada")[1], run=False)
    assert statuses(unrun)[:3] == [BLANK, RIGHT, BLANK]


def test_cells_can_be_moved_merged_copied_or_typed_over(edition, solved):
    solved.add("answer-1", solved.cell("answer-1")["source"]).add("end", "%%answer 3\nAnswer:")
    solved.type_in("answer-2", right_answers(edition, "ada")[1])
    solved.cell("answer-5")["source"] += "\n\n" + solved.cell("answer-6")["source"]
    solved.delete("answer-6", "setup", "question-1").cells.reverse()
    assert set(statuses(solved)) == {RIGHT}


@pytest.mark.parametrize(
    "change",
    [
        lambda taken: taken.add("answer-2", "%%answer 2\n999"),
        lambda taken: taken.delete("answer-2"),
        lambda taken: taken.answer(2, "999", run=False),
        lambda taken: taken.answer(2, "").type_in("answer-2", "%%answer 7\nAnswer:", run=False),
        lambda taken: taken.answer(2, "# 17"),
        lambda taken: taken.answer(2, "").add("question-2", "17"),
        lambda taken: taken.answer(2, "").add("summary", "2: it is 17", "markdown"),
        lambda taken: taken.answer(2, "").type_in("question-2", "%question 2\n17", run=False),
        lambda taken: taken.answer(2, "").add("answer-2", taken.cell("answer-1")["source"]),
        lambda taken: taken.answer(2, "").add("answer-2", "%%answer 99\n17"),
    ],
)
def test_what_may_be_an_answer_waits_for_a_person(solved, change):
    assert statuses(change(solved)) == [RIGHT, WAITS, *[RIGHT] * 5]


def test_working_and_an_instructors_note_do_not_hold_a_blank_up(solved):
    solved.answer(2, "").add("question-1", "12 / 16").add("introduction", "Due Friday", "markdown")
    assert statuses(solved)[:2] == [RIGHT, BLANK]


def test_outputs_of_any_shape_are_harmless(solved):
    shapes = [None, 3, [None], [{"data": 3}], [{"data": {"text/plain": [1]}}], {"a": 1}]
    for cell, outputs in zip(solved.cells[3:], shapes, strict=False):
        cell["outputs"] = outputs
    assert set(statuses(solved)) == {RIGHT}


@pytest.mark.parametrize(
    "code",
    [
        "import a_module_that_has_gone",
        "from grader import problems as p\n"
        "@p.kind(2, '', p.Style.HUNT, judge=lambda v, **_: None if v[0] else 1 / 0)\n"
        "def some_ones(rng): ...",
    ],
)
def test_a_judge_that_fails_costs_nothing(edition, code):
    questions = [replace(q, code=code) if q.has_judge else q for q in edition.questions]
    assert (
        statuses(Taken(replace(edition, questions=questions), "ada").answer(4, "011"))[3] is WAITS
    )


def test_case_spaces_and_domain_make_no_difference():
    ways = ["mquill", " M Quill", '"MQuill@Example.edu"', "Login: ｍquill\n", "mquill\u200b"]
    assert set(map(login_of, ways)) == {"mquill"}


def test_a_new_login_redraws_the_questions_and_warns_of_old_answers(edition, solved):
    solved.log_in("bob").run(solved.cell("answer-1"))
    assert problems_of(edition, "bob")[1].story in solved.told("question-2")
    assert "you answered this as ada" in solved.told("answer-1")


def test_run_all_after_a_new_login_still_warns_of_old_answers(edition, solved):
    shell = SimpleNamespace(user_ns={}, register_magic_function=lambda *_: None)
    solved.kernel.install(shell)
    solved.log_in("bob", run=False).restart(shell)
    assert "you answered this as ada" in solved.told("answer-1")
    assert read_sheet(solved.encode(), edition).logins == ["bob", "ada"]
    same = right_answers(edition, "ada")[0]
    assert "is read as" in solved.answer(1, "").answer(1, same).told("answer-1")


def test_the_notebook_runs_in_a_kernel_without_the_course(edition, tmp_path):
    import nbformat
    from nbclient import NotebookClient

    taken = Taken(edition, "Ada", right_answers(edition, "ada")).answer(5, "75%?").clear_outputs()
    notebook = nbformat.reads(edition.notebook, 4)
    nbformat.validate(notebook)
    for cell, typed in zip(notebook.cells, taken.cells, strict=True):
        cell.source = typed["source"]
    absent = ["grader", "explore", "reference_impl", "numpy", "sklearn", "ipywidgets"]
    hide = f"import sys; sys.modules.update(dict.fromkeys({absent}))"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(hide))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    taken.notebook["cells"] = taken.cells = json.loads(nbformat.writes(notebook))["cells"][1:]
    assert statuses(taken) == [*[RIGHT] * 4, WAITS, RIGHT, RIGHT]
    assert read_sheet(taken.encode(), edition).shown_logins == ["ada"]
    shown = json.dumps(taken.cell("question-2")["outputs"])
    assert problems_of(edition, "ada")[1].story in shown


def test_the_script_needs_only_the_standard_library(edition):
    script = json.loads(edition.notebook)["cells"][1]["source"].partition("from IPython")[0]
    subprocess.run([sys.executable, "-I", "-S", "-"], input=script.encode(), check=True)
