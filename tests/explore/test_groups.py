"""The data and the figures for weights and groups."""

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from explore import figures, load_people
from explore.figures.groups import wilson_interval


def test_people_are_as_documented():
    people = load_people()
    names, sizes = np.unique(people.groups, return_counts=True)
    assert names.tolist() == ["0 to 17", "18 to 34", "35 to 49", "50 to 59", "60 and over"]
    assert sizes.tolist() == [2601, 1779, 926, 525, 81]
    assert [people.y_true[people.groups == name].sum() for name in names] == [
        141,
        140,
        118,
        130,
        20,
    ]
    assert roc_auc_score(people.y_true, people.scores) == pytest.approx(0.808, abs=5e-4)
    assert "Public domain" in people.credit


@pytest.mark.parametrize(("part", "whole"), [(0, 1), (0, 7), (55, 141), (20, 20)])
def test_wilson_interval_is_scipys(part, whole):
    expected = binomtest(part, whole).proportion_ci(method="wilson")
    assert wilson_interval(part, whole) == pytest.approx(tuple(expected), abs=1e-6)


def test_a_group_with_no_positives_is_given_no_recall():
    figure = figures.group_recalls([1, 1, 0], [1, 0, 1], ["a", "a", "b"])
    notes = [text.get_text() for text in figure.axes[0].texts]
    assert notes == ["1 of 2 = 0.50", "no real positives", "Everyone: 0.50"]


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: figures.group_recalls([1, 0], [1, 0], ["a"]), "one group for each"),
        (lambda: figures.weighted_cases([1, 0], [1, 0], [1, 2.5]), "whole number"),
        (lambda: figures.weighted_cases([1] * 17, [1] * 17, [1] * 17), "up to 16"),
        (lambda: figures.crowds({"a": (1, 2, 3)}), "tp, fp, fn, tn"),
        (lambda: figures.crowds({"a": (1, 2, 3, 400)}), "up to 400"),
    ],
)
def test_unusable_input_is_explained(draw, words):
    with pytest.raises(ValueError, match=words):
        draw()
