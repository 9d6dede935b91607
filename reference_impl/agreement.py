"""One number for all classes: accuracy, balanced accuracy, Matthews correlation and kappa."""

import math

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import check_choice
from reference_impl.confusion import count_pairs, count_per_class
from reference_impl.labels import matches, read_pair
from reference_impl.undefined import divide, warn_undefined


def accuracy_score(y_true: ArrayLike, y_pred: ArrayLike, *, normalize: bool = True) -> float:
    """The share of predictions that are right, or their number if `normalize` is False."""
    is_correct = matches(y_true, y_pred)
    correct = float(np.count_nonzero(is_correct))
    return correct / len(is_correct) if normalize else correct


def balanced_accuracy_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, adjusted: bool = False
) -> float:
    """The mean recall of the classes in `y_true`. `adjusted` rescales it so that chance is 0."""
    _, counts = count_per_class(*read_pair(y_true, y_pred))
    recalls = counts.recall[counts.tp + counts.fn > 0]
    score = float(recalls.sum()) / len(recalls)
    if not adjusted:
        return score
    chance = 1 / len(recalls)
    if chance == 1:
        warn_undefined("Adjusted balanced accuracy is undefined: y_true has only one class.")
        return math.nan if score == 1 else -math.inf
    return (score - chance) / (1 - chance)


def matthews_corrcoef(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The correlation between truth and prediction, or 0 if either is constant.

    This is `Counts.mcc` with each of its three parts summed over the classes.
    """
    _, counts = count_per_class(*read_pair(y_true, y_pred))
    tp, fp, fn, tn = counts.as_floats()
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
    replace_undefined_by: float = math.nan,
) -> float:
    """Agreement beyond chance: 1 - observed disagreement / disagreement expected by chance.

    For ordered classes, `weights="linear"` or `"quadratic"` charges more for a distant miss.
    """
    check_choice("weights", weights, (None, "linear", "quadratic"))
    observed = count_pairs(*read_pair(y1, y2, ("y1", "y2")), labels).astype(float)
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
