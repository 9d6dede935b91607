"""A learner's `start`, in a real browser."""

from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_SECONDS, Lab, serve
from tests.support import LESSON, Notebook, command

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
