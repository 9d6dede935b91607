"""F-beta over the precision-recall plane."""

from functools import lru_cache

import numpy as np

from explore.widgets.base import Explorer, Json
from explore.widgets.settings import Number
from reference_impl import Counts

BETA_STOPS = (0.1, 0.2, 0.25, 0.33, 0.5, 0.75, 1, 1.5, 2, 3, 4, 5, 10)


@lru_cache(maxsize=256)
def contour(level: float, beta: float) -> Json:
    """The points (x recall, y precision) at which F-beta equals a level above 0."""
    # 1 / F is a weighted mean of 1 / recall and 1 / precision, so the two share a fixed excess
    # over 1. The shares lie closest together at the ends, where the curve turns fastest.
    weight = beta**2 / (1 + beta**2)
    excess = 1 / level - 1
    share = np.concatenate([[0], 1 / (1 + np.logspace(4, -4, 97)), [1]])
    recall = 1 / (1 + excess * share / weight)
    precision = 1 / (1 + excess * (1 - share) / (1 - weight))
    return {"level": level, "x": recall.round(4).tolist(), "y": precision.round(4).tolist()}


class FBetaExplorer(Explorer):
    """A point on the plane of recall (across) and precision (up), with lines of equal F-beta.

    Moves: precision and recall from 0 to 1 in steps of 0.01, by slider or by dragging the point;
    beta, on a slider that stops at 0.1, 0.2, 0.25, 0.33, 0.5, 0.75, 1, 1.5, 2, 3, 4, 5 and 10.
    The box beside each slider takes values in between (beta: 0.01 to 100).

    Shows: lines where F-beta is 0.1, 0.2, ... 0.9, and a bold one through the point; and bars, to
    three decimals, for precision, recall, their plain mean, F1 and F-beta.

    In Python: `precision`, `recall` and `beta` read and write; `fbeta` reads.
    """

    _script = "fbeta.js"
    _settings = ("precision", "recall", "beta")

    precision = Number(0, 1)
    recall = Number(0, 1)
    beta = Number(0.01, 100)

    def __init__(self, precision: float = 0.8, recall: float = 0.4, beta: float = 1.0) -> None:
        super().__init__(precision=precision, recall=recall, beta=beta)

    @property
    def fbeta(self) -> float:
        return float(self._shares().fbeta(self.beta))

    def _shares(self) -> Counts:
        """Outcomes in the proportions that give this precision and recall."""
        both = self.precision * self.recall
        return Counts(tp=both, fp=self.recall - both, fn=self.precision - both, tn=0)

    def _scene(self) -> Json:
        return {"stops": BETA_STOPS}

    def _frame(self) -> Json:
        return {
            "precision": self.precision,
            "recall": self.recall,
            "beta": self.beta,
            "mean": (self.precision + self.recall) / 2,
            "f1": float(self._shares().f1),
            "fbeta": self.fbeta,
            "contours": [contour(tenths / 10, self.beta) for tenths in range(1, 10)],
            # F-beta is 0 along both axes.
            "through": contour(self.fbeta, self.beta)
            if self.fbeta > 1e-9
            else {"x": [0, 0, 1], "y": [1, 0, 0]},
        }
