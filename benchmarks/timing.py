"""What the benchmarks share."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from grader import folders

COURSE = [sys.executable, "-m", "grader"]
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
}


def seconds(action: Callable[[], Any]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def run(command: Sequence[Any], cwd: Path | None = None) -> str:
    options: dict[str, Any] = {"cwd": cwd, "env": ENVIRONMENT, "encoding": "utf-8"}
    return subprocess.run(command, check=True, capture_output=True, **options).stdout


@cache
def executed(lesson: str) -> tuple[Any, float]:
    """The solved lesson run in a new kernel, and how long that took."""
    path = folders.notebook_path(folders.SHIPPED / "solutions", lesson)
    notebook = nbformat.read(path, 4)
    client = NotebookClient(
        notebook,
        resources={"metadata": {"path": str(path.parent)}},
        extra_arguments=["--log-level=ERROR"],
    )
    return notebook, seconds(client.execute)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
