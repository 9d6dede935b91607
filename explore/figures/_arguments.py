"""Names a call by the values of its arguments, the same way on every platform."""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np

# Sums taken in another order differ in their last bits, which no figure can show.
_BITS_COMPARED = 40


def call_key(name: str, arguments: Mapping[str, Any]) -> str | None:
    """None if an argument is not plain data, so that there is no telling what it draws."""
    try:
        described = repr(_by_value(arguments))
    except TypeError:
        return None
    return f"{name}-{_digest(described.encode())}"


def _by_value(value: Any) -> Any:
    if value is None:
        return None
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Mapping):  # its order is the order of the bars or curves
        return {"items": [(_by_value(key), _by_value(item)) for key, item in value.items()]}
    if not isinstance(value, int | float | list | tuple | range | np.ndarray | np.generic):
        raise TypeError(value)
    if (numbers := _as_numbers(value)) is not None:
        if numbers.dtype.kind == "f" and np.asarray(value).itemsize < 8:
            # A threshold is rounded to the type of the scores, so float32 can draw differently.
            return np.asarray(value).dtype.name, numbers.shape, _digest(numbers.tobytes())
        return numbers.dtype.kind, numbers.shape, _digest(numbers.tobytes())
    return [_by_value(item) for item in value]  # type: ignore[union-attr]


def _as_numbers(value: Any) -> np.ndarray | None:
    """At one width for each kind. Kinds stay apart: as labels, 1, 1.0 and True read differently."""
    try:
        array = np.asarray(value)
    except ValueError:  # rows of different lengths
        return None
    if array.dtype.kind == "f":
        fraction, exponent = np.frexp(array.astype(float))
        return np.ldexp(np.rint(fraction * 2.0**_BITS_COMPARED), exponent - _BITS_COMPARED)
    if array.dtype.kind in "iu":
        return array.astype(np.int64)
    return array if array.dtype.kind == "b" else None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]
