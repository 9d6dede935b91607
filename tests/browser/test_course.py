"""A learner's `start` and an instructor's `review`, in a real browser."""

import signal
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_SECONDS, Lab, serve
from tests.support import LESSON, Notebook, command, grade, hand_in, scores

WAIT = {"timeout": PATIENCE_SECONDS * 1000}


def type_answer(lab, index, body):
    editor = lab.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell").nth(index)
    editor.locator(".cm-content").click()
    lab.page.keyboard.press("ControlOrMeta+a")
    head = "def precision(y_true, y_pred):\n    tp, fp, fn, tn = count_outcomes(y_true, y_pred)"
    lab.page.keyboard.insert_text(f"{head}\n    {body}")
    lab.page.keyboard.press("Shift+Enter")
    lab.run(index + 1)
    return lab.output(index + 1)


def test_a_learner_types_a_wrong_and_then_a_right_answer(browser, tmp_path):
    notebook = Notebook(solved=False)
    with serve(tmp_path, command("start", "--no-browser")) as server, Lab(browser, server) as lab:
        lab.page.goto(server.url(""))
        expect(lab.page.locator(".jp-Notebook h1").first).to_contain_text("1.", **WAIT)

        lab.open(f"{LESSON}/{LESSON}.ipynb")
        lab.command("notebook:run-all-cells")
        expect(lab.page.locator(".mc-card").last).to_contain_text("0 of 9 passed", **WAIT)
        errors = lab.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
        assert errors.count() == 9 and not any(error.is_visible() for error in errors.all())

        index = notebook.index("precision-answer")
        wrong = type_answer(lab, index, "return tp / (tp + fn) if tp + fn else 0.0")
        expect(wrong).to_contain_text("which is recall", **WAIT)
        assert "Traceback" not in wrong.text_content()
        right = type_answer(lab, index, "return tp / (tp + fp) if tp + fp else 0.0")
        expect(right).to_contain_text("precision: passed", **WAIT)


@pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX signal")
def test_marks_made_in_the_formgrader_reach_the_results(browser, tmp_path):
    notebook = Notebook().answer("precision", "return 0.5")
    notebook.add("<img src=x onerror='window.attacked = true'>", kind="markdown")
    course = tmp_path / "my-class"
    grade(hand_in(tmp_path / "in", {"ann": notebook}), course)
    with serve(tmp_path, command("review", "--no-browser")) as server, Lab(browser, server) as lab:
        page = lab.page
        page.goto(server.url(""))
        page.get_by_role("link", name=LESSON).click()
        page.wait_for_url(f"**/gradebook/{LESSON}")
        page.locator("table").get_by_role("link", name=LESSON).click()
        page.get_by_role("link", name="Submission #1").click()
        expect(page.locator("body")).to_contain_text("precision depends on prevalence", **WAIT)
        page.wait_for_function("window.formgrader?.grades?.loaded && formgrader.comments.loaded")
        for field, text in [
            ("input#clinic_to_screening", "2"),
            ("input#precision", "1"),
            ("textarea#clinic_to_screening-comment", "Good start"),
        ]:
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator(field).fill(text)
                page.locator(field).blur()
        assert page.evaluate("window.attacked") is None
        server.process.send_signal(signal.SIGTERM)  # Jupyter treats it as a second Ctrl-C
        assert server.process.wait(PATIENCE_SECONDS) == 0

    rows = scores(course)["ann"]
    assert [
        (rows[n]["points"], rows[n]["status"]) for n in ("clinic_to_screening", "precision")
    ] == [
        ("2", "marked"),
        ("1", "marked"),
    ]
    feedback = (course / f"results/feedback/ann/{LESSON}.html").read_text(encoding="utf-8")
    assert "Good start" in feedback and "17 of 19 points" in feedback
    assert "17 / 19" in (course / "results/report.html").read_text(encoding="utf-8")
