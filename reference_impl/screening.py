"""The measures of a screening test that scikit-learn has no function for. 0/0 gives 0.0."""

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import as_numbers
from reference_impl.confusion import binary_counts
from reference_impl.counts import Counts, Value
from reference_impl.encoding import Label


def specificity_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> float:
    """TN / (TN + FP): the share of real negatives that are cleared."""
    counts = binary_counts(y_true, y_pred, pos_label=pos_label, sample_weight=sample_weight)
    return counts.specificity


def npv_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> float:
    """TN / (TN + FN): the share of predicted negatives that really are negative."""
    counts = binary_counts(y_true, y_pred, pos_label=pos_label, sample_weight=sample_weight)
    return counts.npv


def false_positive_rate(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> float:
    """FP / (FP + TN): the share of real negatives that raise a false alarm."""
    counts = binary_counts(y_true, y_pred, pos_label=pos_label, sample_weight=sample_weight)
    return counts.false_positive_rate


def precision_at_prevalence(
    sensitivity: ArrayLike, specificity: ArrayLike, prevalence: ArrayLike
) -> Value:
    """A test's precision when a share `prevalence` of the population is positive (Bayes' rule).

    Each argument is a number from 0 to 1, or an array of them.
    """
    found = _as_share(sensitivity, "sensitivity")
    cleared = _as_share(specificity, "specificity")
    positives = _as_share(prevalence, "prevalence")
    negatives = 1 - positives
    return Counts(
        tp=found * positives,
        fp=(1 - cleared) * negatives,
        fn=(1 - found) * positives,
        tn=cleared * negatives,
    ).precision


def _as_share(value: ArrayLike, name: str) -> np.ndarray:
    share = as_numbers(value, name).astype(float)
    if ((share < 0) | (share > 1)).any():
        raise ValueError(f"{name} must be from 0 to 1. Write 90% as 0.9.")
    return share
