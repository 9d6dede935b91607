"""Read class labels, and check that the truth and the predictions fit together."""

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import check_same_length, preview
from reference_impl.encoding import Label, Labels, as_label_column, encode


def read_labels(values: ArrayLike, name: str) -> Labels:
    """Check and encode one column. `name` is what error messages call it."""
    return encode(as_label_column(values, name), name)


def read_pair(
    y_true: ArrayLike, y_pred: ArrayLike, names: tuple[str, str] = ("y_true", "y_pred")
) -> tuple[Labels, Labels]:
    """Read the truth and the predictions, and check that they can be compared."""
    truth, prediction = read_labels(y_true, names[0]), read_labels(y_pred, names[1])
    check_same_length(truth.codes, prediction.codes, names)
    _check_same_kind(truth.classes, prediction.classes, names)
    return truth, prediction


def matches(y_true: ArrayLike, y_pred: ArrayLike) -> np.ndarray:
    """True for each sample whose prediction is its true label."""
    first, second = as_label_column(y_true, "y_true"), as_label_column(y_pred, "y_pred")
    check_same_length(first, second, ("y_true", "y_pred"))
    if (
        isinstance(first, np.ndarray)
        and isinstance(second, np.ndarray)
        and first.dtype.kind == second.dtype.kind  # then NumPy compares them exactly
    ):
        return first == second
    truth, prediction = encode(first, "y_true"), encode(second, "y_pred")
    _check_same_kind(truth.classes, prediction.classes, ("y_true", "y_pred"))
    return truth.codes == prediction.positions_in(truth.classes)


def read_label_list(labels: ArrayLike, truth: Labels) -> list[Label]:
    """Read the `labels` option: the classes to report, in the caller's order."""
    classes, codes = read_labels(labels, "labels")
    _check_same_kind(truth.classes, classes, ("y_true", "labels"))
    if len(classes) < len(codes):
        raise ValueError("labels names a class more than once. List each class once.")
    return [classes[code] for code in codes.tolist()]


def check_binary(classes: list[Label], pos_label: Label, advice: str) -> None:
    """Insist on two classes at most, and that with two, `pos_label` is one of them."""
    if len(classes) > 2:
        raise ValueError(
            f"This needs two classes, but there are {len(classes)}: {preview(classes)}. {advice}"
        )
    if len(classes) == 2 and pos_label not in classes:
        raise ValueError(
            f"pos_label={pos_label!r} is not one of the labels {preview(classes)}. "
            + name_the_positive(classes)
        )


def name_the_positive(classes: list[Label]) -> str:
    """Only the caller knows which it is, so both are offered."""
    options = " or ".join(f"pos_label={label!r}" for label in classes)
    return f"Name the class that you are looking for: {options}."


def _check_same_kind(first: list[Label], second: list[Label], names: tuple[str, str]) -> None:
    if isinstance(first[0], str) != isinstance(second[0], str):
        raise ValueError(
            f"{names[0]} holds {preview(first)} but {names[1]} holds {preview(second)}. "
            "Use strings in both, or numbers in both."
        )
