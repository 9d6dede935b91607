"""Finds exercises by name: the course's own, and those that a class's folder or wheel adds."""

import difflib
import importlib
import pkgutil
import runpy
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grader import exercises, folders, students_copy
from grader.errors import UserError
from grader.exercises import frozen
from grader.exercises.model import Exercise, Question


@dataclass(frozen=True)
class Registry:
    items: dict[str, Exercise | Question]  # in teaching order
    lesson_of: dict[str, str]

    def __getitem__(self, name: str) -> Exercise | Question:
        if isinstance(name, str) and name in self.items:
            return self.items[name]
        raise unknown(str(getattr(name, "__name__", name)), self.items)

    def functions(self) -> list[Exercise]:
        return [item for item in self.items.values() if isinstance(item, Exercise)]

    def before(self, name: str) -> list[Exercise]:
        """The functions that an answer to `name` may build on."""
        names = list(self.items)
        earlier = set(names[: names.index(name)])
        return [exercise for exercise in self.functions() if exercise.name in earlier]


def closest(word: str, names: Iterable[str], cutoff: float = 0.6) -> str:
    """The name that `word` is most like, whatever its capitals. Empty if none is close."""
    by_lower = {name.lower(): name for name in names}
    close = difflib.get_close_matches(word.lower(), by_lower, n=1, cutoff=cutoff)
    return by_lower[close[0]] if close else ""


def unknown(name: str, names: Iterable[str]) -> UserError:
    close = closest(name, names)
    advice = f'Did you mean "{close}"?' if close else "Copy the name from its `check` cell."
    return UserError(f'There is no exercise called "{name}". {advice}')


def read(course: Path | None = None) -> Registry:
    registry = Registry({}, {})
    for module in pkgutil.iter_modules(exercises.__path__):
        if module.name.startswith("lesson_"):
            for item in importlib.import_module(f"{exercises.__name__}.{module.name}").EXERCISES:
                registry.items[item.name] = item
                registry.lesson_of[item.name] = module.name.removeprefix("lesson_")
    for _, item in declared_in(course) if course else []:
        registry.items[item.name] = item
    # Hand-outs of version 0.1 have theirs in the folder.
    for folder in filter(None, [course, folders.SHIPPED]):
        for item in map(frozen.thaw, sorted(folder.glob(f"exercises/*{frozen.SUFFIX}"))):
            registry.items[item.name] = item
    return Registry(registry.items, _as_released(registry.lesson_of))


def _as_released(lesson_of: dict[str, str]) -> dict[str, str]:
    """A class may have added exercises to a lesson, or dropped some."""
    released = students_copy.lessons()
    others = {name: lesson for name, lesson in lesson_of.items() if lesson not in released}
    return others | {name: lesson for lesson, rules in released.items() for name in rules.checks}


load = cache(read)


def declared_in(course: Path) -> list[tuple[Path, Exercise | Question]]:
    """A class's own exercises, each with its file."""
    paths = sorted(course.glob("exercises/*.py"))
    return [(path, item) for path in paths for item in read_file(path)]


def read_file(path: Path) -> list[Exercise | Question]:
    try:
        return list(runpy.run_path(str(path))["EXERCISES"])
    except Exception as error:
        raise UserError(
            f"{path} could not be loaded ({type(error).__name__}: {error}). "
            "It must run as Python and define a list called EXERCISES."
        ) from error
