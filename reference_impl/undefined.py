"""What happens when a metric comes to 0/0."""

import warnings
from typing import Any

import numpy as np


class UndefinedMetricWarning(UserWarning):
    """A metric has no value on this input, so a stand-in was returned."""


def divide(numerator: Any, denominator: Any) -> Any:
    """Divide numbers or arrays, giving 0.0 wherever the denominator is 0."""
    if isinstance(denominator, np.ndarray):
        result = np.zeros(np.broadcast(numerator, denominator).shape)
        return np.divide(numerator, denominator, out=result, where=denominator != 0)
    return numerator / denominator if denominator else numerator * 0.0


def warn_undefined(message: str, depth: int = 1) -> None:
    """Warn at the user's own line, which is `depth` calls above the function that calls this."""
    warnings.warn(message, UndefinedMetricWarning, stacklevel=depth + 2)
