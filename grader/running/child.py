"""The judge's handle on one student's process: asks, watches the limits, and distrusts replies."""

import json
import os
import pickle
import shutil
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from grader.checking.calling import DIED, TIMEOUT, Outcome
from grader.checking.plain import to_plain
from grader.running.launch import Launcher, kill_group, kill_tree
from grader.running.limits import PROGRESS_FILE

_LONGEST_REPLY = 16 * 2**20
_POLL = 0.05  # seconds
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
            reply["outcomes"] = [_outcome(*fields) for fields in reply["outcomes"]]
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

    def _kill(self) -> None:
        if self.policy.private is None:  # only a confined child cannot leave its group
            kill_tree(self.process.pid)
        kill_group(self.process.pid)

    def _step(self) -> int:
        self.progress.seek(0)
        return int.from_bytes(self.progress.read(4))

    def _watch(self) -> None:
        watched, step, cpu, on_step, on_request = None, 0, 0.0, 0.0, 0.0
        while not self.closed.wait(_POLL):
            request = self.request
            if request is None or request is not watched:
                watched, step, cpu, on_step, on_request = request, -1, -1.0, 0.0, 0.0
                continue
            before, (cpu, runnable, excess) = cpu, self._measure()
            # Waiting for a core is hardly charged, so a busy machine does not cause a timeout.
            spent = max(cpu - before if before >= 0 else 0, _POLL / 20 if runnable else _POLL)
            now_at = self._step()
            step, on_step = now_at, spent + (on_step if now_at == step else 0)
            on_request += spent
            seconds = request[1]
            if excess:
                self.verdict = Outcome(error=DIED, message=excess)
            elif on_step > seconds or on_request > seconds * _MOST_STEPS:
                message = f"Your code was stopped at the time limit of {seconds:g} seconds."
                self.verdict = Outcome(error=TIMEOUT, message=message)
            else:
                continue
            self._kill()
            return

    def _measure(self) -> tuple[float, bool, str]:
        """Processor time so far, whether it wants a core, and any limit that it has passed."""
        limits, cpu, memory, runnable, tree = self.policy.limits, 0.0, 0, False, []
        with suppress(psutil.Error):
            root = psutil.Process(self.process.pid)
            tree = [root, *root.children(recursive=True)]
        for process in tree:
            with suppress(psutil.Error), process.oneshot():
                cpu += sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
                runnable |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        libraries_mb = 300  # loaded before the notebook starts
        if memory / 2**20 > limits.memory_mb + libraries_mb:
            passed = f"{limits.memory_mb:g} MB of memory"
        elif len(tree) > limits.processes + 2:
            passed = f"{limits.processes:g} processes"
        elif _disk_used(self.scratch.name) / 2**20 > limits.disk_mb:
            passed = f"{limits.disk_mb:g} MB of files"
        else:
            return cpu, runnable, ""
        return cpu, runnable, f"Your code was stopped for using more than {passed}."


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


def _outcome(
    value: Any, error: str, message: str, line: str, printed: str, changed: int, library: str
) -> Outcome:
    if type(changed) is not int or not all(
        type(text) is str for text in (error, message, line, printed, library)
    ):
        raise TypeError("not an outcome")
    return Outcome(
        to_plain(value), error[:80], message[:300], line[:200], printed, changed, library[:40]
    )
