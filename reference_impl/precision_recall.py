"""Precision, recall and F scores. They share these options:

average        "binary" scores the class `pos_label` alone. None gives an array, one score per
               class. "macro" is the mean of that array, and "weighted" weights it by how common
               each class is. "micro" pools the counts of all classes first.
labels         The classes to score, in order, unless `average` is "binary".
sample_weight  How many times each sample counts. The default is once.
zero_division  What 0/0 becomes: 0, 1 or nan (left out of averages). "warn" is 0 with a warning.
"""

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.averaging import PRECISION, RECALL, ZeroDivision, counts_to_average, score
from reference_impl.counts import Value
from reference_impl.encoding import Label


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Value:
    """TP / (TP + FP): the share of predicted positives that really are positive."""
    counts = counts_to_average(y_true, y_pred, labels, pos_label, average, sample_weight)
    return score(counts, PRECISION, average, zero_division)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Value:
    """TP / (TP + FN): the share of real positives that are found."""
    counts = counts_to_average(y_true, y_pred, labels, pos_label, average, sample_weight)
    return score(counts, RECALL, average, zero_division)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Value:
    """2 TP / (2 TP + FN + FP): the harmonic mean of precision and recall."""
    counts = counts_to_average(y_true, y_pred, labels, pos_label, average, sample_weight)
    return score(counts, 1, average, zero_division)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Value:
    """Like F1, with recall `beta` times as important as precision."""
    counts = counts_to_average(y_true, y_pred, labels, pos_label, average, sample_weight)
    return score(counts, beta, average, zero_division)


def precision_recall_fscore_support(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float = 1.0,
    labels: ArrayLike | None = None,
    pos_label: Label = 1,
    average: str | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> tuple[Value, Value, Value, np.ndarray | None]:
    """All three scores, and the true size of each class (None if the scores are averaged)."""
    counts = counts_to_average(y_true, y_pred, labels, pos_label, average, sample_weight)
    return (
        score(counts, PRECISION, average, zero_division),
        score(counts, RECALL, average, zero_division),
        score(counts, beta, average, zero_division),
        counts.tp + counts.fn if average is None else None,
    )
