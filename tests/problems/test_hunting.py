"""The helper behind every bug hunt, and the hunts of lessons 3 to 7."""

import runpy
from collections import Counter
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest

from grader.problems import catalogue
from grader.problems.hunting import NOT_EXPOSED, UNMET, Suspect, answer_and_slip, unmet

SOURCE = """
    def share(part, whole):
        return at_most(part / whole, 0.5)
"""
SHARE = Suspect(SOURCE, lambda part, whole: part / (whole or 1), "", {"at_most": min})


def judge(value, whole):
    return unmet({"the whole": (value[1], whole)}) or SHARE.judge(*value)


def test_the_listing_is_the_source_without_its_margin():
    assert SHARE.listing.text == "def share(part, whole):\n    return at_most(part / whole, 0.5)"


@pytest.mark.parametrize("args", [(3, 4), (0, 0)])
def test_a_wrong_result_or_a_crash_exposes_the_bug(args):
    assert SHARE.judge(*args) is None


def test_nan_or_a_result_of_another_shape_exposes_the_bug():
    assert Suspect("def f(x): return np.float64(x) / x", lambda x: 0.0, "").is_exposed_by(0)
    assert Suspect("def f(x): return [x]", lambda x: [x, x], "").is_exposed_by(1)


def test_a_harmless_input_is_told_both_results():
    assert "the function gives 0.333, and the right result is 0.333" in SHARE.judge(1, 3).says


def test_an_unmet_condition_is_named_even_if_the_bug_shows():
    finding = judge([3, 4], whole=5)
    assert finding.name == UNMET
    assert "the whole is 4, and the question asks for 5" in finding.says


def test_the_answer_and_the_slip_both_meet_the_conditions():
    answer, slip = answer_and_slip([[3, 4], [1, 4], [1, 5], [4, 5]], judge, {"whole": 5})
    assert (answer, slip.answer, slip.name) == ([4, 5], [1, 5], NOT_EXPOSED)
    assert answer_and_slip([[1, 5]], judge, {"whole": 5}) is None


def four_counts(cases, mistakes):
    right = cases - mistakes
    splits = product(range(right + 1), range(mistakes + 1))
    return [[tp, fp, mistakes - fp, right - tp] for tp, fp in splits]


def labellings(scores, positives):
    places = range(len(scores))
    return [[int(i in chosen) for i in places] for chosen in combinations(places, positives)]


def matrices(cases, right):
    """A sample: each case falls in a box at random, with uneven chances."""
    rng = Random(0)
    for _ in range(300):
        boxes = Counter()
        for places, count in [([0, 4, 8], right), ([1, 2, 3, 5, 6, 7], cases - right)]:
            boxes.update(rng.choices(places, [rng.random() for _ in places], k=count))
        yield [boxes[place] for place in range(9)]


SMALL = {"cases": 50, "mistakes": 10}
HUNTS = [
    ("bug_in_a_ratio", four_counts, SMALL),
    ("bug_in_f1", four_counts, SMALL),
    ("bug_in_a_score_for_imbalance", four_counts, SMALL),
    ("bug_in_macro_f1", matrices, {"cases": 40, "right": 28}),
    (
        "bug_in_a_threshold_search",
        labellings,
        {"scores": [0.91, 0.82, 0.73, 0.58, 0.54, 0.41, 0.33, 0.24, 0.12, 0.02], "positives": 4},
    ),
]


@pytest.mark.parametrize(("name", "allowed_inputs", "givens"), HUNTS, ids=[h[0] for h in HUNTS])
def test_most_inputs_leave_each_bug_hidden_and_the_independent_judge_says_which(
    name, allowed_inputs, givens
):
    kind = catalogue.load()[name]
    independent = Path(__file__).with_name("independent") / f"lesson_{kind.lesson:02}.py"
    exposes = runpy.run_path(str(independent))[name]
    inputs = list(allowed_inputs(**givens))
    for bug in {kind.version(seed).givens["bug"] for seed in range(100)}:
        passed = [value for value in inputs if kind.judge(value, bug, **givens) is None]
        assert passed == [value for value in inputs if exposes(value, bug, **givens)], bug
        assert 0 < len(passed) < len(inputs) / 3, bug
