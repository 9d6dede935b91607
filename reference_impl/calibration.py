"""Judge scores as probabilities: does 0.8 come true 80% of the time?"""

import warnings
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import as_column, as_numbers, check_choice, check_same_length, preview
from reference_impl.curves import read_binary
from reference_impl.encoding import Label, Labels
from reference_impl.labels import read_label_list, read_labels
from reference_impl.weights import read_weights


def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """The mean of -log(the probability given to the true class), or the sum if not `normalize`.

    `y_proba` has a column for each class in sorted order, or is the probability of the greater of
    two labels. Name the classes in `labels` if y_true lacks some.
    """
    table = as_probabilities(y_proba, "y_proba")
    if not _has_several_columns(table):
        second = as_column(table, "y_proba")
        table = np.column_stack((1 - second, second))
    columns = _true_columns(read_labels(y_true, "y_true"), table, labels)
    given_to_truth = table[np.arange(len(table)), columns]
    # log(0) is infinite, so one sample that is certain and wrong would hide all the others.
    floor = np.finfo(table.dtype).eps
    losses = -np.log(np.clip(given_to_truth, floor, 1 - floor))
    return _combine(losses, sample_weight, normalize)


def brier_score_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    pos_label: Label | None = None,
    labels: ArrayLike | None = None,
    scale_by_half: bool | str = "auto",
) -> float:
    """The mean squared gap between the probabilities and what happened, as 0 or 1.

    `y_proba` is the probability of `pos_label`, or has a column for each class in sorted order.
    Squares are summed over the classes. Two classes have the same gap, so "auto" halves their sum.
    """
    check_choice("scale_by_half", scale_by_half, (True, False, "auto"))
    truth, proba = read_labels(y_true, "y_true"), as_probabilities(y_proba, "y_proba")
    if _has_several_columns(proba):
        n_classes = proba.shape[1]
        happened = _true_columns(truth, proba, labels)[:, np.newaxis] == np.arange(n_classes)
        squares = ((proba - happened) ** 2).sum(axis=1)
    else:
        n_classes = 2
        if pos_label is None:
            pos_label = _greater_number(truth.classes)
        positive, proba = read_binary(truth, proba, pos_label, "y_proba")
        squares = 2 * (proba - positive) ** 2
    halve = n_classes == 2 if scale_by_half == "auto" else scale_by_half
    return _combine(squares, sample_weight) / (2 if halve else 1)


def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Label | None = None,
    n_bins: int = 5,
    strategy: str = "uniform",
) -> tuple[np.ndarray, np.ndarray]:
    """The share of positives and the mean probability in each bin that is not empty.

    "uniform" bins are equally wide, and "quantile" bins about equally full.
    """
    proba = as_probabilities(y_prob, "y_prob")
    positive, proba = read_binary(read_labels(y_true, "y_true"), proba, pos_label, "y_prob")
    bins = bin_numbers(proba, n_bins, strategy)
    sizes = np.bincount(bins)
    positives, expected = np.bincount(bins, weights=positive), np.bincount(bins, weights=proba)
    used = sizes > 0
    return positives[used] / sizes[used], expected[used] / sizes[used]


def bin_numbers(proba: np.ndarray, n_bins: int, strategy: str = "uniform") -> np.ndarray:
    """The bin of each probability, from 0. One that lies on an edge goes in the lower bin."""
    check_choice("strategy", strategy, ("uniform", "quantile"))
    if not isinstance(n_bins, Integral) or n_bins < 1:
        raise ValueError(f"n_bins must be a whole number, 1 or more, not {n_bins!r}.")
    edges = np.linspace(0, 1, n_bins + 1)
    if strategy == "quantile":
        edges = np.percentile(proba, 100 * edges)
    if n_bins > 32:
        return np.searchsorted(edges[1:-1], proba)
    below = np.zeros(len(proba), np.uint8)  # with few edges, counting beats searching
    for edge in edges[1:-1]:
        below += proba > edge
    return below.astype(np.intp)


def as_probabilities(values: ArrayLike, name: str) -> np.ndarray:
    """Return an array of floats from 0 to 1."""
    numbers = as_numbers(values, name)
    if numbers.size and (numbers.min() < 0 or numbers.max() > 1):
        raise ValueError(
            f"{name} runs from {numbers.min()} to {numbers.max()}, but must hold probabilities, "
            "from 0 to 1. Use predict_proba, not decision_function, and divide percentages by 100."
        )
    return numbers if numbers.dtype.kind == "f" else numbers.astype(float)


def _has_several_columns(proba: np.ndarray) -> bool:
    return proba.ndim == 2 and proba.shape[1] > 1


def _greater_number(classes: list[Label]) -> Label | None:
    """The positive label when none is named. Among strings there is no telling."""
    if isinstance(classes[0], str):
        return None
    return 1 if classes in ([0], [-1]) else classes[-1]


def _true_columns(truth: Labels, table: np.ndarray, labels: ArrayLike | None) -> np.ndarray:
    """For each sample, the column of the table that belongs to its true class."""
    check_same_length(truth.codes, table, ("y_true", "y_proba"))
    listed = truth.classes if labels is None else read_label_list(labels, truth)
    classes = sorted(listed)
    if classes != listed:
        warnings.warn(f"The columns of y_proba are read in sorted order: {classes}.", stacklevel=3)
    if missing := [label for label in truth.classes if label not in classes]:
        raise ValueError(f"y_true holds {preview(missing)}. Add every class to labels.")
    if len(classes) != table.shape[1]:
        raise ValueError(
            f"y_proba is for {table.shape[1]} classes, but the labels are {preview(classes)}. "
            "Give it a column for each class, and name them all in labels if y_true lacks some."
        )
    if np.abs(table.sum(axis=1) - 1).max() > np.sqrt(np.finfo(table.dtype).eps):
        warnings.warn("The rows of y_proba do not add up to 1. Pass probabilities.", stacklevel=3)
    return truth.positions_in(classes)


def _combine(losses: np.ndarray, sample_weight: ArrayLike | None, mean: bool = True) -> float:
    """The mean or the sum, with each sample counted as many times as its weight."""
    weights = read_weights(sample_weight, losses)
    if weights is None:
        return float(losses.mean(dtype=float) if mean else losses.sum(dtype=float))
    return float(losses @ weights / (weights.sum() if mean else 1))
