"""Finds the kinds of problem: every `Kind` that a file in `kinds/` declares."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

from grader.problems import kinds
from grader.problems.model import Kind


def declared_in(names: Mapping[str, Any]) -> list[Kind]:
    return [value for value in names.values() if isinstance(value, Kind)]


@cache
def load() -> dict[str, Kind]:
    """By name, in the order of the lessons."""
    modules = pkgutil.iter_modules(kinds.__path__, f"{kinds.__name__}.")
    found = [kind for m in modules for kind in declared_in(vars(importlib.import_module(m.name)))]
    return {kind.name: kind for kind in sorted(found, key=lambda kind: kind.lesson)}
