"""The file of attempts, as notebooks, editors and full disks leave it."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from grader.practising.record import FILE_NAME, Attempt, Record

STORED = (
    b'{"format": 1, "kind": "k", "seed": 1, "when": "2026-10-05T09:00:00+00:00", '
    b'"is_right": false, "slip": "computed recall"}'
)


def attempt(seed):
    return Attempt("k", seed, datetime(2026, 10, 5, 9, tzinfo=UTC), False, "computed recall")


def seeds(record):
    return [one.seed for one in record.attempts]


@pytest.fixture
def path(tmp_path):
    return tmp_path / FILE_NAME


def test_format_1_is_written_and_read(path):
    record = Record(path)
    assert not path.exists()
    record.add(attempt(1))
    assert path.read_bytes() == STORED + b"\n"
    assert Record(path).attempts == [attempt(1)]


def test_two_notebooks_see_each_others_attempts(path):
    records = Record(path), Record(path)
    for seed in range(5):
        records[seed % 2].add(attempt(seed))
    assert seeds(records[0]) == seeds(Record(path)) == [0, 1, 2, 3, 4]


def test_notebooks_that_write_at_once_lose_nothing(path):
    def answer(start):
        record = Record(path)
        for seed in range(start, start + 100):
            record.add(attempt(seed))

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(answer, [0, 100, 200]))
    assert sorted(seeds(Record(path))) == list(range(300))


@pytest.mark.parametrize(
    "damage",
    [
        STORED[:40],
        b"\xff\xfe\x00\x00",
        b"[1]\n\n",
        b"[" * 5000,
        STORED.replace(b'"format": 1', b'"format": 2'),
        STORED.replace(b"+00:00", b""),
        STORED.replace(b"2026-10", b"soon"),
        STORED.replace(b"false", b'"no"'),
    ],
    ids=range(8),
)
def test_a_line_that_cannot_be_read_is_kept_and_costs_no_other(path, damage):
    before = b"\xef\xbb\xbf" + STORED + b"\r\n" + damage  # as Notepad saves it
    path.write_bytes(before)
    Record(path).add(attempt(2))
    assert seeds(Record(path)) == [1, 2]
    assert path.read_bytes().startswith(before)


def test_attempts_wait_in_memory_until_the_file_can_be_written(path):
    path.mkdir()  # unlike a read-only folder, this stops root too
    record = Record(path)
    record.add(attempt(1))
    assert (seeds(record), record.is_saved) == ([1], False)
    path.rmdir()
    record.add(attempt(2))
    assert record.is_saved and seeds(record) == seeds(Record(path)) == [1, 2]


def test_deleting_the_file_starts_again(path):
    record = Record(path)
    record.add(attempt(1))
    path.unlink()
    record.add(attempt(2))
    assert seeds(record) == seeds(Record(path)) == [2]
