"""Spreads notebooks over the cores. Each worker is a judge with a launcher of its own."""

import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, TypeVar

import psutil

from grader import startup
from grader.errors import UserError
from grader.running.launch import Launcher, Policy, kill_tree
from grader.running.quota import workers_that_fit

Job = TypeVar("Job")
Done = TypeVar("Done")
Mapper = Callable[[Callable[[Job, Launcher], Done], Iterable[Job]], Iterator[Done]]

_launcher: Launcher  # in a worker


def cores() -> int:
    """The number of workers to use, unless the user has chosen."""
    return workers_that_fit()


@contextmanager
def judges(policy: Policy, count: int) -> Iterator[Mapper]:
    """Yields a function like `map`, whose results come in the order that they finish."""
    workspace = Path(tempfile.mkdtemp(prefix="metrics-course-"))
    context, others = multiprocessing.get_context("spawn"), set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(min(count, 61), context, _start_worker, (policy, workspace))

    def run_all(function: Callable[[Job, Launcher], Done], jobs: Iterable[Job]) -> Iterator[Done]:
        futures = as_completed([pool.submit(_work, function, job) for job in jobs])
        return (future.result() for future in futures)

    try:
        yield run_all
    except BrokenProcessPool:
        raise UserError("A process was killed. Run the same command again to finish.") from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            kill_tree(worker.pid or 0)
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(workspace, ignore_errors=True)


def _start_worker(policy: Policy, workspace: Path) -> None:
    global _launcher
    startup.trim()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process handles Ctrl-C
    threading.Thread(target=_follow_parent, args=[workspace], daemon=True).start()
    _launcher = Launcher(policy, workspace)


def _work(function: Callable[[Any, Launcher], Any], job: Any) -> Any:
    _launcher.prove()  # here, so that a failure stops the command and is nobody's result
    return function(job, _launcher)


def _follow_parent(workspace: Path) -> None:
    """If the main process is killed, stop at once: its lock on the class folder has gone."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([parent.sentinel])
    for child in psutil.Process().children():
        kill_tree(child.pid)
    shutil.rmtree(workspace, ignore_errors=True)
    os._exit(1)
