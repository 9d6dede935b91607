"""A cell is read as IPython reads it, though most are never shown to IPython."""

import ast

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from grader import folders
from grader.lessons import read_lesson
from grader.running.cells import _as_plain_python


@pytest.mark.parametrize(
    "source",
    [
        "ls",
        "time -x",
        "%time x = 1\ny = 2",
        "x = !ls",
        "x?",
        "  x = 1\n  y = 2",
        "In [1]: x = 3\n1",
    ],
)
def test_what_ipython_may_read_otherwise_is_left_to_it(source):
    assert _as_plain_python(source, "<cell>") is None


@pytest.mark.parametrize("lesson", folders.lessons_in(folders.SHIPPED / "solutions"))
def test_plain_python_is_what_ipython_would_run(lesson):
    cells = read_lesson(folders.notebook_path(folders.SHIPPED / "solutions", lesson)).cells
    trees = {c.source: _as_plain_python(c.source, "<cell>") for c in cells if c.is_code}
    plain = {source: tree for source, tree in trees.items() if tree}
    assert len(plain) > len(trees) / 3
    for source, tree in plain.items():
        assert ast.dump(tree) == ast.dump(ast.parse(TransformerManager().transform_cell(source)))
