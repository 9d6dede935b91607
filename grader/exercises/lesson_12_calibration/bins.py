"""What the two exercises on bins share: the bins themselves, cases and traits."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from grader.exercises import Trait
from reference_impl.calibration import bin_numbers

LAST_BIN = "Bins are numbered from 0 to `n_bins - 1`. Where does your loop start and stop?"
SKIP_EMPTY = "An empty bin has no mean score and no share of positives. Skip it."


class Bins(NamedTuple):
    """One entry for each bin that has cases."""

    numbers: np.ndarray
    sizes: np.ndarray
    means: np.ndarray
    shares: np.ndarray

    @property
    def gaps(self) -> np.ndarray:
        return self.means - self.shares


def binned(y_true: np.ndarray, scores: np.ndarray, n_bins: int) -> Bins:
    numbers, index, sizes = np.unique(
        bin_numbers(scores, n_bins), return_inverse=True, return_counts=True
    )
    return Bins(
        numbers, sizes, np.bincount(index, scores) / sizes, np.bincount(index, y_true) / sizes
    )


def binned_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    for labels, values, n_bins in [
        ([0, 1, 1], [0.2, 0.4, 0.9], 2),
        ([1, 0, 0], [0.7, 0.1, 0.8], 2),
        ([0, 1, 0], [0.2, 0.9, 0.7], 1),
        ([1, 0, 1, 0], [0.1, 0.9, 0.6, 0.8], 3),
        ([0, 1, 0], [0.1, 0.9, 0.8], 3),
        ([0, 0], [0.65, 0.75], 5),
        ([1, 0, 1], [0.5, 0.2, 0.7], 2),
        ([0, 1, 1], [0.0, 0.3, 0.8], 2),
        ([1, 0, 1], [0.3, 1.0, 0.8], 2),
    ]:
        yield np.array(labels), np.array(values), n_bins
    for index, n_bins in enumerate([2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 10, 10]):
        bins = np.r_[np.arange(n_bins), rng.integers(0, n_bins, n_bins + 3)]
        if index % 4 == 2:
            bins = bins[bins != rng.integers(n_bins)]
        scores = ((rng.permutation(bins) + rng.uniform(0.05, 0.95, len(bins))) / n_bins).round(3)
        if index % 4 == 1:
            scores[:2] = 0, 1
        yield rng.permutation(np.arange(len(bins)) < len(bins) // 2).astype(int), scores, n_bins


BIN_TRAITS = (
    Trait(
        "a bin is empty",
        SKIP_EMPTY,
        lambda y, s, n_bins: len(np.unique(bin_numbers(s, n_bins))) < n_bins,
    ),
    Trait(
        "a score lies on the edge of a bin",
        "Every case is in exactly one bin. `bin_numbers(scores, n_bins)` says which.",
        lambda y, s, n_bins: np.isin(s, np.linspace(0, 1, n_bins + 1)).any(),
    ),
)
