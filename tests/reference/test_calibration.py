"""The losses and the calibration curve, against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import calibration

from reference_impl import brier_score_loss, calibration_curve, log_loss
from tests.reference.support import (
    CONTAINERS,
    assert_matches_sklearn,
    assert_same,
    examples,
    labelled,
    seeds,
)


@st.composite
def forecasts(draw):
    """Two classes, with probabilities that may tie, lie on a bin's edge, or be 0 or 1."""
    y_true, _, known = draw(labelled(max_classes=2))
    proba = np.random.default_rng(draw(seeds)).random(len(y_true)).round(draw(st.integers(0, 3)))
    proba = proba.astype(draw(st.sampled_from([np.float64, np.float32])))
    return y_true, draw(st.sampled_from(CONTAINERS))(proba), known[:2]


def weights(size):
    return st.none() | st.lists(st.sampled_from([0, 1, 2, 0.25, 7.5]), min_size=size, max_size=size)


@examples(150)
@given(forecasts(), st.data())
def test_losses_of_one_column(forecast, data):
    y_true, proba, classes = forecast
    weight = data.draw(weights(len(y_true)))
    assert_matches_sklearn(
        "log_loss",
        y_true,
        proba,
        sample_weight=weight,
        normalize=data.draw(st.booleans()),
        labels=data.draw(st.sampled_from([None, classes])),
    )
    assert_matches_sklearn(
        "brier_score_loss",
        y_true,
        proba,
        sample_weight=weight,
        pos_label=data.draw(st.sampled_from([None, *classes])),
        scale_by_half=data.draw(st.sampled_from(["auto", True, False])),
    )


@examples(100)
@given(labelled(), seeds, st.data())
def test_losses_of_a_column_for_each_class(sample, seed, data):
    y_true, _, known = sample
    classes = data.draw(st.sampled_from([known, known[:-1]]))
    table = np.random.default_rng(seed).dirichlet(np.ones(len(classes)), len(y_true))
    options = {
        "labels": data.draw(st.sampled_from([None, classes, classes[1:]])),
        "sample_weight": data.draw(weights(len(y_true))),
    }
    for name in ("log_loss", "brier_score_loss"):
        assert_matches_sklearn(name, np.ravel(y_true), table, **options)


@examples(150)
@given(forecasts(), st.integers(1, 12), st.sampled_from(["uniform", "quantile"]))
def test_calibration_curve(forecast, n_bins, strategy):
    y_true, proba, classes = forecast
    options = {"pos_label": classes[0], "n_bins": n_bins, "strategy": strategy}
    expected = calibration.calibration_curve(y_true, proba, **options)
    assert_same(calibration_curve(y_true, proba, **options), expected)


@pytest.mark.parametrize("function", [log_loss, brier_score_loss, calibration_curve])
@pytest.mark.parametrize(
    ("proba", "words"),
    [
        ([-2.0, 3.0], "predict_proba"),
        ([0.1, np.nan], "missing"),
        ([0.1], "length"),
        ([], "empty"),
        (0.5, "list or an array"),
    ],
)
def test_bad_probabilities_say_how_to_fix_the_call(function, proba, words):
    with pytest.raises(ValueError, match=words):
        function([0, 1], proba)


def test_doubtful_tables_warn():
    with pytest.warns(UserWarning, match="add up to 1"):
        log_loss([0, 1], [[0.5, 0.4], [0.2, 0.8]])
    with pytest.warns(UserWarning, match="sorted order"):
        log_loss([0, 1], [0.2, 0.8], labels=[1, 0])
