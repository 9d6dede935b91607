"""A beginner's first errors, typed into a real kernel."""

import json
import os
from dataclasses import dataclass

import pytest
from jupyter_client.manager import start_new_kernel

from grader import check, folders, hint
from grader.checking import name_slips
from grader.errors import UserError
from grader.exercises import registry
from grader.lessons import read_lesson

LESSON = "01_outcomes"
ESSAY = "advice_to_the_bank"
DEF = "def accuracy(y_true, y_pred):\n"
RIGHT = DEF + "    return float(np.mean(np.asarray(y_true) == np.asarray(y_pred)))\n"
CHECK = 'check("accuracy", accuracy)'
CHECK_LETTER = 'check("silent_smoke_alarm", silent_smoke_alarm)'
LETTER = registry.load()["silent_smoke_alarm"].as_data["right"]
FRESH_START = """
%reset -f
import os
import numpy as np
from grader import check, hint, progress, solution
from grader.checking.memory import MEMORY
MEMORY.latest.clear(), MEMORY.failed_cells.clear()
os.environ.pop("JPY_SESSION_NAME", None)
os.chdir({folder!r})
"""


@dataclass
class Output:
    card: str = ""
    error: str = ""
    traceback: str = ""


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    home = tmp_path_factory.mktemp("kernel")
    manager, client = start_new_kernel(cwd=home, env=os.environ | {"IPYTHONDIR": str(home)})
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(client, tmp_path):
    def run(source, cell_id=None):
        request = {"code": source, "silent": False, "stop_on_error": False}
        message = client.session.msg("execute_request", request, metadata={"cellId": cell_id})
        client.shell_channel.send(message)
        output = Output()
        while (reply := client.get_iopub_msg(timeout=60)) and not _ends(reply, message):
            kind, content = reply["msg_type"], reply["content"]
            assert kind != "stream", content
            if kind == "display_data":
                assert not output.card and "mc-card" in content["data"]["text/html"]
                output.card = content["data"]["text/plain"]
            if kind == "error":
                output.error, output.traceback = content["ename"], "\n".join(content["traceback"])
        while not _answers(reply := client.get_shell_msg(timeout=60), message):
            pass  # a slow start leaves spare replies to the client's greetings
        assert reply["content"]["status"] == ("error" if output.error else "ok")
        assert "checking" not in output.traceback
        return output

    assert not run(FRESH_START.format(folder=str(tmp_path))).error
    return run


def _answers(reply, request):
    return reply["parent_header"].get("msg_id") == request["header"]["msg_id"]


def _ends(reply, request):
    return _answers(reply, request) and reply["content"].get("execution_state") == "idle"


@pytest.mark.parametrize(
    "source, advice",
    [
        ("silent_smoke_alarm = c", 'silent_smoke_alarm = "c"'),
        ("\n\nsilent_smoke_alarm = (B)  # YOUR ANSWER HERE", 'silent_smoke_alarm = "B"'),
        ("hint(accuracy)", 'Write `hint("accuracy")`'),
        ("solution(accuracy)", 'Write `solution("accuracy")`'),
        ("hint(silent_smoke_alarm)", 'Write `hint("silent_smoke_alarm")`'),
        (f"hint({ESSAY})", f'Write `hint("{ESSAY}")`'),
        ('hint("accuracy", accuracy)', 'Write `hint("accuracy")`'),
        ("hint()", "For example"),
        ("check(accuracy)", CHECK),
        ('check("accuracy")', CHECK),
        ('check(accuracy, "accuracy")', CHECK),
        ("check(accuracy, accuracy)", CHECK),
        ('check("accuracy", "accuracy")', CHECK),
        ('check(silent_smoke_alarm, "silent_smoke_alarm")', CHECK_LETTER),
        ("check(silent_smoke_alarm)", CHECK_LETTER),
        ('check("acuracy", accuracy)', 'Did you mean "accuracy"'),
        ('check("accuracy", acuracy)', "Did you mean `accuracy`"),
        ('solution("advice_to_bank")', f'Did you mean "{ESSAY}"'),
        (f'check("{ESSAY}", "Ask first.")', "written answer"),
        ('chek("accuracy", accuracy)', "Did you mean `check`"),
        ("Accuracy([1], [1])", "Did you mean `accuracy`"),
        ('check("recall", recall)', "Run the cell with your `recall` first"),
        ("progress(1)", "`progress()`"),
    ],
)
def test_a_slip_gets_a_card_and_still_fails(run, source, advice):
    run(RIGHT + 'silent_smoke_alarm = "a"')
    output = run(source)
    assert advice in output.card and output.error


def test_missing_quotes_are_named_before_the_answer_exists(run):
    assert 'Write `hint("accuracy")`' in run("hint(accuracy)").card


@pytest.mark.parametrize(
    "source, line, cause",
    [
        ("def accuracy(y_true, y_pred)\n    return 1", 1, "colon"),
        ("\n\n" + DEF + "    return (1", 4, "never closed"),
        (DEF + "    # to do", 2, "four spaces further"),
        (DEF + "return 1", 2, "four spaces further"),
        (DEF + "    a = 1\n      return a", 3, "too far right"),
        (DEF + "    a = 1\n  return a", 3, "does not line up"),
        (DEF + "    a = 1\nreturn a", 3, "outside your function"),
        (DEF + "    if y_true = y_pred:\n        return 1", 2, "`==`"),
        (DEF + "    return 2y_true", 2, "multiply"),
        ("df accuracy(y_true, y_pred):\n    return 1", 1, "missing or extra"),
        ("silent_smoke_alarm = “c”", 1, "curly"),
        ('silent_smoke_alarm = "c', 1, "never closed"),
        ('silent_smoke_alarm = ... "c"', 1, "three dots"),
        ("silent_smoke_alarm =  # YOUR ANSWER HERE", 1, "nothing after"),
        ("silent_smoke_alarm = 72%", 1, "fraction"),
    ],
)
def test_a_syntax_error_gets_its_line_and_cause(run, source, line, cause):
    output = run(source)
    assert f"line {line} " in output.card and cause in output.card and output.error


@pytest.mark.parametrize(
    "source",
    [
        "1 / 0",
        "print(nonsense)",
        "accuracy([1], [1]",
        "accuracy = hits / 4",
        "def helper():\n    return nonsense\nhelper()",
        '# BEGIN HIDDEN TESTS\ncheck("accuracy", secret)\n# END HIDDEN TESTS',
    ],
)
def test_other_errors_keep_their_tracebacks_and_spoil_no_answer(run, source):
    run(RIGHT)
    output = run(source)
    assert output.error in output.traceback and output.error and not output.card
    assert not run(CHECK).error


@pytest.mark.parametrize(
    "broken", [RIGHT.replace(":", ""), "1 / 0\n" + RIGHT, "import nonsense\n" + RIGHT]
)
def test_a_stale_function_does_not_pass(run, broken):
    assert "passed" in run(RIGHT + CHECK).card
    error = run(broken).error
    assert "`accuracy` crashed" in run("progress()").card
    output = run(CHECK)
    assert output.error == "CheckFailed" and error in output.card and "passed" not in output.card
    assert "passed" in run(RIGHT + CHECK).card


def test_a_stale_letter_does_not_pass_until_it_is_given_again(run):
    answer = f'silent_smoke_alarm = "{LETTER}"'
    run(answer)
    run("silent_smoke_alarm = b")
    assert run(CHECK_LETTER).error
    run(answer + "\n1 / 0")
    assert not run(CHECK_LETTER).error


def test_a_check_says_when_its_answer_never_ran(run):
    run(RIGHT.replace(":", ""))
    assert "stopped with `SyntaxError`" in run(CHECK).card


def test_an_answer_cell_is_known_by_its_id(run, tmp_path):
    if run("import IPython; assert IPython.version_info >= (8, 3)").error:
        pytest.skip("this IPython does not name cells")
    cell_id = read_lesson(save(tmp_path / "mine.ipynb")).answer_cell("accuracy").id
    run(RIGHT)
    assert "line 1 " in run("defaccuracy y_true:", cell_id).card
    assert run(CHECK).error


def test_an_answer_under_a_misspelt_name_is_pointed_out(run):
    run(RIGHT.replace("accuracy", "acuracy"))
    assert "If `acuracy` is your answer" in run(CHECK).card
    run(DEF + "    raise NotImplementedError()")
    assert "If `acuracy` is your answer" in run(CHECK).card


@pytest.mark.parametrize("name", folders.lessons_in(folders.SHIPPED / "lessons"))
def test_no_name_in_a_lesson_is_taken_for_a_misspelt_answer(name):
    lesson = read_lesson(folders.notebook_path(folders.SHIPPED / "lessons", name))
    variables = {}
    for cell in lesson.cells:
        variables |= {n: len if f"def {n}(" in cell.source else 0 for n in cell.defines}
    assert not any(name_slips.misnamed(c.name, registry.load(), variables) for c in lesson.checks)


def test_a_written_question_has_a_hint(run):
    output = run(f'hint("{ESSAY}")')
    assert "own words" in output.card and "point:" not in output.card and not output.error


def save(path, essay=None):
    """Lesson 1, cut down to `accuracy` and the essay, with the check cell pasted twice."""
    lesson = read_lesson(folders.notebook_path(folders.SHIPPED / "lessons", LESSON))
    test = next(cell for cell in lesson.cells if cell.grade_id == "accuracy")
    written = lesson.answer_cell(ESSAY)
    written = written if essay is None else written.with_source(essay)
    cells = [cell.raw for cell in (lesson.answer_cell("accuracy"), test, test, written)]
    path.write_text(json.dumps({"cells": cells, "metadata": {}}), encoding="utf-8")
    return path


@pytest.mark.parametrize("essay", [None, " \n", "Count the missed frauds."])
def test_progress_counts_each_check_once_and_waits_for_the_essay(run, tmp_path, essay):
    save(tmp_path / "renamed.ipynb", essay)
    run(RIGHT + CHECK)
    card = run("progress()").card
    is_written = bool(essay and essay.strip())
    assert "renamed: 1 of 1 passed" in card
    assert ("Well done" in card) == is_written == ("blank in the saved notebook" not in card)


def test_progress_reads_the_open_notebook_and_not_its_copy(run, tmp_path):
    save(tmp_path / f"{tmp_path.name}.ipynb", "Count the missed frauds.")
    run(f"os.environ['JPY_SESSION_NAME'] = {str(save(tmp_path / 'copy.ipynb'))!r}")
    run(RIGHT + CHECK)
    assert "blank in the saved notebook" in run("progress()").card


def test_progress_without_a_file_says_what_it_cannot_see(run):
    assert "Nothing checked yet" in run("progress()").card
    names = [name for name, lesson in registry.load().lesson_of.items() if lesson == LESSON]
    run("from grader.checking.result import Result, Status")
    run(f"for name in {names}: MEMORY.record(Result(name, Status.PASSED))")
    card = run("progress()").card
    assert f"{LESSON}: {len(names)} of {len(names)} passed" in card
    assert "no saved lesson" in card and "Well done" not in card


def test_progress_does_not_count_a_nearly_right_answer(run):
    run("from grader.checking.result import Result, Status")
    run("MEMORY.record(Result('accuracy', Status.NEARLY_RIGHT))")
    card = run("progress()").card
    assert "`accuracy` nearly there" in card and ": 0 of " in card


def test_the_hooks_are_installed_once(run):
    run("import importlib, grader.checking.notebook as module; importlib.reload(module)")
    assert run("silent_smoke_alarm = c").card  # `run` refuses a second card


@pytest.mark.parametrize("call", [lambda: hint(len), lambda: check("accuracy")])
def test_outside_a_notebook_a_slip_is_an_ordinary_exception(call, capsys):
    with pytest.raises(UserError, match="in quotes") as caught:
        call()
    assert type(caught.value) is UserError and capsys.readouterr().out == ""
