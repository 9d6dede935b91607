"""What holds for every version of every kind. METRICS_COURSE_VERSIONS=3000 tries more seeds."""

import json
import os
import re
import runpy
import statistics
from collections import Counter
from dataclasses import asdict
from functools import cache
from pathlib import Path
from random import Random

import pytest

from grader.problems import catalogue
from grader.problems.drawing import as_typed, question_html
from grader.problems.judging import judge
from grader.problems.model import is_near

SEEDS = int(os.environ.get("METRICS_COURSE_VERSIONS", 200))
KINDS = catalogue.load()
INDEPENDENT = {
    name: function
    for path in Path(__file__).with_name("independent").glob("*.py")
    for name, function in runpy.run_path(str(path)).items()
    if name in KINDS
}
every_kind = pytest.mark.parametrize("name", KINDS)


@cache
def versions(name):
    return [KINDS[name].version(seed) for seed in range(SEEDS)]


def numbers_in(text):
    return [float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*\d\.?\d*|\d\.?\d*", text)]


def visible_text(problem):
    return re.sub("<[^>]+>|&#?\\w+;", " ", question_html(problem))


def nearby_answers(problem):
    """Some of the slips' and the model's answers, each with a value or two changed."""
    rng = Random(str(problem.givens))
    for start in [problem.answer, *(slip.answer for slip in problem.slips)] * 3:
        changed = list(start)
        for place in rng.sample(range(len(changed)), rng.randint(1, min(2, len(changed)))):
            more = [0, 1] if problem.form.sort == "labels" else [0, 1, changed[place] + 1, *start]
            changed[place] = rng.choice(more)
        yield changed


@every_kind
def test_the_answer_agrees_with_an_independent_calculation(name):
    kind, work_out = KINDS[name], INDEPENDENT[name]
    for problem in versions(name):
        if kind.judge:
            assert work_out(problem.answer, **problem.givens), problem
        elif problem.form.sort in ("letter", "letters"):
            chosen = {problem.options[ord(letter) - ord("a")] for letter in problem.answer}
            assert chosen == set(work_out(problem.options, **problem.givens)), problem
        else:
            assert is_near(problem.answer, work_out(**problem.givens), 1e-6), problem


@pytest.mark.parametrize("name", [name for name in KINDS if KINDS[name].judge])
def test_a_judge_agrees_with_an_independent_one(name):
    verdicts = Counter()
    for problem in versions(name)[: SEEDS // 4]:
        for answer in nearby_answers(problem):
            passed = judge(KINDS[name], problem, as_typed(answer)).passed
            assert passed == bool(INDEPENDENT[name](answer, **problem.givens)), (problem, answer)
            verdicts[passed] += 1
    assert verdicts[True] and verdicts[False]


@every_kind
def test_the_answer_passes_and_each_slip_is_named(name):
    for problem in versions(name):
        assert judge(KINDS[name], problem, as_typed(problem.answer)).passed, problem
        assert problem.slips
        for slip in problem.slips:
            result = judge(KINDS[name], problem, as_typed(slip.answer))
            assert (result.passed, result.mistake) == (False, slip.name), problem


@every_kind
def test_the_solution_is_in_the_versions_own_numbers(name):
    for problem in versions(name):
        if problem.form.sort in ("metric", "number", "count"):
            in_working = numbers_in(" ".join(problem.solution))
            assert any(is_near(n, abs(problem.answer), 0.001) for n in in_working), problem
    assert len({tuple(problem.solution) for problem in versions(name)}) > 10


@every_kind
def test_there_are_thousands_of_versions(name):
    """Among n draws from 3,000 equally likely versions, n * n / 6,000 are expected to repeat."""
    distinct = {json.dumps(problem.givens) for problem in versions(name)}
    assert SEEDS - len(distinct) <= SEEDS * SEEDS / 6000
    assert len({problem.story for problem in versions(name)}) >= 5


@every_kind
def test_a_guess_or_a_classmates_answer_seldom_passes(name):
    problems = versions(name)
    guess = Counter(as_typed(problem.answer) for problem in problems).most_common(1)[0][0]
    same_form = [problem for problem in problems if problem.form == problems[0].form]
    passes = sum(judge(KINDS[name], problem, guess).passed for problem in same_form)
    chance = 1 / problems[0].form.size if problems[0].form.sort == "letter" else 0.2
    assert passes / len(same_form) < chance + 0.15


@every_kind
def test_versions_are_about_equally_hard_and_fit_for_hand_work(name):
    problems = versions(name)
    assert len({(problem.form, len(problem.solution)) for problem in problems}) == 1
    to_read = [len(numbers_in(visible_text(problem))) for problem in problems]
    to_work = [len(numbers_in(" ".join(problem.solution))) for problem in problems]
    for amounts in (to_read, to_work):
        usual = statistics.median(amounts)
        assert all(abs(amount - usual) <= max(3, usual / 3) for amount in amounts)
    for problem in problems:
        for number in numbers_in(visible_text(problem)):
            assert len(f"{number:f}".replace(".", "").strip("0")) <= 3, problem


@every_kind
def test_a_version_is_plain_data_and_depends_on_its_seed_alone(name):
    for seed, problem in enumerate(versions(name)[:10]):
        assert json.loads(json.dumps(problem.givens)) == problem.givens
        assert json.dumps(asdict(problem)) == json.dumps(asdict(KINDS[name].version(seed)))
