"""Data sets, figures and interactive explorers for the lessons.

Names load on first use, so reading a data set does not import matplotlib or ipywidgets.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from explore import figures
    from explore.datasets import load, load_capstone, load_jobs, load_people
    from explore.widgets import (
        AveragingExplorer,
        CalibrationExplorer,
        CountsExplorer,
        FBetaExplorer,
        PrevalenceExplorer,
        RocBuilder,
        ThresholdExplorer,
    )

__all__ = [
    "AveragingExplorer",
    "CalibrationExplorer",
    "CountsExplorer",
    "FBetaExplorer",
    "PrevalenceExplorer",
    "RocBuilder",
    "ThresholdExplorer",
    "figures",
    "load",
    "load_capstone",
    "load_jobs",
    "load_people",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "figures":
        return import_module("explore.figures")
    home = "explore.datasets" if name.startswith("load") else "explore.widgets"
    return getattr(import_module(home), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
