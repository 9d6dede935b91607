"""Endless loops are stopped. tests/site/test_in_pyodide.py tries the same ones without threads."""

import pytest

from grader.checking.result import Status
from tests.reference import survey


@pytest.mark.parametrize("kind", survey.ENDLESS)
def test_an_endless_answer_is_stopped(kind):
    assert survey.endless(kind) is Status.TIMEOUT
