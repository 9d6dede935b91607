"""Bend probabilities without changing their order, and measure the result."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from reference_impl.calibration import bin_numbers

_FLOOR = np.finfo(float).eps  # as in log_loss
_POOL_ABOVE = 4000


def bend(scores: np.ndarray, stretch: float, shift: float) -> np.ndarray:
    """Multiply the log odds by `stretch`, then add `shift`. Scores of 0 and 1 stay as they are."""
    yes, no = scores**stretch * np.exp(shift), (1 - scores) ** stretch
    return yes / (yes + no)


@dataclass(frozen=True)
class Tally:
    """Each distinct score, and how many cases of each class have it."""

    scores: np.ndarray
    positives: np.ndarray
    negatives: np.ndarray

    def pooled(self) -> "Tally":
        """At most 4,000 scores: if there are more, close neighbours are merged."""
        if len(self.scores) <= _POOL_ABOVE:
            return self
        with np.errstate(divide="ignore"):
            log_odds = np.log(self.scores) - np.log1p(-self.scores)
        # Steps are finest near even odds, and widen towards the smallest float.
        rounded = np.sinh(np.round(300 * np.arcsinh(log_odds)) / 300)
        return tally(np.exp(-np.logaddexp(0, -rounded)), self.positives, self.negatives)

    def measure(self, stretch: float, shift: float, n_bins: int) -> dict[str, Any]:
        """The losses and the reliability diagram after a bend. Empty bins have size 0."""
        bent = bend(self.scores, stretch, shift)
        cases = self.positives + self.negatives
        squares = self.positives @ (1 - bent) ** 2 + self.negatives @ bent**2
        logs = self.positives @ _surprise(bent) + self.negatives @ _surprise(1 - bent)
        bins = bin_numbers(bent, n_bins)
        sizes, expected, found = (
            np.bincount(bins, weights, n_bins) for weights in (cases, cases * bent, self.positives)
        )
        used, total = sizes > 0, sizes.sum()
        return {
            "stretch": stretch,
            "shift": shift,
            "brier": float(squares / total),
            "log_loss": float(logs / total),
            "calibration_error": float(np.abs(expected - found).sum() / total),
            "sizes": sizes.astype(int).tolist(),
            "x": (expected[used] / sizes[used]).round(4).tolist(),
            "y": (found[used] / sizes[used]).round(4).tolist(),
        }


def tally(scores: np.ndarray, positives: np.ndarray, negatives: np.ndarray) -> Tally:
    distinct, index = np.unique(scores, return_inverse=True)
    return Tally(distinct, np.bincount(index, positives), np.bincount(index, negatives))


def _surprise(probability: np.ndarray) -> np.ndarray:
    return -np.log(np.maximum(probability, _FLOOR))
