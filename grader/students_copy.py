"""What a students' wheel knows about its class. The full package has none of this."""

import json
from dataclasses import dataclass
from functools import cache

from grader import folders

RULES_FILE = "class.json"
EXTRA = "desktop"  # what the commands need, beyond a lesson


@dataclass(frozen=True)
class LessonRules:
    with_solutions: bool
    checks: list[str]  # in the lesson's order
    answers: list[str]  # every name that `solution` may be asked for


def is_installed() -> bool:
    return (folders.SHIPPED / RULES_FILE).is_file()


@cache
def lessons() -> dict[str, LessonRules]:
    """Each lesson that has gone out."""
    if not is_installed():
        return {}
    rules = json.loads((folders.SHIPPED / RULES_FILE).read_bytes())
    return {name: LessonRules(**one) for name, one in rules["lessons"].items()}


def shows_solution(name: str) -> bool | None:
    """The rule of the lesson that asks for `name`, or None if no lesson here does."""
    rules = [one.with_solutions for one in lessons().values() if name in one.answers]
    return any(rules) if rules else None
