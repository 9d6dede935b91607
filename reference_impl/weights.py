"""Sample weights. A sample of weight 3 counts as three samples, and one of weight 0 as none."""

from collections.abc import Sized
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import as_column, as_numbers, check_same_length

Weights: TypeAlias = np.ndarray | None  # None when every sample counts once


def read_weights(
    sample_weight: ArrayLike | None, samples: Sized, samples_name: str = "y_true"
) -> Weights:
    """Check that there is a usable weight for each of the samples, and return them as floats."""
    if sample_weight is None:
        return None
    name = "sample_weight"
    if isinstance(sample_weight, str | dict):
        raise ValueError(
            f"{name} needs a number for each sample, not a {type(sample_weight).__name__}. "
            "To weight by class, pass [weight_of[label] for label in y_true]."
        )
    weights = as_column(as_numbers(sample_weight, name), name, dtype=float)
    check_same_length(samples, weights, (samples_name, name))
    lowest = weights.min()
    if lowest < 0:
        raise ValueError(f"{name} holds {lowest:g}. A weight must be 0 or more.")
    if lowest == 0 and weights.max() == 0:
        raise ValueError(f"{name} is 0 for every sample. Give some sample a weight above 0.")
    return weights
