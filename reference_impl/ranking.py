"""Put the samples in order of score. This is plumbing, with no metric in it."""

import numpy as np


def highest_first(scores: np.ndarray) -> np.ndarray:
    """The row numbers from the highest score to the lowest. Tied rows keep their order."""
    if len(scores) < 2000:
        return _exact_order(scores)
    order = _rough_order(scores)
    ranked = scores[order]
    if (ranked[1:] > ranked[:-1]).any():
        return order[_exact_order(ranked)]  # quick, since few are out of place
    return order


def _exact_order(scores: np.ndarray) -> np.ndarray:
    # Sorted backwards and not negated, since unsigned integers have no negatives.
    backwards = np.argsort(scores[::-1], kind="stable")[::-1]
    return np.subtract(len(scores) - 1, backwards, out=backwards)


def _rough_order(scores: np.ndarray) -> np.ndarray:
    """Right except among scores that differ only in their last digits.

    NumPy sorts numbers much faster than it finds their order. So each number carries its row
    through the sort, in place of its last bits.
    """
    with np.errstate(over="ignore"):
        below_top = np.subtract(float(scores.max()) + 0.0, scores, dtype=float)
    keys = below_top.view(np.int64)  # floats of 0 or more sort as their bits do
    row_bits = (1 << len(scores).bit_length()) - 1
    keys &= ~row_bits
    keys |= np.arange(len(scores))
    keys.sort()
    keys &= row_bits
    return keys.astype(np.intp, copy=False)
