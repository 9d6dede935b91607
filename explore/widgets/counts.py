"""Edit the four counts and watch the metrics."""

from collections.abc import Iterable

import numpy as np

from explore.widgets.base import Explorer, Json
from explore.widgets.metrics import CAPTIONS, captions, values
from explore.widgets.settings import Number, checked_names
from reference_impl import Counts

LARGEST_COUNT = 1_000_000_000


class CountsExplorer(Explorer):
    """A confusion matrix, [[TN, FP], [FN, TP]], whose four counts can be edited.

    Moves: each cell has a box that takes any whole number from 0 to a billion, and a slider in
    steps of 1 from 0 to 100, or to the next power of ten above a count of 100 or more. The counts
    are independent, so the total changes. "Reset" returns to the starting counts and sliders.

    Shows: the matrix with its total, and each of `metrics` to three decimals, with a bar and its
    fraction filled in. The default is every metric: accuracy, precision, recall, specificity,
    false_positive_rate, npv, f1, balanced_accuracy, mcc and kappa. `metrics=("accuracy",)` shows
    that one alone and `metrics=()` none. With both "f1" and "mcc" there is also a plot of the two
    as TN runs along its slider, and a "Swap the classes" button (TP with TN, FP with FN).

    In Python: `tp`, `fp`, `fn` and `tn` read and write; `counts` reads all four.
    """

    _script = "counts.js"
    _settings = Counts._fields

    tp = Number(0, LARGEST_COUNT, whole=True)
    fp = Number(0, LARGEST_COUNT, whole=True)
    fn = Number(0, LARGEST_COUNT, whole=True)
    tn = Number(0, LARGEST_COUNT, whole=True)

    def __init__(
        self, tp: int, fp: int, fn: int, tn: int, *, metrics: Iterable[str] = tuple(CAPTIONS)
    ) -> None:
        self._metrics = checked_names("metrics", metrics, CAPTIONS)
        self._compares = {"f1", "mcc"} <= set(self._metrics)
        self._sliding = False
        super().__init__(tp=tp, fp=fp, fn=fn, tn=tn)
        self._start = self.counts
        self._slider_ends = {name: _room_for(getattr(self, name)) for name in Counts._fields}

    @property
    def counts(self) -> Counts:
        return Counts(self.tp, self.fp, self.fn, self.tn)

    def _scene(self) -> Json:
        return {
            "metrics": captions(self._metrics),
            "compares": self._compares,
            "start": self._start._asdict(),
        }

    def _receive(self, widget: object, message: Json, buffers: object) -> None:
        # Only a slider looks ahead.
        self._sliding = message["kind"] == "ahead" or message.get("values", {}).get("sliding")
        try:
            super()._receive(widget, message, buffers)
        finally:
            self._sliding = False

    def _fit_sliders(self) -> None:
        for name, count in self.counts._asdict().items():
            end = self._slider_ends[name]
            # A slider must not shift under the hand, nor grow because it was slid to its end.
            stays = count <= end if self._sliding else count == end and self.counts != self._start
            if not stays:
                self._slider_ends[name] = _room_for(count)

    def _frame(self) -> Json:
        self._fit_sliders()
        frame = values(self.counts, self._metrics)
        frame |= {"total": sum(self.counts), "ends": dict(self._slider_ends)}
        if self._compares:
            # Closer together near 0, where MCC bends most.
            tn = np.unique(np.round(np.linspace(0, 1, 80) ** 3 * self._slider_ends["tn"]))
            tp, fp, fn = (np.full_like(tn, count) for count in self.counts[:3])
            sweep = Counts(tp, fp, fn, tn)
            frame["sweep"] = {name: getattr(sweep, name).tolist() for name in ("tn", "f1", "mcc")}
        return frame


def _room_for(count: int) -> int:
    return min(max(100, 10 ** len(str(count))), LARGEST_COUNT)
