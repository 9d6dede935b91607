"""Answers as plain data, and the one comparison that every judge uses."""

import copy
import io
import math
import numbers
from collections.abc import Iterator, Mapping, MappingView
from typing import Any

import numpy as np

OBJECT = "<object>"  # the key of a dict that stands for a value with no plain form
MOST_ITEMS = 50_000
_SIMPLE = (bool, float, type(None))
_WHOLE, _SEQUENCES = (int, np.integer), (list, tuple, range)


def to_plain(value: Any) -> Any:
    """Numbers, text, lists and dicts, so that nothing a student defined takes part in judging."""
    if type(value) is float:
        return value
    try:
        return _convert(value, [MOST_ITEMS], depth=0)
    except OverflowError:
        return {OBJECT: f"very large {type(value).__name__}"}


def _convert(value: Any, room: list[int], depth: int) -> Any:
    room[0] -= 1
    if room[0] < 0 or depth > 8:
        raise OverflowError
    if type(value) in _SIMPLE:
        return value
    if isinstance(value, _WHOLE):
        return int(value) if abs(int(value)) < 2**64 else float(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, _SEQUENCES):
        return [_convert(item, room, depth + 1) for item in value]
    if type(value) is np.ndarray:
        return _from_array(value, room, depth)
    return _convert_rare(value, room, depth)


def _convert_rare(value: Any, room: list[int], depth: int) -> Any:
    if isinstance(value, str):
        return str(value)[:5000]
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, numbers.Real) or type(value).__name__ == "Decimal":
        return float(value)
    if isinstance(value, MappingView | Iterator) and not isinstance(value, io.IOBase):
        return [_convert(item, room, depth + 1) for item in _unspent(value)]
    if isinstance(value, Mapping):
        return {str(key): _convert(item, room, depth + 1) for key, item in value.items()}
    if hasattr(type(value), "__array__") and not isinstance(value, np.generic):
        return _from_array(np.asarray(value), room, depth)
    return {OBJECT: "function" if callable(value) else type(value).__name__}


def _from_array(array: np.ndarray, room: list[int], depth: int) -> Any:
    if array.size > room[0]:
        raise OverflowError
    if array.dtype.kind in "biuf":
        room[0] -= array.size
        return array.astype(float).tolist() if array.itemsize > 8 else array.tolist()
    return _convert(array.tolist(), room, depth + 1)


def _unspent(items: Any) -> Any:
    """Reading a `zip` or a `map` uses it up, so read a copy. A generator cannot be copied."""
    try:
        return copy.deepcopy(items) if isinstance(items, Iterator) else items
    except (TypeError, copy.Error):
        return items


def is_number(value: Any) -> bool:
    return isinstance(value, int | float)


def is_object(value: Any) -> bool:
    return isinstance(value, dict) and OBJECT in value


def same(got: Any, expected: Any, tolerance: float) -> bool:
    """Strict on shape and value, easy on type. Both sides are plain data."""
    if got == expected:
        return True
    if isinstance(expected, list):
        return (
            isinstance(got, list)
            and len(got) == len(expected)
            and all(same(a, b, tolerance) for a, b in zip(got, expected, strict=True))
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(same(got[key], expected[key], tolerance) for key in expected)
        )
    if not (is_number(got) and is_number(expected)):
        return False
    if math.isnan(got) or math.isnan(expected):
        return math.isnan(got) and math.isnan(expected)
    if math.isclose(got, expected, rel_tol=tolerance, abs_tol=tolerance):
        return True
    # Arithmetic done in float32 is right to that type's precision.
    return math.isclose(got, expected, rel_tol=3e-7) and got != round(got, 6) and _is_float32(got)


def _is_float32(value: float) -> bool:
    return abs(value) < 1e30 and float(np.float32(value)) == value


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def shape(value: Any) -> Any:
    """The value with each number or text replaced by its kind."""
    if isinstance(value, list):
        return [shape(item) for item in value]
    if isinstance(value, dict):
        return {key: shape(item) for key, item in value.items()}
    return "number" if is_number(value) else type(value).__name__


def describe(value: Any) -> str:
    """What kind of thing a value is: "a single number", "2 by 3 values"."""
    if value == {OBJECT: "function"}:
        return "a function that has not been called"
    if is_object(value):
        return f"an object of type `{str(value[OBJECT])[:40]}`"
    if isinstance(value, dict):
        return "a dict with the keys " + ", ".join(f"`{key[:20]}`" for key in list(value)[:8])
    if isinstance(value, list):
        widths = {len(row) if isinstance(row, list) else None for row in value}
        if len(widths) == 1 and None not in widths:
            return f"{len(value)} by {widths.pop()} values"
        return f"a sequence of {len(value)} item{'' if len(value) == 1 else 's'}"
    if value is None:
        return "`None`"
    return "text" if isinstance(value, str) else "a single number"
