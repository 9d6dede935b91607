"""How outcomes and metrics are named and drawn."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

from explore.palette import INK, OUTCOME_COLOURS, OUTCOME_LAYOUT
from explore.reading import Truth

if TYPE_CHECKING:
    from matplotlib.axes import Axes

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
    if len(metrics) == 0 or any(metric not in choices for metric in metrics):
        raise ValueError(f"Name one or more metrics from {choices}. Got {metrics!r}.")


def class_names(truth: Truth, names: Sequence[str] | None) -> Sequence[str]:
    """The names given, or else the labels themselves. Negative first."""
    if names is None:
        return truth.names()
    if isinstance(names, str) or len(names) != 2:
        raise ValueError(f"names must be two names, the negative class first. Got {names!r}.")
    return list(names)


def checked_threshold(threshold: Any) -> float:
    if not isinstance(threshold, Real) or threshold != threshold:
        raise ValueError(f"A threshold must be a number, not {threshold!r}.")
    return float(threshold)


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
