"""Choosing a threshold, precision at k and the bootstrap, against plain loops."""

from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import reference_impl as ref
from grader.checking.suite import suite_for
from tests.lessons.course import REGISTRY
from tests.reference.support import examples, seeds

Y, SCORES = [0, 1, 0, 1], [0.2, 0.4, 0.6, 0.8]


def by_hand(y_true, scores, target, costs, k):
    """The five answers, in exact arithmetic."""
    total = int(y_true.sum())
    tp = {t: int(y_true[scores >= t].sum()) for t in np.unique(scores)}
    flagged = {t: int((scores >= t).sum()) for t in tp}
    cost = {t: costs[0] * (flagged[t] - tp[t]) + costs[1] * (total - tp[t]) for t in tp}
    cost[np.inf] = costs[1] * total
    return (
        max(tp, key=lambda t: Fraction(2 * tp[t], flagged[t] + total)),
        max(t for t in tp if Fraction(tp[t], total) >= target),
        min((t for t in tp if Fraction(tp[t], flagged[t]) >= target), default=np.inf),
        min(cost, key=cost.get),
        y_true[scores >= np.sort(scores)[-k]].mean(),
    )


def by_library(y_true, scores, target, costs, k, **options):
    return (
        ref.best_f1_threshold(y_true, scores, **options),
        ref.threshold_for_recall(y_true, scores, float(target), **options),
        ref.threshold_for_precision(y_true, scores, float(target), **options),
        ref.cheapest_threshold(y_true, scores, *costs, **options),
        ref.precision_at_k(y_true, scores, k, **options),
    )


@examples(200)
@given(seeds, st.integers(1, 25), st.integers(1, 10), st.sampled_from([np.float64, np.float32]))
def test_thresholds(seed, size, tenths, dtype):
    rng = np.random.default_rng(seed)
    y_true, times = rng.integers(2, size=size), rng.integers(0, 4, size)
    y_true[0] = times[0] = 1
    scores = rng.normal(size=size).round(rng.integers(3)).astype(dtype)
    rules = Fraction(tenths, 10), rng.integers(1, 6, 2).tolist()
    repeated = y_true.repeat(times), scores.repeat(times)
    k = int(rng.integers(times.sum())) + 1
    expected = by_hand(*repeated, *rules, k)

    assert by_library(*repeated, *rules, k) == expected
    text = pd.Series(np.where(y_true, "fraud", "honest"), index=range(size, 0, -1))
    assert by_library(text, scores, *rules, k, pos_label="fraud", sample_weight=times) == expected
    rounded = times * (size / times.sum()) * 1.1
    assert by_library(y_true, scores, *rules, 1, sample_weight=rounded)[:4] == expected[:4]


@pytest.mark.parametrize(
    "name",
    [
        "best_f1_threshold",
        "threshold_for_recall",
        "threshold_for_precision",
        "cheapest_threshold",
        "precision_at_k",
    ],
)
def test_agrees_with_the_exercise(name):
    exercise = REGISTRY[name]
    for trial in suite_for(exercise, 0).trials:
        arguments = [np.asarray(arg) if np.ndim(arg) else arg for arg in trial.args]
        assert getattr(ref, name)(*arguments) == exercise.reference(*arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ref.best_f1_threshold(["a", "b"], [0.1, 0.2]), "pos_label"),
        (lambda: ref.best_f1_threshold([0, 0], [0.1, 0.2]), "no positives"),
        (lambda: ref.threshold_for_recall(Y, SCORES, 0.5, sample_weight=[1, 0, 1, 0]), "no posit"),
        (lambda: ref.threshold_for_recall(Y, SCORES, 90), "90% as 0.9"),
        (lambda: ref.threshold_for_precision(Y, SCORES, np.nan), "target"),
        (lambda: ref.cheapest_threshold(Y, SCORES, 1, -5), "cost_fn"),
        (lambda: ref.precision_at_k(Y, SCORES, 0.5), "whole number"),
        (lambda: ref.precision_at_k(Y, SCORES, 5), "number of samples, 4"),
        (lambda: ref.precision_at_k(Y, SCORES, 2, sample_weight=[0.25] * 4), "total weight, 1"),
        (lambda: ref.bootstrap_interval(Y, Y, "f1"), "must be a function"),
        (lambda: ref.bootstrap_interval(Y, Y, ref.f1_score, 0), "n_resamples"),
        (lambda: ref.bootstrap_interval(Y, Y, ref.f1_score, level=95), "95% as 0.95"),
        (lambda: ref.bootstrap_interval(Y, Y, lambda y, p: y), "one number"),
        (lambda: ref.paired_bootstrap(Y, Y, Y[1:], ref.f1_score), "y_pred_b has length 3"),
        (lambda: ref.bootstrap_interval(["a", "b"], ["a", "B"], max, pos_label="b"), "two classes"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def predictions(size):
    rng = np.random.default_rng(1)
    y_true = rng.integers(2, size=size)
    a, b = (np.where(rng.random(size) < right, y_true, 1 - y_true) for right in (0.8, 0.7))
    return y_true, a, b


def test_bootstrap_draws_as_the_lessons_do():
    y_true, a, b = predictions(80)
    weights = np.linspace(0.5, 2, 80)
    rng = np.random.default_rng(7)
    draws = [rng.integers(0, 80, size=80) for _ in range(50)]
    for options in ({}, {"sample_weight": weights}):
        of_a, of_b = (
            np.array(
                [
                    np.average((y_true == p)[r], weights=weights[r] if options else None)
                    for r in draws
                ]
            )
            for p in (a, b)
        )
        rest = ref.accuracy_score, 50, 0.8, 7
        single = ref.bootstrap_interval(y_true, a, *rest, **options)
        assert single == pytest.approx(np.quantile(of_a, [0.1, 0.9]))
        paired = ref.paired_bootstrap(y_true, a, b, *rest, **options)
        assert paired == pytest.approx(np.quantile(of_a - of_b, [0.1, 0.9]))


@pytest.mark.parametrize("classes", [["ok", "ill"], [1, 2], [1, 0], [True, False], [2, 1]])
def test_bootstrap_with_pos_label(classes):
    y_true, a, _ = predictions(80)
    named = partial(ref.bootstrap_interval, np.take(classes, y_true), pos_label=classes[1])
    expected = ref.bootstrap_interval(y_true, a, ref.recall_score, 30)
    assert named(pd.Series(np.take(classes, a)), ref.recall_score, 30) == expected
    if not isinstance(classes[0], bool):  # flags, which among booleans would be labels
        assert named(a == 1, ref.recall_score, 30) == expected
    scores = a.astype(float)
    expected = ref.bootstrap_interval(y_true, scores, ref.roc_auc_score, 30)
    assert named(scores, ref.roc_auc_score, 30) == expected


def test_undefined_resamples_are_left_out_with_a_warning():
    with pytest.warns(ref.UndefinedMetricWarning) as caught:
        assert ref.bootstrap_interval([0, 0, 1], [0.1, 0.2, 0.9], ref.roc_auc_score, 50) == (1, 1)
    assert "of 50 resamples" in str(caught[-1].message)
    assert caught[-1].filename == __file__


def test_large_data_gives_the_textbook_interval():
    size = 100_000
    y_true, a, b = predictions(size)
    gaps = (a == y_true).astype(float) - (b == y_true)
    error = gaps.std() / size**0.5
    ends = ref.paired_bootstrap(y_true, a, b, ref.accuracy_score, 2000)
    assert ends == pytest.approx(gaps.mean() + np.array([-1.96, 1.96]) * error, abs=error / 5)

    # Whether or not the metric takes weights, the resamples are the same.
    expected = ref.bootstrap_interval(y_true, a, lambda y, p: np.mean(y == p), 20)
    assert ref.bootstrap_interval(y_true, a, metrics.accuracy_score, 20) == pytest.approx(expected)

    weights = 1 + 9 * (a == y_true)
    low, high = ref.bootstrap_interval(y_true, a, ref.accuracy_score, 99, sample_weight=weights)
    assert low < ref.accuracy_score(y_true, a, sample_weight=weights) < high < low + 0.002
