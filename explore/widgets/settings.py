"""Checks on what an explorer is given, with errors that say how to fix the call."""

import math
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import Any

from traitlets import TraitType


def checked_number(name: str, value: Any, low: float, high: float, *, whole: bool = False) -> float:
    """The value as a Python number, if it lies from low to high."""
    if isinstance(value, Real) and low <= float(value) <= high:
        if not whole:
            return float(value)
        if float(value).is_integer():
            return int(float(value))
    kind = "a whole number" if whole else "a number"
    ends = (f"{end:,f}".rstrip("0").rstrip(".") for end in (low, high))
    span = f" from {' to '.join(ends)}" if math.isfinite(low) else ""
    raise ValueError(f"{name} must be {kind}{span}, not {value!r}.")


def checked_names(name: str, given: Iterable[str], choices: Collection[str]) -> tuple[str, ...]:
    """The names in order, once each. A lone string counts as one name."""
    if not isinstance(given, Iterable):
        raise ValueError(f"{name} must be a list of names from: {', '.join(choices)}.")
    names = [given] if isinstance(given, str) else list(given)
    for one in names:
        if not isinstance(one, str) or one not in choices:
            raise ValueError(f"{name} has no choice {one!r}. Choose from: {', '.join(choices)}.")
    return tuple(dict.fromkeys(names))


class Number(TraitType):  # not generic in traitlets 5.7, which Colab has
    """A trait for a number in a range. Unlike traitlets' own, it takes NumPy's numbers too."""

    def __init__(self, low: float = -math.inf, high: float = math.inf, *, whole: bool = False):
        super().__init__(default_value=low)
        self.low, self.high, self.whole = low, high, whole

    def validate(self, obj: object, value: Any) -> Any:
        return checked_number(str(self.name), value, self.low, self.high, whole=self.whole)


class ByName(dict[str, float]):
    """A number for each model. A change in place would never reach the view, so it is refused."""

    def __setitem__(self, name: str, value: float) -> None:
        raise TypeError(f"Assign a dict instead, as in w.threshold = {{{name!r}: {value!r}}}.")

    def update(self, *args: Any, **kwargs: Any) -> None:
        raise TypeError("Assign a dict instead, as in w.threshold = {name: 0.5}.")

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)  # a copy is an ordinary dict


class NumberOrNamed(Number):
    """A number, unless its first value is a `ByName`.

    Then a number sets every name, and a dict sets those that it has.
    """

    def validate(self, obj: Any, value: Any) -> Any:
        now = obj._trait_values.get(self.name)
        if now is None and isinstance(value, ByName):
            return value
        if not isinstance(now, ByName):
            return super().validate(obj, value)
        given = value if isinstance(value, Mapping) else dict.fromkeys(now, value)
        checked_names(str(self.name), map(str, given), now)
        changes = {str(name): Number.validate(self, obj, one) for name, one in given.items()}
        return ByName(now | changes)


class ThreeNumbers(Number):
    """A trait for three numbers in a range, one for each class."""

    def __init__(self, low: float, high: float, *, whole: bool = False):
        super().__init__(low, high, whole=whole)
        self.default_value = (low, low, low)

    def validate(self, obj: object, value: Any) -> Any:
        if not isinstance(value, Collection) or len(value) != 3:
            raise ValueError(f"{self.name} must be three numbers, one a class, not {value!r}.")
        name = f"Each of {self.name}"
        return tuple(
            checked_number(name, one, self.low, self.high, whole=self.whole) for one in value
        )
