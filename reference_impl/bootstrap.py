"""How sure a figure is: measure it again on samples drawn, with replacement, from the data.

Both functions share these options:

metric         Called as `metric(labels, predictions)`, and returns one number. The predictions may
               be labels or scores.
level          The share of the resampled values that the interval holds.
pos_label      If given, the metric sees this label as 1 and the other as 0, in the truth and in
               predicted labels. Scores, and flags such as `scores >= 0.5`, are for this label.
sample_weight  Each sample keeps its weight when drawn, and the metric gets `sample_weight=`.
"""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import check_same_length
from reference_impl.confusion import ONE_VS_REST_ADVICE, all_classes
from reference_impl.encoding import Label, Labels
from reference_impl.labels import check_binary, read_labels, read_pair
from reference_impl.resampling import Metric, resamples
from reference_impl.undefined import warn_undefined
from reference_impl.weights import Weights, read_weights


def bootstrap_interval(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    metric: Metric,
    n_resamples: int = 1000,
    level: float = 0.95,
    seed: int = 0,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> tuple[float, float]:
    """`(low, high)`: the ends of the middle `level` of the metric's values over the resamples."""
    _check_options(metric, n_resamples, level)
    columns = _read_columns(y_true, {"y_pred": y_pred}, pos_label)
    weights = read_weights(sample_weight, columns[0])
    values = [
        _measure(metric, truth, prediction, drawn)
        for (truth, prediction), drawn in resamples(columns, weights, metric, n_resamples, seed)
    ]
    return _middle(values, level)


def paired_bootstrap(
    y_true: ArrayLike,
    y_pred_a: ArrayLike,
    y_pred_b: ArrayLike,
    metric: Metric,
    n_resamples: int = 1000,
    level: float = 0.95,
    seed: int = 0,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> tuple[float, float]:
    """`(low, high)` for the metric of A minus the metric of B, both on the same resamples."""
    _check_options(metric, n_resamples, level)
    columns = _read_columns(y_true, {"y_pred_a": y_pred_a, "y_pred_b": y_pred_b}, pos_label)
    weights = read_weights(sample_weight, columns[0])
    gaps = [
        _measure(metric, truth, a, drawn) - _measure(metric, truth, b, drawn)
        for (truth, a, b), drawn in resamples(columns, weights, metric, n_resamples, seed)
    ]
    return _middle(gaps, level)


def _measure(metric: Metric, truth: np.ndarray, prediction: np.ndarray, weights: Weights) -> Any:
    if weights is None:
        return metric(truth, prediction)
    return metric(truth, prediction, sample_weight=weights)


def _middle(measured: list[Any], level: float) -> tuple[float, float]:
    values = np.array(measured, dtype=float)
    if values.ndim != 1:
        raise ValueError('metric must return one number. Give it an average, such as "macro".')
    defined = values[~np.isnan(values)]
    if len(defined) < len(values):
        warn_undefined(
            f"The metric is nan on {len(values) - len(defined)} of {len(values)} resamples, which "
            "are left out. A class may have too few samples for the interval to be trusted.",
            depth=2,
        )
    if len(defined) == 0:
        return math.nan, math.nan
    tail = (1 - level) / 2
    low, high = np.quantile(defined, [tail, 1 - tail])
    return float(low), float(high)


def _check_options(metric: Metric, n_resamples: int, level: float) -> None:
    if not callable(metric):
        raise ValueError(f"metric must be a function, such as f1_score, not {metric!r}.")
    if not isinstance(n_resamples, Integral) or n_resamples < 1:
        raise ValueError(f"n_resamples must be a whole number, 1 or more, not {n_resamples!r}.")
    if not (isinstance(level, Real) and 0 < float(level) < 1):
        raise ValueError(f"level must be between 0 and 1, not {level!r}. Write 95% as 0.95.")


def _read_columns(
    y_true: ArrayLike, predictions: dict[str, ArrayLike], pos_label: Label | None
) -> list[np.ndarray]:
    """The truth and then each model's predictions, as arrays."""
    truth = read_labels(y_true, "y_true")
    if pos_label is None:
        columns = [np.asarray(y_true).ravel()]
    else:
        check_binary(truth.classes, pos_label, ONE_VS_REST_ADVICE)
        columns = [truth.equals(pos_label).astype(int)]
    for name, values in predictions.items():
        column = np.asarray(values)
        if column.ndim == 0:
            raise ValueError(f"{name} must be a list or an array, not {type(values).__name__}.")
        check_same_length(truth.codes, column, ("y_true", name))
        if pos_label is not None and _holds_labels(column, truth, pos_label):
            prediction = read_pair(y_true, values, ("y_true", name))[1]
            check_binary(all_classes(truth, prediction), pos_label, ONE_VS_REST_ADVICE)
            column = prediction.equals(pos_label).astype(int)
        columns.append(column)
    return columns


def _holds_labels(column: np.ndarray, truth: Labels, pos_label: Label) -> bool:
    """Text is labels. So are numbers, if they are y_true's own, in type as well as in value."""
    first = column.ravel()[:1].tolist()[0]
    if isinstance(first, str):
        return True
    same_type = type(first) is type(truth.classes[0])
    return same_type and bool(np.isin(column, [*truth.classes, pos_label]).all())
