"""What the functions accept, and what they say about the rest."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import reference_impl as ref
from tests.reference.support import assert_matches_sklearn

TRUTH, PREDICTION = np.array([0, 0, 0, 1, 1, 1]), np.array([0, 0, 1, 1, 1, 1])
MATRIX = [[2, 1], [0, 3]]
TABLE = np.full((3, 3), 1 / 3)


@pytest.mark.parametrize(
    ("classes", "dtype"),
    [
        (["no", "yes"], "object"),
        (["no", "yes"], "string"),
        (["no", "yes"], "category"),
        ([3, 9], "object"),
        ([3, 9], "category"),
        ([3, 9], "Int8"),
        ([3, 9], "Float64"),
        ([False, True], "boolean"),
    ],
)
def test_pandas_columns(classes, dtype):
    y_true, y_pred = (pd.Series(np.take(classes, c), dtype=dtype) for c in (TRUTH, PREDICTION))
    assert ref.confusion_matrix(y_true, y_pred).tolist() == MATRIX
    assert ref.precision_score(y_true, y_pred.tolist(), pos_label=classes[1]) == 0.75
    y_pred[2] = None
    for missing in (y_pred, y_pred.tolist()):
        with pytest.raises(ValueError, match="y_pred has missing values"):
            ref.accuracy_score(y_true, missing)


@pytest.mark.parametrize(
    ("classes", "dtype"),
    [
        ([2**64 - 2, 2**64 - 1], np.uint64),
        ([0, 2**64 - 1], np.uint64),
        ([-(2**63), 2**63 - 1], np.int64),
        ([-128, 127], np.int8),
        ([255, 256], ">i4"),
        ([10**30, 10**30 + 1], object),
        ([-1, 2**63], object),
    ],
)
def test_extreme_integers_stay_distinct(classes, dtype):
    y_true, y_pred = np.array(classes, dtype)[TRUTH], np.array(classes, dtype)[PREDICTION]
    assert ref.confusion_matrix(y_true, y_pred).tolist() == MATRIX
    assert ref.confusion_matrix(y_true, y_pred.tolist(), labels=classes).tolist() == MATRIX
    assert ref.precision_score(y_true.tolist(), y_pred, pos_label=classes[1]) == 0.75


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint64, np.float32, np.float64, str])
def test_lists_of_numpy_scalars(dtype):
    pair = list(TRUTH.astype(dtype)), list(PREDICTION.astype(dtype))
    assert_matches_sklearn("classification_report", *pair)
    assert_matches_sklearn("accuracy_score", *pair)


def test_signed_against_unsigned():
    y_true, y_pred = np.array([2**60, 2**60 + 1], np.uint64), np.array([2**60, 2**60], np.int64)
    assert ref.accuracy_score(y_true, y_pred) == 0.5


@pytest.mark.parametrize("dtype", [str, float, int])
def test_a_rare_class_in_a_long_column(dtype):
    y_true = np.full(5000, 5000)
    y_true[[1777, 4999]] = 1, 9000
    matrix = ref.confusion_matrix(y_true.astype(dtype), y_true.astype(dtype))
    assert matrix.diagonal().tolist() == [1, 4998, 1]


@pytest.mark.parametrize("classes", [[0, 1], [0, 2, 7], list(range(40)), ["a", "b", "c"]])
def test_long_columns(classes):
    pair = np.random.default_rng(0).choice(classes, (2, 25_000))
    for labels in (None, classes[::-2]):
        assert_matches_sklearn("confusion_matrix", *pair, labels=labels)
        assert_matches_sklearn("precision_recall_fscore_support", *pair, labels=labels)


@pytest.mark.skipif(not hasattr(np.dtypes, "StringDType"), reason="needs NumPy 2")
def test_variable_width_strings():
    classes = np.array(["no" * 20, "yes" * 20], np.dtypes.StringDType())
    assert ref.confusion_matrix(classes[TRUTH], classes[PREDICTION]).tolist() == MATRIX


def test_very_many_classes_need_no_matrix():
    labels = np.arange(100_000)
    assert ref.f1_score(labels, labels, average="macro") == 1


def test_inputs_are_left_alone():
    y_true, scores = np.array([1, 0, 1], np.uint8), np.array([0.9, 0.1, 0.5])
    y_true.flags.writeable = scores.flags.writeable = False
    assert ref.roc_auc_score(y_true, scores) == ref.average_precision_score(y_true, scores) == 1
    assert ref.matthews_corrcoef(y_true, y_true) == 1


def test_numpy_is_the_only_dependency():
    code = (
        "import sys, numpy; before = set(sys.modules); import reference_impl;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    assert set(output.split()) - {"numpy"} == {"reference_impl"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ref.accuracy_score([1, 0], [1]), "length 2 but y_pred has length 1"),
        (lambda: ref.accuracy_score([], []), "y_true is empty"),
        (lambda: ref.accuracy_score(1, 1), "must be a list or an array, not int"),
        (lambda: ref.accuracy_score({0, 1}, [0, 1]), "not set"),
        (lambda: ref.accuracy_score([0, 1], [0.2, 0.7]), "Apply a threshold"),
        (lambda: ref.accuracy_score([0, 1], np.array([0, 0.7])), "Apply a threshold"),
        (lambda: ref.accuracy_score([0, 1], np.array([0, np.nan])), "missing values"),
        (lambda: ref.accuracy_score([0, 1], np.ma.array([0, 1], mask=[0, 1])), "missing"),
        (lambda: ref.accuracy_score(["a", np.nan], ["a", "b"]), "missing values"),
        (lambda: ref.accuracy_score(["a", 1], ["a", "b"]), "mixes strings and numbers"),
        (lambda: ref.accuracy_score(["0", "1"], [0, 1]), "strings in both"),
        (lambda: ref.accuracy_score([1.0, "1"], [1, 1]), "mixes strings and numbers"),
        (lambda: ref.accuracy_score([1, 1], [1.0, np.inf]), "Apply a threshold"),
        (lambda: ref.accuracy_score([None, 1], [1, 1]), "missing values"),
        (lambda: ref.accuracy_score(TRUTH * 1j, TRUTH * 1j), "Convert the labels"),
        (lambda: ref.accuracy_score([b"a"], [b"a"]), "Convert the labels"),
        (lambda: ref.accuracy_score([0, 1], np.eye(2)), "argmax"),
        (lambda: ref.accuracy_score([0, 1], [0, [1, 2]]), "one label per sample"),
        (lambda: ref.f1_score([0, 1, 2], [0, 1, 2]), 'Pass average="macro"'),
        (lambda: ref.f1_score(["a", "b"], ["a", "b"]), "pos_label='a' or pos_label='b'"),
        (lambda: ref.accuracy_score(TRUTH, PREDICTION[:1]), "y_pred has length 1"),
        (lambda: ref.roc_curve([0, 1], np.ma.array([0.1, 0.2], mask=[0, 1])), "missing"),
        (lambda: ref.f1_score([0], [0], average="mean"), "Choose one of"),
        (lambda: ref.f1_score([0], [0], zero_division=2), "Choose one of"),
        (lambda: ref.f1_score([0], [0], average=None, labels=["0"]), "strings in both"),
        (lambda: ref.fbeta_score([1], [1], beta=-1), "0 or more"),
        (lambda: ref.binary_counts([0, 1, 2], [0, 1, 2]), "y_true == label"),
        (lambda: ref.confusion_matrix([0], [0], labels=[5]), "Include at least one"),
        (lambda: ref.confusion_matrix([0], [0], labels=[0, 0]), "each class once"),
        (lambda: ref.confusion_matrix([0], [0], normalize=True), "Choose one of"),
        (lambda: ref.one_vs_rest_counts([[1, 2]]), "square"),
        (lambda: ref.classification_report([0, 1], [0, 1], target_names=["a"]), "one name for"),
        (lambda: ref.classification_report([0], [0], digits=-1), "0 or more"),
        (lambda: ref.roc_curve([0, 1], [0.1, np.nan]), "missing values"),
        (lambda: ref.roc_curve([0, 1], [0.1, None]), "missing values"),
        (lambda: ref.roc_curve([0, 1], [0.1, pd.NA]), "missing values"),
        (lambda: ref.roc_curve([0, 1], [0.1, np.inf]), "infinite"),
        (lambda: ref.roc_curve([0, 1], ["a", "b"]), "must hold numbers"),
        (lambda: ref.roc_curve([1, 2], [0.1, 0.2]), "pos_label=1 or pos_label=2"),
        (lambda: ref.roc_auc_score([0.1, 0.9], [0, 1]), "first argument"),
        (lambda: ref.roc_auc_score([0, 1], np.eye(2)), r"table\[:, 1\]"),
        (lambda: ref.roc_auc_score([0, 1], [0, 1], max_fpr=0), "above 0"),
        (lambda: ref.roc_auc_score([0, 1, 2], TABLE), 'multi_class="ovr"'),
        (lambda: ref.roc_auc_score([0, 1, 2], [1, 2, 3], multi_class="ovr"), "a column for each"),
        (lambda: ref.roc_auc_score([0, 1, 2], TABLE * 2, multi_class="ovr"), "sum to 1"),
        (lambda: ref.roc_auc_score([0, 1, 2], TABLE, multi_class="ovo", average=None), "Choose"),
        (lambda: ref.roc_auc_score([0, 1, 2], TABLE, labels=[2, 1, 0]), "sorted"),
        (lambda: ref.threshold_counts([0, 1], [0, 1], [np.nan]), "thresholds has missing"),
        (lambda: ref.auc([0, 2, 1], [0, 1, 1]), "Sort the points"),
        (lambda: ref.precision_at_prevalence(90, 0.9, 0.1), "Write 90% as 0.9"),
    ],
)
def test_errors_say_how_to_fix_the_call(call, message):
    with pytest.raises(ValueError, match=message):
        call()
