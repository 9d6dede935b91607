"""Time reference_impl against scikit-learn.

Times are process CPU time on simulated data, so other work on the machine matters little.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn import calibration, metrics
from threadpoolctl import threadpool_limits

import reference_impl
from benchmarks.timing import table

SIZES = (100, 1_000_000)
CLASSES: dict[str, list[Any]] = {"int": [0, 1], "bool": [False, True], "str": ["ham", "spam"]}
CONTAINERS: dict[str, Callable[[np.ndarray], Any]] = {
    "array": np.asarray,
    "list": np.ndarray.tolist,
}

_BATCH_SECONDS = 0.02  # longer than a tick of the coarsest process clock
_BUDGET_SECONDS = 0.1
_MAX_BATCHES = 3

Call = tuple[str, tuple[Any, ...], dict[str, Any]]


@dataclass(frozen=True)
class Row:
    """One function on one input. Times are seconds per call."""

    function: str
    samples: int
    labels: str
    container: str
    ours: float
    sklearn: float
    weighted: bool = False

    @property
    def ratio(self) -> float:
        """How many times as fast as scikit-learn."""
        return self.sklearn / self.ours


def measure() -> list[Row]:
    """Time each function that both libraries have, on each kind of input."""
    rows = []
    with threadpool_limits(1):  # idle BLAS threads spin, which would count as CPU time
        for samples in SIZES:
            for labels, classes in CLASSES.items():
                for container, convert in CONTAINERS.items():
                    for name, args, options in _calls(samples, classes, convert):
                        ours, theirs = _time_both(name, args, options)
                        weighted = "sample_weight" in options
                        rows.append(Row(name, samples, labels, container, ours, theirs, weighted))
    return rows


def as_markdown(rows: Sequence[Row]) -> str:
    """A line for each function and size, and a column for each kind of input."""
    columns = list(dict.fromkeys(f"{row.labels} {row.container}" for row in rows))
    ratios: dict[tuple[str, int], list[str]] = {}
    for row in rows:
        name = f"`{row.function}`, weighted" if row.weighted else f"`{row.function}`"
        ratios.setdefault((name, row.samples), []).append(f"{row.ratio:.1f}x")
    lines = [[name, f"{samples:,}", *cells] for (name, samples), cells in ratios.items()]
    return table(["Function", "Samples", *columns], lines)


def _calls(
    samples: int, classes: list[Any], convert: Callable[[np.ndarray], Any]
) -> Iterator[Call]:
    rng = np.random.default_rng(0)
    positive = rng.random(samples) < 0.3
    scores = rng.normal(loc=1.5 * positive)
    y_true, y_pred = (convert(np.take(classes, mask)) for mask in (positive, scores >= 0.75))
    labelled, scored = (y_true, y_pred), (y_true, convert(scores))
    pos_label = {"pos_label": classes[1]}
    forecast = (y_true, convert(1 / (1 + np.exp(2 - 1.5 * scores))))
    weights = {"sample_weight": convert(rng.uniform(0.1, 3, samples))}

    calls: list[Call] = [
        ("confusion_matrix", labelled, {}),
        ("accuracy_score", labelled, {}),
        ("precision_score", labelled, pos_label),
        ("recall_score", labelled, pos_label),
        ("f1_score", labelled, pos_label),
        ("fbeta_score", labelled, {"beta": 2, **pos_label}),
        ("precision_recall_fscore_support", labelled, {}),
        ("balanced_accuracy_score", labelled, {}),
        ("matthews_corrcoef", labelled, {}),
        ("cohen_kappa_score", labelled, {}),
        ("classification_report", labelled, {}),
        ("roc_auc_score", scored, {}),
        ("roc_curve", scored, pos_label),
        ("precision_recall_curve", scored, pos_label),
        ("average_precision_score", scored, pos_label),
        ("log_loss", forecast, {}),
        ("brier_score_loss", forecast, pos_label),
    ]
    yield from calls
    yield "calibration_curve", forecast, {"n_bins": 10, **pos_label}
    yield "auc", (convert(np.sort(scores)), convert(rng.random(samples))), {}
    for name, args, options in calls:
        yield name, args, options | weights


def _time_both(name: str, args: tuple[Any, ...], options: dict[str, Any]) -> tuple[float, float]:
    theirs = getattr(metrics, name, None) or getattr(calibration, name)
    ours = getattr(reference_impl, name)
    return _seconds(partial(ours, *args, **options)), _seconds(partial(theirs, *args, **options))


def _seconds(call: Callable[[], Any]) -> float:
    """The best of a few batches of calls. A slow call runs only once."""
    deadline = time.process_time() + _BUDGET_SECONDS
    batches: list[float] = []
    while not batches or (len(batches) < _MAX_BATCHES and time.process_time() < deadline):
        start, calls = time.process_time(), 0
        while (elapsed := time.process_time() - start) < _BATCH_SECONDS:
            call()
            calls += 1
        batches.append(elapsed / calls)
    return min(batches)


def report() -> Iterator[str]:
    yield as_markdown(measure())
