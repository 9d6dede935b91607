"""`check`, `hint`, `solution` and `progress`, called as a student calls them."""

import logging
import sys
import warnings
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference_impl
from grader import CheckFailed, check, hint, progress, solution
from grader.checking import render
from grader.checking.plain_data import same, to_plain
from grader.checking.result import Result, Status
from grader.errors import UserError
from tests.lessons import course
from tests.lessons.course import defined, verdict


def right(y_true, y_pred):
    flagged = [t for t, p in zip(y_true, y_pred, strict=True) if p]
    return sum(map(int, flagged)) / len(flagged) if flagged else 0.0


def failure(name, answer):
    with pytest.raises(AssertionError) as caught:
        check(name, answer)
    assert isinstance(caught.value, CheckFailed)
    return caught.value


def unwritten(y_true, y_pred):
    raise NotImplementedError


def test_the_four_results_differ(capsys):
    check("precision", right)
    assert "precision: passed" in capsys.readouterr().out
    answers = [unwritten, lambda t, p: right(p, t), lambda t, p: t.nope]
    first_lines = [str(failure("precision", answer)).splitlines()[0] for answer in answers]
    assert first_lines == [f"precision: {w}" for w in ("not attempted", "not right yet", "crashed")]


def test_a_failure_says_what_the_code_does_then_shows_a_small_input_then_nudges():
    text = str(failure("precision", lambda t, p: right(p, t)))
    order = [
        text.index(words) for words in ("which is recall", "y_true", "Yours", "Expected", "Check")
    ]
    assert order == sorted(order)
    assert len(text.partition("y_true")[2].splitlines()[0].split()) == 2


def test_nothing_reaches_stderr(capfd):
    log = logging.Logger("student")
    log.addHandler(logging.StreamHandler(sys.stderr))

    def noisy(y_true, y_pred):
        warnings.warn("careful", stacklevel=1)
        log.error("logged")
        print("printed", np.float64(0) / 0, file=sys.stderr)
        return right(y_true, y_pred)

    check("precision", noisy)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("kind", [float, np.float64, np.float32, np.array, Fraction, Decimal])
def test_any_kind_of_number_will_do(kind):
    assert verdict("precision", lambda t, p: kind(right(t, p))).passed


@pytest.mark.parametrize("epsilon", [1e-3, 1e-6, 1e-7, 1e-9, 1e-12])
def test_an_epsilon_is_noticed(epsilon):
    def almost(t, p):
        return np.sum(np.logical_and(t, p)) / (np.sum(p) + epsilon)

    assert "tiny amount" in verdict("precision", almost).says


def test_shape_and_changed_inputs_are_strict():
    def scribbles(y_true, y_pred):
        value, y_pred[0] = right(y_true, y_pred), 1
        return value

    assert "extra list" in verdict("precision", lambda t, p: [right(t, p)]).says
    assert "changes the caller's `y_pred`" in verdict("precision", scribbles).says


def test_an_object_that_equals_everything_fails():
    class Agreeable:
        __eq__ = __le__ = __ge__ = lambda self, other: True  # noqa: E731

    assert not verdict("precision", lambda t, p: Agreeable()).passed


def test_an_endless_loop_is_stopped():
    def endless(y_true, y_pred):
        while True:
            try:
                len(y_true)
            except Exception:
                continue

    assert verdict("precision", endless, seconds=0.2).status is Status.TIMEOUT


def test_using_a_library_earns_nothing_but_importing_it_is_fine():
    def imports(y_true, y_pred):
        import sklearn.metrics  # noqa: F401

        return right(y_true, y_pred)

    assert verdict("precision", imports).passed
    assert "hands its job" in verdict("precision", reference_impl.precision_score).says


def test_a_wrong_helper_costs_nothing_and_does_not_hide_a_mistake():
    source = "def precision(t, p): return 0.3\ndef f1(t, p): return {}"
    formula = "harmonic_mean(precision(t, p), recall(t, p))"
    result = verdict("f1", defined("04_f_scores", "f1", source.format(formula)))
    assert result.passed and "your `precision`," in result.says
    result = verdict("f1", defined("04_f_scores", "f1", source.format(f"100 * {formula}")))
    assert "percentage" in result.says


def test_an_unlisted_slip_is_located_but_not_corrected(capfd):
    model = course.notebook("05_imbalance").answer_cell("mcc").source
    slipped = model.replace("(tp + fp) * ", "(tp - fp) * ", 1)
    assert slipped != model
    result = verdict("mcc", defined("05_imbalance", "mcc", slipped))
    assert "One small change to `tp - fp`" in result.says
    assert capfd.readouterr().err == ""


def test_hints_come_one_at_a_time_and_then_the_solution(capsys):
    shown = []
    for _ in range(4):
        hint("recall")
        shown.append(capsys.readouterr().out)
    assert ["2. " in text for text in shown] == [False, True, True, True]
    assert 'solution("recall")' in shown[-1]
    solution("recall")
    solution("clinic_to_screening")
    text = capsys.readouterr().out
    assert "tp / (tp + fn)" in text and "depends on prevalence" in text and "SOLUTION" not in text


def test_progress_lists_the_lesson(capsys):
    check("precision", right)
    failure("recall", right)
    progress()
    text = capsys.readouterr().out
    assert (
        "`precision` passed" in text
        and "`recall` not right yet" in text
        and "Next: `recall`" in text
    )


@pytest.mark.parametrize("call", [hint, solution, lambda name: check(name, right)])
def test_a_misspelt_name_gets_a_suggestion(call):
    with pytest.raises(UserError, match='Did you mean "precision"'):
        call("precison")


NESTED = st.recursive(st.floats() | st.integers(-9, 9), lambda inner: st.lists(inner, max_size=3))


@settings(derandomize=True, deadline=None)
@given(NESTED)
def test_a_value_is_itself_and_not_a_list_of_itself(value):
    plain = to_plain(value)
    assert same(plain, to_plain(plain), 0)
    assert not same([plain], plain, 1e-9)


def test_containers_become_lists():
    table = [[1, 2], [3, 4]]
    for value in (np.array(table), pd.DataFrame(table), tuple(map(np.array, table))):
        assert to_plain(value) == table


@settings(derandomize=True, deadline=None)
@given(st.text("<>`&a\"'", max_size=12))
def test_text_cannot_become_markup(text):
    html = render.as_html(Result(f"<x{text}", Status.WRONG, f"{text}<x", printed=f"{text}<x"))
    assert "<x" not in html and "<a" not in html
