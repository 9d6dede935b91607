"""The counts at any threshold, and the thresholds worth sending to the browser."""

import math
from decimal import Decimal

import numpy as np

from explore.widgets.cases import Cases
from reference_impl import Counts, threshold_counts

EVERY_SCORE_UP_TO = 1000
SAMPLED_RANKS = 300


def looks_like_probability(scores: np.ndarray) -> bool:
    """Whether the scores lie within 0 to 1, and would not be a speck on that axis."""
    low, high = scores.min(), scores.max()
    return bool(low >= 0 and high <= 1 and (high - low >= 0.1 or low == high))


def round_grid(scores: np.ndarray, parts: int = 1) -> np.ndarray:
    """Round thresholds, 50 to 125 steps from the lowest score to just above the highest.

    Each step is cut into `parts`. Decimals keep 0.3 from becoming 0.30000000000000004.
    """
    low, high = (Decimal(repr(float(end))) for end in (scores.min(), scores.max()))
    if looks_like_probability(scores):
        low, high = Decimal(0), Decimal(1)
    elif low == high:
        low, high = low - abs(low) / 2, high + abs(high) / 2
    unit = Decimal(10) ** ((high - low).adjusted() - 2)
    step = next(unit * size for size in (1, 2, 5, 10) if (high - low) / (unit * size) <= 125)
    first, last = math.floor(low / step), math.ceil(high / step)
    grid = [float(index * step / parts) for index in range(first * parts, last * parts + 1)]
    if grid[-1] <= scores.max():
        grid.append(max(float((last + 1) * step), math.nextafter(scores.max(), math.inf)))
    return np.unique(grid)


def default_threshold(scores: np.ndarray) -> float:
    """0.5 for probabilities, 0 for scores of both signs, or else a round value near the median."""
    if looks_like_probability(scores):
        return 0.5
    if scores.min() < 0 < scores.max():
        return 0.0
    grid = round_grid(scores)
    return float(grid[np.abs(grid - np.median(scores)).argmin()])


def short_decimal(above: float, up_to: float) -> float:
    """A number with few digits that is greater than `above` and at most `up_to`."""
    for digits in range(1, 17):
        for near in (up_to, (above + up_to) / 2):
            rounded = float(f"{near:.{digits}g}")
            if above < rounded <= up_to:
                return rounded
    return up_to


class Sweep:
    """The counts at every distinct score, from one sort."""

    def __init__(self, cases: Cases) -> None:
        levels, counts = threshold_counts(cases.positive.view(np.int8), cases.scores)
        positives, negatives = counts.tp[-1], counts.fp[-1]
        nothing_flagged = Counts(0, 0, positives, negatives)
        # Lowest first. The counts have one more row, for thresholds above every score.
        self.levels = levels[::-1].copy()
        self.counts = Counts(
            *(np.append(rows[::-1], end) for rows, end in zip(counts, nothing_flagged, strict=True))
        )
        self.grid = round_grid(cases.scores)

    def at(self, thresholds: np.ndarray) -> Counts:
        rows = np.searchsorted(self.levels, thresholds)
        return Counts(*(np.asarray(column)[rows] for column in self.counts))

    def threshold_of(self, row: int) -> float:
        """A threshold that is short to write and gives exactly this row of counts."""
        on_grid = self.grid[np.searchsorted(self.levels, self.grid) == row]
        if len(on_grid):
            return float(on_grid[0 if row == len(self.levels) else -1])
        return short_decimal(float(self.levels[row - 1]), float(self.levels[row]))

    def cheapest(self, cost_fp: float, cost_fn: float) -> float:
        """The threshold of lowest cost among all there are, the highest if several tie."""
        costs = np.asarray(self.counts.cost(cost_fp, cost_fn))
        return self.threshold_of(int(np.flatnonzero(costs == costs.min())[-1]))

    def stops(self) -> np.ndarray:
        """Where the handle can rest: the round grid, and every score or an even sample of them."""
        if len(self.levels) <= EVERY_SCORE_UP_TO:
            grid, rows = self.grid, np.arange(len(self.levels))
        else:
            grid = round_grid(self.levels, parts=5)
            # Even steps through each class keep the curves true however skewed the scores are.
            # The steps shrink among the top scores, where one case moves precision most.
            shares = np.append(np.linspace(0, 1, SAMPLED_RANKS), 1 - np.geomspace(1e-6, 0.01, 40))
            rows = np.concatenate(
                [
                    np.searchsorted(passed, shares * np.asarray(passed)[-1])
                    for passed in (self.counts.fn, self.counts.tn)
                ]
            )
            rows = np.append(rows, len(self.levels) - 1)
        between = np.setdiff1d(rows, np.searchsorted(self.levels, grid))
        gaps = zip(self.levels[between - 1].tolist(), self.levels[between].tolist(), strict=True)
        return np.union1d(grid, [short_decimal(above, up_to) for above, up_to in gaps])
