"""Scores an answer sheet against one login's versions, by the key and the code kept with it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from grader.checking.result import Result, Status
from grader.classroom.judging.results import Drawn, Item, Judged
from grader.classroom.quiz.key import Edition, Question, Quiz
from grader.classroom.quiz.kinds import module_of
from grader.classroom.quiz.sheets import Entry, Sheet
from grader.problems import catalogue
from grader.problems.drawing import as_typed
from grader.problems.judging import judge
from grader.problems.model import Kind, Problem, Style

_SEVERAL = "The notebook has different answers to this question."
_ELSEWHERE = "The answer cell is empty, but the notebook has other text that may be the answer."
_EDITED = "The cell was edited and not run again. The notebook still shows the answer {}."
_NO_JUDGE = "The code that judges this kind of problem has failed."


def score(quiz: Quiz, edition: Edition, sheet: Sheet, login: str) -> Judged:
    """With no login, which only a blank sheet may have, no question is known."""
    items = []
    parts = zip(edition.questions, edition.versions(login), sheet.entries, strict=True)
    for number, (question, version, entry) in enumerate(parts, start=1):
        result = _result(edition, question, version, entry)
        worth = quiz.questions[question.name].points
        waits = result.status is Status.NEEDS_MARKING and worth > 0  # not for a dropped question
        points = None if waits else worth * result.passed
        section = f"Lesson {question.lesson}, on {question.topic}"
        answer = "\n\n".join(entry.typed or entry.elsewhere)
        drawn = Drawn(number, f"{edition.id}/{version}", question.pool[version]) if login else None
        items.append(Item(result, points, worth, True, section, question.name, answer, drawn=drawn))
    return Judged(quiz.editions[-1].id, "", items, login)


def value_of(edition: Edition, problem: Problem, typed: str) -> Any:
    """As the notebook read it. Raises ValueError if it could not."""
    return _with_its_own_form(edition, problem).form.read(typed)


def _with_its_own_form(edition: Edition, problem: Problem) -> Problem:
    return replace(problem, form=module_of(edition.forms).Form(**vars(problem.form)))


def _result(edition: Edition, question: Question, version: int, entry: Entry) -> Result:
    if not entry.typed:
        blank = Result(question.name, Status.NOT_ATTEMPTED)
        return _for_a_person(question, _ELSEWHERE) if entry.elsewhere else blank
    first, *others = (_judged(edition, question, version, typed) for typed in entry.typed)
    if any(other != first for other in others):
        return _for_a_person(question, _SEVERAL)
    for text in entry.ran if first.status is Status.WRONG else ():
        if _judged(edition, question, version, text).passed:
            return _for_a_person(question, _EDITED.format(text))
    return first


def _for_a_person(question: Question, why: str) -> Result:
    return Result(question.name, Status.NEEDS_MARKING, why)


@lru_cache(maxsize=2**14)
def _judged(edition: Edition, question: Question, version: int, typed: str) -> Result:
    problem = _with_its_own_form(edition, question.pool[version])
    try:
        problem.form.read(typed)
    except ValueError as advice:
        return _for_a_person(question, f"This could not be read. The notebook said: {advice}")
    for kind in _judges(question):
        with suppress(Exception):  # a fault of ours, or the instructor's, costs no student
            if not kind.judge or judge(kind, problem, as_typed(problem.answer)).passed:
                return _named(judge(_strict(kind), problem, typed), question, problem)
    return _for_a_person(question, _NO_JUDGE)


def _judges(question: Question) -> Iterator[Kind]:
    """The kind as it was when the quiz was made. Today's serves only if that no longer runs."""
    if not question.has_judge:
        yield Kind(question.kind, question.lesson, question.topic, Style.WORK_OUT, lambda _: None)
        return
    then: list[Kind] = []
    with suppress(Exception):
        then = catalogue.declared_in(vars(module_of(question.code)))
    yield from (kind for kind in then if kind.name == question.kind)
    if (today := catalogue.load().get(question.kind)) and today.judge:
        yield today


def _strict(kind: Kind) -> Kind:
    """`judge` takes some errors for a wrong answer. One in the right form must not cause any."""
    if not (find_fault := kind.judge):
        return kind

    def guarded(*value: Any, **givens: Any) -> Any:
        try:
            return find_fault(*value, **givens)
        except Exception as error:
            raise RuntimeError from error

    return replace(kind, judge=guarded)


def _named(result: Result, question: Question, problem: Problem) -> Result:
    """A wrong answer that fits no slip names no mistake, so reports do not take it for one."""
    is_known = question.has_judge or any(slip.name == result.mistake for slip in problem.slips)
    return replace(result, exercise=question.name, mistake=result.mistake if is_known else "")
