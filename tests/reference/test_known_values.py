"""Values worked out by hand or published, which do not depend on scikit-learn."""

import numpy as np
import pytest
from pytest import approx

import reference_impl as ref
from reference_impl import Counts


def test_formulas():
    counts = Counts(tp=30, fp=5, fn=10, tn=55)
    assert counts.accuracy == 0.85
    assert counts.precision == 30 / 35
    assert counts.recall == 0.75
    assert counts.specificity == 55 / 60
    assert counts.false_positive_rate == 5 / 60
    assert counts.npv == 55 / 65
    assert counts.f1 == 0.8
    assert counts.fbeta(2) == 150 / 195
    assert counts.balanced_accuracy == approx(5 / 6)
    assert counts.kappa == approx((0.85 - 0.53) / (1 - 0.53))
    assert counts.cost(cost_fp=2, cost_fn=7) == 80
    assert Counts(80, 20, 40, 900).f1 == approx(0.7273, abs=5e-5)


def test_binary_labels():
    pair = [0, 1, 0, 1, 0, 1, 1, 0], [0, 0, 1, 1, 0, 1, 0, 0]
    assert ref.confusion_matrix(*pair).tolist() == [[3, 1], [2, 2]]
    assert ref.binary_counts(*pair) == (2, 1, 2, 3)
    assert ref.binary_counts(*pair, pos_label=0) == (3, 2, 1, 2)
    assert ref.precision_score(*pair) == 2 / 3
    assert ref.recall_score(*pair) == 0.5
    assert ref.f1_score(*pair) == 4 / 7
    assert ref.specificity_score(*pair) == 0.75
    assert ref.false_positive_rate(*pair) == 0.25
    assert ref.npv_score(*pair) == 0.6
    pair = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0, 0, 0, 1, 0]
    assert ref.confusion_matrix(*pair).tolist() == [[4, 1], [2, 3]]


@pytest.mark.parametrize(
    ("average", "expected"), [("macro", 13 / 18), ("weighted", 0.75), ("micro", 0.75)]
)
def test_averages(average, expected):
    pair = [0, 1, 2, 0, 1, 2, 0, 1], [0, 1, 1, 0, 2, 2, 0, 1]
    assert ref.f1_score(*pair, average=average) == approx(expected)


def test_perfect_ranking_with_a_poor_cut():
    y_true, scores = [1, 1, 1, 0, 0, 0], [0.9, 0.8, 0.4, 0.35, 0.2, 0.1]
    assert ref.roc_auc_score(y_true, scores) == 1
    assert ref.threshold_counts(y_true, scores, [0.5])[1].fn.tolist() == [1]


def test_fawcett_2006_figure_3():
    y_true = [1, 1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0]
    scores = [0.9, 0.8, 0.7, 0.6, 0.55, 0.54, 0.53, 0.52, 0.51, 0.505]
    scores += [0.4, 0.39, 0.38, 0.37, 0.36, 0.35, 0.34, 0.33, 0.3, 0.1]
    fpr, tpr, _ = ref.roc_curve(y_true, scores, drop_intermediate=False)
    assert len(fpr) == 21
    assert ref.auc(fpr, tpr) == approx(0.68)
    assert ref.roc_auc_score(y_true, scores) == 0.68
    assert ref.average_precision_score(y_true, scores) == approx(0.735748, abs=5e-7)
    thresholds, counts = ref.threshold_counts(y_true, scores)
    assert (thresholds[counts.accuracy.argmax()], counts.accuracy.max()) == (0.54, 0.7)
    assert ref.threshold_counts(y_true, scores, 0.5)[1].accuracy == 0.6


def test_hanley_and_mcneil_1982_table_1():
    normal, abnormal = [33, 6, 6, 11, 2], [3, 2, 2, 11, 33]
    y_true = np.repeat([0, 1], [sum(normal), sum(abnormal)])
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, normal + abnormal)
    assert ref.roc_auc_score(y_true, ratings) == 2642 / 2958


def test_chicco_and_jurman_2020_case_a1():
    counts = Counts(tp=90, fp=9, fn=1, tn=0)
    assert (counts.accuracy, counts.f1, counts.mcc) == approx((0.90, 0.95, -0.03), abs=0.005)


def test_precision_at_prevalence():
    assert ref.precision_at_prevalence(0.9, 0.9, 0.01) == approx(9 / 108)
    assert ref.precision_at_prevalence(0.8, 0.9, [0, 0.5, 1]) == approx([0, 8 / 9, 1])
    assert ref.precision_at_prevalence(0.9, 1, 0) == 0


def test_quiet_conventions():
    assert ref.matthews_corrcoef([1, 1], [1, 1]) == 0
    assert ref.balanced_accuracy_score([1, 1], [1, 1]) == 1
    assert ref.confusion_matrix([1, 1], [1, 1]).tolist() == [[2]]
    assert ref.roc_curve([0, 0, 1, 1], [1, 2, 3, 4])[2].tolist() == [np.inf, 4, 3, 1]


@pytest.mark.parametrize(
    ("function", "y_true", "second", "expected"),
    [
        (ref.precision_score, [0, 1], [0, 0], 0),
        (ref.recall_score, [0, 0], [0, 1], 0),
        (ref.f1_score, [0, 0], [0, 0], 0),
        (ref.cohen_kappa_score, [1, 1], [1, 1], np.nan),
        (ref.roc_auc_score, [1, 1], [0.2, 0.3], np.nan),
        (ref.average_precision_score, [0, 0], [0.2, 0.3], 0),
    ],
)
def test_undefined_values_warn_at_the_callers_line(function, y_true, second, expected):
    with pytest.warns(ref.UndefinedMetricWarning) as caught:
        np.testing.assert_equal(function(y_true, second), expected)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.filterwarnings("error")
def test_choosing_zero_division_silences_the_warning():
    assert ref.precision_score([0, 1], [0, 0], zero_division=1) == 1
    assert ref.f1_score([0, 1], [0, 0]) == 0  # defined, although precision is not
