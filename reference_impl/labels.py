"""Read a column of class labels, whatever it arrives in, as small whole numbers."""

from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from reference_impl.checks import as_column, check_same_length, preview

Label: TypeAlias = Any  # a whole number, a boolean or a string

# Integer labels that lie closer together than this are numbered by subtraction.
_NARROW_RANGE = 256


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


def read_labels(values: ArrayLike, name: str) -> Labels:
    """Check and encode one column. `name` is what error messages call it."""
    if isinstance(values, list) and values and np.isscalar(values[0]):
        return _encode_objects(values, name)
    # Left to itself, NumPy would turn ["cat", nan] into text, and round very large integers.
    column = as_column(values, name, dtype=object if isinstance(values, list | tuple) else None)
    if column.dtype.kind in "OT":  # Python objects, or strings of any length
        return _encode_objects(column.tolist(), name)
    if column.dtype.kind in "biu":
        return _encode_integers(column)
    labels = _encode_by_search(column)
    _check_classes(labels.classes, name)
    return labels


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
    if hasattr(y_true, "dtype") and hasattr(y_pred, "dtype"):
        first, second = as_column(y_true, "y_true"), as_column(y_pred, "y_pred")
        # Arrays of these kinds can hold nothing but valid labels, so they need no encoding.
        if first.dtype.kind == second.dtype.kind and first.dtype.kind in "biuU":
            check_same_length(first, second, ("y_true", "y_pred"))
            return first == second
        y_true, y_pred = first, second
    truth, prediction = read_pair(y_true, y_pred)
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
            f"Name the positive class, as in pos_label={classes[1]!r}."
        )


def tally(codes: np.ndarray, size: int) -> np.ndarray:
    """How often each of the numbers 0 to `size - 1` occurs."""
    if size <= 32 and len(codes) > 10_000:  # a few passes over bytes beat one bincount
        small = codes.astype(np.uint8, copy=False)
        return np.array([np.count_nonzero(small == code) for code in range(size)])
    return np.bincount(codes, minlength=size)


def _encode_integers(column: np.ndarray) -> Labels:
    low, high = int(column.min()), int(column.max())
    if high - low >= _NARROW_RANGE:
        return _encode_by_search(column)
    # Bytes wrap around at 256, so the difference is right however large the labels are.
    codes = column.astype(np.uint8) - np.uint8(low % 256)
    classes = list(range(low, high + 1))
    if len(classes) > 2:  # some of the numbers in between may be unused
        used = tally(codes, len(classes)) > 0
        if not used.all():
            classes = [low + offset for offset in np.flatnonzero(used).tolist()]
            codes = (np.cumsum(used) - 1).astype(np.uint8).take(codes)
    return Labels(list(map(bool, classes)) if column.dtype.kind == "b" else classes, codes)


def _encode_by_search(column: np.ndarray) -> Labels:
    # A hundred samples usually show every class, which saves sorting the whole column.
    classes = np.unique(column[:: len(column) // 100 + 1])
    codes = classes.searchsorted(column)
    missed = classes.take(codes, mode="clip") != column
    if missed.any():
        classes = np.union1d(classes, column[missed])
        codes = classes.searchsorted(column)
    return Labels(classes.tolist(), codes)


def _encode_objects(values: list[Any], name: str) -> Labels:
    if isinstance(values[0], int):
        with suppress(TypeError, ValueError):  # the usual case: every label fits in a byte
            column = np.frombuffer(bytearray(values), np.uint8)
            is_boolean = isinstance(values[0], bool) and column.max() <= 1
            return _encode_integers(column.view(bool) if is_boolean else column)
    try:
        distinct = set(values)
    except TypeError:
        raise ValueError(f"{name} holds lists or arrays. Pass one label per sample.") from None
    classes = [label.item() if isinstance(label, np.generic) else label for label in distinct]
    _check_classes(classes, name)
    classes.sort()
    code_of = {label: code for code, label in enumerate(classes)}
    return Labels(classes, np.fromiter(map(code_of.__getitem__, values), np.intp, len(values)))


def _check_same_kind(first: list[Label], second: list[Label], names: tuple[str, str]) -> None:
    if isinstance(first[0], str) != isinstance(second[0], str):
        raise ValueError(
            f"{names[0]} holds {preview(first)} but {names[1]} holds {preview(second)}. "
            "Use strings in both, or numbers in both."
        )


def _check_classes(classes: list[Any], name: str) -> None:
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
