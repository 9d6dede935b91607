"""Every exercise: its model answer, its stub, its known mistakes and other people's answers."""

import ast
from itertools import pairwise

import numpy as np
import pytest

from grader.checking import common_mistakes
from grader.checking.answer import LocalAnswer
from grader.checking.calling import trusted
from grader.checking.edits import edits_of
from grader.checking.result import Status
from grader.checking.shrink import _smaller
from grader.checking.suite import Suite, evaluate, suite_for
from tests.lessons import course
from tests.lessons.course import FUNCTIONS, ITEMS, QUESTIONS, REGISTRY, defined, verdict


@pytest.mark.parametrize(("lesson", "name"), ITEMS)
def test_model_answer_passes_with_any_seed(lesson, name):
    for seed in [None, 11, 12, 13]:
        result = verdict(name, defined(lesson, name), seed)
        assert result.passed and not result.says, result


@pytest.mark.parametrize(("lesson", "name"), ITEMS)
def test_stub_is_not_attempted_and_has_hints(lesson, name):
    assert verdict(name, defined(lesson, name, copy="lessons")).status is Status.NOT_ATTEMPTED
    assert len(REGISTRY[name].hints) in (2, 3)


@pytest.mark.parametrize(("lesson", "name"), FUNCTIONS)
def test_each_known_mistake_gets_its_own_message(lesson, name):
    mistakes, trials = REGISTRY[name].mistakes, suite_for(REGISTRY[name]).trials
    assert len({mistake.says for mistake in mistakes}) == len(mistakes)
    for mistake in mistakes:
        result = verdict(name, trusted(mistake.faulty))
        values = {repr(evaluate(mistake.faulty, t.args).value) for t in trials}
        if len(values) == 1:
            assert result.mistake == "returned a constant"
        else:
            assert (result.mistake, result.says) == (mistake.name, mistake.says)


def _ordinary(exercise, seed):
    return [t for t in suite_for(exercise, seed).trials if not t.form and not t.traits]


@pytest.mark.parametrize(("lesson", "name"), FUNCTIONS)
def test_there_are_enough_ordinary_cases_for_partial_credit(lesson, name):
    exercise = REGISTRY[name]
    assert len(_ordinary(exercise, 0)) >= 6
    assert min(len(_ordinary(exercise, seed)) for seed in range(1, 16)) >= 3


@pytest.mark.parametrize(("lesson", "name"), FUNCTIONS)
def test_no_plainly_wrong_formula_is_right_on_every_ordinary_case(lesson, name):
    exercise = REGISTRY[name]
    ordinary, trials = _ordinary(exercise, 0), suite_for(exercise).trials

    def is_right(function, on):
        outcomes = ((trial, evaluate(function, trial.args)) for trial in on)
        return all(
            not outcome.error and trial.is_right(outcome.value) for trial, outcome in outcomes
        )

    assert not is_right(lambda *args: ordinary[0].expected, ordinary)
    merits = [m for m in exercise.mistakes if m.name.startswith(("maximised", "computed"))]
    assert not any(is_right(mistake.faulty, ordinary) for mistake in merits)
    others = common_mistakes.other_metrics(exercise, REGISTRY.functions())
    for mistake in [
        *others,
        *common_mistakes.changed_inputs(exercise),
        *common_mistakes.changed_values(exercise, []),
    ]:
        if mistake.name in ("dropped the sign", "clipped at zero") and exercise.parameters[1:2] == [
            "scores"
        ]:
            continue  # only a special input, with negative scores, has a negative threshold
        assert not is_right(mistake.faulty, ordinary) or is_right(mistake.faulty, trials), mistake


@pytest.mark.parametrize(("lesson", "name"), QUESTIONS)
def test_each_known_wrong_value_gets_its_own_message(lesson, name):
    wrong = REGISTRY[name].known_wrong
    results = [verdict(name, value) for value in wrong]
    assert {result.status for result in results} == {Status.WRONG}
    assert len({result.says for result in results}) == len(wrong) >= 2
    for nonsense in [None, "", [], [[], []], float("nan"), object(), {"a": 1}, [[[1]]], print]:
        assert verdict(name, nonsense).status is Status.WRONG


def _many_trials(exercise):
    """Far more valid inputs than `check` uses: other seeds, and parts of their cases."""
    trials = [t for seed in [0, *range(20, 26)] for t in suite_for(exercise, seed).trials]
    trials = [trial for trial in trials if trial.size < 2000]
    parts = [part for trial in trials[:70] for part in _smaller(trial)]
    picks = np.random.default_rng(0).permutation(len(parts))[:200]
    return trials + [parts[i] for i in picks]


def _passing(trials):
    """A test of whether a function passes them all. Most mutants fail one of the first few."""
    batches = [Suite(trials[start:end]) for start, end in pairwise([0, 1, 3, 8, 20, None])]
    return lambda function: all(
        trial.accepts(outcome)
        for batch in batches
        for trial, outcome in batch.run(LocalAnswer(function, 1), {})
    )


@pytest.mark.parametrize(("lesson", "name"), FUNCTIONS)
def test_no_mutant_that_changes_a_result_passes(lesson, name):
    exercise = REGISTRY[name]
    visible, many = suite_for(exercise).trials, _many_trials(exercise)
    assert all(exercise.valid(*trial.args) for trial in many)
    passes_visible, passes_many = _passing(visible), _passing(many)
    assert passes_many(defined(lesson, name))
    edits = edits_of(course.notebook(lesson).answer_cell(name).source)
    sources = list(dict.fromkeys(edit.apply(ast.unparse) for edit in edits))
    functions = {source: defined(lesson, name, source) for source in sources}
    survivors = [source for source in sources if passes_visible(functions[source])]
    assert len(survivors) < len(sources)
    assert [source for source in survivors if not passes_many(functions[source])] == []


@pytest.mark.parametrize(("lesson", "name"), FUNCTIONS)
def test_hidden_cases_cannot_be_memorised(lesson, name):
    exercise = REGISTRY[name]

    def key(args):
        return (
            repr([np.asarray(a).tolist() for a in args if not callable(a)])
            .replace("True", "1")
            .replace("False", "0")
        )

    seen = {
        key(t.args): evaluate(exercise.reference, t.args).value for t in suite_for(exercise).trials
    }

    def memorised(*args):
        return seen.get(key(args), 0)

    assert verdict(name, memorised).passed
    assert not verdict(name, memorised, seed=11).passed


def _written(kind):
    return [
        (lesson, name, answers)
        for lesson in course.with_answers()
        for name, answers in getattr(course.written_answers(lesson), kind).items()
    ]


def _ids(value):
    return value if isinstance(value, str) else ""


@pytest.mark.parametrize(("lesson", "name", "sources"), _written("RIGHT"), ids=_ids)
def test_right_answers_pass_in_any_style(lesson, name, sources):
    assert len(sources) >= 3
    for source in sources:
        result = verdict(name, defined(lesson, name, source), seed=11)
        assert result.passed and not result.says, (source, result)


@pytest.mark.parametrize(("lesson", "name", "answers"), _written("WRONG"), ids=_ids)
def test_wrong_answers_are_told_the_real_cause(lesson, name, answers):
    for cause, source in answers:
        result = verdict(name, defined(lesson, name, source))
        assert not result.passed and cause in result.says, (source, result)
