"""How many workers fit in this machine, or in the container's share of it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

_WORKER_BYTES = 512 * 2**20  # a judge, its warm process and an ordinary notebook, with room over
_CGROUPS, _MEMBERSHIP = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


def workers_that_fit() -> int:
    import joblib  # slow to load, and the workers never need it

    memory = min([psutil.virtual_memory().total, *_memory_quotas()])
    return max(1, min(joblib.cpu_count(), memory // _WORKER_BYTES))


def _memory_quotas() -> Iterator[int]:
    for file in _quota_files():
        with suppress(OSError, ValueError):  # absent, or "max"
            yield int(file.read_bytes())


def _quota_files() -> Iterator[Path]:
    """For our control group and each above it. A container sees its own as the top."""
    with suppress(OSError):
        for line in _MEMBERSHIP.read_text(encoding="utf-8").splitlines():
            _, controllers, name = line.split(":", 2)
            group = PurePosixPath(name.lstrip("/"))
            for level in (group, *group.parents):
                if not controllers:  # version 2
                    yield _CGROUPS / level / "memory.max"
                elif "memory" in controllers.split(","):
                    yield _CGROUPS / "memory" / level / "memory.limit_in_bytes"
