"""Runs a student's notebook and gives a result for each graded cell of the lesson."""

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from grader.checking.calling import Outcome
from grader.checking.judge import from_error, judge
from grader.checking.plain import is_number
from grader.checking.result import Result, Status
from grader.errors import GraderFault
from grader.exercises.registry import Registry
from grader.lessons import Cell, Check
from grader.running.align import Assignment, Part, Placed
from grader.running.launch import Launcher
from grader.running.plan import Judge, Run, libraries_for, plan
from grader.running.session import CellRun, RemoteAnswer, Session
from grader.running.stray_text import may_be_answered_elsewhere

_UNDEFINED = "used an undefined name"
# Students on Colab or Anaconda have these. Lacking one here is no fault of theirs.
_WELL_KNOWN = re.compile(
    r"'(pandas|polars|seaborn|statsmodels|sympy|numba|torch|tensorflow|jax)['.]"
)


@dataclass(frozen=True)
class Verdict:
    result: Result
    points: float | None  # None when nobody has judged


@dataclass
class NotebookRun:
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by grade id
    cells: dict[Placed, CellRun] = field(default_factory=dict)


def unjudged(name: str, reason: str) -> Verdict:
    return Verdict(Result(name, Status.NEEDS_MARKING, reason), None)


def grader_failed(name: str, error: Exception) -> Verdict:
    cause = error if isinstance(error, GraderFault) else f"{type(error).__name__}: {error}"
    return unjudged(name, f"Not scored: the grader failed. {cause}")


def run_notebook(
    placed: Sequence[Placed],
    assignment: Assignment,
    registry: Registry,
    launcher: Launcher,
    hidden_seed: int | None,
) -> NotebookRun:
    steps, run = plan(placed, assignment), NotebookRun()
    with closing(Session(launcher, list(libraries_for(steps)), assignment.files)) as session:
        tester = _Tester(session, registry, hidden_seed, run)
        for step in steps:
            if not isinstance(step, Run):
                tester.try_once_more(step)
            elif step.item:
                run.cells[step.item] = session.run(step.source)
            elif (outcome := session.run(step.source).outcome).error and (
                step.set_up and not run.cells
            ):
                raise GraderFault(
                    f"The lesson's own set-up failed: {outcome.error}: {outcome.message}, "
                    f"in {assignment.master.where(step.set_up)}"
                )
        tester.try_again_at_the_end(assignment.parts)
    for item in placed:
        if item.part and item.part.master.is_graded and not item.part.master.is_test:
            run.verdicts[item.part.master.grade_id] = _written(item.part, placed, assignment)
    return run


def _written(part: Part, placed: Sequence[Placed], assignment: Assignment) -> Verdict:
    name = part.master.grade_id
    if not part.is_written or any(item.part is part and item.is_changed for item in placed):
        return unjudged(name, "")
    if part.handed_out and may_be_answered_elsewhere(part, placed, assignment):
        return unjudged(name, "The answer cell is empty, but there is other text in the notebook.")
    return Verdict(Result(name, Status.NOT_ATTEMPTED, "No answer was written."), 0)


@dataclass
class _Tester:
    session: Session
    registry: Registry
    hidden_seed: int | None
    run: NotebookRun
    last_try: dict[Part, object] = field(default_factory=dict)

    def try_once_more(self, step: Judge) -> None:
        """Judge a test here, unless it has passed or nothing has changed since its last try."""
        test = step.test.master
        checks = [Check(c.name, step.answers.get(c.name, c.expression)) for c in step.test.checks]
        earlier = self.run.verdicts.get(test.grade_id)
        if self.last_try.get(step.test) == (checks, len(self.session.history)):
            return
        if earlier and earlier.result.passed:
            return
        try:
            verdict = self._judge(test, checks)
        except Exception as error:
            verdict = grader_failed(test.grade_id, error)
        self.last_try[step.test] = checks, len(self.session.history)
        if not earlier or verdict.result.status is not Status.NOT_ATTEMPTED:
            self.run.verdicts[test.grade_id] = verdict

    def try_again_at_the_end(self, parts: Sequence[Part]) -> None:
        """What an answer lacked may have been defined further down."""
        for part in (part for part in parts if part.master.is_test):
            result = self.run.verdicts[part.master.grade_id].result
            if result.status is not Status.NOT_ATTEMPTED and result.mistake != _UNDEFINED:
                continue
            names = {check.expression for check in part.checks}
            for item, ran in list(self.run.cells.items()):
                if ran.outcome.error == "NameError" and names & item.cell.defines:
                    self.run.cells[item] = self.session.run(item.cell.source)
            self.try_once_more(Judge(part))

    def _judge(self, test: Cell, checks: list[Check]) -> Verdict:
        results = [self._check(check) for check in checks]
        result = next((r for r in results if not r.passed), results[0] if results else None)
        if result and (library := self._missing_library(result)):
            return unjudged(
                test.grade_id, f"Not scored: it needs {library}, which is not installed."
            )
        if result and not (result.passed and test.has_other_tests):
            return Verdict(replace(result, exercise=test.grade_id), test.points * result.passed)
        for today, given in zip(test.checks, checks, strict=True):
            if today != given and today.expression.isidentifier():  # the cell uses today's name
                self.session.run(f"{today.expression} = {given.expression}")
        return _assertions(test, self.session.run(test.source, is_test=True))

    def _missing_library(self, result: Result) -> str:
        texts = [result.says] if result.mistake == "imported a missing module" else []
        if name := re.search(r"name '(\w+)' is not defined", result.says):
            outcomes = (ran.outcome for ran in self.run.cells.values())
            texts += [
                o.message
                for o in outcomes
                if o.error == "ModuleNotFoundError" and name[1] in re.findall(r"\w+", o.line)
            ]
        found = _WELL_KNOWN.search(" ".join(texts))
        return found[1] if found else ""

    def _check(self, check: Check) -> Result:
        answer = RemoteAnswer(self.session, check.expression)
        result = judge(check.name, answer, self.registry, self.hidden_seed)
        own = [run for item, run in self.run.cells.items() if check.expression in item.cell.defines]
        if own and own[-1].flooded:
            most = self.session.limits.output_kb
            note = f"The cell printed more than {most:g} kB. The rest of its output was dropped."
            result = replace(result, notes=[*result.notes, note])
        if result.mistake != _UNDEFINED or result.example:
            return result
        if own and own[-1].outcome.error:  # the cell failed before it could define the answer
            return from_error(check.name, own[-1].outcome)
        says = f"The notebook does not define `{check.expression}`."
        return Result(check.name, Status.NOT_ATTEMPTED, says)


def _assertions(test: Cell, run: CellRun) -> Verdict:
    """An instructor's ordinary test cell, scored as nbgrader scores it."""
    name, outcome = test.grade_id, run.outcome
    if not outcome.error:
        value = outcome.value
        if is_number(value) and not isinstance(value, bool) and 0 <= value < test.points:
            says = f"The tests gave {value:g} of {test.points:g} points."
            return Verdict(Result(name, Status.WRONG, says), value)
        return Verdict(Result(name, Status.PASSED), test.points)
    hidden = test.source.partition("BEGIN HIDDEN TESTS")[0].count("\n") < run.line
    status = Status.WRONG if outcome.error == "AssertionError" else Status.ERROR
    if hidden and "BEGIN HIDDEN TESTS" in test.source and outcome.error != "NotImplementedError":
        mistake = _UNDEFINED if outcome.error == "NameError" else ""
        return Verdict(Result(name, status, "A hidden test did not pass.", "", mistake), 0)
    if status is Status.WRONG:
        says = f"This test did not pass: `{outcome.line}` {outcome.message}".strip()
        return Verdict(Result(name, status, says), 0)
    return Verdict(from_error(name, Outcome(None, *outcome[1:4])), 0)
