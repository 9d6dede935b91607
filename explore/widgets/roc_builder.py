"""The ROC curve built one case at a time."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from traitlets import validate

from explore.reading import read_cases
from explore.widgets.base import Explorer, Json
from explore.widgets.metrics import values
from explore.widgets.settings import Number, checked_number
from explore.widgets.sweep import Sweep
from reference_impl import Counts

MOST_CASES = 200


class RocBuilder(Explorer):
    """Lower the threshold past one score at a time, and watch the ROC curve grow.

    Takes up to 200 cases of both classes; 8 to 20 read best.

    Moves: the step, from 0 (nothing flagged, the start) to the number of distinct scores, with
    "Back" and "Next", a slider, or a click on a case. Tied cases are flagged in one step.

    Shows: the cases in order of score, coloured by outcome; the curve so far, which goes up for a
    positive, right for a negative and diagonally for a tie between them; and the true and false
    positive rates as fractions. The plot is a grid with one cell for each (positive, negative)
    pair. Passing a negative settles its column: a tick where the positive scores higher, ½ for a
    tie, a cross otherwise. The tally gives the area so far, (right + tied / 2) / all pairs, which
    at the last step is the AUC.

    In Python: `step` reads and writes; `counts` and `area` read.
    """

    _script = "roc_builder.js"
    _settings = ("step",)

    step = Number(0, whole=True)

    def __init__(self, y_true: ArrayLike, scores: ArrayLike, *, pos_label: Any = 1) -> None:
        self._cases = read_cases(y_true, scores, pos_label)
        if len(self._cases.scores) > MOST_CASES:
            raise ValueError(
                f"RocBuilder draws every case, so it takes at most {MOST_CASES}, not "
                f"{len(self._cases.scores):,}. Pass a sample, or use ThresholdExplorer."
            )
        if self._cases.positive.all() or not self._cases.positive.any():
            raise ValueError("A ROC curve needs both classes, but y_true holds only one.")
        self._levels = np.unique(self._cases.scores)[::-1]
        super().__init__(step=0)

    @validate("step")
    def _within_the_scores(self, proposal: Any) -> float:
        return checked_number("step", proposal["value"], 0, len(self._levels), whole=True)

    @property
    def counts(self) -> Counts:
        return self._cases.counts_at(self._levels[self.step - 1] if self.step else np.inf)

    @property
    def area(self) -> float:
        verdicts = self._verdicts()
        return float(verdicts[:, : self.counts.fp].sum() / verdicts.size)

    def _verdicts(self) -> np.ndarray:
        """1, 0.5 or 0 for each pair. Rows are positives and columns negatives, highest first."""
        positives, negatives = (scores[:, None] for scores in self._cases.by_class())
        return (positives > negatives.T) + (positives == negatives.T) / 2

    def _scene(self) -> Json:
        scores, positive = self._cases.scores, self._cases.positive
        curve = Sweep(self._cases).at(np.append(np.inf, self._levels))
        return {
            "cases": [
                {
                    "score": self._cases.as_written(level),
                    "positive": bool(is_positive),
                    "step": step,
                }
                for step, level in enumerate(self._levels, start=1)
                for is_positive in sorted(positive[scores == level], reverse=True)
            ],
            "steps": len(self._levels),
            "verdicts": self._verdicts().tolist(),
            "curve": {name: getattr(curve, name).tolist() for name in ("tp", "fp")},
        }

    def _frame(self) -> Json:
        settled = self._verdicts()[:, : self.counts.fp]
        tally = {"right": 1, "tied": 0.5, "wrong": 0}
        return {
            **values(self.counts, ("recall", "false_positive_rate")),
            **{name: int((settled == verdict).sum()) for name, verdict in tally.items()},
            "step": self.step,
            "area": self.area,
        }
