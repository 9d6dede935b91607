"""What a notebook calls: `check`, `hint`, `solution` and `progress`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.checking.notebook import CheckFailed, check, hint, progress, solution

__all__ = ["CheckFailed", "check", "hint", "progress", "solution"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line and the sandbox never import the exercises.
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    from grader.checking import notebook

    return getattr(notebook, name)
