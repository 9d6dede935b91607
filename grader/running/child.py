"""The judge's handle on one student's process: asks, watches the limits, and distrusts replies."""

import json
import os
import pickle
import shutil
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from grader.checking.calling import DIED, TIMEOUT, Outcome
from grader.checking.plain_data import to_plain
from grader.running.clock import POLL, Clock
from grader.running.launch import Launcher, kill_group, kill_tree
from grader.running.limits import PROGRESS_FILE

_LONGEST_REPLY = 16 * 2**20
_LIBRARIES_MB = 300  # loaded before the notebook starts
_STATUS_SHOWS_SLEEP = psutil.LINUX  # on Windows, psutil calls a sleeping process running
_MOST_STEPS = 8  # one request may use this many steps' worth of time


class Stopped(Exception):
    """The process is gone, and was at `step` of the request."""

    def __init__(self, outcome: Outcome, step: int) -> None:
        self.outcome, self.step = outcome, step


class Child:
    def __init__(
        self, launcher: Launcher, modules: Sequence[str], files: Mapping[str, Path]
    ) -> None:
        self.policy = launcher.policy
        self.scratch = tempfile.TemporaryDirectory(
            dir=launcher.workspace, ignore_cleanup_errors=True
        )
        for name, source in files.items():
            Path(self.scratch.name, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, Path(self.scratch.name, name))
        self.progress = Path(self.scratch.name, PROGRESS_FILE).open("w+b", buffering=0)  # noqa: SIM115
        self.progress.write(bytes(4))
        self.process = launcher.start(Path(self.scratch.name), modules)
        self.request: tuple[object, float] | None = None  # the one under way, and its time limit
        self.verdict: Outcome | None = None
        self.closed = threading.Event()
        self.watcher = threading.Thread(target=self._watch, daemon=True)
        self.watcher.start()
        if not self.process.replies.readline():
            self.close()
            raise launcher.fault()

    def ask(self, seconds: float, *request: Any) -> dict[str, Any]:
        """The reply, with at least one outcome; or Stopped. `seconds` is allowed for each step."""
        self.request = object(), seconds
        try:
            self.process.requests.write(pickle.dumps(request))
            self.process.requests.flush()
            reply = json.loads(self.process.replies.readline(_LONGEST_REPLY))
            reply["outcomes"] = [self._excused(_outcome(*fields)) for fields in reply["outcomes"]]
            if reply["outcomes"]:
                return reply
        except (OSError, ValueError, TypeError, KeyError, RecursionError):
            pass
        finally:
            self.request = None
        self._kill()
        self.closed.set()
        self.watcher.join()
        died = Outcome(error=DIED, message="Python itself crashed or quit while running your code.")
        raise Stopped(self.verdict or died, self._step())

    def close(self) -> None:
        self.closed.set()
        self._kill()
        self.watcher.join()
        for stream in (self.process.requests, self.process.replies, self.progress):
            with suppress(OSError):
                stream.close()
        with suppress(OSError):
            self.process.release()
        with suppress(OSError, RecursionError):
            self.scratch.cleanup()

    def _excused(self, outcome: Outcome) -> Outcome:
        if outcome.error == "MemoryError" and not outcome.obstacle:
            return outcome._replace(obstacle=self._memory_obstacle())
        return outcome

    def _memory_obstacle(self) -> str:
        if not self.policy.is_short_of_memory:
            return ""
        return f"it needs more than the {self.policy.limits.memory_mb:g} MB of memory here"

    def _kill(self) -> None:
        if self.policy.private is None or self.policy.own_user:  # it may have left its group
            kill_tree(self.process.pid)
        kill_group(self.process.pid)

    def _step(self) -> int:
        self.progress.seek(0)
        return int.from_bytes(self.progress.read(4))

    def _watch(self) -> None:
        watched, step, clock, on_step, on_request = None, 0, Clock(), 0.0, 0.0
        while not self.closed.wait(POLL):
            request = self.request
            if request is None or request is not watched:
                watched, step, clock, on_step, on_request = request, -1, Clock(), 0.0, 0.0
                continue
            usage = _usage(self.process.pid)
            spent = clock.charge(usage.cpu, usage.runnable if _STATUS_SHOWS_SLEEP else None)
            now_at = self._step()
            step, on_step = now_at, spent + (on_step if now_at == step else 0)
            on_request += spent
            seconds = request[1]
            if excess := self._excess(usage):
                self.verdict = excess
            elif on_step > seconds or on_request > seconds * _MOST_STEPS:
                message = f"Your code was stopped at the time limit of {seconds:g} seconds."
                self.verdict = Outcome(error=TIMEOUT, message=message)
            else:
                continue
            self._kill()
            return

    def _excess(self, usage: "_Usage") -> Outcome | None:
        """The limit that it has passed, if any. Processes and files are ours to answer for."""
        limits, stopped = self.policy.limits, "Your code was stopped for using more than"
        if usage.memory / 2**20 > limits.memory_mb + _LIBRARIES_MB:
            message = f"{stopped} {limits.memory_mb:g} MB of memory."
            return Outcome(error=DIED, message=message, obstacle=self._memory_obstacle())
        # Unconfined, it may be on a system whose libraries start threads of their own.
        alive = usage.processes if self.policy.private is None else usage.threads
        if alive > limits.processes + 2:
            message = f"{stopped} {limits.processes:g} processes and threads at once."
        elif _disk_used(self.scratch.name) / 2**20 > limits.disk_mb:
            message = f"{stopped} {limits.disk_mb:g} MB of files."
        else:
            return None
        return Outcome(error=DIED, message=message, obstacle=message)


@dataclass
class _Usage:
    cpu: float = 0  # seconds so far
    memory: int = 0  # bytes
    processes: int = 0
    threads: int = 0
    runnable: bool = False


def _usage(pid: int) -> _Usage:
    """Of the process and its descendants."""
    usage, tree = _Usage(), []
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        tree = [root, *root.children(recursive=True)]
    for process in tree:
        usage.processes += 1
        with suppress(psutil.Error), process.oneshot():
            usage.cpu += sum(process.cpu_times()[:2])
            usage.memory += process.memory_info().rss
            usage.threads += process.num_threads()
            usage.runnable |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    return usage


def _disk_used(folder: str) -> float:
    total = 0
    try:
        for parent, folders, files in os.walk(folder):
            total += 4096 * (len(folders) + len(files))
            for name in files:
                with suppress(OSError):
                    total += Path(parent, name).lstat().st_size
    except RecursionError:
        return float("inf")
    return total


def _outcome(value: Any, *details: Any) -> Outcome:
    return _detailed(value, *details) if details else Outcome(to_plain(value))


def _detailed(
    value: Any,
    error: str,
    message: str,
    line: str,
    printed: str,
    changed: int,
    library: str,
    obstacle: str,
) -> Outcome:
    if type(changed) is not int or not all(
        type(text) is str for text in (error, message, line, printed, library, obstacle)
    ):
        raise TypeError("not an outcome")
    return Outcome(
        to_plain(value),
        error[:80],
        message[:300],
        line[:200],
        printed,
        changed,
        library[:40],
        obstacle[:300],
    )
