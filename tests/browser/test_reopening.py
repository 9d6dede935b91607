"""A saved lesson, opened with a new kernel, says calmly where its explorers went."""

import nbformat
import pytest
from playwright.sync_api import expect

from explore.widgets.reopened import NOTE
from tests.browser.lab import PATIENCE_SECONDS, Lab, serve, write_notebook

CELLS = ["from explore import CountsExplorer", "CountsExplorer(tp=3, fp=2, fn=1, tn=4)"]
PATIENCE = PATIENCE_SECONDS * 1000


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("reopening")) as server, Lab(browser, server) as tab:
        write_notebook(server.root / "lesson.ipynb", CELLS)
        tab.open("lesson.ipynb")
        tab.run(0, 1)
        tab.output(1).locator(".mx-root").wait_for()
        assert NOTE not in tab.output(1).aria_snapshot()
        tab.save()
        tab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        yield tab


def test_a_note_stands_in_until_the_cells_are_run(lab):
    lab.open("lesson.ipynb")
    lost = lab.output(1).locator(".jp-OutputArea-output.jupyter-widgets")
    lost.wait_for(state="attached")
    assert NOTE in lost.evaluate("node => getComputedStyle(node, '::before').content")
    assert lost.bounding_box()["height"] > 10
    assert "Error" not in lab.output(1).inner_text()
    lab.run(0, 1)
    lab.output(1).locator(".mx-root").wait_for()
    assert lost.count() == 0


def test_a_notebook_from_elsewhere_has_the_note_as_text(lab):
    notebook = nbformat.read(lab.server.root / "lesson.ipynb", 4)
    notebook.cells[0].source += "  # changed, so no longer trusted"
    nbformat.write(notebook, lab.server.root / "untrusted.ipynb")
    lab.open("untrusted.ipynb")
    expect(lab.output(1)).to_contain_text(NOTE, timeout=PATIENCE)
    shown = lab.output(1).inner_text()
    assert "Error" not in shown and "jp-OutputArea" not in shown
