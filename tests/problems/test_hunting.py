"""The helper behind every bug hunt."""

import pytest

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
