"""Turn counts into a precision, recall or F score: per class, or averaged over the classes."""

import math
import warnings
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import check_choice
from reference_impl.confusion import count_outcomes, count_per_class
from reference_impl.counts import Counts, Value
from reference_impl.encoding import Label
from reference_impl.labels import read_pair
from reference_impl.undefined import warn_undefined
from reference_impl.weights import read_weights

ZeroDivision: TypeAlias = str | float  # "warn", 0, 1 or nan

# Precision and recall are the two ends of the F-beta scale.
PRECISION, RECALL = 0.0, math.inf


def counts_to_average(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label,
    average: str | None,
    sample_weight: ArrayLike | None,
) -> Counts:
    """The counts of the positive class for "binary", and otherwise of every class."""
    check_choice("average", average, ("binary", "micro", "macro", "weighted", None))
    truth, prediction = read_pair(y_true, y_pred)
    weights = read_weights(sample_weight, truth.codes)
    if average == "binary":
        advice = 'Pass average="macro", "weighted" or "micro", or average=None for each class.'
        return count_outcomes(truth, prediction, pos_label, advice, weights)
    if pos_label not in (None, 1):
        warnings.warn(
            f"pos_label is ignored with average={average!r}. "
            f"To score that class alone, pass labels=[{pos_label!r}].",
            stacklevel=3,
        )
    return count_per_class(truth, prediction, labels, weights)[1]


def score(counts: Counts, beta: float, average: str | None, zero_division: ZeroDivision) -> Value:
    """Apply the formula, put `zero_division` wherever it came to 0/0, and average."""
    stand_in = _stand_in(zero_division)
    if average == "micro":  # pool the counts, then apply the formula once
        counts = Counts(*(count.sum().item() for count in counts))

    tp, fp, fn, _ = counts
    if beta == PRECISION:
        values, undefined = counts.precision, tp + fp == 0
        problem = "Precision is 0/0 for a class that is never predicted"
    elif beta == RECALL:
        values, undefined = counts.recall, tp + fn == 0
        problem = "Recall is 0/0 for a class that is not in y_true"
    else:
        values, undefined = counts.fbeta(beta), tp + fp + fn == 0
        problem = "The F score is 0/0 for a class that is in neither y_true nor y_pred"

    if np.count_nonzero(undefined):
        values = np.where(undefined, stand_in, values)
        if zero_division == "warn":
            warn_undefined(f"{problem}, so it is set to 0. Pass zero_division to choose.", depth=2)

    if average is None:
        return values
    if average in ("binary", "micro"):
        return float(values)
    return _mean(values, weights=tp + fn if average == "weighted" else np.ones(len(values)))


def _mean(values: np.ndarray, weights: np.ndarray) -> float:
    """A weighted mean that leaves out NaN. If the weights are all 0, it is a plain mean."""
    defined = ~np.isnan(values)
    values, weights = values[defined], weights[defined]
    if total := weights.sum():
        return float((values * weights).sum() / total)
    return float(values.mean()) if len(values) else math.nan


def _stand_in(zero_division: ZeroDivision) -> float:
    if isinstance(zero_division, float | np.floating) and math.isnan(zero_division):
        return math.nan
    check_choice("zero_division", zero_division, ("warn", 0, 1, math.nan))
    return 1.0 if zero_division == 1 else 0.0
