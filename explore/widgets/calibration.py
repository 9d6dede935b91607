"""Bend a model's probabilities, and see what changes and what does not."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explore.reading import Cases, read_cases
from explore.widgets.base import Explorer, Json
from explore.widgets.bending import Tally, bend, tally
from explore.widgets.settings import Number, checked_number
from reference_impl import roc_auc_score
from reference_impl.calibration import as_probabilities

STRETCH_STOPS = (0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.2, 1.5, 2, 3, 4)
SHIFT_STOPS = tuple(quarters / 4 for quarters in range(-20, 21))


class CalibrationExplorer(Explorer):
    """Bend scores from 0 to 1 without changing their order, and watch their calibration.

    Moves: `stretch`, which multiplies each score's log odds, from 0.1 (timid) to 4 (bold); and
    `shift`, which is then added to them, from -5 to 5 in steps of 0.25. Stretch 1 and shift 0
    leave the scores alone. The box beside each slider takes other values (stretch: 0.01 to 100,
    shift: -50 to 50). No bend moves a score of exactly 0 or 1.

    Shows: the bend; the reliability diagram in `n_bins` bins of equal width, over that of the
    unbent scores; the number of cases in each bin; and the Brier score, log loss, calibration
    error and AUC, each beside its unbent value.

    `y_true` may hold any two labels. `scores` are probabilities of `pos_label`.

    In Python: `stretch` and `shift` read and write; `bent_scores`, `brier_score`, `log_loss` and
    `auc` read.
    """

    _script = "calibration.js"
    _settings = ("stretch", "shift")

    stretch = Number(0.01, 100)
    shift = Number(-50, 50)

    def __init__(
        self,
        y_true: ArrayLike,
        scores: ArrayLike,
        *,
        stretch: float = 1.0,
        shift: float = 0.0,
        n_bins: int = 10,
        pos_label: Any = 1,
    ) -> None:
        self._cases = _read(y_true, scores, pos_label)
        self._n_bins = int(checked_number("n_bins", n_bins, 1, 30, whole=True))
        super().__init__(stretch=stretch, shift=shift)

    @property
    def bent_scores(self) -> np.ndarray:
        return bend(self._cases.scores, self.stretch, self.shift)

    @property
    def brier_score(self) -> float:
        return self._frame()["brier"]

    @property
    def log_loss(self) -> float:
        return self._frame()["log_loss"]

    @property
    def auc(self) -> float:
        """The same for every bend, as the order is. With one class it is nan."""
        positive = self._cases.positive
        if positive.all() or not positive.any():
            return np.nan
        return float(roc_auc_score(positive, self._cases.scores))

    @cached_property
    def _tally(self) -> Tally:
        return tally(self._cases.scores, self._cases.positive, ~self._cases.positive)

    def _frame(self) -> Json:
        return self._tally.measure(self.stretch, self.shift, self._n_bins)

    def _scene(self) -> Json:
        pooled, auc = self._tally.pooled(), self.auc
        return {
            "stretches": STRETCH_STOPS,
            "shifts": SHIFT_STOPS,
            # A frame for each pair of stops, so that a slider never waits for Python.
            "table": [
                [pooled.measure(stretch, shift, self._n_bins) for shift in SHIFT_STOPS]
                for stretch in STRETCH_STOPS
            ],
            "unbent": self._tally.measure(1, 0, self._n_bins),
            "auc": None if np.isnan(auc) else auc,
            "certainAndWrong": int(np.sum(self._cases.scores == ~self._cases.positive)),
            "classNames": self._cases.class_names,
        }


def _read(y_true: ArrayLike, scores: ArrayLike, pos_label: Any) -> Cases:
    cases = read_cases(y_true, scores, pos_label)
    as_probabilities(cases.scores, "scores")
    return cases
