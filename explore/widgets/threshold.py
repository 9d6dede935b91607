"""Drag a threshold over the scores of two classes."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explore.widgets.base import Explorer, Json
from explore.widgets.cases import read_cases
from explore.widgets.metrics import CAPTIONS, captions, values
from explore.widgets.mine import Metric, compare
from explore.widgets.settings import Number, checked_names, checked_number
from explore.widgets.sweep import Sweep, default_threshold
from reference_impl import Counts

PANELS = ("scores", "matrix", "metrics", "roc", "pr", "cost")
DOTS_UP_TO = 600
SECONDS_FOR_MINE = 1.0


class ThresholdExplorer(Explorer):
    """Drag a threshold over the scores. A score at or above it is predicted positive.

    Moves: the threshold, by dragging it or a curve's point, or by typing any number in its box.
    The arrow keys move one round step (0.01 for scores from 0 to 1), Page Up and Page Down ten,
    and Shift with an arrow to the next change in the counts. Home flags every case and End none.
    It starts at `threshold`; by default 0.5 for scores from 0 to 1, 0 for scores of both signs,
    and otherwise near the median.

    Shows only the `panels` named:

    - "scores": negatives in the upper row and positives in the lower, coloured by outcome, with
      the four counts. One mark a case for up to 600 cases, histograms for more.
    - "matrix": the confusion matrix, [[TN, FP], [FN, TP]].
    - "metrics": each of `metrics` to three decimals, with a bar and its fraction filled in. Choose
      from accuracy, precision, recall, specificity, false_positive_rate, npv, f1,
      balanced_accuracy, mcc and kappa.
    - "roc", "pr": the ROC and precision-recall curves, each with the current point and a dashed
      line for guessing. Neither shows its area.
    - "cost", added whenever `cost_fp` and `cost_fn` are given: the total cost against the
      threshold, the current cost, the lowest cost, and a button that goes there.

    `mine={"precision": precision}` adds a plot of your function(y_true, y_pred) and the reference
    against the threshold, and says where they differ. It is called with arrays of 0 and 1. If it
    is unwritten or fails, the plot says so and the rest still works.

    `y_true` may hold any two labels, of which `pos_label` is the positive one.

    In Python: `threshold` reads and writes; `counts` reads the exact (tp, fp, fn, tn).
    """

    _script = "threshold.js"
    _settings = ("threshold",)

    threshold = Number()

    def __init__(
        self,
        y_true: ArrayLike,
        scores: ArrayLike,
        *,
        threshold: float | None = None,
        panels: Iterable[str] = ("scores", "matrix", "metrics", "roc", "pr"),
        metrics: Iterable[str] = ("accuracy", "precision", "recall", "f1"),
        cost_fp: float | None = None,
        cost_fn: float | None = None,
        mine: Mapping[str, Metric] | None = None,
        pos_label: Any = 1,
    ) -> None:
        self._cases = read_cases(y_true, scores, pos_label)
        self._panels = checked_names("panels", panels, PANELS)
        self._metrics = checked_names("metrics", metrics, CAPTIONS)
        self._costs = _checked_costs(cost_fp, cost_fn, needed="cost" in self._panels)
        functions = _checked_functions(mine)
        if threshold is None:
            threshold = default_threshold(self._cases.scores)
        super().__init__(threshold=threshold)
        # The student's code runs now, in its cell. Everything else waits until a view asks.
        self._mine = [] if self._grading else self._compare(functions)

    @property
    def counts(self) -> Counts:
        return self._cases.counts_at(self.threshold)

    @cached_property
    def _sweep(self) -> Sweep:
        return Sweep(self._cases)

    def _compare(self, functions: Mapping[str, Metric]) -> list[Json]:
        if not functions:
            return []
        stops, seconds = self._sweep.stops(), SECONDS_FOR_MINE / len(functions)
        return [
            captions([name])[0]
            | compare(name, function, self._cases, self._sweep, stops, self.threshold, seconds)
            for name, function in functions.items()
        ]

    def _rows(self, thresholds: np.ndarray) -> dict[str, list[Any]]:
        """Every number that the panels show, as one column each."""
        counts = self._sweep.at(thresholds)
        columns = values(counts, (*self._metrics, "precision", "recall", "false_positive_rate"))
        if self._costs:
            columns["cost"] = counts.cost(*self._costs)
        columns["threshold"] = thresholds
        return {name: column.tolist() for name, column in columns.items()}

    def _row(self, threshold: float) -> Json:
        return {name: column[0] for name, column in self._rows(np.array([threshold])).items()}

    def _frame(self) -> Json:
        row = self._row(self.threshold)
        if math.isinf(self.threshold):
            # JSON has no infinity, but JavaScript's Number() reads these words.
            row["threshold"] = "Infinity" if self.threshold > 0 else "-Infinity"
        return row

    def _scene(self) -> Json:
        stops = self._sweep.stops()
        scene: Json = {
            "panels": self._panels,
            "metrics": captions(self._metrics),
            "grid": self._sweep.grid.tolist(),
            "classNames": self._cases.class_names,
            "mine": self._mine,
        }
        if self._costs:
            cheapest = self._sweep.cheapest(*self._costs)
            scene |= {"costs": self._costs, "cheapest": self._row(cheapest)}
            stops = np.union1d(stops, [cheapest])
        return scene | self._distributions() | {"rows": self._rows(stops)}

    def _distributions(self) -> Json:
        if len(self._cases.scores) <= DOTS_UP_TO:
            positives, negatives = self._cases.by_class()
            return {"dots": {"positive": positives.tolist(), "negative": negatives.tolist()}}
        below = self._sweep.at(self._sweep.grid)
        bins = {"positive": np.diff(below.fn).tolist(), "negative": np.diff(below.tn).tolist()}
        return {"bins": bins}


def _checked_costs(cost_fp: Any, cost_fn: Any, *, needed: bool) -> tuple[float, float] | None:
    if cost_fp is None and cost_fn is None and not needed:
        return None
    if cost_fp is None or cost_fn is None:
        raise ValueError("The cost panel needs both costs, for example cost_fp=1, cost_fn=10.")
    return checked_number("cost_fp", cost_fp, 0, 1e12), checked_number("cost_fn", cost_fn, 0, 1e12)


def _checked_functions(mine: Any) -> Mapping[str, Metric]:
    if mine is None:
        return {}
    if not isinstance(mine, Mapping) or not all(map(callable, mine.values())):
        raise ValueError(
            'mine must map a metric\'s name to your function, as in mine={"precision": precision}. '
            "Pass the function itself, with no brackets after its name."
        )
    checked_names("mine", mine, CAPTIONS)
    return mine
