"""Which kinds a quiz has: those that the instructor names, and a balanced choice of others."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from copy import copy
from random import Random

from grader.errors import UserError
from grader.exercises.registry import closest
from grader.problems.model import Kind, Style

MOST_POINTS = 1000
# Mostly numbers, since a letter can be guessed.
_WEIGHTS = {Style.WORK_OUT: 3, Style.READ: 2}
_SHARE_OF_LISTS = 0.2  # questions that ask for several counts feel alike, whatever their lesson


def lessons_meant(text: str, known: Collection[int]) -> list[int]:
    """From `1-8` or `3,5,7-9`."""
    lessons: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d{1,3})\s*(?:[-–]\s*(\d{1,3})\s*)?", part)
        if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
            raise UserError(f"Write --lessons like 1-8 or 3,5,7-9, not {text!r}.")
        lessons.update(span)
    if unknown := sorted(lessons.difference(known)):
        have = ", ".join(map(str, sorted(set(known))))
        raise UserError(f"There are no problems for lesson {unknown[0]}, only for {have}.")
    return sorted(lessons)


def kind_meant(text: str, known: Collection[str]) -> tuple[str, float]:
    """Its name and points, from `KIND` or `KIND=2`."""
    name, has_points, points = (part.strip() for part in text.partition("="))
    if name not in known:
        advice = f"Did you mean {close}? " if (close := closest(name, known)) else ""
        raise UserError(f"There is no kind called {name!r}. {advice}`quiz --list` shows them all.")
    if has_points and not (re.fullmatch(r"\d*\.?\d+", points) and float(points) <= MOST_POINTS):
        raise UserError(f"Give points from 0 to {MOST_POINTS}, as in {name}=2, not {points!r}.")
    return name, float(points or 1)


def around(
    named: Sequence[Kind], others: Sequence[Kind], count: int, rng: Random
) -> tuple[int, list[Kind]]:
    """How many of `named` must be put in, and what is added to those, which includes the rest.

    So naming one more kind that the quiz has already, to change its points, moves no other.
    """
    for forced in range(len(named) + 1):
        added, rest = filled_up(named[:forced], others, count, copy(rng)), named[forced:]
        if len(rest) == sum(kind in rest for kind in added):
            break
    return forced, added


def filled_up(named: Sequence[Kind], others: Sequence[Kind], count: int, rng: Random) -> list[Kind]:
    """What to add to `named` to have `count`: spread over lessons, then styles, then topics."""
    chosen = list(named)
    left = [kind for kind in rng.sample(others, len(others)) if kind not in named]
    lists = {kind.name for kind in others if kind.version(0).form.sort == "counts"}
    while left and len(chosen) < count:
        has_enough_lists = sum(kind.name in lists for kind in chosen) >= count * _SHARE_OF_LISTS
        varied = [kind for kind in left if not (has_enough_lists and kind.name in lists)]
        chosen.append(_least_like(chosen, varied or left))
        left.remove(chosen[-1])
    return chosen[len(named) :]


def _least_like(chosen: Sequence[Kind], left: Sequence[Kind]) -> Kind:
    used = Counter(trait for k in chosen for trait in (k.lesson, k.style, ("topic", k.topic)))

    def sameness(kind: Kind) -> tuple[float, ...]:
        style = (used[kind.style] + 1) / _WEIGHTS.get(kind.style, 1)
        return used[kind.lesson], style, used["topic", kind.topic]

    return min(left, key=sameness)
