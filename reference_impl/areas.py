"""One number for a whole curve: ROC AUC and average precision."""

import math
from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import as_column, as_numbers, check_choice, check_same_length, preview
from reference_impl.counts import Value
from reference_impl.curves import read_binary, roc_curve, sweep
from reference_impl.encoding import Label, Labels
from reference_impl.labels import read_label_list, read_labels
from reference_impl.undefined import warn_undefined
from reference_impl.weights import Weights, read_weights

_AVERAGES = ("macro", "weighted", "micro", None)


def auc(x: ArrayLike, y: ArrayLike) -> float:
    """The area under the straight lines that join the points. `x` may rise or fall."""
    xs = as_column(as_numbers(x, "x"), "x", dtype=float)
    ys = as_column(as_numbers(y, "y"), "y", dtype=float)
    check_same_length(xs, ys, ("x", "y"))
    if len(xs) < 2:
        raise ValueError("One point has no area under it. Pass at least two points.")
    widths = xs[1:] - xs[:-1]
    if widths.min() < 0 < widths.max():
        raise ValueError("x goes both up and down. Sort the points by x first.")
    # Each trapezoid is its width times the mean of its left and right heights.
    area = float(widths @ ys[:-1] + widths @ ys[1:]) / 2
    return area if xs[0] <= xs[-1] else -area


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    sample_weight: ArrayLike | None = None,
    max_fpr: float | None = None,
    multi_class: str = "raise",
    labels: ArrayLike | None = None,
) -> Value:
    """The area under the ROC curve: the chance that a positive outscores a negative.

    With two classes the greater label is the positive one, and `max_fpr` limits the area to the
    left of the curve. With more, `y_score` has a column of probabilities for each class, in
    sorted order, and `multi_class` is "ovr" (each against the rest) or "ovo" (each pair).
    """
    check_choice("average", average, _AVERAGES)
    check_choice("multi_class", multi_class, ("raise", "ovr", "ovo"))
    if max_fpr is not None and not 0 < max_fpr <= 1:
        raise ValueError(f"max_fpr must be above 0 and at most 1, not {max_fpr}.")
    truth, scores = read_labels(y_true, "y_true"), as_numbers(y_score, "y_score")
    weights = read_weights(sample_weight, truth.codes)

    if len(truth.classes) <= 2 and not (scores.ndim == 2 and scores.shape[1] > 2):
        positive, scores = read_binary(truth, scores, pos_label=truth.classes[-1])
        if max_fpr is None or max_fpr == 1 or not _has_both(positive, weights):
            return _roc_auc(positive, scores, weights)
        return _partial_roc_auc(positive, scores, weights, max_fpr)

    classes = truth.classes if labels is None else read_label_list(labels, truth)
    _check_score_table(truth, scores, classes)
    if multi_class == "raise":
        raise ValueError('There are more than two classes. Pass multi_class="ovr" or "ovo".')
    if max_fpr not in (None, 1):
        raise ValueError("max_fpr works with two classes only. Leave it out.")
    if not np.allclose(1, scores.sum(axis=1)):
        raise ValueError("Each row of y_score must sum to 1. Pass class probabilities.")
    if multi_class == "ovr":
        return _one_vs_rest(_roc_auc, truth, scores, weights, classes, average)
    if weights is not None:
        raise ValueError('sample_weight cannot be used with "ovo". Pass multi_class="ovr".')
    return _one_vs_one(truth, scores, classes, average)


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> Value:
    """The precision at each threshold, weighted by the recall that the threshold adds.

    With more than two classes, `y_score` has a column for each class, in sorted order.
    """
    check_choice("average", average, _AVERAGES)
    truth = read_labels(y_true, "y_true")
    weights = read_weights(sample_weight, truth.codes)
    if len(truth.classes) <= 2:
        return _average_precision(*read_binary(truth, y_score, pos_label), weights)
    if pos_label != 1:
        raise ValueError("pos_label works with two classes only. Leave it out.")
    scores = as_numbers(y_score, "y_score")
    _check_score_table(truth, scores, truth.classes)
    return _one_vs_rest(_average_precision, truth, scores, weights, truth.classes, average)


def _has_both(positive: np.ndarray, weights: Weights) -> bool:
    """Whether there are positives and negatives among the samples that count."""
    counted = positive if weights is None else positive[weights > 0]
    return 0 < int(np.count_nonzero(counted)) < len(counted)


def _roc_auc(positive: np.ndarray, scores: np.ndarray, weights: Weights = None) -> float:
    """The share of (positive, negative) pairs in the right order. A tie counts as half."""
    if not _has_both(positive, weights):
        warn_undefined("ROC AUC is nan: y_true needs both positives and negatives.", depth=2)
        return math.nan
    if weights is not None:
        _, counts = sweep(positive, scores, weights)
        return _area_under_roc(counts.fp, counts.tp)
    positives, negatives = np.sort(scores.compress(positive)), np.sort(scores.compress(~positive))
    pairs = len(positives) * len(negatives)
    wins = int(negatives.searchsorted(positives, side="left").sum(dtype=np.int64))
    ties = int(negatives.searchsorted(positives, side="right").sum(dtype=np.int64)) - wins
    return (wins + ties / 2) / pairs


def _area_under_roc(fp: np.ndarray, tp: np.ndarray) -> float:
    """Trapezoids again, starting with the triangle from (0, 0) to the first point."""
    widths = fp[1:] - fp[:-1]
    area = (fp[0] * tp[0] + widths @ tp[:-1] + widths @ tp[1:]) / 2
    return min(1.0, float(area / (fp[-1] * tp[-1])))


def _partial_roc_auc(
    positive: np.ndarray, scores: np.ndarray, weights: Weights, max_fpr: float
) -> float:
    """The area up to `max_fpr`, rescaled so that chance is 0.5 and perfection is 1."""
    fpr, tpr, _ = roc_curve(positive, scores, sample_weight=weights)
    left = fpr <= max_fpr
    area = auc(np.append(fpr[left], max_fpr), np.append(tpr[left], np.interp(max_fpr, fpr, tpr)))
    chance, perfect = max_fpr**2 / 2, max_fpr
    return float(0.5 + 0.5 * (area - chance) / (perfect - chance))


def _average_precision(positive: np.ndarray, scores: np.ndarray, weights: Weights) -> float:
    _, counts = sweep(positive, scores, weights)
    if (positives := counts.tp[-1]) == 0:
        warn_undefined("y_true has no positives, so average precision is set to 0.", depth=2)
        return 0.0
    newly_found = np.diff(np.concatenate(([0], counts.tp)))
    precision = counts.tp / (counts.tp + counts.fp)  # each threshold flags at least one sample
    return float((newly_found * precision).sum() / positives)


def _one_vs_rest(
    metric: Callable[[np.ndarray, np.ndarray, Weights], float],
    truth: Labels,
    scores: np.ndarray,
    weights: Weights,
    classes: list[Label],
    average: str | None,
) -> Value:
    positive = np.array([truth.equals(label) for label in classes])  # a row for each class
    if average == "micro":
        repeated = None if weights is None else np.tile(weights, len(classes))
        return metric(positive.ravel(), scores.T.ravel(), repeated)
    values = np.array([metric(row, scores[:, i], weights) for i, row in enumerate(positive)])
    if average is None:
        return values
    if average == "macro":
        return float(values.mean())
    support = np.count_nonzero(positive, axis=1) if weights is None else positive @ weights
    return float(np.average(values[support > 0], weights=support[support > 0]))


def _one_vs_one(
    truth: Labels, scores: np.ndarray, classes: list[Label], average: str | None
) -> float:
    check_choice("average", average, ("macro", "weighted"))
    if len(truth.classes) == 1:
        warn_undefined("ROC AUC is nan: y_true has only one class.", depth=2)
        return math.nan
    values, sizes = [], []
    for a, b in combinations(truth.classes, 2):
        rows = np.flatnonzero(truth.equals(a) | truth.equals(b))
        is_a = truth.equals(a)[rows]
        a_against_b = _roc_auc(is_a, scores[rows, classes.index(a)])
        b_against_a = _roc_auc(~is_a, scores[rows, classes.index(b)])
        values.append((a_against_b + b_against_a) / 2)
        sizes.append(len(rows))
    return float(np.average(values, weights=sizes if average == "weighted" else None))


def _check_score_table(truth: Labels, scores: np.ndarray, classes: list[Label]) -> None:
    if classes != sorted(classes) or not set(classes).issuperset(truth.classes):
        raise ValueError(f"labels must be sorted, and include all of {preview(truth.classes)}.")
    expected = (len(truth.codes), len(classes))
    if scores.shape != expected:
        raise ValueError(
            f"y_score has shape {scores.shape}, but needs {expected}: a row for each sample, and "
            f"a column for each of the classes {preview(classes)}."
        )
