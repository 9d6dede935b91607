"""Proves the sandbox on this machine: a confined child tries what students' code must not do."""

import os
import signal
import socket
import tempfile
from collections.abc import Callable
from pathlib import Path

from grader.running.confine import Confinement

_HELD = "held"


def why_unproved(confinement: Confinement) -> str:
    """Empty when every attempt was refused."""
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:
        outside = Path(folder)
        (outside / "canary").touch()
        (outside / "scratch").mkdir()
        reading, writing = os.pipe()
        if not (pid := os.fork()):
            try:
                os.write(writing, _trial(confinement, outside).encode())
            finally:
                os._exit(0)
        os.close(writing)
        with os.fdopen(reading, encoding="utf-8") as pipe:
            report = pipe.read()
        os.waitpid(pid, 0)
    return "" if report == _HELD else report or "a trial process died as it was being confined"


def _trial(confinement: Confinement, outside: Path) -> str:
    parent = os.getppid()
    try:
        confinement.enter(outside / "scratch")
        (outside / "scratch" / "allowed").write_bytes(b".")
    except OSError as error:
        return f"this system refused to set up the sandbox ({error})"
    attempts: dict[str, Callable[[], object]] = {
        "read a private file": (outside / "canary").read_bytes,
        "write outside its folder": lambda: (outside / "written").write_bytes(b"."),
        "open a socket": lambda: socket.socket(socket.AF_UNIX).close(),
        "signal another process": lambda: os.kill(parent, signal.SIGURG),  # ignored by default
    }
    escapes = [name for name, attempt in attempts.items() if not _is_refused(attempt)]
    return f"in a trial, confined code could still {' and '.join(escapes)}" if escapes else _HELD


def _is_refused(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except PermissionError:
        return True
    return False
