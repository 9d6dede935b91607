"""The counts at any threshold, and the thresholds worth sending to the browser."""

import numpy as np

from explore.reading import Cases
from explore.widgets.axis import Axis, round_grid, score_axis
from reference_impl import Counts, threshold_counts

EVERY_SCORE_UP_TO = 1000
SAMPLED_RANKS = 300


class Sweep:
    """The counts at every distinct score, from one sort."""

    def __init__(self, cases: Cases, axis: Axis | None = None) -> None:
        self.cases, self.axis = cases, axis or score_axis(cases)
        self.grid = self.axis.grid
        # Lowest first. The counts have one more row, for thresholds above every score.
        self.levels, self.counts = _count(cases) if cases.weights is None else _weigh(cases)

    def at(self, thresholds: np.ndarray) -> Counts:
        rows = self._rows_at(thresholds)
        return Counts(*(np.asarray(column)[rows] for column in self.counts))

    def threshold_of(self, row: int) -> float:
        """A threshold that is short to write and gives exactly this row of counts."""
        on_grid = self.grid[self._rows_at(self.grid) == row]
        if len(on_grid):
            return float(on_grid[0 if row == len(self.levels) else -1])
        return self._short_decimal(row)

    def cheapest(self, cost_fp: float, cost_fn: float) -> float:
        """The threshold of lowest cost among all there are, the highest if several tie."""
        costs = np.asarray(self.counts.cost(cost_fp, cost_fn))
        return self.threshold_of(int(np.flatnonzero(costs == costs.min())[-1]))

    def stops(self) -> np.ndarray:
        """Where the handle can rest: the round grid, and every score or an even sample of them."""
        if len(self.levels) <= EVERY_SCORE_UP_TO:
            grid, rows = self.grid, np.arange(len(self.levels))
        else:
            grid = self.grid if self.axis.log_from else round_grid(self.cases, parts=5)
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
        between = np.setdiff1d(rows, self._rows_at(grid))
        return np.union1d(grid, [self._short_decimal(row) for row in between])

    def _rows_at(self, thresholds: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.levels, self.cases.cut(thresholds))

    def _short_decimal(self, row: int) -> float:
        """A number with few digits that flags this row's score, and not the one below it."""
        above, up_to = self.levels[row - 1 : row + 1].tolist()
        is_narrow = self.cases.score_type is not np.float64
        for digits in range(1, 17):
            for near in (up_to, (above + up_to) / 2):
                rounded = float(f"{near:.{digits}g}")
                if above < (self.cases.cut(rounded) if is_narrow else rounded) <= up_to:
                    return rounded
        return up_to


def _count(cases: Cases) -> tuple[np.ndarray, Counts]:
    levels, counts = threshold_counts(cases.positive.view(np.int8), cases.scores)
    nothing_flagged = Counts(0, 0, counts.tp[-1], counts.fp[-1])
    columns = zip(counts, nothing_flagged, strict=True)
    return levels[::-1].copy(), Counts(*(np.append(rows[::-1], end) for rows, end in columns))


def _weigh(cases: Cases) -> tuple[np.ndarray, Counts]:
    """Each count is summed from its own end, as a subtraction would leave specks in place of 0."""
    levels, level_of = np.unique(cases.scores, return_inverse=True)
    by_class = [
        np.bincount(level_of, members * cases.weights)
        for members in (cases.positive, ~cases.positive)
    ]
    tp, fp = (np.append(weights[::-1].cumsum()[::-1], 0) for weights in by_class)
    fn, tn = (np.append(0, weights.cumsum()) for weights in by_class)
    return levels, Counts(tp, fp, fn, tn)
