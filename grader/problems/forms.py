"""Reads a typed answer. Quizzes carry this file's text, so it needs only the standard library."""

import math
import re
from dataclasses import dataclass
from typing import Any

LONGEST_ANSWER = 300  # characters
_ROUNDING = 0.00501  # the most that rounding to two places can move a number
_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_THOUSANDS = r"[-+]?[1-9]\d{0,2}(?:[, ]\d{3})+"


class BadForm(ValueError):
    """The answer cannot be judged as it is typed. The message says how to type it."""


@dataclass(frozen=True)
class Form:
    """What sort of answer a problem takes. It tells nothing about which answer is right."""

    sort: str  # a key of _READERS
    size: int = 0  # how many options there are, or how many values to give

    @property
    def instruction(self) -> str:
        last = chr(ord("a") + max(self.size - 1, 0))
        return {
            "metric": "Give a fraction, a percentage, or a decimal to at least two places. "
            "Round only at the end.",
            "number": "Give a fraction, or a decimal to at least two places.",
            "count": "Give a whole number.",
            "letter": f"Give one letter, from a to {last}.",
            "letters": f"Give every letter that applies, from a to {last}, or the word none.",
            "labels": f"Give {self.size} labels, each 0 or 1, with spaces between them.",
            "counts": f"Give {self.size} whole numbers, with spaces between them.",
            "numbers": f"Give {self.size} numbers, with spaces between them.",
        }[self.sort]

    def read(self, typed: str) -> Any:
        """A number, a list of numbers, or letters in alphabetical order."""
        text = typed.strip().lower().replace("\N{MINUS SIGN}", "-").removesuffix(".")
        try:
            if len(text) > LONGEST_ANSWER:
                raise ValueError
            if self.sort in ("metric", "number", "count"):
                return _one_value([_READERS[self.sort](side, 0) for side in _sides(text)])
            return _READERS[self.sort](text, self.size)
        except BadForm:
            raise
        except (ValueError, ArithmeticError):
            raise BadForm(self.instruction) from None


def _sides(text: str) -> list[str]:
    """The numbers in `recall = 2/3 = 0.67` or `£5`."""
    sides = [side.strip().removeprefix("£") for side in re.split("[=≈]", text)]
    is_named = len(sides) > 1 and re.fullmatch(r"([a-z][\w.-]*)?", sides[0])
    return sides[1:] if is_named else sides


def _one_value(values: list[Any]) -> Any:
    """The first, if the others are only that rounded."""
    if any(abs(value - values[0]) > _ROUNDING for value in values):
        raise BadForm("Those numbers are not equal. Give just one.")
    return values[0]


def _decimal(text: str) -> float:
    text = text.strip()
    if re.fullmatch(_THOUSANDS, text) and text.count(",") == 1:
        raise BadForm(f"{text} can be read in two ways. Write it with no comma.")
    if not re.fullmatch(_DECIMAL, text := text.replace(",", ".")):
        raise ValueError
    return _finite(float(text))


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError
    return value


def _number(text: str, size: int = 0) -> float:
    if text.endswith("%"):
        return _decimal(text[:-1]) / 100
    top, slash, bottom = text.partition("/")
    return _finite(_count_or_decimal(top) / _count_or_decimal(bottom)) if slash else _decimal(text)


def _count_or_decimal(text: str) -> float:
    text = text.strip()
    return float(re.sub("[, ]", "", text)) if re.fullmatch(_THOUSANDS, text) else _decimal(text)


def _metric(text: str, size: int) -> float:
    value = _number(text)
    if 1 < value <= 100 and not set(text) & {"%", "/"} and (value % 1 == 0 or value > 10):
        raise BadForm(f"If you mean {text} per cent, write {text}%. Otherwise give a fraction.")
    return value


def _count(text: str, size: int = 0) -> int:
    value = _count_or_decimal(text)
    if value < 0 or value % 1:
        raise ValueError
    return int(value)


def _letters(text: str, size: int) -> str:
    if text == "none":
        return ""
    letters = set(re.sub(r"\band\b|[\s,;&()\[\]{}'\"]", "", text))
    if not letters or not letters <= set("abcdefghijklmnopqrstuvwxyz"[:size]):
        raise ValueError
    return "".join(sorted(letters))


def _letter(text: str, size: int) -> str:
    if len(letter := _letters(text, size)) != 1:
        raise ValueError
    return letter


def _items(text: str, size: int) -> list[str]:
    """Commas part the values, unless they can only be decimal commas: `0,5 0,25`."""
    text = re.sub(r"\s*/\s*", "/", re.sub(r"[()\[\]]", " ", text))
    text = re.sub(r"\s+%", "%", text)
    for separators in (r"[\s;,]+", r",?[\s;]+"):
        if len(items := list(filter(None, re.split(separators, text)))) == size:
            return items
    raise ValueError


def _labels(text: str, size: int) -> list[int]:
    digits = re.sub(r"[\s;,()\[\]]", "", text)
    if len(digits) != size or set(digits) - {"0", "1"}:
        raise ValueError
    return [int(digit) for digit in digits]


_READERS = {
    "metric": _metric,  # usually between 0 and 1, so a bare 75 is queried
    "number": _number,
    "count": _count,
    "letter": _letter,
    "letters": _letters,
    "labels": _labels,
    "counts": lambda text, size: [_count(item) for item in _items(text, size)],
    "numbers": lambda text, size: [_number(item) for item in _items(text, size)],
}

METRIC, NUMBER, COUNT = Form("metric"), Form("number"), Form("count")
