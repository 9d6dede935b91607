"""`practice()` in JupyterLab, with the keyboard alone."""

import json

import pytest
from playwright.sync_api import expect

from grader.learner.workspace import copy_lessons
from grader.practising.record import FILE_NAME, Record
from tests.browser.lab import PATIENCE_SECONDS, Lab, serve, write_notebook
from tests.support import command

expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 3)

# Leaves one kind, whose answer can be read from its matrix.
ONLY_PRECISION = """from grader import practice
from grader.problems import catalogue
kind = catalogue.load()["precision_from_a_matrix"]
catalogue.load = lambda: {kind.name: kind}"""


def part(output, name):
    return output.locator(f'[data-part="{name}"]')


def counts(output):
    """TN, FP, FN and TP, from the problem on show."""
    return [int(text) for text in part(output, "problem").locator("td").all_inner_texts()]


def say(output, typed, verdict):
    output.page.keyboard.type(typed)
    output.page.keyboard.press("Enter")
    expect(part(output, "verdict")).to_contain_text(verdict)


def type_below_the_problem(lab):
    """In an open lesson, Shift+Enter leaves the focus on the text below `practice`."""
    read = "jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.source)"
    sources, keys = lab.page.evaluate(read), lab.page.keyboard
    index = next(n for n, source in enumerate(sources) if "import practice" in source)
    lab.page.evaluate("n => { jupyterapp.shell.currentWidget.content.activeCellIndex = n }", index)
    lab.command("notebook:enter-edit-mode")
    keys.press("Shift+Enter")
    expect(part(lab.page, "problem")).to_contain_text("Problem 1")
    keys.type("123456/700")
    keys.press("Shift+Tab")
    expect(part(lab.page, "answer")).to_be_focused()
    expect(lab.page.locator(".jp-Dialog")).to_have_count(0)
    assert lab.page.evaluate(read) == sources


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("practice")) as server, Lab(browser, server) as tab:
        yield tab


def test_a_sitting_with_the_keyboard(lab):
    write_notebook(lab.server.root / "own.ipynb", [ONLY_PRECISION, "practice('Precision')", ""])
    lab.open("own.ipynb")
    lab.run(0)
    keys, output = lab.page.keyboard, lab.output(1)
    box = output.get_by_role("textbox", name="Your answer")
    keys.press("ArrowDown")
    keys.press("Control+Enter")
    expect(box).to_be_focused()

    say(output, "abddx1m", "Not counted. Give a fraction")  # each is one of JupyterLab's shortcuts
    expect(box).to_have_value("abddx1m")
    keys.press("Control+a")
    _, fp, fn, tp = first = counts(output)
    say(output, f"{tp}/{tp + fn}", "It looks as if you computed recall")
    expect(output.get_by_role("status").first).to_contain_text(f"{tp}/{tp + fp}")
    expect(output.get_by_role("group", name="Your topics")).to_contain_text("Needs work: precision")
    assert counts(output) == first

    for number, form in [(2, "{:.2f}"), (3, "{:.0%}")]:
        keys.press("Shift+Enter" if number == 2 else "Enter")
        expect(part(output, "problem")).to_contain_text(f"Problem {number}")
        _, fp, _, tp = counts(output)
        say(output, form.format(tp / (tp + fp)), "✓ Right")
    expect(part(output, "topics")).to_contain_text("Solid: precision")

    keys.press("Enter")
    say(output, "?", "Here is how")
    keys.press("Enter")
    part(output, "skip").click()
    expect(part(output, "topics")).to_contain_text("2 of 5 right")
    expect(box).to_be_focused()
    assert len(Record(lab.server.root / FILE_NAME).attempts) == 5

    lab.save()
    cells = json.loads(saved := (lab.server.root / "own.ipynb").read_bytes())["cells"]
    assert [cell["cell_type"] for cell in cells] == ["code"] * 3 and len(saved) < 3000
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.run(0, 1)
    expect(part(output, "problem")).to_contain_text("Problem 1")
    expect(part(output, "topics")).to_contain_text("Needs work: precision")
    assert lab.errors == []


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ("practice('precison')", 'Did you mean practice("precision")?'),
        ("practice(recall)", 'practice("recall") for a topic'),
        ("practice(number=3)", "practice(3) for a lesson"),
    ],
)
def test_a_slip_gets_a_card_and_no_traceback(lab, call, advice):
    write_notebook(lab.server.root / "slips.ipynb", ["from grader import practice", call])
    lab.open("slips.ipynb")
    lab.run(0, 1)
    expect(lab.output(1).locator(".mc-card")).to_contain_text(advice)
    assert "Traceback" not in lab.output(1).inner_text()


def test_an_answer_typed_after_shift_enter_does_no_harm(browser, tmp_path):
    with serve(tmp_path, command("start", "--no-browser")) as server, Lab(browser, server) as lab:
        lab.open("01_outcomes/01_outcomes.ipynb")
        type_below_the_problem(lab)


def test_run_all_in_a_lesson_offers_a_problem_and_leaves_the_focus_alone(lab):
    copy_lessons(lab.server.root / "course")
    lab.open("course/03_precision_recall/03_precision_recall.ipynb")
    lab.command("notebook:run-all-cells")
    expect(part(lab.page, "problem")).to_contain_text("Problem 1, from lesson 3")
    expect(part(lab.page, "answer")).not_to_be_focused()
    part(lab.page, "answer").focus()
    say(lab.page.locator(".mx-practice"), "?", "Here is how")
    assert len(Record(lab.server.root / "course" / FILE_NAME).attempts) == 1
