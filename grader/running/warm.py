"""The process that students' code starts from. It begins with no secrets in its memory.

On Linux it imports the libraries once and forks a child for each notebook. Elsewhere a new one
is spawned for each notebook, and is itself that child.
"""

import gc
import importlib
import os
import pickle
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NoReturn

from grader.running import student
from grader.running.limits import Limits
from grader.running.threads import adapt_threads

if TYPE_CHECKING:
    from grader.running.confine import Confinement


def _import(modules: Iterable[str]) -> None:
    for module in modules:
        with suppress(ImportError):
            importlib.import_module(module)


def _become_student(
    shell: Any, requests: IO[bytes], replies: IO[bytes], scratch: str, limits: Limits
) -> NoReturn:
    os.chdir(scratch)
    os.environ.update(HOME=scratch, TMPDIR=scratch)
    sys.modules["tempfile"].tempdir = scratch  # type: ignore[attr-defined]
    sys.path.append(scratch)
    sys.dont_write_bytecode = True
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    try:
        student.serve(shell, requests, replies, int(limits.output_kb * 1024))
    finally:
        os._exit(1)


def spawned() -> None:
    import psutil

    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    limits, judge_pid, scratch, modules = pickle.load(requests)

    def follow_judge() -> None:
        with suppress(psutil.Error):
            psutil.Process(judge_pid).wait()
        for child in psutil.Process().children(recursive=True):
            child.kill()
        os._exit(1)

    threading.Thread(target=follow_judge, daemon=True).start()
    _import(modules)
    _become_student(student.make_shell(), requests, replies, scratch, limits)


def forking() -> None:
    """Fork a child for each request on the socket that is standard input, until it closes."""
    control = socket.socket(fileno=os.dup(0))
    limits, private, own_user = pickle.loads(control.recv(2**16))
    confinement = None
    if private is not None:
        confinement = _proved_confinement(control, limits, private, own_user)
    shell = student.make_shell()
    shell.transform_cell("pass")  # its first use is slow
    while True:
        request, channels, *_ = socket.recv_fds(control, 2**16, 2)
        if not request:
            return
        scratch, modules = pickle.loads(request)
        _import(modules)
        gc.freeze()  # or a collection in the child would copy every page
        ours, theirs = socket.socketpair()
        if not (pid := os.fork()):
            control.close()
            ours.close()
            _child(shell, confinement, theirs, channels, scratch, limits)
        for channel in channels:
            os.close(channel)
        theirs.close()
        try:
            with ours:
                listeners = socket.recv_fds(ours, 1, 1)[1]
            control.send(pickle.dumps(pid))
            _supervise(control, listeners, pid, limits)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
            if confinement:
                confinement.clear_up()


def _proved_confinement(
    control: socket.socket, limits: Limits, private: Iterable[Path], own_user: bool
) -> "Confinement":
    """Tell the judge why the sandbox does not hold, if it does not, and then go no further."""
    from grader.running.confine import Confinement, OwnUser
    from grader.running.proof import why_unproved

    try:
        confinement = (OwnUser if own_user else Confinement)(limits, private, Path.cwd())
        reason = why_unproved(confinement)
    except OSError as error:
        reason = str(error)
    control.send(pickle.dumps(reason))
    if reason:
        sys.exit(reason)
    adapt_threads()
    return confinement


def _child(
    shell: Any,
    confinement: "Confinement | None",
    parent: socket.socket,
    channels: list[int],
    scratch: str,
    limits: Limits,
) -> NoReturn:
    try:
        os.setsid()
        with parent:
            if confinement and (listener := confinement.enter(Path(scratch))):
                with listener:
                    socket.send_fds(parent, [b"."], [listener.fileno()])
        for channel in channels:
            os.set_inheritable(channel, False)
        requests, replies = os.fdopen(channels[0], "rb"), os.fdopen(channels[1], "wb")
        _become_student(shell, requests, replies, scratch, limits)
    except BaseException:
        traceback.print_exc()
    os._exit(1)


def _supervise(control: socket.socket, listeners: list[int], pid: int, limits: Limits) -> None:
    """Ration the child's forks and threads until the judge has finished with it, or has died."""
    if listeners:
        from grader.running.ration import ration

        ration(listeners[0], pid, limits.processes, until=control)
    control.recv(1)
