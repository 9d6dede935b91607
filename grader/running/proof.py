"""Proves the sandbox on this machine: a confined child tries what students' code must not do."""

import os
import signal
import socket
import sysconfig
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from grader.running.confine import Confinement, OwnUser

_HELD = "held"
Attempts = dict[str, Callable[[], object]]


def why_unproved(confinement: Confinement) -> str:
    """Empty when every attempt was refused."""
    with tempfile.TemporaryDirectory(dir=confinement.place) as folder:
        outside = Path(folder)
        outside.chmod(0o711)  # another user must reach the scratch folder
        (outside / "canary").touch(0o600)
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
        confinement.clear_up()
    return "" if report == _HELD else report or "a trial process died as it was being confined"


def _trial(confinement: Confinement, outside: Path) -> str:
    attempts, library = _attempts(confinement, outside), Path(sysconfig.get_path("stdlib"))
    try:
        confinement.enter(outside / "scratch")
        (outside / "scratch" / "allowed").write_bytes(b".")
    except OSError as error:
        return f"this system refused to set up the sandbox ({error})"
    if escapes := [name for name, attempt in attempts.items() if not _is_refused(attempt)]:
        return f"in a trial, confined code could still {' and '.join(escapes)}"
    if _is_refused(partial(os.listdir, library)):
        return f"confined code cannot read Python's own library, {library}"
    return _HELD


def _attempts(confinement: Confinement, outside: Path) -> Attempts:
    parent = os.getppid()
    attempts: Attempts = {
        "read a private file": (outside / "canary").read_bytes,
        "write outside its folder": lambda: (outside / "written").write_bytes(b"."),
        "open a socket": lambda: socket.socket(socket.AF_UNIX).close(),
        "signal another process": lambda: os.kill(parent, signal.SIGURG),  # ignored by default
    }
    if isinstance(confinement, OwnUser):
        del attempts["open a socket"]  # only seccomp refuses that, and there may be none
        attempts |= {f"open {path}": _way_into(path) for path in sorted(confinement.secret)}
        attempts["become root"] = partial(os.setuid, 0)
    return attempts


def _way_into(path: Path) -> Callable[[], object]:
    """A folder that cannot be listed still gives up its files by name, if it can be entered."""
    return partial(os.chdir, path) if path.is_dir() else path.read_bytes


def _is_refused(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except PermissionError:
        return True
    return False
