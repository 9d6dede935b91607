"""Lesson 10's answers are about what scikit-learn does, so scikit-learn gives them."""

from itertools import product

import numpy as np
from sklearn import metrics


def cases_of(cells, classes):
    pairs = np.repeat(list(product(classes, classes)), np.ravel(cells), axis=0)
    return pairs[:, 0], pairs[:, 1]


def metric_from_a_flattened_matrix(flat, classes, metric):
    y_true, y_pred = cases_of(flat, sorted(classes))
    assert metrics.confusion_matrix(y_true, y_pred).ravel().tolist() == flat
    return np.mean((y_true == y_pred)[(y_true if metric == "recall" else y_pred) == classes[0]])


def what_a_careless_call_returns(y_true, y_pred, call):
    names = {"metrics": metrics, "y_true": np.array(y_true), "y_pred": np.array(y_pred)}
    return eval(f"metrics.{call}", names)


def auc_when_given_decisions(cells, auc):
    return metrics.roc_auc_score(*cases_of(cells, [False, True]))


def score_from_a_misnamed_report(classes, cells, wanted, metric):
    score = getattr(metrics, f"{metric}_score")
    (value,) = score(*cases_of(cells, classes), labels=[wanted], average=None)
    return float(f"{value:.2f}")


def macro_recall_with_an_absent_class(cells, zero_division):
    stand_in = {"0": 0, "1": 1, "np.nan": np.nan}[zero_division]
    return metrics.recall_score(*cases_of(cells, range(4)), average="macro", zero_division=stand_in)
