"""Choose a threshold. A score at the threshold is flagged, and `np.inf` flags nobody.

The candidates are the distinct scores. Choose on validation data, and report on other data.
"""

import math
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.counts import Counts, Value
from reference_impl.curves import threshold_counts
from reference_impl.encoding import Label


def best_f1_threshold(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The threshold with the highest F1. Of several that tie, the lowest."""
    thresholds, counts = _candidates(y_true, scores, pos_label, sample_weight)
    _check_positives(counts, pos_label)
    f1 = counts.f1
    return thresholds[_reaches(f1, f1.max(), counts)].min().item()


def threshold_for_recall(
    y_true: ArrayLike,
    scores: ArrayLike,
    target: float,
    *,
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The highest threshold whose recall is at least `target`."""
    _check_target(target)
    thresholds, counts = _candidates(y_true, scores, pos_label, sample_weight)
    _check_positives(counts, pos_label)
    return thresholds[_reaches(counts.recall, target, counts)].max().item()


def threshold_for_precision(
    y_true: ArrayLike,
    scores: ArrayLike,
    target: float,
    *,
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The lowest threshold whose precision is at least `target`, or `np.inf` if there is none."""
    _check_target(target)
    thresholds, counts = _candidates(y_true, scores, pos_label, sample_weight)
    _check_positives(counts, pos_label)
    enough = thresholds[_reaches(counts.precision, target, counts)]
    return enough.min().item() if len(enough) else math.inf


def cheapest_threshold(
    y_true: ArrayLike,
    scores: ArrayLike,
    cost_fp: float,
    cost_fn: float,
    *,
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The threshold whose mistakes cost least, which may be `np.inf`. Of several, the lowest."""
    for name, cost in (("cost_fp", cost_fp), ("cost_fn", cost_fn)):
        if not (isinstance(cost, Real) and 0 <= float(cost) < math.inf):
            raise ValueError(f"{name} must be a finite number, 0 or more, not {cost!r}.")
    thresholds, counts = _candidates(y_true, scores, pos_label, sample_weight)
    costs = counts.cost(float(cost_fp), float(cost_fn))
    cost_of_flagging_nobody = float(cost_fn) * float(counts.tp[-1])
    least = min(costs.min(), cost_of_flagging_nobody)
    cheapest = thresholds[_reaches(least, costs, counts)]
    return cheapest.min().item() if len(cheapest) else math.inf


def precision_at_k(
    y_true: ArrayLike,
    scores: ArrayLike,
    k: int,
    *,
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The precision among the `k` highest scores, and any that tie with the last of them.

    A sample of weight 3 fills three of the `k` places.
    """
    if not isinstance(k, Integral) or k < 1:
        raise ValueError(f"k must be a whole number, 1 or more, not {k!r}.")
    _, counts = _candidates(y_true, scores, pos_label, sample_weight)
    flagged = counts.tp + counts.fp
    full = _reaches(flagged, float(k), counts)
    if not full.any():
        total = "the number of samples" if sample_weight is None else "the total weight"
        raise ValueError(f"k is {k}, but can be at most {total}, {flagged[-1]:.10g}.")
    first = full.argmax()
    return float(counts.tp[first] / flagged[first])


def _candidates(
    y_true: ArrayLike, scores: ArrayLike, pos_label: Label, sample_weight: ArrayLike | None
) -> tuple[np.ndarray, Counts]:
    return threshold_counts(y_true, scores, pos_label=pos_label, sample_weight=sample_weight)


def _reaches(values: Value, target: Value, counts: Counts) -> np.ndarray:
    """`values >= target`, allowing for rounding in sums of weights: 0.7 + 0.1 is below 0.8."""
    is_weighted = counts.tp.dtype.kind == "f"
    return values >= (target * (1 - 1e-10) if is_weighted else target)


def _check_target(target: float) -> None:
    if not (isinstance(target, Real) and 0 < float(target) <= 1):
        raise ValueError(f"target must be above 0 and at most 1, not {target!r}. Write 90% as 0.9.")


def _check_positives(counts: Counts, pos_label: Label) -> None:
    if counts.tp[-1] == 0:
        raise ValueError(
            f"y_true has no positives (pos_label={pos_label!r}), or their weights are all 0. "
            "Choose the threshold on data that has some."
        )
