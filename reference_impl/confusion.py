"""Count the samples. Rows are the truth and columns the prediction: [[TN, FP], [FN, TP]]."""

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import as_numbers, check_choice, preview
from reference_impl.counts import Counts, Value
from reference_impl.encoding import Label, Labels, tally
from reference_impl.labels import check_binary, read_label_list, read_pair
from reference_impl.undefined import divide
from reference_impl.weights import Weights, read_weights

_AXIS_TO_SUM = {"true": 1, "pred": 0, "all": None}
ONE_VS_REST_ADVICE = "To set one class against the rest, pass booleans such as y_true == label."


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    normalize: str | None = None,
) -> np.ndarray:
    """Cell [i, j] counts the samples of class i that were predicted as class j.

    `labels` picks and orders the classes; the default is every label seen, sorted. `normalize`
    makes each row ("true"), each column ("pred") or the whole matrix ("all") sum to 1.
    """
    check_choice("normalize", normalize, (None, *_AXIS_TO_SUM))
    truth, prediction = read_pair(y_true, y_pred)
    matrix = count_pairs(truth, prediction, labels, read_weights(sample_weight, truth.codes))
    if normalize is not None:
        return divide(matrix, matrix.sum(axis=_AXIS_TO_SUM[normalize], keepdims=True))
    if sample_weight is None or (matrix % 1).any():
        return matrix
    return matrix.astype(np.int64) if np.asarray(sample_weight).dtype.kind in "biu" else matrix


def binary_counts(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> Counts:
    """TP, FP, FN and TN for two classes, as Python integers, or as floats with weights."""
    truth, prediction = read_pair(y_true, y_pred)
    weights = read_weights(sample_weight, truth.codes)
    return count_outcomes(truth, prediction, pos_label, ONE_VS_REST_ADVICE, weights)


def one_vs_rest_counts(matrix: ArrayLike) -> Counts:
    """Let each class of a confusion matrix take a turn as the positive one."""
    cells = as_numbers(matrix, "matrix")
    if cells.ndim != 2 or cells.shape[0] != cells.shape[1]:
        raise ValueError(f"matrix has shape {cells.shape}. Pass a square confusion matrix.")
    return from_totals(cells.diagonal().copy(), cells.sum(axis=1), cells.sum(axis=0), cells.sum())


def from_totals(tp: Value, actual: Value, predicted: Value, total: Value) -> Counts:
    """The other three counts follow from TP and the numbers of actual and predicted positives."""
    fp = predicted - tp
    fn = actual - tp
    return Counts(tp, fp, fn, tn=total - actual - fp)


def all_classes(truth: Labels, prediction: Labels) -> list[Label]:
    """Every label in the truth or the predictions, sorted."""
    return sorted({*truth.classes, *prediction.classes})


def count_outcomes(
    truth: Labels, prediction: Labels, pos_label: Label, advice: str, weights: Weights = None
) -> Counts:
    """Count for one positive class. `advice` ends the error if there are too many classes."""
    check_binary(all_classes(truth, prediction), pos_label, advice)
    actual, predicted = truth.equals(pos_label), prediction.equals(pos_label)
    if weights is not None:
        tn, fp, fn, tp = tally(np.uint8(2) * actual + predicted, 4, weights).tolist()
        return Counts(tp, fp, fn, tn)
    return from_totals(_count(actual & predicted), _count(actual), _count(predicted), len(actual))


def count_pairs(
    truth: Labels, prediction: Labels, labels: ArrayLike | None = None, weights: Weights = None
) -> np.ndarray:
    """The confusion matrix. A sample with either label outside `labels` is left out."""
    classes = all_classes(truth, prediction) if labels is None else read_label_list(labels, truth)
    if set(classes).isdisjoint(truth.classes):
        raise ValueError(
            f"None of labels={preview(classes)} is a true label. "
            f"Include at least one of {preview(truth.classes)}."
        )
    size = len(classes) + 1  # a spare row and column collect what is left out
    # Number the cells row by row, then count how often each number comes up.
    cells = truth.positions_in(classes).astype(np.min_scalar_type(size * size)) * size
    cells = cells + prediction.positions_in(classes)
    return tally(cells, size * size, weights).reshape(size, size)[:-1, :-1].copy()


def count_per_class(
    truth: Labels, prediction: Labels, labels: ArrayLike | None = None, weights: Weights = None
) -> tuple[list[Label], Counts]:
    """The classes, and their one-vs-rest counts over all samples.

    This never builds the matrix, which would not fit in memory with very many classes.
    """
    classes = all_classes(truth, prediction) if labels is None else read_label_list(labels, truth)
    actual, predicted = truth.positions_in(classes), prediction.positions_in(classes)
    spare = len(classes)  # the position of everything that is not to be counted
    if weights is not None:
        # The misses are added up directly: by subtraction, a count of 0 could come out as 1e-16.
        fn, tp = misses_and_hits(actual, actual == predicted, spare, weights)
        fp, _ = misses_and_hits(predicted, actual == predicted, spare, weights)
        return classes, Counts(tp, fp, fn, tn=np.maximum(weights.sum() - tp - fp - fn, 0))
    hits = actual.compress(actual == predicted)
    tp, actuals, predictions = (tally(p, spare + 1)[:spare] for p in (hits, actual, predicted))
    return classes, from_totals(tp, actuals, predictions, len(actual))


def misses_and_hits(
    positions: np.ndarray, is_hit: np.ndarray, n_classes: int, weights: np.ndarray
) -> np.ndarray:
    """Two rows: for each class, the weight of the wrong predictions and of the right ones."""
    size = 2 * (n_classes + 1)  # two cells for each class, and for the spare position
    cells = positions.astype(np.min_scalar_type(size)) * 2 + is_hit
    return tally(cells, size, weights).reshape(-1, 2)[:n_classes].T


def _count(mask: np.ndarray) -> int:
    return int(np.count_nonzero(mask))
