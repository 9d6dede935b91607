"""Starts the processes that run students' code."""

import os
import pickle
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import IO, Any

import psutil

from grader.errors import GraderFault, UserError
from grader.running.limits import Limits

_NEEDS_FORK = "it needs Linux, and processes started by fork"
_INHERITED = ("HOME", "XDG_CACHE_HOME", "LD_LIBRARY_PATH", "MPLCONFIGDIR")
_FIXED = {
    "NBGRADER_EXECUTION": "autograde",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",  # or each thread takes 64 MB of the memory limit
    "PIP_NO_INDEX": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}


def default_start_method() -> str:
    can_fork = sys.platform == "linux" and hasattr(os, "fork")
    return os.environ.get("METRICS_COURSE_START_METHOD", "fork" if can_fork else "spawn")


def why_no_sandbox() -> str:
    """Empty when this system has a sandbox that holds. Each launcher proves its own again."""
    return _why_trial_fails() if default_start_method() == "fork" else _NEEDS_FORK


@cache
def _why_trial_fails() -> str:
    from grader.running.confine import Confinement
    from grader.running.proof import why_unproved

    try:
        return why_unproved(Confinement(Limits(), (), Path(tempfile.gettempdir())))
    except OSError as error:
        return str(error)


def cannot_confine(reason: str) -> UserError:
    return UserError(
        f"Students' code cannot be confined here: {reason}. Nothing was graded.\n"
        "Either grade on Linux 5.13 or later with Landlock (a virtual machine will do), or use "
        "`grade --no-sandbox`, which lets their code read and change whatever you can."
    )


@dataclass(frozen=True)
class Policy:
    limits: Limits = Limits()
    private: tuple[Path, ...] | None = None  # folders to keep unreadable; None is no sandbox
    start_method: str = field(default_factory=default_start_method)
    own_user: bool = False  # root only: each child is a new user, and other layers are optional
    is_short_of_memory: bool = False  # the limit is this machine's, so passing it is no mistake


@dataclass(frozen=True)
class Started:
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    release: Callable[[], Any]  # called once the process has been killed


def kill_tree(pid: int) -> None:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        process.suspend()  # so that it starts nothing while its children are listed
        for child in process.children():
            kill_tree(child.pid)
        kill_group(pid)  # orphans are no longer children
        process.kill()


def kill_group(pid: int) -> None:
    if hasattr(os, "killpg"):
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


class Launcher:
    """Starts one student's process at a time."""

    def __init__(self, policy: Policy, workspace: Path) -> None:
        self.policy = policy
        self.workspace = Path(tempfile.mkdtemp(dir=workspace))
        if policy.own_user:
            for folder in (workspace, self.workspace):
                folder.chmod(0o711)  # a child can reach its own folder, and find no other
        self.log = self.workspace / "errors.txt"
        self.control: socket.socket | None = None
        self.why_unproved: str | None = None  # None until the warm process has reported
        if policy.start_method == "fork":
            self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self.warm = self._python("forking", stdin=theirs, stdout=subprocess.DEVNULL)
            self.control.send(pickle.dumps((policy.limits, policy.private, policy.own_user)))

    def prove(self) -> None:
        """Stop unless the sandbox that the policy asks for has held in a trial."""
        if self.policy.private is None:
            return
        if self.why_unproved is None:
            self.why_unproved = self._report_of_trial()
        if self.why_unproved:
            raise cannot_confine(self.why_unproved)

    def start(self, scratch: Path, modules: Sequence[str]) -> Started:
        self.prove()
        try:
            if self.control:
                return self._fork(self.control, str(scratch), modules)
            return self._spawn(str(scratch), modules)
        except (OSError, EOFError):
            raise self.fault() from None

    def fault(self) -> GraderFault:
        return GraderFault(f"A process for the notebook could not be started. {self._last_error()}")

    def close(self) -> None:
        if self.control:
            self.control.close()
            self.warm.kill()
            self.warm.wait()

    def _report_of_trial(self) -> str:
        if not self.control:
            return _NEEDS_FORK
        try:
            return str(pickle.loads(self.control.recv(2**16)))
        except (OSError, EOFError):
            return f"the process that tries the sandbox stopped ({self._last_error() or 'killed'})"

    def _last_error(self) -> str:
        errors = self.log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        return "".join(errors[-1:])

    def _fork(self, control: socket.socket, scratch: str, modules: Sequence[str]) -> Started:
        # Pipes, since reading from a two-way socket wakes the other end for nothing.
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        streams = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            request = pickle.dumps((scratch, modules))
            socket.send_fds(control, [request], [their_requests, their_replies])
        finally:
            os.close(their_requests)
            os.close(their_replies)
        return Started(pickle.loads(control.recv(256)), *streams, lambda: control.send(b"."))

    def _spawn(self, scratch: str, modules: Sequence[str]) -> Started:
        process = self._python("spawned", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout
        pickle.dump((self.policy.limits, os.getpid(), scratch, modules), process.stdin)
        process.stdin.flush()
        return Started(process.pid, process.stdin, process.stdout, process.wait)

    def _python(self, entry: str, **streams: Any) -> subprocess.Popen[bytes]:
        environment = dict(os.environ)
        if self.policy.private is not None:
            kept = {name: environment[name] for name in _INHERITED if name in environment}
            environment = kept | {"PATH": os.defpath}
        environment |= _FIXED | {"IPYTHONDIR": str(self.workspace)}
        path = [entry for entry in sys.path if entry]
        code = (
            f"import sys; sys.path[:] = {path!r}; from grader.running import warm; warm.{entry}()"
        )
        with self.log.open("wb") as log:
            return subprocess.Popen(
                [sys.executable, "-c", code],
                env=environment,
                cwd=self.workspace,
                stderr=log,
                start_new_session=True,
                **streams,
            )
