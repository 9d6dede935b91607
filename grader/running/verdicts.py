"""Runs a student's notebook and gives a result for each graded cell of the lesson.

Everything that is said comes from a process that has seen only public inputs. Hidden ones are tried
last, and tell no more than the score.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from grader.checking.credit import Credit
from grader.checking.judge import FAILS_ON_NEW_INPUTS, credit_of, failed_on_new_inputs
from grader.checking.result import Result, Status
from grader.checking.suite import VISIBLE_SEED
from grader.exercises.registry import Registry
from grader.running import written
from grader.running.align import Assignment, Part, Placed
from grader.running.examiner import Examiner, Verdict, unjudged
from grader.running.launch import Launcher
from grader.running.plan import Step, faithful_plan, libraries_for, may_differ, plan
from grader.running.saved import SavedCell
from grader.running.session import CellRun, Session

_SPARE_SEEDS = range(6)  # public, so that a failure on hidden inputs can be shown on others


@dataclass
class NotebookRun:
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by grade id
    cells: dict[Placed, CellRun] = field(default_factory=dict)


def run_notebook(
    placed: Sequence[Placed],
    assignment: Assignment,
    registry: Registry,
    launcher: Launcher,
    hidden_seed: int | None,
    saved: Sequence[SavedCell] = (),
) -> NotebookRun:
    """Given the cells as they were `saved`, a failed answer may get a second, faithful run."""
    runs, steps = _Runs(assignment, registry, launcher, hidden_seed), plan(placed, assignment)
    tests = [part for part in assignment.parts if part.master.is_test]
    run = runs.judge(steps, tests)
    failed = [test for test in tests if not run.verdicts[test.master.grade_id].result.passed]
    ran_past_an_error = any(cell.ran_past_an_error for cell in run.cells.values())
    if saved and failed and (ran_past_an_error or may_differ(saved, placed, steps)):
        for name, verdict in runs.judge(faithful_plan(saved, placed), failed).verdicts.items():
            if (
                verdict.result.status is not Status.NEEDS_MARKING
            ):  # the first run knows more of that
                run.verdicts[name] = max(run.verdicts[name], verdict, key=lambda v: v.rank)
    for part in assignment.parts:
        if part.master.is_graded and not part.master.is_test:
            run.verdicts[part.master.grade_id] = _written(part, placed, assignment)
    return run


def _written(part: Part, placed: Sequence[Placed], assignment: Assignment) -> Verdict:
    name = part.master.grade_id
    if not part.is_written or written.own_cell(part, placed):
        return unjudged(name, "")
    if written.stray_text(part, placed, assignment):
        return unjudged(name, "The answer cell is empty, but there is other text in the notebook.")
    return Verdict(Result(name, Status.NOT_ATTEMPTED, "No answer was written."), 0)


@dataclass(frozen=True)
class _Runs:
    assignment: Assignment
    registry: Registry
    launcher: Launcher
    hidden_seed: int | None

    def judge(self, steps: Sequence[Step], tests: Sequence[Part]) -> NotebookRun:
        with self._examined(steps, tests) as examiner:
            verdicts = {test: examiner.best[test].verdict for test in tests}
            earning = [t for t, v in verdicts.items() if v.points or credit_of(v.result)]
            doubted = [
                test
                for test in earning
                if self.hidden_seed is not None
                and not examiner.holds_on_hidden_inputs(test, self.hidden_seed)
            ]
        if doubted:
            verdicts |= self._settle(steps, {test: verdicts[test] for test in doubted})
        return NotebookRun({t.master.grade_id: v for t, v in verdicts.items()}, examiner.cells)

    def _settle(self, steps: Sequence[Step], shown: dict[Part, Verdict]) -> dict[Part, Verdict]:
        """Later cells may have disturbed the answer, so try hidden inputs in its own place."""
        seeds = [VISIBLE_SEED, self.hidden_seed]
        with self._examined(steps, list(shown), seeds=seeds, runs_hidden_lines=True) as examiner:
            secret = {test: examiner.best[test].verdict for test in shown}
        lower = [test for test in shown if secret[test].rank < shown[test].rank]
        settled = {t: _score_alone(t, v) for t, v in secret.items() if v.rank != shown[t].rank}
        if explainable := [t for t in lower if t.checks and secret[t].points is not None]:
            with self._examined(steps, explainable, seeds=_SPARE_SEEDS) as examiner:
                for test in explainable:
                    settled[test] = _explained(settled[test], examiner.best[test].verdict.result)
        return settled

    @contextmanager
    def _examined(
        self, steps: Sequence[Step], tests: Sequence[Part], **options: Any
    ) -> Iterator[Examiner]:
        session = Session(self.launcher, list(libraries_for(steps)), self.assignment.files)
        with closing(session):
            examiner = Examiner(session, self.assignment.master, self.registry, tests, **options)
            examiner.follow(steps)
            yield examiner


def _score_alone(test: Part, secret: Verdict) -> Verdict:
    name = test.master.grade_id
    if secret.points is None:
        return unjudged(name, "Not scored: on the hidden inputs, it could not be run here.")
    if secret.result.passed:
        return Verdict(Result(name, Status.PASSED), secret.points)
    if test.master.has_other_tests:
        return Verdict(Result(name, Status.WRONG, "A hidden test did not pass."), secret.points)
    return Verdict(failed_on_new_inputs(name, credit_of(secret.result)), secret.points)


def _explained(verdict: Verdict, on_spare_inputs: Result) -> Verdict:
    if credit_of(on_spare_inputs) is Credit.FULL or on_spare_inputs.status is Status.NEEDS_MARKING:
        return verdict
    notes = [FAILS_ON_NEW_INPUTS, *on_spare_inputs.notes]
    return replace(
        verdict, result=replace(on_spare_inputs, status=verdict.result.status, notes=notes)
    )
