"""What the tasks of this lesson have in common."""

from collections.abc import Callable, Iterator
from typing import Any

from grader.exercises import Mistake

Cases = Iterator[tuple[Any, ...]]

ARGUMENT_ORDER = "scikit-learn takes the truth first, then the predictions."


def slip(name: str, does: str, nudge: str, faulty: Callable[..., Any]) -> Mistake:
    return Mistake(name, f"Your function {does}.", nudge, faulty)
