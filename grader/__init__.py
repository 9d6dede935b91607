"""What a notebook calls: `check`, `hint`, `solution`, `progress` and `practice`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.checking.notebook import CheckFailed, check, hint, progress, solution
    from grader.practising.notebook import practice

__all__ = ["CheckFailed", "check", "hint", "practice", "progress", "solution"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line and the sandbox never import the exercises.
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    package = "practising" if name == "practice" else "checking"
    return getattr(import_module(f"grader.{package}.notebook"), name)
