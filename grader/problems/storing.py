"""A problem as JSON. Quizzes keep their keys this way, so every later release must read it."""

from dataclasses import asdict, replace
from fractions import Fraction
from typing import Any

from grader.problems.exhibits import Exhibit, Grid, Line, Listing, Plot
from grader.problems.forms import Form
from grader.problems.model import Problem, Slip


def to_json(problem: Problem) -> dict[str, Any]:
    exhibits = [[type(one).__name__.lower(), asdict(one)] for one in problem.exhibits]
    return _plain(vars(problem) | {"exhibits": exhibits})


def from_json(data: dict[str, Any]) -> Problem:
    parts: dict[str, Any] = {
        "exhibits": [_exhibit(*one) for one in data["exhibits"]],
        "form": Form(**data["form"]),
        "slips": [Slip(**slip) for slip in data["slips"]],
    }
    return Problem(**data | parts)


def _exhibit(sort: str, data: dict[str, Any]) -> Exhibit:
    if sort == "plot":
        return replace(Plot(**data), lines=[Line(**line) for line in data["lines"]])
    return {"grid": Grid, "listing": Listing}[sort](**data)


def _plain(value: Any) -> Any:
    if value is None or type(value) in (str, int, float, bool):
        return value
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    if isinstance(value, Form | Slip):
        return _plain(asdict(value))
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Fraction):
        return float(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    raise TypeError(f"{value!r} is not a number, a text, a list or a dict, so cannot be stored")
