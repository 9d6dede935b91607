"""Figures drawn ahead are shown for the same arguments, and only for those."""

import subprocess
import sys

import nbformat
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure

from explore import figures
from explore.figures import _store
from explore.figures._arguments import call_key
from explore.figures.prepared import draw_ahead


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    top, cell = tmp_path_factory.mktemp("wheel"), nbformat.v4.new_code_cell
    cells = [
        cell("from explore import figures"),
        cell("1 / 0"),
        cell("figures.case_strip([1, 0], [1, 1], title='Two cases')"),
        cell("figures.compare_means()", metadata={"nbgrader": {"solution": True}}),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), top / "lesson.ipynb")
    with pytest.warns(UserWarning, match="cell 2, stopped with ZeroDivisionError"):
        files = draw_ahead([top / "lesson.ipynb"])
    for name, content in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_bytes(content)
    return top / _store.IN_WHEEL


@pytest.fixture
def installed(folder, monkeypatch):
    monkeypatch.setattr(_store, "FOLDER", folder)
    _store.index.cache_clear()
    yield
    _store.index.cache_clear()


def test_the_same_values_show_the_image_with_its_alt_text(installed, folder):
    figure = figures.case_strip(np.int32([1, 0]), y_pred=(1, 1), scores=None, title="Two cases")
    data, metadata = DisplayFormatter().format(figure)
    assert [data["image/png"]] == [path.read_bytes() for path in folder.glob("*.png")]
    assert metadata["image/png"]["alt"] == "Two cases"


def test_other_arguments_and_model_answers_are_drawn_as_usual(installed):
    assert isinstance(figures.case_strip([1, 0], [1, 0], title="Two cases"), Figure)
    assert isinstance(figures.compare_means(), Figure)


def test_a_prepared_figure_can_be_changed_and_saved(installed, tmp_path):
    figure = figures.case_strip([1, 0], [1, 1], title="Two cases")
    figure.suptitle("Mine")
    figure.savefig(tmp_path / "mine.svg")
    assert figure._repr_png_()[1]["alt"] == "Mine"


def test_showing_one_does_not_import_matplotlib(folder):
    script = """
import pathlib, sys
from explore import figures
figures._store.FOLDER = pathlib.Path(sys.argv[1])
figures.case_strip([1, 0], [1, 1], title="Two cases")._repr_png_()
assert "matplotlib" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script, folder], check=True)


def test_values_that_draw_differently_have_different_keys():
    values = [[1, 0], [1.0, 0.0], [True, False], ["1", "0"], [[1, 0]], 0.5, 0.5 + 1e-9, np.inf]
    values += [{"a": 1, "b": 2}, {"b": 2, "a": 1}, None]
    assert len({call_key("f", {"x": value}) for value in values}) == len(values)
    assert call_key("f", {"x": 0.1 + 0.2}) == call_key("f", {"x": np.float64(0.3)})
    assert call_key("f", {"x": iter([1])}) is None
