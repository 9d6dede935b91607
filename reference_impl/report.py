"""Precision, recall and F1 for every class, as a table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.averaging import PRECISION, RECALL, ZeroDivision, score
from reference_impl.checks import preview
from reference_impl.confusion import all_classes, count_per_class
from reference_impl.encoding import Label, tally
from reference_impl.labels import matches, read_pair
from reference_impl.weights import read_weights

_COLUMNS = ("precision", "recall", "f1-score", "support")
_Row = tuple[str, float, float, float, float]


def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    target_names: Sequence[str] | None = None,
    sample_weight: ArrayLike | None = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: ZeroDivision = "warn",
) -> Any:
    """A row for each class and then the averages, as text, or as a dict with `output_dict`."""
    if not isinstance(digits, int | np.integer) or digits < 0:
        raise ValueError(f"digits must be a whole number, 0 or more, not {digits!r}.")
    truth, prediction = read_pair(y_true, y_pred)
    weights = read_weights(sample_weight, truth.codes)
    classes, counts = count_per_class(truth, prediction, labels, weights)
    names = _class_names(classes, target_names)
    support = counts.tp + counts.fn
    if weights is not None:  # every digit is printed, so add in the order that scikit-learn does
        support = tally(truth.positions_in(classes), len(classes) + 1, weights)[:-1]
    elif not counts.tp.any() and not matches(y_true, y_pred).any():
        support = support.astype(float)  # scikit-learn prints "3.0" when nothing is right

    precision = score(counts, PRECISION, None, zero_division)
    recall = score(counts, RECALL, None, zero_division)
    f1 = score(counts, 1, None, zero_division)
    class_rows = list(zip(names, precision, recall, f1, support.tolist(), strict=True))

    # Over all the classes, micro precision, recall and F1 each equal accuracy.
    has_all_classes = set(classes).issuperset(all_classes(truth, prediction))
    already_warned = 0 if zero_division == "warn" else zero_division
    average_rows: list[_Row] = []
    for average in ("micro", "macro", "weighted"):
        name = "accuracy" if average == "micro" and has_all_classes else f"{average} avg"
        p, r, f = (score(counts, beta, average, already_warned) for beta in (PRECISION, RECALL, 1))
        average_rows.append((name, p, r, f, support.sum().item()))

    if output_dict:
        return _as_dict(class_rows, average_rows)
    return _as_text(class_rows, average_rows, digits)


def _class_names(classes: list[Label], target_names: Sequence[str] | None) -> list[str]:
    if target_names is None:
        if len(set(map(type, classes))) > 1:  # write [False, 1, 2] as 0, 1, 2
            classes = np.array(classes).tolist()
        return [str(label) for label in classes]
    if len(target_names) != len(classes):
        raise ValueError(
            f"target_names has length {len(target_names)}, but the classes are "
            f"{preview(classes)}. Give one name for each, or list the classes in labels."
        )
    return [str(name) for name in target_names]


def _as_dict(class_rows: list[_Row], average_rows: list[_Row]) -> dict[str, Any]:
    report: dict[str, Any] = {
        row[0]: dict(zip(_COLUMNS, map(float, row[1:]), strict=True))
        for row in class_rows + average_rows
    }
    if average_rows[0][0] == "accuracy":
        report["accuracy"] = report["accuracy"]["precision"]
    return report


def _as_text(class_rows: list[_Row], average_rows: list[_Row], digits: int) -> str:
    width = max(digits, *(len(row[0]) for row in class_rows + average_rows))

    def line(name: str, cells: Sequence[str]) -> str:
        return f"{name:>{width}} " + "".join(f" {cell:>9}" for cell in cells) + "\n"

    def cells(row: _Row) -> list[str]:
        return [f"{value:.{digits}f}" for value in row[1:4]] + [str(row[4])]

    lines = [line("", _COLUMNS), "\n", *(line(row[0], cells(row)) for row in class_rows), "\n"]
    for row in average_rows:
        lines.append(
            line(row[0], ["", "", *cells(row)[2:]] if row[0] == "accuracy" else cells(row))
        )
    return "".join(lines)
