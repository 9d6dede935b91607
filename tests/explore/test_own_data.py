"""The ThresholdExplorer on data from work: narrow floats, long tails, weights and rival models."""

import copy

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk

from explore import CountsExplorer, RocBuilder, ThresholdExplorer
from tests.explore.test_widgets import (  # noqa: F401
    S,
    View,
    Y,
    count,
    counts_in,
    not_grading,
    precision,
    rows_of,
    simulated,
)

typed_scores = st.one_of(
    st.lists(numbers, min_size=1, max_size=25).map(kind)
    for numbers, kind in [
        (st.floats(width=32, allow_nan=False, allow_infinity=False), np.float32),
        (st.floats(width=16, allow_nan=False, allow_infinity=False), np.float16),
        (st.integers(0, 100).map(lambda hundredths: hundredths / 100), np.float32),
        (st.integers(10, 70).map(lambda tenths: tenths / 10), np.float32),
        (st.floats(-1e300, 1e300), np.float64),
    ]
)


@pytest.mark.filterwarnings("ignore:overflow encountered in cast")
@settings(max_examples=250, deadline=None, derandomize=True, database=None)
@given(typed_scores, st.booleans(), st.randoms())
def test_every_stop_counts_as_numpy_does_on_either_axis(scores, log_scale, random):
    y_true = [random.randint(0, 1) for _ in scores]
    widget = ThresholdExplorer(y_true, scores, log_scale=log_scale)
    rows = rows_of(View(widget).scene)
    assert all(counts_in(row) == count(y_true, scores, row["threshold"]) for row in rows)
    possible = {count(y_true, scores, threshold) for threshold in [*scores, np.inf]}
    assert {counts_in(row) for row in rows} == possible
    for threshold in (scores[0], float(str(scores[0]))):
        widget.threshold = threshold
        assert widget.counts == count(y_true, scores, scores[0])


def test_float32_in_mine_and_in_the_roc_builder():
    widget = ThresholdExplorer(Y, np.float32(S), mine={"precision": precision})
    assert "agrees" in View(widget).scene["learnersMetrics"][0]["verdict"]
    assert [case["score"] for case in View(RocBuilder(Y, np.float32(S))).scene["cases"]] == S


@pytest.mark.parametrize("shape", ["amounts", "with zeros", "tiny", "both signs"])
def test_a_long_tail_is_spread_out_and_starts_inside_the_data(shape):
    y_true, normal = simulated(20_000)
    tail = np.exp(3 * normal)
    scores = {
        "amounts": tail,
        "with zeros": np.where(normal < 0.5, 0, tail),
        "tiny": tail / tail.max() / 100,
        "both signs": np.sinh(4 * normal),
    }[shape]
    widget = ThresholdExplorer(y_true, scores)
    bins = np.array(View(widget).scene["bins"]["positive"])
    assert bins.sum() == y_true.sum() and (bins > 0.01 * bins.sum()).sum() > 15
    assert 0.2 < (widget.counts.tp + widget.counts.fp) / len(scores) < 0.8


def test_probabilities_keep_an_even_axis_unless_asked():
    y_true, normal = simulated(5000)
    scores = 1 / (1 + np.exp(9 - 3 * normal))
    assert View(ThresholdExplorer(y_true, scores)).scene["logFrom"] is None
    assert View(ThresholdExplorer(y_true, scores, log_scale=True)).scene["logFrom"] < 1e-5


@pytest.mark.parametrize("size", [50, 5000])
def test_weighted_counts_are_scikit_learns(size):
    y_true, scores = simulated(size)
    weights = np.random.default_rng(1).choice([0, 0.1, 1, 17.3], size)
    widget = ThresholdExplorer(y_true, scores, sample_weight=weights, cost_fp=1, cost_fn=4)
    scene = View(widget).scene
    for row in rows_of(scene)[::25]:
        widget.threshold = row["threshold"]
        matrix = sk.confusion_matrix(y_true, scores >= widget.threshold, sample_weight=weights)
        expected = pytest.approx(tuple(matrix.ravel()[[3, 1, 2, 0]]))
        assert counts_in(row) == expected and widget.counts == expected
    fpr, tpr, _ = sk.roc_curve(y_true, scores, sample_weight=weights)
    costs = fpr * weights[~y_true].sum() + 4 * (1 - tpr) * weights[y_true].sum()
    assert scene["cheapest"]["cost"] == pytest.approx(costs.min())


def test_mine_is_not_marked_wrong_for_lacking_weights():
    widget = ThresholdExplorer(Y, S, sample_weight=range(1, 7), mine={"precision": precision})
    verdict = View(widget).scene["learnersMetrics"][0]["verdict"]
    assert "agrees" in verdict and "no weights" in verdict


def test_each_compared_model_is_as_it_would_be_alone():
    table = pd.DataFrame({"A": np.float32(S), "B": [3, -1, 2, 5, -4, 0]})
    options = {"sample_weight": range(1, 7), "cost_fp": 1, "cost_fn": 2}
    widget = ThresholdExplorer(Y, table, threshold={"A": 0.7}, **options)
    view = View(widget)
    assert widget.threshold == {"A": 0.7, "B": 0}
    for index, name in enumerate(table):
        alone = ThresholdExplorer(Y, table[name], threshold=widget.threshold[name], **options)
        assert view.scene["models"][index]["rows"] == View(alone).scene["rows"]
        assert view.frame["models"][index] == View(alone).frame
        assert widget.counts[name] == alone.counts


def test_thresholds_move_together_or_by_name():
    widget, seen = ThresholdExplorer(Y, {"A": S, "B": S}), []
    widget.observe(lambda change: seen.append(change.new), "threshold")
    view = View(widget)
    widget.threshold = 0.3
    view.move(threshold={"B": 0.8})
    widget.threshold = {"A": np.inf}
    assert seen == [{"A": 0.3, "B": 0.3}, {"A": 0.3, "B": 0.8}, {"A": np.inf, "B": 0.8}]
    assert [row["tp"] for row in view.frame["models"]] == [0, 1]
    assert copy.deepcopy(widget.threshold) == seen[-1]
    with pytest.raises(TypeError, match=r"w.threshold = \{'A': 0.1\}"):
        widget.threshold["A"] = 0.1


@pytest.mark.parametrize(
    ("scores", "options", "advice"),
    [
        (dict.fromkeys("ABCD", S), {}, "up to 3 models"),
        ({"A": S, "B": S}, {"threshold": {"C": 1}}, "no choice 'C'.*A, B"),
        ({"A": S, "B": S}, {"threshold": {"A": np.nan}}, "must be a number"),
        ({"A": S, "B": S}, {"mine": {"precision": precision}}, "one model"),
        (S, {"threshold": {"A": 1}}, "must be a number"),
        (S, {"sample_weight": [1, 2]}, "sample_weight has length 2"),
        (S, {"sample_weight": [-1, 1, 1, 1, 1, 1]}, "from 0"),
        (S, {"sample_weight": [0] * 6}, "not only zeros"),
        (S, {"sample_weight": [np.nan] * 6}, "missing"),
        (S, {"log_scale": "no"}, "True, False or None"),
    ],
)
def test_bad_options_are_explained(scores, options, advice):
    with pytest.raises(ValueError, match=advice):
        ThresholdExplorer(Y, scores, **options)


def test_a_counts_slider_shrinks_again_but_never_under_the_hand():
    widget = CountsExplorer(90, 5, 5, 100)
    view = View(widget)
    start = view.frame
    assert view.move(tn=10_000)["frame"]["ends"]["tn"] == 100_000
    assert view.move(tn=100, sliding=True)["frame"]["ends"]["tn"] == 100_000
    assert view.move(**view.scene["start"])["frame"] == start
    widget.tn = 10_000
    widget.tn = 7
    assert view.frame["ends"]["tn"] == 100
