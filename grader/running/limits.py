"""What one notebook may use."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from grader.errors import UserError

# In the scratch folder: four bytes that say which statement or call is using its time.
PROGRESS_FILE = ".progress"


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 10  # for each top-level statement of a cell
    call_seconds: float = 5  # for each call of an answer
    memory_mb: float = 2048
    processes: float = 32  # processes and threads alive at once, besides the notebook's own
    output_kb: float = 64  # printed by one cell; the rest is dropped
    disk_mb: float = 100

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> "Limits":
        names = [field.name for field in fields(cls)]
        for name, value in settings.items():
            if name not in names:
                raise UserError(f"[limits] has no setting {name!r}. It has {', '.join(names)}.")
            least = 0 if name == "processes" else 0.01
            if type(value) not in (int, float) or not least <= value < 1e9:
                raise UserError(f"[limits] {name} must be a positive number, not {value!r}.")
        return cls(**settings)
