"""One model's numbers at each threshold, as the ThresholdExplorer's view needs them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from explore.reading import Cases
from explore.widgets.axis import Axis, score_axis
from explore.widgets.base import Json
from explore.widgets.metrics import values
from explore.widgets.sweep import Sweep

DOTS_UP_TO = 600


@dataclass
class ModelTable:
    """Nothing is computed until it is asked for."""

    cases: Cases
    metrics: tuple[str, ...]
    costs: tuple[float, float] | None
    log_scale: bool | None

    @cached_property
    def axis(self) -> Axis:
        return score_axis(self.cases, self.log_scale)

    @cached_property
    def sweep(self) -> Sweep:
        return Sweep(self.cases, self.axis)

    def row(self, threshold: float) -> Json:
        row = {name: column[0] for name, column in self._rows(np.array([threshold])).items()}
        if math.isinf(threshold):
            # JSON has no infinity, but JavaScript's Number() reads these words.
            row["threshold"] = "Infinity" if threshold > 0 else "-Infinity"
        return row

    def scene(self) -> Json:
        stops = self.sweep.stops()
        scene: Json = {"grid": self.axis.grid.tolist(), "logFrom": self.axis.log_from}
        if self.costs:
            cheapest = self.sweep.cheapest(*self.costs)
            scene |= {"costs": self.costs, "cheapest": self.row(cheapest)}
            stops = np.union1d(stops, [cheapest])
        return scene | self._distributions() | {"rows": self._rows(stops)}

    def _rows(self, thresholds: np.ndarray) -> dict[str, list[Any]]:
        """Every number that the panels show, as one column each."""
        counts = self.sweep.at(thresholds)
        columns = values(counts, (*self.metrics, "precision", "recall", "false_positive_rate"))
        if self.costs:
            columns["cost"] = counts.cost(*self.costs)
        columns["threshold"] = thresholds
        return {name: column.tolist() for name, column in columns.items()}

    def _distributions(self) -> Json:
        # Marks of one size would say that the cases count alike.
        if len(self.cases.scores) <= DOTS_UP_TO and self.cases.weights is None:
            positives, negatives = self.cases.by_class()
            return {"dots": {"positive": positives.tolist(), "negative": negatives.tolist()}}
        below = self.sweep.at(self.axis.grid)
        bins = {"positive": np.diff(below.fn).tolist(), "negative": np.diff(below.tn).tolist()}
        return {"bins": bins}
