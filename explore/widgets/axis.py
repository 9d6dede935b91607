"""The score axis: its round thresholds, and where the threshold starts."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from explore.reading import Cases

MOST_STEPS = 125
# The round values in one power of ten, finest first. Each set is about even on a log axis.
_LOG_STEPS = (
    (1, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9),
    (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8),
    (1, 2, 5),
    (1,),
)


@dataclass(frozen=True)
class Axis:
    grid: np.ndarray  # round thresholds, from one that flags every case to one that flags none
    log_from: float | None = None  # a log axis is linear nearer to 0 than this, so it can cross 0


def score_axis(cases: Cases, log_scale: bool | None = None) -> Axis:
    if log_scale is None:
        log_scale = has_a_long_tail(cases.scores)
    if log_scale and cases.scores.min() < cases.scores.max():
        return _log_axis(cases)
    return Axis(round_grid(cases))


def looks_like_probability(scores: np.ndarray) -> bool:
    """Whether the scores lie within 0 to 1, and would not be a speck on that axis."""
    low, high = scores.min(), scores.max()
    return bool(low >= 0 and high <= 1 and (high - low >= 0.1 or low == high))


def has_a_long_tail(scores: np.ndarray) -> bool:
    """Whether most distinct scores would crowd into a twentieth of an even axis."""
    distinct = np.unique(_thinned(scores))
    if len(distinct) < 10 or looks_like_probability(scores):
        return False
    low, high = np.quantile(distinct, [0.1, 0.9], method="nearest")
    return bool(high - low < np.ptp(scores) / 20 and np.ptp(scores) > 10 * min(abs(low), abs(high)))


def round_grid(cases: Cases, parts: int = 1) -> np.ndarray:
    """Round thresholds, 50 to 125 steps from the lowest score to just above the highest.

    Each step is cut into `parts`. Decimals keep 0.3 from becoming 0.30000000000000004.
    """
    scores = cases.scores
    low, high = (Decimal(repr(cases.as_written(end))) for end in (scores.min(), scores.max()))
    if looks_like_probability(scores):
        low, high = Decimal(0), Decimal(1)
    elif low == high:
        low, high = low - abs(low) / 2, high + abs(high) / 2
    unit = Decimal(10) ** ((high - low).adjusted() - 2)
    sizes = (unit * size for size in (1, 2, 5, 10))
    step = next(size for size in sizes if (high - low) / size <= MOST_STEPS)
    first, last = math.floor(low / step), math.ceil(high / step)
    grid = [float(index * step / parts) for index in range(first * parts, last * parts + 1)]
    if cases.cut(grid[-1]) <= scores.max():
        grid.append(max(float((last + 1) * step), _just_above(cases)))
    return np.unique(grid)


def default_threshold(cases: Cases, axis: Axis) -> float:
    """0.5 for probabilities, 0 for scores of both signs, or else a round value near the median."""
    scores = cases.scores
    if looks_like_probability(scores):
        return 0.5
    if scores.min() < 0 < scores.max():
        return 0.0
    # Where most scores tie for lowest, the median itself would flag every case.
    splitting = axis.grid[cases.cut(axis.grid) > scores.min()]
    choices = splitting if scores.min() < scores.max() else axis.grid
    return float(choices[np.abs(choices - np.median(scores)).argmin()])


def _log_axis(cases: Cases) -> Axis:
    low, high = cases.scores.min(), cases.scores.max()
    sizes = np.abs(cases.scores[cases.scores != 0])
    first = max(math.floor(math.log10(np.quantile(_thinned(sizes), 0.02, method="lower"))), -307)
    powers = range(first, max(math.floor(math.log10(sizes.max())), first) + 2)
    for steps in _LOG_STEPS:
        rounds = np.array([float(f"{step}e{power}") for power in powers for step in steps])
        values = np.concatenate([-rounds[::-1], [0], rounds])
        # The last value that flags every case, and the first that flags none.
        start, stop = np.searchsorted(cases.cut(values), [low, high], side="right")
        grid = values[start - 1 : stop + 1]
        if len(grid) <= MOST_STEPS:
            break
    return Axis(grid, float(rounds[0]))


def _just_above(cases: Cases) -> float:
    highest = cases.score_type(cases.scores.max())
    if highest == np.finfo(cases.score_type).max:
        return 2 * float(highest)
    return cases.as_written(np.nextafter(highest, cases.score_type(np.inf)))


def _thinned(values: np.ndarray) -> np.ndarray:
    return values[:: len(values) // 20_000 + 1]
