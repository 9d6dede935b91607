"""The number of workers follows the container, and the clock follows the work."""

from types import SimpleNamespace

import pytest

from grader.running import pool, quota
from grader.running.clock import POLL, Clock

GB = 2**30


@pytest.mark.parametrize(
    "membership, files, workers",
    [
        ("0::/", {"memory.max": "max"}, 16),
        ("0::/", {"memory.max": 2 * GB}, 4),
        ("0::/", {"memory.max": GB // 4}, 1),
        ("0::/job/step", {"job/memory.max": GB, "job/step/memory.max": "max"}, 2),
        ("4:memory:/docker/abc\n0::/", {"memory/memory.limit_in_bytes": GB}, 2),
        ("4:memory:/", {"memory/memory.limit_in_bytes": 2**63 - 4096}, 16),
        (None, {}, 16),
    ],
)
def test_workers_fit_the_cores_and_the_memory(tmp_path, monkeypatch, membership, files, workers):
    for name, content in (files | ({"self": membership} if membership else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n", encoding="utf-8")
    monkeypatch.setattr(quota, "_CGROUPS", tmp_path)
    monkeypatch.setattr(quota, "_MEMBERSHIP", tmp_path / "self")
    monkeypatch.setattr("joblib.cpu_count", lambda: 16)  # it reads the processor quota
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=64 * GB))
    assert pool.cores() == workers


def test_without_a_status_sleep_is_charged_in_full():
    clock = Clock()
    assert sum(clock.charge(1.0, None) for _ in range(round(5 / POLL))) == pytest.approx(5, abs=0.2)


def test_without_a_status_a_turn_each_second_is_hardly_charged():
    clock = Clock()
    assert sum(clock.charge(int(poll * POLL) * 0.016, None) for poll in range(1200)) < 5
