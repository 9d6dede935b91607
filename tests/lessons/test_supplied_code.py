"""Each lesson stands alone, so several supply the same helper. The copies must agree."""

import itertools

import numpy as np
import pytest

from tests.lessons.course import LESSONS, defined, notebook

SUPPLIERS = [
    lesson
    for lesson in LESSONS
    if any(cell.is_supplied and "count_outcomes" in cell.defines for cell in notebook(lesson).cells)
]
OUTCOMES = [(1, 1), (0, 1), (1, 0), (0, 0)]  # the label and prediction of a TP, FP, FN and TN
FORMS = [list, np.array, lambda labels: np.array(labels, bool)]


@pytest.mark.parametrize("lesson", SUPPLIERS)
def test_count_outcomes_gives_the_same_plain_counts_in_every_lesson(lesson):
    count_outcomes = defined(lesson, "count_outcomes")
    for size, form in itertools.product(range(5), FORMS):
        for cases in itertools.product(OUTCOMES, repeat=size):
            y_true, y_pred = (form([case[side] for case in cases]) for side in (0, 1))
            counts = count_outcomes(y_true, y_pred)
            assert counts == tuple(map(cases.count, OUTCOMES))
            assert {type(count) for count in counts} == {int}


def test_count_outcomes_is_described_alike_in_every_lesson():
    assert len({defined(lesson, "count_outcomes").__doc__ for lesson in SUPPLIERS}) == 1
