"""Concept questions: a choice or a number, with a reason for each wrong answer."""

from collections.abc import Mapping, Sequence
from typing import Any

from grader.exercises.model import Finding, Question


def choice(name: str, *, right: str, wrong: Mapping[str, str], hints: Sequence[str]) -> Question:
    """`wrong` maps each other letter to the reason why it is wrong."""
    options = ", ".join(f'`"{letter}"`' for letter in sorted([right, *wrong]))

    def judge(value: Any) -> Finding | None:
        letter = value.strip(" ().").lower() if isinstance(value, str) else ""
        if letter == right:
            return None
        if letter in wrong:
            return Finding(f"chose ({letter})", f"You chose ({letter}). {wrong[letter]}", "")
        return Finding(
            "gave no option", "That is not one of the options.", f"Give one of {options}."
        )

    return Question(name, judge, hints, list(wrong), {"right": right, "wrong": list(wrong.items())})


def number(
    name: str, *, right: float, within: float, wrong: Mapping[float, str], hints: Sequence[str]
) -> Question:
    """`wrong` maps tempting numbers to the reasoning that leads to each."""

    def near(value: float, target: float) -> bool:
        return abs(value - target) <= within + 1e-12

    def judge(value: Any) -> Finding | None:
        if not isinstance(value, int | float):
            return _not_a_number(value)
        if near(value, right):
            return None
        for tempting, reason in wrong.items():
            if near(value, tempting):
                return Finding(f"answered {tempting:.3g}", f"You gave {value:g}. {reason}", "")
        if 0 < right < 1 and near(value / 100, right):
            return Finding(
                "gave a percentage", "You gave a percentage.", "Give a fraction between 0 and 1."
            )
        return Finding(
            "gave another number",
            f"You gave {value:g}, which is not it.",
            f'Work it through on paper, or run `hint("{name}")`.',
        )

    as_data = {"right": right, "within": within, "wrong": list(wrong.items())}
    return Question(name, judge, hints, list(wrong), as_data)


def _not_a_number(value: Any) -> Finding:
    if isinstance(value, list) and len(value) > 1 and all(type(part) is int for part in value):
        return Finding(
            "put a comma in a number",
            f"Python reads your answer as {len(value)} numbers, because a comma separates values.",
            "Write one number with no commas, such as `12500` or `0.25`.",
        )
    if isinstance(value, str):
        return Finding(
            "gave no number",
            "That is text, not a single number.",
            "Write it with no quotes, commas or units, such as `12500`, `0.25` or `1 / 4`.",
        )
    return Finding(
        "gave no number", "That is not a single number.", "Give one, such as `0.25` or `1 / 4`."
    )
