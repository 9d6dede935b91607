"""One number for all classes: accuracy, balanced accuracy, Matthews correlation and kappa."""

import math

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import check_choice
from reference_impl.confusion import count_pairs, count_per_class, misses_and_hits
from reference_impl.labels import matches, read_pair
from reference_impl.undefined import divide, warn_undefined
from reference_impl.weights import read_weights


def accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of predictions that are right, or their number if `normalize` is False."""
    is_correct = matches(y_true, y_pred)
    weights = read_weights(sample_weight, is_correct)
    if weights is None:
        correct, total = float(np.count_nonzero(is_correct)), float(len(is_correct))
    else:
        correct, total = float((weights * is_correct).sum()), float(weights.sum())
    return correct / total if normalize else correct


def balanced_accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    adjusted: bool = False,
) -> float:
    """The mean recall of the classes in `y_true`. `adjusted` rescales it so that chance is 0."""
    truth, prediction = read_pair(y_true, y_pred)
    weights = read_weights(sample_weight, truth.codes)
    if weights is None:
        tp, _, fn, _ = count_per_class(truth, prediction)[1]
    else:
        is_hit = truth.codes == prediction.positions_in(truth.classes)
        fn, tp = misses_and_hits(truth.codes, is_hit, len(truth.classes), weights)
    actual = tp + fn
    recalls = tp[actual > 0] / actual[actual > 0]
    score = float(recalls.sum()) / len(recalls)
    if not adjusted:
        return score
    chance = 1 / len(recalls)
    if chance == 1:
        warn_undefined("Adjusted balanced accuracy is undefined: y_true has only one class.")
        return math.nan if score == 1 else -math.inf
    return (score - chance) / (1 - chance)


def matthews_corrcoef(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The correlation between truth and prediction, or 0 if either is constant.

    This is `Counts.mcc` with each of its three parts summed over the classes.
    """
    truth, prediction = read_pair(y_true, y_pred)
    _, counts = count_per_class(truth, prediction, weights=read_weights(sample_weight, truth.codes))
    tp, fp, fn, tn = counts.as_floats()
    if np.count_nonzero(tp + fn) == 1 or np.count_nonzero(tp + fp) == 1:
        return 0.0
    covariance = float(tp @ tn - fp @ fn)
    spread_of_truth = (tp + fn) @ (tn + fp)
    spread_of_prediction = (tp + fp) @ (tn + fn)
    return divide(covariance, math.sqrt(spread_of_truth * spread_of_prediction))


def cohen_kappa_score(
    y1: ArrayLike,
    y2: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    weights: str | None = None,
    sample_weight: ArrayLike | None = None,
    replace_undefined_by: float = math.nan,
) -> float:
    """Agreement beyond chance: 1 - observed disagreement / disagreement expected by chance.

    For ordered classes, `weights="linear"` or `"quadratic"` charges more for a distant miss.
    """
    check_choice("weights", weights, (None, "linear", "quadratic"))
    first, second = read_pair(y1, y2, ("y1", "y2"))
    per_sample = read_weights(sample_weight, first.codes, "y1")
    observed = count_pairs(first, second, labels, per_sample).astype(float)
    rows, columns = observed.sum(axis=1, keepdims=True), observed.sum(axis=0)
    expected = divide(rows * columns, observed.sum())

    position = np.arange(len(observed))
    distance = abs(position[:, np.newaxis] - position)
    penalty = distance > 0 if weights is None else distance ** (1 if weights == "linear" else 2)

    by_chance = np.vdot(penalty, expected)
    if by_chance == 0:
        warn_undefined(
            f"Kappa is undefined, so it is set to {replace_undefined_by}: y1 and y2 could not "
            "have disagreed by chance. Choose another value with replace_undefined_by."
        )
        return replace_undefined_by
    return float(1 - np.vdot(penalty, observed) / by_chance)
