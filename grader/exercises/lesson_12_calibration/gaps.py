"""The calibration error: the average gap in a reliability diagram."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.lesson_12_calibration.bins import (
    BIN_TRAITS,
    LAST_BIN,
    Bins,
    binned,
    binned_cases,
)

_BY_SIZE = "A bin should count in proportion to the number of cases in it."
_CANCELS = "Too high in one bin does not make up for too low in another. Use each gap's size."


def _average(bins: Bins, values: np.ndarray) -> float:
    return float(np.average(values, weights=bins.sizes))


def calibration_error(y_true: np.ndarray, scores: np.ndarray, n_bins: int) -> float:
    bins = binned(y_true, scores, n_bins)
    return _average(bins, np.abs(bins.gaps))


def _on_bins(formula: Callable[[Bins, int], Any]) -> Callable[..., Any]:
    return lambda y, s, n_bins: formula(binned(y, s, n_bins), n_bins)


CALIBRATION_ERROR = Exercise(
    "calibration_error",
    calibration_error,
    binned_cases,
    binary=True,
    traits=BIN_TRAITS,
    hints=[
        "Use the same loop as in `reliability_points`, with a running total in place of the lists.",
        "A bin's gap is `abs(mean score - share of positives)`, and `inside.sum()` is its size.",
        "Add up gap times size, and divide by the number of all cases.",
    ],
    mistakes=[
        Mistake(
            "gave every bin the same weight",
            "Your function takes the plain mean of the bins' gaps.",
            _BY_SIZE,
            _on_bins(lambda b, n: np.abs(b.gaps).mean()),
        ),
        Mistake(
            "added up the gaps",
            "Your function adds up the bins' gaps, without weights.",
            _BY_SIZE,
            _on_bins(lambda b, n: np.abs(b.gaps).sum()),
        ),
        Mistake(
            "let the gaps cancel",
            "Your function keeps the sign of mean score minus share, so gaps cancel.",
            _CANCELS,
            _on_bins(lambda b, n: _average(b, b.gaps)),
        ),
        Mistake(
            "let the gaps cancel",
            "Your function keeps the sign of share minus mean score, so gaps cancel.",
            _CANCELS,
            _on_bins(lambda b, n: _average(b, -b.gaps)),
        ),
        Mistake(
            "let the gaps cancel",
            "Your function drops the sign only at the end, after the gaps have cancelled.",
            _CANCELS,
            _on_bins(lambda b, n: abs(_average(b, b.gaps))),
        ),
        Mistake(
            "squared the gaps",
            "Your function squares each bin's gap.",
            "That belongs to the Brier score. Here a gap counts at its plain size.",
            _on_bins(lambda b, n: _average(b, b.gaps**2)),
        ),
        Mistake(
            "took the largest gap",
            "Your function returns the largest gap of any bin.",
            "That is the maximum calibration error. This one is an average.",
            _on_bins(lambda b, n: np.abs(b.gaps).max()),
        ),
        Mistake(
            "measured each case's gap",
            "Your function averages the gaps between single scores and their labels.",
            "Calibration is about groups. Take a bin's two means first, and then their gap.",
            lambda y, s, n: np.abs(s - y).mean(),
        ),
        Mistake(
            "used the middle of each bin",
            "Your function measures each gap from the middle of the bin.",
            "The scores may crowd at one end of a bin. Use their mean.",
            _on_bins(lambda b, n: _average(b, np.abs((b.numbers + 0.5) / n - b.shares))),
        ),
        Mistake(
            "divided by the number of bins",
            "Your function multiplies each gap by its bin's size, then divides by `n_bins`.",
            "A weighted mean divides by the total of the weights.",
            _on_bins(lambda b, n: np.abs(b.gaps) @ b.sizes / n),
        ),
        Mistake(
            "skipped the last bin",
            "Your function leaves out the highest bin.",
            LAST_BIN,
            _on_bins(lambda b, n: _average(b, np.abs(b.gaps) * (b.numbers < n - 1))),
        ),
    ],
)
