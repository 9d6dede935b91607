"""Counts, and the functions that make them."""

import numpy as np
import pytest
from hypothesis import given
from pytest import approx

import reference_impl as ref
from reference_impl import Counts
from tests.reference.support import examples, labelled, scored

METRICS = [name for name, value in vars(Counts).items() if isinstance(value, property)]
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize("metric", METRICS)
def test_arrays_agree_with_scalars(metric):
    fields = np.indices((3, 3, 3, 3), dtype=np.uint8).reshape(4, -1) * np.uint8(120)
    one_by_one = [getattr(Counts(*column), metric) for column in fields.T]
    assert {type(value) for value in one_by_one} == {float}
    assert getattr(Counts(*fields), metric) == approx(one_by_one, rel=1e-15)
    assert one_by_one == [getattr(Counts(*column), metric) for column in fields.T.tolist()]
    assert one_by_one[0] == 0


@pytest.mark.parametrize("size", [np.uint8(200), np.int32(216), np.int64(55109), np.int64(2**62)])
def test_no_overflow(size):
    perfect = Counts(size, 0, 0, size)
    assert (perfect.mcc, perfect.kappa, perfect.accuracy, perfect.f1) == (1, 1, 1, 1)
    assert Counts(0, size, size, 0).cost(100, 100) == 200 * int(size)


def test_no_overflow_from_labels():
    labels = np.tile(np.array([0, 1], np.uint8), 120_000)
    assert ref.matthews_corrcoef(labels, labels) == ref.cohen_kappa_score(labels, labels) == 1
    assert ref.roc_auc_score(labels, labels) == 1


def test_fbeta_runs_from_precision_to_recall():
    counts = Counts(3, 1, 5, 0)
    assert counts.fbeta(0) == counts.precision
    assert counts.fbeta(1e200) == counts.fbeta(np.inf) == counts.recall


def test_binary_formulas_agree_with_the_multiclass_ones():
    pair = np.random.default_rng(0).integers(0, 2, (2, 51))
    counts = ref.binary_counts(*pair)
    assert {type(count) for count in counts} == {int}
    assert counts.accuracy == ref.accuracy_score(*pair)
    assert counts.mcc == approx(ref.matthews_corrcoef(*pair))
    assert counts.kappa == approx(ref.cohen_kappa_score(*pair))
    assert counts.balanced_accuracy == approx(ref.balanced_accuracy_score(*pair))


@examples(40)
@given(labelled())
def test_one_vs_rest_counts(sample):
    y_true, y_pred = np.ravel(sample[0]), np.ravel(sample[1])
    counts = ref.one_vs_rest_counts(ref.confusion_matrix(y_true, y_pred))
    expected = [ref.binary_counts(y_true == c, y_pred == c) for c in np.union1d(y_true, y_pred)]
    assert list(zip(*counts, strict=True)) == expected


@examples(40)
@given(scored())
def test_threshold_counts(sample):
    y_true, scores, pos_label = sample
    positive, flat = np.ravel(y_true) == pos_label, np.ravel(scores).astype(float)
    for asked in (None, [0, np.inf, -np.inf, flat[0], 0.5, 0]):
        thresholds, counts = ref.threshold_counts(y_true, scores, asked, pos_label=pos_label)
        assert thresholds.tolist() == (asked or sorted(set(flat), reverse=True))
        expected = [ref.binary_counts(positive, flat >= cut) for cut in thresholds]
        assert list(zip(*counts, strict=True)) == expected
