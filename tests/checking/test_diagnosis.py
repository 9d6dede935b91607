"""Messages name the cause, fit the code that was written, and depend on nothing else."""

import ast
import itertools
import pickle
import re
from unittest import mock

import numpy as np
import pytest

from grader.checking import advice, calling, written
from grader.checking.answer import LocalAnswer
from grader.checking.bounded import MOST_ROUNDS, bounded
from grader.checking.edits import source_of
from grader.checking.plain_data import is_object, to_plain
from grader.checking.result import Status
from tests.lessons.answers.messy import MESSY
from tests.lessons.answers.slips import SLIPS
from tests.lessons.course import REGISTRY, defined, verdict

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def name_of(source):
    return re.search(r"def (\w+)", source)[1]


def function(source):
    return defined(REGISTRY.lesson_of[name_of(source)], name_of(source), source)


def card(source):
    result = verdict(name_of(source), function(source))
    assert not result.passed
    return " ".join([result.says, result.nudge, *result.notes])


@pytest.mark.parametrize(("words", "source"), MESSY, ids=[name_of(s) for _, s in MESSY])
def test_messy_answers_are_told_the_cause_and_nothing_about_a_loop_they_lack(words, source):
    text = card(source)
    assert words in text
    assert "loop" not in text or "loop" in written.read(source).has


def test_a_caret_after_brackets_is_one_slip():
    text = card("def brier_score(y, s):\n    return np.mean((np.array(s) - np.array(y))^2)")
    assert "not a power" in text
    assert "second thing" not in text


def test_the_message_does_not_depend_on_the_clock():
    source = next(source for words, source in MESSY if words == "`tp - fp`")
    calm = card(source)
    with mock.patch("time.perf_counter", side_effect=itertools.count(step=60)):
        assert card(source) == calm


def test_no_nudge_speaks_of_a_loop_to_code_without_one():
    code = written.read("def f(a, b):\n    return a + b")
    for exercise in REGISTRY.functions():
        for item in [*exercise.mistakes, *exercise.traits, *exercise.clues]:
            assert not re.search(r"\bloops?\b|your `(if|else)`", advice.fitted(item.nudge, code))


def test_advice_is_kept_for_code_that_it_fits():
    nudge = "Every case counts. Is your `return` inside the loop?"
    inside = "def f(a):\n    for x in a:\n        return x"
    after = "def f(a):\n    for x in a:\n        pass\n    return x"
    assert advice.fitted(nudge, written.read(inside)) == nudge
    assert advice.fitted(nudge, written.read(after)) == "Every case counts."


@pytest.mark.parametrize(
    "source",
    [
        "def roc_auc_ovr(y_true, score_matrix):\n"
        "    y, m = np.array(y_true), np.array(score_matrix)\n"
        "    return [roc_auc(y == k, m[:, k]) * 100 for k in range(3)]",
        "def roc_auc(y_true, scores):\n    a, b, c, d = 0, 0, 0, 0\n    return a + max(scores)",
    ],
)
def test_other_lists_of_numbers_are_not_called_a_grid(source):
    assert "grid" not in card(source)


@pytest.mark.parametrize(
    "source", ["", "def f(", "x = 1", "\0", "(" * 5000, "def f(): return " + "-" * 9000 + "1", None]
)
def test_unreadable_source_presumes_nothing(source):
    assert written.read(source) == written.Written()


def test_source_includes_the_helpers_that_an_answer_uses():
    source = source_of(function("def f1(t, p):\n    return g(t)\ndef g(t):\n    return 1\n"))
    assert re.findall(r"def (\w+)", source) == ["f1", "g"]
    assert source_of(len) == source_of(3) == ""


def test_lazy_sequences_are_results_like_any_other():
    pairs = zip([1, 2], [3, 4], strict=True)
    assert to_plain(pairs) == to_plain(pairs) == [[1, 3], [2, 4]]
    assert to_plain(x for x in (1, 2)) == to_plain(map(abs, (1, -2))) == [1, 2]
    assert to_plain({"a": 1}.values()) == [1]
    assert is_object(to_plain(x for x in itertools.count()))


def test_a_comma_in_a_number_is_named():
    result = verdict("cost_of_calling_nobody", (19, 600))
    assert "comma" in result.says and "decimal" not in result.nudge


@pytest.mark.parametrize(("words", "source"), SLIPS, ids=[name_of(s) for _, s in SLIPS])
def test_each_kind_of_slip_is_named(words, source):
    assert words in card(source)


@pytest.mark.parametrize("loop", ["for item in items:", "while items:"])
def test_the_loops_of_a_changed_answer_end(loop):
    namespace = {"items": [0]}
    exec(compile(bounded(ast.parse(f"{loop}\n    items.append(0)")), "", "exec"), namespace)
    assert len(namespace["items"]) == MOST_ROUNDS + 1


@pytest.mark.parametrize(
    ("owner", "step"), [(calling, "_fingerprint"), (calling, "_quietly"), (LocalAnswer, "look")]
)
def test_running_out_of_time_outside_the_answer_is_still_a_verdict(owner, step):
    answer = defined("01_outcomes", "accuracy")
    with mock.patch.object(owner, step, side_effect=calling.OutOfTime):
        assert verdict("accuracy", answer).status is Status.TIMEOUT


@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("confusion_matrix", "used labels as positions"),
        ("confusion_matrix", "ignored labels"),
        ("macro_f1", "skipped classes that score 0"),
        ("micro_f1", "took positions as labels"),
    ],
)
def test_missing_the_point_of_an_exercise_is_not_nearly_right(name, mistake):
    for faulty in [m.faulty for m in REGISTRY[name].mistakes if m.name == mistake]:
        assert verdict(name, calling.trusted(faulty)).status in (Status.WRONG, Status.ERROR)


def test_one_slip_is_not_said_to_be_more():
    source = "def harmonic_mean(a, b):\n    return 2 * a * b / a + b if a * b else 0.0"
    assert "more to put right" not in card(source)


def test_the_example_shows_the_mistake_that_is_named():
    source = (
        "def recall(y_true, y_pred):\n"
        "    tp, fp, fn, tn = count_outcomes(y_true, y_pred)\n"
        "    return tp / (tp + fp + 1e-8)"
    )
    assert re.search("FP|FN", repr(verdict("recall", function(source)).example))


def test_a_change_deep_inside_a_dict_of_long_arrays_is_seen():
    def spoil(name, models):
        models[name][1000] += 1e-12

    inputs = pickle.dumps([(["a", {"a": np.zeros(2000)}], False)])
    (outcome,) = calling.call_all(spoil, inputs, {}, lambda index: None)
    assert outcome.changed == 1
