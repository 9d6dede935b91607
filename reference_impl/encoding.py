"""Number the classes 0, 1, 2, ... so that they can be counted.

This is plumbing, with no metric in it. Each kind of input takes the quickest exact route.
"""

from array import array
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import as_column, check_classes

Label: TypeAlias = Any  # a whole number, a boolean or a string


class Labels(NamedTuple):
    """A column of labels: sample `i` belongs to `classes[codes[i]]`."""

    classes: list[Label]  # the distinct labels, sorted
    codes: np.ndarray

    def equals(self, label: Label) -> np.ndarray:
        """True for each sample that has this label."""
        if label not in self.classes:
            return np.zeros(len(self.codes), dtype=bool)
        return self.codes == self.classes.index(label)

    def positions_in(self, classes: list[Label]) -> np.ndarray:
        """Where each sample's label stands in `classes`, or `len(classes)` if it is not there."""
        if classes == self.classes:
            return self.codes
        position = {label: index for index, label in enumerate(classes)}
        return np.take([position.get(label, len(classes)) for label in self.classes], self.codes)


def as_label_column(values: ArrayLike, name: str) -> np.ndarray | list[Any]:
    """An array of valid labels, or else a list of objects that `encode` has yet to check."""
    if isinstance(values, list | tuple):
        # Left to itself, NumPy would turn ["cat", nan] into text, and round very large integers.
        flat = values and np.isscalar(values[0])
        values = _pack(values if flat else as_column(values, name, dtype=object).tolist())
        if not isinstance(values, np.ndarray):
            return values
    column = as_column(values, name)
    if column.dtype.kind in "OT":  # Python objects, or strings of any length
        return as_label_column(column.tolist(), name) if np.isscalar(column[0]) else list(column)
    if column.dtype.kind == "f":
        is_whole = (np.rint(column) == column) & np.isfinite(column)
        check_classes([column[is_whole.argmin()].item()], name)  # the first bad one, if any
    elif column.dtype.kind not in "biuU":
        check_classes([column[0]], name)
    return column


def encode(column: np.ndarray | list[Any], name: str) -> Labels:
    """Encode the result of `as_label_column`. `name` is what error messages call it."""
    if not isinstance(column, np.ndarray):
        return _encode_by_lookup(column, name)
    if column.dtype.kind != "U":
        low, high = int(column.min()), int(column.max())
        if high - low < min(len(column) + 2, 2**16) and max(-low, high) < 2**53:
            return _encode_by_subtraction(column, low, high)
    return _encode_by_search(column)


def tally(codes: np.ndarray, size: int, weights: np.ndarray | None = None) -> np.ndarray:
    """How often each of the numbers 0 to `size - 1` occurs, or the total weight of each."""
    if weights is None and size <= 32 and len(codes) > 10_000:  # passes over bytes beat bincount
        small = codes.astype(np.uint8, copy=False)
        return np.array([np.count_nonzero(small == code) for code in range(size)])
    # bincount refuses integers that may not fit an index, which has 32 bits in a browser.
    return np.bincount(codes.astype(np.intp, copy=False), weights, minlength=size)


def _pack(values: Any) -> Any:
    """Turn a list of machine-sized numbers into an array. Return any other list as it is."""
    if isinstance(values[0], int | np.integer):
        with suppress(TypeError, ValueError):
            column = np.frombuffer(bytearray(values), np.uint8)
            is_boolean = isinstance(values[0], bool) and column.max() <= 1
            return column.view(bool) if is_boolean else column
        with suppress(TypeError, OverflowError):
            return np.asarray(array("q", values))
    elif isinstance(values[0], float | np.floating):
        with suppress(TypeError, OverflowError):
            return np.asarray(array("d", values))
    elif isinstance(values[0], np.bool_) and set(map(type, values)) == {np.bool_}:
        return np.fromiter(values, bool, len(values))
    return values


def _encode_by_subtraction(column: np.ndarray, low: int, high: int) -> Labels:
    """For numbers that lie close together: the code is the distance from the lowest."""
    kind = column.dtype.kind
    code_type, modulus = (np.uint8, 2**8) if high - low < 2**8 else (np.uint16, 2**16)
    integers = column.astype(np.int64) if kind == "f" else column
    # Both sides wrap around alike, so the difference is right however large the labels are.
    codes = np.subtract(integers.astype(code_type), code_type(low % modulus))
    classes = list(range(low, high + 1))
    if len(classes) > 2:  # some of the numbers in between may be unused
        used = tally(codes, len(classes)) > 0
        if not used.all():
            classes = (low + np.flatnonzero(used)).tolist()
            codes = (np.cumsum(used) - 1).astype(code_type).take(codes)
    return Labels(list(map({"b": bool, "f": float}.get(kind, int), classes)), codes)


def _encode_by_search(column: np.ndarray) -> Labels:
    """For any other array: find each label in the sorted classes."""
    # A small sample usually shows every class, which saves sorting the whole column.
    sample = column[:: len(column) // 1000 + 1]
    classes = np.unique(sample)
    if len(classes) <= 100:
        codes = classes.searchsorted(column)
        if sample.size == column.size or (classes.take(codes, mode="clip") == column).all():
            return Labels(classes.tolist(), codes)
    classes, codes = np.unique(column, return_inverse=True)
    return Labels(classes.tolist(), codes)


def _encode_by_lookup(values: list[Any], name: str) -> Labels:
    """For Python objects: look each label up in a dict."""
    try:
        distinct = set(values)
    except TypeError:
        raise ValueError(f"{name} holds lists or arrays. Pass one label per sample.") from None
    classes = [label.item() if isinstance(label, np.generic) else label for label in distinct]
    check_classes(classes, name)
    classes.sort()
    code_of = {label: code for code, label in enumerate(classes)}
    return Labels(classes, np.fromiter(map(code_of.__getitem__, values), np.intp, len(values)))
