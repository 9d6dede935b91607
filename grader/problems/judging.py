"""Judges a typed answer to a problem, as `check` judges a lesson's question."""

from typing import Any

from grader.checking.judge import judge_value
from grader.checking.result import Result
from grader.exercises import Finding, Question
from grader.problems.model import Kind, Problem, is_near


def judge(kind: Kind, problem: Problem, typed: str) -> Result:
    """Raises BadForm if the answer cannot be read, since it is then neither right nor wrong."""

    def find_fault(value: Any) -> Finding | None:
        if kind.judge:
            return kind.judge(value, **problem.givens)
        return None if is_near(value, problem.answer) else _slip_behind(value, problem)

    return judge_value(Question(kind.name, find_fault, hints=()), problem.form.read(typed))


def _slip_behind(value: Any, problem: Problem) -> Finding:
    for slip in problem.slips:
        if is_near(value, slip.answer):
            return Finding(slip.name, f"It looks as if you {slip.name}.", slip.why)
    return Finding("gave another answer", "That is not it, and it fits no slip that we know.", "")
