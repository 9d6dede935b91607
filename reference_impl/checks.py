"""Checks on arguments. Each error says how to fix the call."""

from collections.abc import Sequence, Sized
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike


def as_column(values: ArrayLike, name: str, dtype: DTypeLike | None = None) -> np.ndarray:
    """Return one value per sample as a flat array. A table with one column will do."""
    column = np.asarray(values, dtype=dtype)
    if column.ndim == 0:
        raise ValueError(f"{name} must be a list or an array, not {type(values).__name__}.")
    if column.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one value.")
    if column.shape[1:] not in ((), (1,)):
        raise ValueError(
            f"{name} has shape {column.shape}, but needs one value per sample. From a table with "
            "a column per class, take table[:, 1] for scores or table.argmax(axis=1) for labels."
        )
    if type(values).__name__ == "MaskedArray" and np.ma.is_masked(values):  # np.ma loads slowly
        raise ValueError(f"{name} has missing (masked) values. Drop those samples.")
    return column.ravel()


def as_numbers(values: ArrayLike, name: str, *, allow_infinite: bool = False) -> np.ndarray:
    """Return an array of real numbers with none missing. Integers stay exact."""
    try:
        if isinstance(values, list) and values and isinstance(values[0], float):
            values = np.fromiter(values, float, len(values))  # quicker than working out the type
        numbers = np.asanyarray(values)
        if numbers.dtype.kind in "bO":
            numbers = numbers.astype(float)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must hold only numbers, in rows of one length. Drop any missing values."
        ) from None
    if numbers.dtype.kind not in "iuf":
        raise ValueError(f"{name} must hold numbers, such as probabilities, not class names.")
    if not np.isfinite(numbers).all():
        if np.isnan(numbers).any():
            raise ValueError(f"{name} has missing values (NaN). Drop them or fill them in.")
        if not allow_infinite:
            raise ValueError(f"{name} has infinite values. Clip them, as np.nan_to_num does.")
    return numbers


def check_same_length(first: Sized, second: Sized, names: tuple[str, str]) -> None:
    if len(first) != len(second):
        raise ValueError(
            f"{names[0]} has length {len(first)} but {names[1]} has length {len(second)}. "
            "Pass one value per sample in each, in the same order."
        )


def check_choice(name: str, value: Any, choices: Sequence[Any]) -> None:
    if value not in choices:
        raise ValueError(f"{name}={value!r} cannot be used here. Choose one of {list(choices)}.")


def preview(classes: list[Any]) -> str:
    """The first few classes, for an error message."""
    return str(classes) if len(classes) <= 6 else f"{str(classes[:6])[:-1]}, ...]"


def check_classes(classes: list[Any], name: str) -> None:
    """Labels are all strings, or all whole numbers and booleans."""
    for label in classes:
        if isinstance(label, int | str) or (isinstance(label, float) and label.is_integer()):
            continue
        if str(label) in ("None", "nan", "<NA>", "NaT"):
            raise ValueError(
                f"{name} has missing values ({label}). Drop those samples, or fill in their labels."
            )
        if isinstance(label, float):
            raise ValueError(
                f"{name} holds {label}, which looks like a score, not a class label. "
                "Apply a threshold first, as in y_pred = scores >= 0.5, "
                "and check that the true labels are the first argument."
            )
        raise ValueError(
            f"{name} holds {label!r}. Convert the labels to whole numbers, booleans or strings."
        )
    if len({isinstance(label, str) for label in classes}) > 1:
        raise ValueError(f"{name} mixes strings and numbers. Convert its labels to one kind.")
