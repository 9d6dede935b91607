"""What comes next, and which topics are solid."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from grader.practising.record import Attempt
from grader.practising.schedule import Grasp, grasp_of_topics, next_kind
from grader.problems.model import Kind, Style

MONDAY = datetime(2026, 10, 5, 9, tzinfo=UTC)
NAMES = list("abcdefghijkl")


def history(marks, when=MONDAY):
    """A capital is a right answer to that kind, and a small letter a wrong one."""
    return [Attempt(mark.lower(), 0, when, mark.isupper()) for mark in marks]


def play(count, is_right=lambda name: True, before=(), names=NAMES, now=MONDAY):
    """The kinds that come next, in order."""
    attempts = list(before)
    for _ in range(count):
        name = next_kind(names, attempts, now)
        attempts.append(Attempt(name, 0, now, is_right(name)))
    return "".join(attempt.kind for attempt in attempts[len(before) :])


def test_every_kind_is_met_before_a_known_one_returns():
    assert play(12) == "".join(NAMES)


@pytest.mark.parametrize("seed", range(20))
def test_a_miss_is_back_within_three_whatever_else_is_overdue(seed):
    rng = Random(seed)
    long_ago = history(rng.choices("ABCDEFGH", k=60), MONDAY - timedelta(days=rng.randint(0, 90)))
    assert play(3, before=long_ago + history("c")).index("c") in (1, 2)


def test_the_next_day_starts_with_the_misses_and_then_what_was_put_right():
    yesterday = history("ABcDECFGHIJkL")
    assert play(2, before=yesterday, now=MONDAY + timedelta(days=1)) == "kc"


def test_a_miss_at_the_very_end_opens_the_next_day():
    assert next_kind(NAMES, history("ABc"), MONDAY + timedelta(days=1)) == "c"


def test_a_weak_kind_comes_most_often():
    rng = Random(0)
    asked = play(200, lambda name: name != "d" or rng.random() < 0.5)
    assert asked.count("d") > 2 * max(asked.count(name) for name in NAMES if name != "d")


def test_missing_everything_neither_repeats_nor_hides_a_kind():
    asked = play(60, lambda name: False)
    assert set(asked) == set(NAMES)
    assert all(one != other for one, other in zip(asked, asked[1:], strict=False))


def test_one_kind_alone_goes_on_for_ever():
    assert play(3, names=["a"], before=history("xYz")) == "aaa"


def test_a_clock_that_was_set_back_changes_nothing():
    before = history("ABcD")
    assert play(9, before=before, now=MONDAY - timedelta(days=30)) == play(9, before=before)


@pytest.mark.parametrize(
    ("marks", "grasp"),
    [
        ("Z", Grasp.UNTRIED),
        ("AAA", Grasp.GROWING),
        ("ABA", Grasp.GROWING),
        ("ABAB", Grasp.SOLID),
        ("ABABa", Grasp.SHAKY),
        ("ABABaA", Grasp.GROWING),
        ("abABAB", Grasp.SOLID),
    ],
)
def test_a_topic_is_solid_when_each_of_its_kinds_was_right_twice_running(marks, grasp):
    kinds = [Kind(name, 3, "recall", Style.READ, lambda rng: None) for name in "ab"]
    assert grasp_of_topics(kinds, history(marks)) == {"recall": grasp}
