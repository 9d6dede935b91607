"""A learner's `start`, in a real browser."""

import json
import time

from playwright.sync_api import expect

from tests.browser import lab as lab_module
from tests.browser.lab import PATIENCE_SECONDS, Lab, serve
from tests.support import LESSON, Notebook, cli, command

ALL_CELLS_DRAWN = {"notebook-extension/tracker": {"windowingMode": "none"}}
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


def test_nothing_that_a_beginner_does_loses_their_work(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(lab_module, "LAB_SETTINGS", ALL_CELLS_DRAWN)  # and otherwise our defaults
    notebook, path = Notebook(), tmp_path / "my-course" / LESSON / f"{LESSON}.ipynb"
    data = next(c["id"] for c in notebook.cells if "".join(c["source"]).startswith("cancer = "))
    notebook.delete(data).answer("recall", "return (").set("clinic_to_screening", "")
    path.parent.mkdir(parents=True)
    path.write_bytes(notebook.add("progress(course=True)", None).encode())
    with serve(tmp_path, command("start", "--no-browser")) as server, Lab(browser, server) as lab:
        page = lab.page
        lab.open(f"{LESSON}/{LESSON}.ipynb")
        assert "Nbgrader" not in page.locator("#jp-MainMenu").inner_text()
        assert page.get_by_text("Validate").count() == page.locator(".Toastify__toast").count() == 0

        explorer = next(n for n, c in enumerate(notebook.cells) if "PrevalenceExplorer(" in str(c))
        lab.run(explorer)
        expect(lab.output(explorer)).to_contain_text("Run All Above", **WAIT)

        lab.command("notebook:run-all-cells")
        expect(page.locator(".mc-card").last).to_contain_text("The course: 0 of", **WAIT)
        summary = page.locator(".mc-card").nth(-2)
        expect(summary).to_contain_text("8 of 9 passed")
        expect(summary).to_contain_text("stopped with SyntaxError")
        expect(page.locator(".mc-card", has_text="no longer").first).to_contain_text(
            'load("cancer")'
        )

        page.locator(".jp-Cell").nth(notebook.index("clinic_to_screening")).click()
        page.keyboard.type("muddy text")  # too soon
        page.keyboard.press("Enter")
        page.keyboard.type("My own words")
        runtime = {"JUPYTER_RUNTIME_DIR": str(server.runtime)}
        assert f"{LESSON}-2.ipynb" in cli("reset", "3", cwd=tmp_path, env=runtime)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while b"My own words" not in path.read_bytes() and time.monotonic() < deadline:
            page.wait_for_timeout(200)
    cells = json.loads(path.read_bytes())["cells"]
    assert [cell["cell_type"] for cell in cells] == [cell["cell_type"] for cell in notebook.cells]
    assert cells[notebook.index("clinic_to_screening")]["source"] == ["My own words"]
