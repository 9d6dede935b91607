"""The points of a reliability diagram."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.lesson_12_calibration.bins import (
    BIN_TRAITS,
    LAST_BIN,
    SKIP_EMPTY,
    Bins,
    binned,
    binned_cases,
)


def reliability_points(
    y_true: np.ndarray, scores: np.ndarray, n_bins: int
) -> tuple[np.ndarray, np.ndarray]:
    bins = binned(y_true, scores, n_bins)
    return bins.means, bins.shares


def _on_bins(formula: Callable[[Bins, int], Any]) -> Callable[..., Any]:
    return lambda y, s, n_bins: formula(binned(y, s, n_bins), n_bins)


def _only(bins: Bins, keep: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return bins.means[keep], bins.shares[keep]


def _zeros_for_empty(bins: Bins, n_bins: int) -> np.ndarray:
    points = np.zeros((2, n_bins))
    points[:, bins.numbers] = bins.means, bins.shares
    return points


RELIABILITY_POINTS = Exercise(
    "reliability_points",
    reliability_points,
    binned_cases,
    binary=True,
    parts=("mean score", "share of positives"),
    traits=BIN_TRAITS,
    hints=[
        "Start two empty lists. Get `bins = bin_numbers(scores, n_bins)`, and loop over "
        "`range(n_bins)`.",
        "`inside = bins == number` marks one bin's cases. On arrays, `scores[inside]` and "
        "`y_true[inside]` pick them out, and `inside.any()` says whether there are any.",
        "The mean of 0s and 1s is the share that are 1. Add one mean to each list.",
    ],
    mistakes=[
        Mistake(
            "swapped the axes",
            "Your function returns the shares of positives first, and the mean scores second.",
            "That is scikit-learn's order. Here it is across, then up.",
            _on_bins(lambda b, n: (b.shares, b.means)),
        ),
        Mistake(
            "used the middle of each bin",
            "Your function places each point at the middle of its bin.",
            "The scores may crowd at one end of a bin. Use their mean.",
            _on_bins(lambda b, n: ((b.numbers + 0.5) / n, b.shares)),
        ),
        Mistake(
            "counted the positives",
            "Your function returns the number of positives in each bin.",
            "A score is a claim about a share. Out of how many cases?",
            _on_bins(lambda b, n: (b.means, b.shares * b.sizes)),
        ),
        Mistake(
            "divided by all cases",
            "Your function divides each bin's positives by the number of all cases.",
            "Each point is about one bin's cases alone.",
            _on_bins(lambda b, n: (b.means, b.shares * b.sizes / b.sizes.sum())),
        ),
        Mistake(
            "divided by all positives",
            "Your function returns the share of all the positives that falls in each bin.",
            "Turn it round: of the cases in this bin, what share are positive?",
            _on_bins(lambda b, n: (b.means, b.shares * b.sizes / max(b.shares @ b.sizes, 1))),
        ),
        Mistake(
            "measured accuracy in each bin",
            "Your function returns the share of each bin that a threshold of 0.5 gets right.",
            "There is no threshold here. Count the cases that really are positive.",
            lambda y, s, n: reliability_points((s >= 0.5) == y, s, n),
        ),
        Mistake(
            "kept the empty bins",
            "Your function gives an empty bin the point (0, 0).",
            SKIP_EMPTY,
            _on_bins(_zeros_for_empty),
        ),
        Mistake(
            "skipped bins with no positives",
            "Your function leaves out every bin that has no positives.",
            "Such a bin has a share of 0. Skip only a bin that has no cases at all.",
            _on_bins(lambda b, n: _only(b, b.shares > 0)),
        ),
        Mistake(
            "skipped the first bin",
            "Your function leaves out the lowest bin.",
            LAST_BIN,
            _on_bins(lambda b, n: _only(b, b.numbers > 0)),
        ),
        Mistake(
            "skipped the last bin",
            "Your function leaves out the highest bin.",
            LAST_BIN,
            _on_bins(lambda b, n: _only(b, b.numbers < n - 1)),
        ),
        Mistake(
            "returned a list of points",
            "Your function returns one pair for each bin.",
            "The numbers are right. Return two sequences, one for each axis.",
            _on_bins(lambda b, n: np.c_[b.means, b.shares]),
        ),
    ],
)
