"""How outcomes and metrics are named and drawn."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from explore.palette import INK, OUTCOME_COLOURS, OUTCOME_LAYOUT

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CLASS_NAMES = ("negative", "positive")

METRIC_NAMES = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "specificity": "Specificity",
    "false_positive_rate": "False positive rate",
    "npv": "NPV",
    "f1": "F1",
    "balanced_accuracy": "Balanced accuracy",
    "mcc": "MCC",
    "kappa": "Cohen's kappa",
}


def require_metrics(metrics: Collection[str], known: Iterable[str]) -> None:
    choices = list(known)
    if not metrics or any(metric not in choices for metric in metrics):
        raise ValueError(f"Name one or more metrics from {choices}. Got {metrics!r}.")


def positives(labels: ArrayLike) -> np.ndarray:
    """Return a mask of the labels that are 1."""
    array = np.asarray(labels)
    if array.ndim != 1 or not np.isin(array, (0, 1)).all():
        raise ValueError("This figure needs a flat list of 0s and 1s, with 1 for positive.")
    return array == 1


def outcome_boxes() -> Iterator[tuple[int, int, str]]:
    """Yield the row, column and name of each box of the 2x2 matrix."""
    for row, outcomes in enumerate(OUTCOME_LAYOUT):
        for column, outcome in enumerate(outcomes):
            yield row, column, outcome


def case_marker(outcome: str) -> dict[str, Any]:
    """Style a case: a circle if it is truly positive, otherwise a square."""
    return {
        "marker": "o" if outcome in OUTCOME_LAYOUT[1] else "s",
        "color": OUTCOME_COLOURS[outcome],
        "linestyle": "none",
        "markeredgewidth": 0,
    }


def ink_on(outcome: str) -> str:
    """Return a text colour that can be read on the outcome's colour."""
    return "white" if outcome in OUTCOME_LAYOUT[1] else INK


def cell(axes: Axes, row: float, column: float, text: str, fill: Any, **font: Any) -> None:
    """Fill one unit cell of a table and write in its middle."""
    from matplotlib.patches import Rectangle

    axes.add_artist(Rectangle((column, row), 1, 1, facecolor=fill, edgecolor="white", linewidth=2))
    axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", **font)
