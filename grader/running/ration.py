"""Limits the processes and threads that a confined child has alive at once. Linux only."""

import errno
import os
import select
import socket
import time
from contextlib import suppress
from pathlib import Path

from seccompy.notify import Listener, RespFlag

_TIME_TO_END = 0.2  # seconds: a thread that Python has joined may still be on its way out


def ration(listener_fd: int, group: int, most: float, until: socket.socket) -> None:
    """Answer each fork and new thread in the process group, until `until` can be read."""
    alive_at_most, patience = 0, _TIME_TO_END
    with Listener(listener_fd) as listener:
        waiting = select.poll()
        waiting.register(until, select.POLLIN)
        waiting.register(listener, select.POLLIN)
        while waiting.poll() == [(listener.fileno(), select.POLLIN)]:
            with suppress(OSError):  # the caller may be gone already
                request = listener.recv()
                if alive_at_most >= most:  # counting is slow, so only when it could matter
                    alive_at_most = _settled_count(group, most, patience)
                if alive_at_most < most:
                    alive_at_most, patience = alive_at_most + 1, _TIME_TO_END
                    listener.respond(request.id, flags=RespFlag.CONTINUE)
                else:
                    patience = 0
                    listener.respond(request.id, error=errno.EAGAIN)


def _settled_count(group: int, most: float, seconds: float) -> int:
    deadline = time.monotonic() + seconds
    while (count := _alive(group)) >= most and time.monotonic() < deadline:
        time.sleep(0.005)
    return count


def _alive(group: int) -> int:
    """The threads of every process in the group, orphans included, apart from the first."""
    count = 0
    for entry in Path("/proc").iterdir():
        with suppress(OSError):
            if entry.name.isdigit() and os.getpgid(int(entry.name)) == group:
                count += len(list((entry / "task").iterdir()))
    return max(count - 1, 0)
