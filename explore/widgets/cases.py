"""A learner's labels and scores, checked and copied."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reference_impl import Counts, binary_counts
from reference_impl.curves import read_binary
from reference_impl.labels import read_labels

# Beyond this, the arithmetic that lays out an axis overflows.
LARGEST_SCORE = 1e300


@dataclass(frozen=True)
class Cases:
    positive: np.ndarray
    scores: np.ndarray
    # The learner's own names for "positive" and "negative", where they are not just 1 and 0.
    class_names: dict[str, str] = field(default_factory=dict)

    def counts_at(self, threshold: float) -> Counts:
        return binary_counts(self.positive, self.scores >= threshold)

    def by_class(self) -> tuple[np.ndarray, np.ndarray]:
        """The scores of the positives and of the negatives, each highest first."""
        return np.sort(self.scores[self.positive])[::-1], np.sort(self.scores[~self.positive])[::-1]


def read_cases(y_true: ArrayLike, scores: ArrayLike, pos_label: Any) -> Cases:
    truth = read_labels(y_true, "y_true")
    positive, checked = read_binary(truth, scores, pos_label, "scores")
    if isinstance(truth.classes[0], str) != isinstance(pos_label, str):
        raise ValueError(
            f"pos_label={pos_label!r} is not the kind of label in y_true, {truth.classes}. "
            "Use pos_label to name the positive class."
        )
    checked = checked.astype(float)
    if np.abs(checked).max() > LARGEST_SCORE:
        raise ValueError(f"scores beyond ±{LARGEST_SCORE:g} cannot be drawn. Use np.clip on them.")
    if pos_label == 1 and set(truth.classes) <= {0, 1}:
        return Cases(positive, checked)
    names = {"positive" if one == pos_label else "negative": str(one) for one in truth.classes}
    return Cases(positive, checked, names)
