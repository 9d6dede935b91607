"""Sweep a threshold over the scores. A score at the threshold counts as positive."""

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import as_column, as_numbers, check_same_length, preview
from reference_impl.confusion import ONE_VS_REST_ADVICE, from_totals
from reference_impl.counts import Counts
from reference_impl.encoding import Label, Labels
from reference_impl.labels import check_binary, name_the_positive, read_labels
from reference_impl.ranking import highest_first
from reference_impl.undefined import warn_undefined
from reference_impl.weights import Weights, read_weights


def threshold_counts(
    y_true: ArrayLike,
    scores: ArrayLike,
    thresholds: ArrayLike | None = None,
    *,
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> tuple[np.ndarray, Counts]:
    """The thresholds and the counts at each. By default: every distinct score, highest first."""
    positive, scores = read_binary(read_labels(y_true, "y_true"), scores, pos_label, "scores")
    weights = read_weights(sample_weight, scores)
    if thresholds is None:
        return sweep(positive, scores, weights)
    thresholds = as_numbers(thresholds, "thresholds", allow_infinite=True)
    if weights is not None:
        distinct, counts = sweep(positive, scores, weights)
        passed = _count_at_least(distinct[::-1], thresholds)
        tp, fp = np.append(0.0, counts.tp)[passed], np.append(0.0, counts.fp)[passed]
        return thresholds, Counts(tp, fp, fn=counts.tp[-1] - tp, tn=counts.fp[-1] - fp)
    predicted = _count_at_least(np.sort(scores), thresholds)
    positives = np.sort(scores.compress(positive))
    tp = _count_at_least(positives, thresholds)
    return thresholds, from_totals(tp, len(positives), predicted, len(scores))


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = True,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """False positive rates, true positive rates and thresholds, from (0, 0) to (1, 1).

    `drop_intermediate` leaves out points that lie midway between their neighbours.
    """
    positive, scores = read_binary(read_labels(y_true, "y_true"), y_score, pos_label)
    thresholds, counts = sweep(positive, scores, read_weights(sample_weight, scores))
    if drop_intermediate:
        bends = _changes_step(counts.fp) | _changes_step(counts.tp)
        thresholds, counts = _keep_ends_and(bends, thresholds, counts)

    # At an infinite threshold nothing is predicted positive, which is the point (0, 0).
    fpr, tpr = np.concatenate(([0.0], counts.fp)), np.concatenate(([0.0], counts.tp))
    negatives, positives = counts.fp[-1], counts.tp[-1]  # the lowest threshold flags them all
    if negatives == 0:
        warn_undefined("y_true has no negatives, so the false positive rate is nan.")
    if positives == 0:
        warn_undefined("y_true has no positives, so the true positive rate is nan.")
    fpr /= negatives or np.nan
    tpr /= positives or np.nan
    return fpr, tpr, np.concatenate(([np.inf], thresholds))


def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Precisions, recalls and thresholds, lowest threshold first.

    The last point, precision 1 and recall 0, has no threshold. `drop_intermediate` leaves out
    points with the same recall as both neighbours.
    """
    positive, scores = read_binary(read_labels(y_true, "y_true"), y_score, pos_label)
    thresholds, counts = sweep(positive, scores, read_weights(sample_weight, scores))
    if drop_intermediate:
        thresholds, counts = _keep_ends_and(counts.tp[:-2] != counts.tp[2:], thresholds, counts)

    precision = np.concatenate((counts.precision[::-1], [1.0]))
    recall = np.concatenate((counts.tp[::-1], [0.0]))
    if positives := counts.tp[-1]:
        recall /= positives
    else:
        warn_undefined("y_true has no positives, so recall is set to 1 at every threshold.")
        recall[:-1] = 1.0
    return precision, recall, thresholds[::-1]


def read_binary(
    truth: Labels, y_score: ArrayLike, pos_label: Label | None, name: str = "y_score"
) -> tuple[np.ndarray, np.ndarray]:
    """Return which samples are positive, and their checked scores."""
    if pos_label is None:
        classes = set(truth.classes)
        if len(classes) <= 2 and not (classes <= {0, 1} or classes <= {-1, 1}):
            raise ValueError(
                f"y_true has the labels {preview(truth.classes)}. "
                + name_the_positive(truth.classes)
            )
        pos_label = 1
    check_binary(truth.classes, pos_label, ONE_VS_REST_ADVICE)
    scores = as_column(as_numbers(y_score, name), name)
    check_same_length(truth.codes, scores, ("y_true", name))
    return truth.equals(pos_label), scores


def sweep(
    positive: np.ndarray, scores: np.ndarray, weights: Weights = None
) -> tuple[np.ndarray, Counts]:
    """Every distinct score, highest first, and the counts with it as the threshold."""
    if weights is not None:
        return _weighted_sweep(positive, scores, weights)
    ranked = np.sort(scores)
    # Tied scores cross the threshold together, so only the first of each run is a threshold.
    starts = np.flatnonzero(np.concatenate(([True], ranked[1:] != ranked[:-1])))
    distinct, predicted = ranked[starts], len(ranked) - starts
    # Each positive joins TP at its own score. Sorted, they are found much faster.
    places = distinct.searchsorted(np.sort(scores.compress(positive)))
    tp = np.bincount(places, minlength=len(distinct))[::-1].cumsum()
    return distinct[::-1], from_totals(tp, len(places), predicted[::-1], len(scores))


def _weighted_sweep(
    positive: np.ndarray, scores: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, Counts]:
    """Go down the ranking, adding each sample's weight to TP or to FP."""
    order = highest_first(scores)
    if not weights.all():
        order = order[weights[order] > 0]
    ranked, fp = scores[order], weights[order]
    tp = fp * positive[order]  # the weights of the positives,
    fp -= tp  # which leaves those of the negatives
    tp, fp = tp.cumsum(out=tp), fp.cumsum(out=fp)
    # Tied scores cross the threshold together, so only the totals at the end of a run are kept.
    is_end = np.append(ranked[1:] != ranked[:-1], True)
    if not is_end.all():
        ends = np.flatnonzero(is_end)
        ranked, tp, fp = ranked[ends], tp[ends], fp[ends]
    return ranked, Counts(tp, fp, fn=tp[-1] - tp, tn=fp[-1] - fp)


def _count_at_least(sorted_scores: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    return len(sorted_scores) - sorted_scores.searchsorted(thresholds)


def _changes_step(totals: np.ndarray) -> np.ndarray:
    steps = totals[1:] - totals[:-1]
    return steps[1:] != steps[:-1]


def _keep_ends_and(
    inner: np.ndarray, thresholds: np.ndarray, counts: Counts
) -> tuple[np.ndarray, Counts]:
    keep = np.ones(len(thresholds), dtype=bool)
    keep[1:-1] = inner
    if keep.all():
        return thresholds, counts
    index = np.flatnonzero(keep)
    return thresholds[index], Counts(*(count[index] for count in counts))
