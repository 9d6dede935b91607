"""Draws versions of a kind from the class's seed, and checks each before it is used."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice

from grader.classroom.folder import digest
from grader.classroom.quiz.kinds import Declared, fault_in
from grader.errors import UserError
from grader.problems import storing
from grader.problems.drawing import as_typed, question_html, solution_html
from grader.problems.forms import BadForm
from grader.problems.judging import judge
from grader.problems.model import Kind, Problem

POOL = 250  # versions of each question in a notebook
_PAPER_SHARE = 4  # one version in so many is kept for paper, in all of a class's quizzes
_PATIENCE = 200  # draws in a row with nothing new, before a kind is taken to have no more


def for_notebook(declared: Declared, seed: int, label: str) -> list[Problem]:
    return list(islice(_versions(declared, seed, label, False, ()), POOL))


def for_paper(
    declared: Declared, seed: int, label: str, taken: Iterable[Problem]
) -> Iterator[Problem]:
    return _versions(declared, seed, label, True, taken)


def _versions(
    declared: Declared, seed: int, label: str, on_paper: bool, taken: Iterable[Problem]
) -> Iterator[Problem]:
    seen, last_new = set(map(_numbers, taken)), 0
    for n in count():
        if n - last_new > _PATIENCE:
            return
        try:
            problem = _as_stored(declared.kind.version(digest(seed, label, on_paper, n)))
            numbers = _numbers(problem)
            if numbers in seen or _is_kept_for_paper(numbers, seed) != on_paper:
                continue
            _check(declared.kind, problem)
        except Exception as error:
            raise fault_in(declared.path, error) from error
        seen.add(numbers)
        last_new = n
        yield problem


def _as_stored(problem: Problem) -> Problem:
    if isinstance(problem.solution, str):
        problem = replace(problem, solution=[problem.solution])
    return storing.from_json(storing.to_json(problem))


def _numbers(problem: Problem) -> str:
    """What makes a version itself. Another story around the same numbers does not."""
    return json.dumps(problem.givens) if problem.givens else question_html(problem)


def _is_kept_for_paper(numbers: str, seed: int) -> bool:
    return int(digest(seed, numbers), 16) % _PAPER_SHARE == 0


def _check(kind: Kind, problem: Problem) -> None:
    """It can be shown, and a student who types its answer passes."""
    question_html(problem), solution_html(problem)
    typed = as_typed(problem.answer)
    try:
        has_passed = judge(kind, problem, typed).passed
    except BadForm as advice:
        raise UserError(
            f"{kind.name} has the answer {typed}, but its form says: {advice}"
        ) from None
    if not has_passed:
        raise UserError(f"{kind.name} does not accept its own answer, {typed}.")
