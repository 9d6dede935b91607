"""Every function gives scikit-learn's result on generated inputs, with every option."""

import inspect

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import reference_impl
from tests.reference.support import (
    ALPHABETS,
    assert_matches_sklearn,
    examples,
    label_lists,
    labelled,
    scored,
    seeds,
    zero_divisions,
)

SHARED = [name for name in reference_impl.__all__ if hasattr(metrics, name)]
averages = st.sampled_from([None, "micro", "macro", "weighted"])
betas = st.sampled_from([0, 0.5, 1, 2, 3.7, np.inf])


@pytest.mark.parametrize("name", SHARED)
def test_signature(name):
    pytest.importorskip("sklearn", minversion="1.9")

    def parameters(library):
        found = inspect.signature(getattr(library, name)).parameters.values()
        return [(p.name, p.kind, repr(p.default)) for p in found]

    theirs = [p for p in parameters(metrics) if p[0] != "warn_for"]
    if name == "log_loss":  # y_proba is optional there only while its old name, y_pred, still works
        theirs = [p for p in theirs if p[0] != "y_pred"]
        theirs[1] = (*theirs[1][:2], repr(inspect.Parameter.empty))
    # From 1.10, "warn" stands for a default of None that scikit-learn plans to change.
    theirs = [(*p[:2], "None") if (p[0], p[2]) == ("average", "'warn'") else p for p in theirs]
    assert parameters(reference_impl) == theirs


@examples(100)
@given(labelled(), st.sampled_from([None, "true", "pred", "all"]), st.data())
def test_confusion_matrix(sample, normalize, data):
    *pair, known = sample
    labels = data.draw(label_lists(known))
    assert_matches_sklearn("confusion_matrix", *pair, labels=labels, normalize=normalize)


@examples(100)
@given(labelled(), st.booleans(), st.sampled_from([None, "linear", "quadratic"]), st.data())
def test_agreement(sample, flag, weights, data):
    *pair, known = sample
    assert_matches_sklearn("accuracy_score", *pair, normalize=flag)
    assert_matches_sklearn("balanced_accuracy_score", *pair, adjusted=flag)
    assert_matches_sklearn("matthews_corrcoef", *pair)
    labels = data.draw(label_lists(known))
    assert_matches_sklearn("cohen_kappa_score", *pair, labels=labels, weights=weights)


@examples(80)
@given(labelled(max_classes=2), zero_divisions, betas, st.data())
def test_binary_scores(sample, zero_division, beta, data):
    *pair, known = sample
    options = {"pos_label": data.draw(st.sampled_from(known)), "zero_division": zero_division}
    for name in ("precision_score", "recall_score", "f1_score"):
        assert_matches_sklearn(name, *pair, **options)
    assert_matches_sklearn("fbeta_score", *pair, beta=beta, **options)


@examples(150)
@given(labelled(), averages, zero_divisions, betas, st.data())
def test_averaged_scores(sample, average, zero_division, beta, data):
    *pair, known = sample
    labels = data.draw(label_lists(known))
    options = {"labels": labels, "average": average, "zero_division": zero_division}
    assert_matches_sklearn("precision_recall_fscore_support", *pair, beta=beta, **options)
    name = data.draw(st.sampled_from(["precision_score", "recall_score", "f1_score"]))
    assert_matches_sklearn(name, *pair, **options)


@examples(100)
@given(labelled(), st.sampled_from([2, 0, 4, 14]), st.booleans(), zero_divisions, st.data())
def test_report(sample, digits, output_dict, zero_division, data):
    *pair, known = sample
    labels = data.draw(label_lists(known))
    names = None
    if labels and data.draw(st.booleans()):
        names = [f"class {'i' * 4 * index}" for index in range(len(labels))]
    assert_matches_sklearn(
        "classification_report",
        *pair,
        labels=labels,
        target_names=names,
        digits=digits,
        output_dict=output_dict,
        zero_division=zero_division,
    )


@pytest.mark.parametrize("true_type", [bool, int, float])
@pytest.mark.parametrize("pred_type", [bool, int, float])
def test_booleans_and_numbers_together(true_type, pred_type):
    pair = np.array([0, 1, 1, 0, 1], true_type), np.array([1, 1, 0, 0, 1], pred_type)
    for name in ("confusion_matrix", "f1_score", "classification_report", "roc_auc_score"):
        assert_matches_sklearn(name, *pair)
        assert_matches_sklearn(name, *(column.tolist() for column in pair))
    assert_matches_sklearn("classification_report", pair[0][[0, 3]], pair[1][[0, 3]])


@pytest.mark.parametrize("classes", [15, 16, 17, 127, 128, 129, 255, 256, 257, 700])
@pytest.mark.parametrize("dtype", [int, str])
def test_many_classes(classes, dtype):
    rng = np.random.default_rng(classes)
    y_true = np.arange(3 * classes) % classes
    y_pred = np.where(rng.random(len(y_true)) < 0.5, y_true, rng.permutation(y_true))
    pair = y_true.astype(dtype), y_pred.astype(dtype)
    for name in ("confusion_matrix", "accuracy_score", "precision_recall_fscore_support"):
        assert_matches_sklearn(name, *pair)


@examples(120)
@given(scored(), st.booleans(), st.booleans(), st.sampled_from([None, 0.1, 0.5, 1]))
def test_curves_and_areas(sample, drop, name_positive, max_fpr):
    *pair, pos_label = sample
    options = {"pos_label": pos_label} if name_positive else {}
    assert_matches_sklearn("roc_curve", *pair, drop_intermediate=drop, **options)
    assert_matches_sklearn("precision_recall_curve", *pair, drop_intermediate=drop, **options)
    assert_matches_sklearn("average_precision_score", *pair, pos_label=pos_label)
    assert_matches_sklearn("roc_auc_score", *pair, max_fpr=max_fpr)


@examples(60)
@given(seeds, st.sampled_from(ALPHABETS), averages, st.sampled_from(["ovr", "ovo"]), st.booleans())
def test_multiclass_areas(seed, alphabet, average, multi_class, one_absent):
    rng = np.random.default_rng(seed)
    y_true = np.concatenate([alphabet[:4], rng.choice(alphabet[:4], 16)])
    votes = rng.integers(1, 5, (20, 4 + one_absent))
    scores = votes / votes.sum(axis=1, keepdims=True)
    assert_matches_sklearn("average_precision_score", y_true, scores, average=average)
    if (multi_class, average) != ("ovo", None):
        options = {"multi_class": multi_class, "labels": alphabet if one_absent else None}
        assert_matches_sklearn("roc_auc_score", y_true, scores, average=average, **options)


@examples(60)
@given(
    st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=1),
    st.sampled_from([sorted, list, lambda points: sorted(points, reverse=True)]),
)
def test_auc(points, arrange):
    assert_matches_sklearn("auc", *zip(*arrange(points), strict=True))
