"""`sample_weight` gives scikit-learn's results, and means what repeating a sample means."""

import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import reference_impl as ref
from reference_impl.ranking import highest_first
from tests.reference.support import (
    ALPHABETS,
    CONTAINERS,
    assert_matches_sklearn,
    assert_same,
    examples,
    label_lists,
    labelled,
    scored,
    seeds,
    zero_divisions,
)

averages = st.sampled_from([None, "micro", "macro", "weighted"])
EXACT = {  # their sums are not rounded
    "whole": lambda rng, size: rng.integers(1, 5, size),
    "bytes": lambda rng, size: rng.integers(100, 256, size).astype(np.uint8),
    "eighths": lambda rng, size: rng.integers(1, 20, size) / 8,
}
ROUNDED = {
    "tenths": lambda rng, size: np.full(size, 0.1),
    "any": lambda rng, size: rng.lognormal(size=size),
}


@st.composite
def weights_for(draw, samples, kinds=EXACT | ROUNDED):
    """A weight for each sample. None, some or most are 0, but never all."""
    rng = np.random.default_rng(draw(seeds))
    weights = kinds[draw(st.sampled_from(sorted(kinds)))](rng, len(samples))
    is_zero = rng.random(len(samples)) < draw(st.sampled_from([0, 0.3, 0.8]))
    is_zero[rng.integers(len(samples))] = False
    weights[is_zero] = 0
    container = draw(st.sampled_from([CONTAINERS[index] for index in (0, 1, 2, 4)]))
    # scikit-learn adds bytes up as bytes in places, so it gets them as a list.
    return weights.tolist() if weights.dtype == np.uint8 else container(weights)


@examples(150)
@given(labelled(), st.sampled_from([None, "true", "pred", "all"]), st.booleans(), st.data())
def test_matrix_and_agreement(sample, normalize, flag, data):
    *pair, known = sample
    weighted = {"sample_weight": data.draw(weights_for(pair[0]))}
    chosen = {"labels": data.draw(label_lists(known)), **weighted}
    penalty = data.draw(st.sampled_from([None, "linear", "quadratic"]))
    assert_matches_sklearn("confusion_matrix", *pair, normalize=normalize, **chosen)
    assert_matches_sklearn("cohen_kappa_score", *pair, weights=penalty, **chosen)
    assert_matches_sklearn("accuracy_score", *pair, normalize=flag, **weighted)
    assert_matches_sklearn("balanced_accuracy_score", *pair, adjusted=flag, **weighted)


@examples(100)
@given(labelled(), st.data())
def test_matthews(sample, data):
    *pair, _ = sample
    weights = data.draw(weights_for(pair[0]))
    actual = ref.matthews_corrcoef(*pair, sample_weight=weights)
    counted = [np.ravel(column)[np.asarray(weights) > 0] for column in pair]
    if min(len(set(column)) for column in counted) == 1:
        assert actual == 0  # scikit-learn's can be a rounding error instead
    else:
        expected = metrics.matthews_corrcoef(*map(np.ravel, pair), sample_weight=weights)
        assert actual == pytest.approx(expected, abs=1e-11)


@examples(200)
@given(labelled(), averages | st.just("binary"), zero_divisions, st.data())
def test_precision_recall_and_f(sample, average, zero_division, data):
    *pair, known = sample
    options = {
        "labels": data.draw(label_lists(known)),
        "pos_label": known[0] if average == "binary" else 1,
        "average": average,
        "sample_weight": data.draw(weights_for(pair[0])),
        "zero_division": zero_division,
    }
    beta = data.draw(st.sampled_from([0, 0.5, 1, 3.7, np.inf]))
    for name in ("precision_recall_fscore_support", "fbeta_score"):
        assert_matches_sklearn(name, *pair, beta=beta, **options)
    name = data.draw(st.sampled_from(["precision_score", "recall_score", "f1_score"]))
    assert_matches_sklearn(name, *pair, **options)


@examples(100)
@given(labelled(), st.booleans(), zero_divisions, st.data())
def test_report(sample, output_dict, zero_division, data):
    *pair, known = sample
    # In text, a score such as 0.125 is rounded up or down by its sixteenth digit.
    kinds = EXACT | ROUNDED if output_dict else EXACT | {"any": ROUNDED["any"]}
    assert_matches_sklearn(
        "classification_report",
        *pair,
        labels=data.draw(label_lists(known)),
        sample_weight=data.draw(weights_for(pair[0], kinds)),
        output_dict=output_dict,
        zero_division=zero_division,
    )


@examples(200)
@given(scored(), st.booleans(), st.sampled_from([None, 0.1, 0.5, 1]), st.data())
def test_curves_and_areas(sample, drop, max_fpr, data):
    *pair, pos_label = sample
    weights = data.draw(weights_for(pair[0]))
    options = {"pos_label": pos_label, "sample_weight": weights}
    assert_matches_sklearn("roc_curve", *pair, drop_intermediate=drop, **options)
    assert_matches_sklearn("precision_recall_curve", *pair, drop_intermediate=drop, **options)
    assert_matches_sklearn("average_precision_score", *pair, **options)
    if len(set(np.ravel(pair[0])[np.asarray(weights) > 0])) == 2:
        assert_matches_sklearn("roc_auc_score", *pair, max_fpr=max_fpr, sample_weight=weights)
    else:
        with pytest.warns(ref.UndefinedMetricWarning):
            assert np.isnan(ref.roc_auc_score(*pair, max_fpr=max_fpr, sample_weight=weights))


@examples(60)
@given(seeds, st.sampled_from(ALPHABETS), averages, st.sampled_from(["ovr", "ovo"]), st.data())
def test_multiclass_areas(seed, alphabet, average, multi_class, data):
    rng = np.random.default_rng(seed)
    y_true = np.concatenate([alphabet[:4], rng.choice(alphabet[:4], 16)])
    votes = rng.integers(1, 5, (20, 4))
    scores = votes / votes.sum(axis=1, keepdims=True)
    options = {"average": average, "sample_weight": np.asarray(data.draw(weights_for(y_true)))}
    assert_matches_sklearn("average_precision_score", y_true, scores, **options)
    if (multi_class, average) != ("ovo", None):
        assert_matches_sklearn("roc_auc_score", y_true, scores, multi_class=multi_class, **options)


@pytest.mark.parametrize("classes", [2, 126, 127, 128, 255, 256, 700])
def test_many_samples_and_classes(classes):
    rng = np.random.default_rng(classes)
    y_true, y_pred = rng.integers(classes, size=(2, 12_000))
    weighted = {"sample_weight": rng.integers(0, 30, len(y_true)) / 10}
    for name in ("confusion_matrix", "precision_recall_fscore_support", "balanced_accuracy_score"):
        assert_matches_sklearn(name, y_true, y_pred, **weighted)
    scores = rng.normal(size=len(y_true)).round(classes % 7)
    for name in ("roc_curve", "precision_recall_curve", "roc_auc_score"):
        assert_matches_sklearn(name, y_true % 2, scores, **weighted)


@pytest.mark.parametrize(
    "make",
    [
        lambda x: x,
        lambda x: x.round(1).astype(np.float32),
        lambda x: np.where(x > 0, 0.0, -0.0),
        lambda x: 1 / (1 + np.exp(-40 * x)),
        lambda x: np.sign(x) * 1.7e308,
        lambda x: (x * 20).astype(np.int8),
        lambda x: np.uint64(2**63) + abs(x * 50).astype(np.uint64),
    ],
)
@pytest.mark.parametrize("size", [50, 4095, 4096])
def test_ranking_is_exact_and_keeps_ties_in_order(make, size):
    scores = make(np.random.default_rng(0).normal(size=size))
    values = scores.tolist()
    assert highest_first(scores).tolist() == sorted(range(size), key=lambda row: -values[row])


def test_a_weight_is_a_number_of_repeats():
    rng = np.random.default_rng(0)
    y_true, y_pred = rng.integers(2, size=(2, 60))
    scores, times = rng.random(60).round(1), rng.integers(0, 4, 60)
    calls = [(f, y_pred) for f in (ref.binary_counts, ref.specificity_score, ref.npv_score)]
    for function, second in [*calls, (ref.false_positive_rate, y_pred)]:
        repeated = function(y_true.repeat(times), second.repeat(times))
        assert function(y_true, second, sample_weight=times) == repeated
    for thresholds in (None, [0.5, -np.inf, np.inf, 0.25]):
        assert_same(
            ref.threshold_counts(y_true, scores, thresholds, sample_weight=times),
            ref.threshold_counts(y_true.repeat(times), scores.repeat(times), thresholds),
        )


def test_small_integer_weights_do_not_overflow():
    weights = np.full(4, 2**31 - 1, dtype=np.int32)
    matrix = ref.confusion_matrix([0, 1, 1, 1], [0, 1, 1, 1], sample_weight=weights)
    assert matrix.dtype == np.int64
    assert matrix[1, 1] == 3 * (2**31 - 1)
    assert ref.confusion_matrix([0, 1], [0, 1], sample_weight=[1.0, 2.0]).dtype == float


def test_weights_are_left_unchanged():
    weights = np.array([0.5, 2.0, 1.0])
    weights.flags.writeable = False
    assert ref.roc_auc_score([0, 1, 1], [0.1, 0.2, 0.3], sample_weight=weights) == 1


WEIGHTED = [
    *(
        name
        for name in ref.__all__
        if name.endswith(("_score", "_curve", "_report", "_support", "_matrix", "_corrcoef"))
        if name != "calibration_curve"
    ),
    "binary_counts",
    "threshold_counts",
    "false_positive_rate",
    "best_f1_threshold",
]


@pytest.mark.parametrize("name", WEIGHTED)
@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 2], "sample_weight has length 2"),
        ([1, -1, 1], "0 or more"),
        ([0, 0, 0], "above 0"),
        ([1, np.nan, 1], "missing values"),
        ([1, None, 1], "missing values"),
        ([1, np.inf, 1], "infinite"),
        (["a", "b", "c"], "must hold numbers"),
        (np.ones((3, 2)), "one value per sample"),
        (2, "a list or an array"),
        ("balanced", "weight by class"),
        ({0: 1, 1: 5}, "weight by class"),
    ],
)
def test_bad_weights(name, weights, message):
    options = {"beta": 2} if name == "fbeta_score" else {}
    with warnings.catch_warnings(action="error"), pytest.raises(ValueError, match=message):
        getattr(ref, name)([0, 1, 1], [0, 1, 0], sample_weight=weights, **options)
