"""Makes Python's threads fit the sandbox."""

import errno
import threading
from multiprocessing.context import BaseContext
from multiprocessing.pool import Pool, ThreadPool
from typing import Any


def adapt_threads() -> None:
    _pool_without_shared_memory()
    _refusal_as_os_error()


class _OneProcess(BaseContext):
    def Lock(self) -> Any:
        return threading.Lock()


def _pool_without_shared_memory() -> None:
    """A ThreadPool makes locks in /dev/shm, which is closed because other programs use it."""

    def start(
        self: Pool, processes: int | None = None, initializer: Any = None, initargs: Any = ()
    ) -> None:
        Pool.__init__(self, processes, initializer, initargs, context=_OneProcess())

    ThreadPool.__init__ = start  # type: ignore[method-assign]


def _refusal_as_os_error() -> None:
    """A refused thread is a RuntimeError, which would pass for the student's own mistake."""
    original = threading.Thread.start

    def start(self: threading.Thread) -> None:
        try:
            original(self)
        except RuntimeError as error:
            if "start new thread" not in str(error):  # CPython gives it no type or number
                raise
            raise BlockingIOError(errno.EAGAIN, "Too many threads at once for grading") from None

    threading.Thread.start = start  # type: ignore[method-assign]
