"""Takes a notebook through a plan in one process, and judges each test at its best moment."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from grader.checking.calling import DIED, TIMEOUT
from grader.checking.credit import credit
from grader.checking.judge import credit_of, from_error, judge_on
from grader.checking.name_slips import misspelling_of
from grader.checking.plain_data import is_number
from grader.checking.result import Result, Status
from grader.checking.suite import VISIBLE_SEED, suite_for
from grader.errors import GraderFault
from grader.exercises import Exercise
from grader.exercises.registry import Registry
from grader.lessons import Cell, Check, Lesson
from grader.running.align import Part, Placed
from grader.running.plan import Run, Step, goes_on_after_a_check
from grader.running.session import CellRun, Mode, RemoteAnswer, Session

_MOST_TRIES = 5  # of one test on the way down. The student's last check is always tried as well
_SLOW_TO_FIND = {TIMEOUT, DIED, "MemoryError"}


@dataclass(frozen=True)
class Verdict:
    result: Result
    points: float | None  # None when nobody has judged. The share for nearly right comes later

    @property
    def rank(self) -> tuple[bool, bool, float, int]:
        return self.result.passed, self.points is None, self.points or 0, credit_of(self.result)


def unjudged(name: str, reason: str) -> Verdict:
    return Verdict(Result(name, Status.NEEDS_MARKING, reason), None)


def grader_failed(name: str, error: Exception) -> Verdict:
    cause = error if isinstance(error, GraderFault) else f"{type(error).__name__}: {error}"
    return unjudged(name, f"Not scored: the grader failed. {cause}")


@dataclass(frozen=True)
class Moment:
    """A test's verdict at one point of the notebook, and the answers as they were there."""

    verdict: Verdict
    answers: Sequence[RemoteAnswer]
    names: CellRun | None = None  # kept for a test that has code of its own

    @property
    def errors(self) -> set[str]:
        return {outcome.error for answer in self.answers for outcome in answer.errors}


@dataclass
class Examiner:
    """An answer counts where its check sits, where the student checks it, or at the end."""

    session: Session
    master: Lesson
    registry: Registry
    tests: Sequence[Part]
    seeds: Sequence[int] = (VISIBLE_SEED,)
    runs_hidden_lines: bool = False
    best: dict[Part, Moment] = field(default_factory=dict)
    cells: dict[Placed, CellRun] = field(default_factory=dict)
    _tries: Counter[Part] = field(default_factory=Counter)
    _restarts: int = 0
    _last_own_check: dict[Part, RemoteAnswer] = field(default_factory=dict)

    def follow(self, steps: Sequence[Step]) -> None:
        for step in steps:
            if isinstance(step, Run):
                self._run(step)
            elif self._wants_a_try(step.test):
                self._try(step.test, self._keep_answers(step.test))
        for test in self.tests:
            if (own := self._last_own_check.get(test)) and not self._has_passed(test):
                self._try(test, [own])
            if not self._has_passed(test):
                self._try_at_the_end(test)

    def holds_on_hidden_inputs(self, test: Part, seed: int) -> bool:
        """From here on this process has seen secrets, and nothing that it says may be shown."""
        moment = self.best[test]
        for check, answer in zip(test.checks, moment.answers, strict=True):
            if isinstance(exercise := self.registry[check.name], Exercise):
                earned = credit(check.name, answer, self.registry, [suite_for(exercise, seed)])
                if earned < credit_of(moment.verdict.result):
                    return False
        if moment.names and test.master.hidden_source:
            self.session.run(str(moment.names.step), mode=Mode.RETURN)
            whole = _assertions(test.master, self.session.run(test.master.source, is_test=True))
            return whole.rank == moment.verdict.rank
        return True

    def _run(self, step: Run) -> None:
        ran = self.session.run(step.source, mode=step.mode)
        if step.mode is Mode.WHOLE and goes_on_after_a_check(step.source):
            self._stop_at_a_failed_check(ran)
        if step.item:
            self.cells[step.item] = ran
        elif step.set_up and ran.outcome.error and not self.cells:
            raise GraderFault(
                f"The lesson's own set-up failed: {ran.outcome.error}: {ran.outcome.message}, "
                f"in {self.master.where(step.set_up)}"
            )
        for test in self.tests:
            if len(test.checks) == 1 and (name := test.checks[0].name) in ran.checked:
                self._last_own_check[test] = RemoteAnswer(self.session, ran, name)
                if self._wants_a_try(test):
                    self._try(test, [self._last_own_check.pop(test)])

    def _stop_at_a_failed_check(self, ran: CellRun) -> None:
        def passes(name: str) -> bool:
            answer = RemoteAnswer(self.session, ran, name)
            return (
                name in self.registry.items
                and judge_on([VISIBLE_SEED], name, answer, self.registry).passed
            )

        if self._restarts < _MOST_TRIES and (
            failing := [n for n in ran.checked[:20] if not passes(n)]
        ):
            self._restarts += 1
            self.session.run_again(ran, failing)

    def _has_passed(self, test: Part) -> bool:
        return test in self.best and self.best[test].verdict.result.passed

    def _wants_a_try(self, test: Part) -> bool:
        return test in self.tests and not self._has_passed(test) and self._tries[test] < _MOST_TRIES

    def _keep_answers(self, test: Part) -> list[RemoteAnswer]:
        kept = (self.session.run(check.expression, mode=Mode.KEEP) for check in test.checks)
        return [RemoteAnswer(self.session, at) for at in kept]

    def _try(
        self, test: Part, answers: list[RemoteAnswer], *, only_if_better: bool = False
    ) -> None:
        earlier = self.best.get(test)
        if earlier and _would_stall_again(earlier, answers):
            return
        self._tries[test] += 1
        try:
            moment = self._judge(test, answers)
        except Exception as error:
            moment = Moment(grader_failed(test.master.grade_id, error), answers)
        says_more = not only_if_better and moment.verdict.result.status is not Status.NOT_ATTEMPTED
        if (
            not earlier
            or moment.verdict.rank > earlier.verdict.rank
            or (moment.verdict.rank == earlier.verdict.rank and says_more)
        ):
            self.best[test] = moment

    def _try_at_the_end(self, test: Part) -> None:
        earlier = self.best.get(test)
        lacked_something = (
            not earlier
            or earlier.verdict.result.status is Status.NOT_ATTEMPTED
            or "NameError" in earlier.errors
        )
        names = {check.expression for check in test.checks}
        for item, ran in list(self.cells.items()):
            if ran.outcome.error == "NameError" and names & item.cell.defines:
                self.cells[item] = self.session.run(item.cell.source)  # it may be defined by now
        answers = self._keep_answers(test)
        if not earlier or lacked_something or self._may_do_better(test, answers, earlier):
            self._try(test, answers, only_if_better=not lacked_something)

    def _may_do_better(self, test: Part, answers: list[RemoteAnswer], earlier: Moment) -> bool:
        """Asked first, since explaining the same failure again would take far longer."""
        if _would_stall_again(earlier, answers):
            return False
        if len(answers) != 1 or not isinstance(
            item := self.registry[test.checks[0].name], Exercise
        ):
            return True
        suites = [suite_for(item, seed) for seed in self.seeds]
        earned = credit(item.name, answers[0], self.registry, suites)
        return earned > credit_of(earlier.verdict.result) or bool(answers[0].obstacle)

    def _judge(self, test: Part, answers: list[RemoteAnswer]) -> Moment:
        cell = test.master
        results = [self._check(*pair) for pair in zip(test.checks, answers, strict=True)]
        result = min(results, key=credit_of, default=None)
        if result and not result.passed:
            if obstacle := next((answer.obstacle for answer in answers if answer.obstacle), ""):
                return Moment(unjudged(cell.grade_id, f"Not scored: {obstacle}."), answers)
            if cell.has_other_tests and result.status is Status.NEARLY_RIGHT:
                result = replace(result, status=Status.WRONG)  # the share is for exercises alone
        if result and not (result.passed and cell.has_other_tests):
            points = cell.points * result.passed
            return Moment(Verdict(replace(result, exercise=cell.grade_id), points), answers)
        return self._run_test_code(test, answers)

    def _run_test_code(self, test: Part, answers: list[RemoteAnswer]) -> Moment:
        cell = test.master
        for today, given in zip(cell.checks, test.checks, strict=True):
            if today != given and today.expression.isidentifier():  # the cell uses today's name
                self.session.run(f"{today.expression} = {given.expression}")
        names = self.session.run(f"lambda: [{', '.join(sorted(cell.needs))}]", mode=Mode.KEEP)
        is_whole = self.runs_hidden_lines or not cell.hidden_source
        source = cell.source if is_whole else f"{cell.open_source}\nNone"  # not yet the points
        ran = self.session.run(source, is_test=True)
        verdict = _assertions(cell, ran)
        if not verdict.result.passed and (
            obstacle := ran.outcome.obstacle or RemoteAnswer(self.session, names).obstacle
        ):
            verdict = unjudged(cell.grade_id, f"Not scored: {obstacle}.")
        return Moment(verdict, answers, names)

    def _check(self, check: Check, answer: RemoteAnswer) -> Result:
        result = judge_on(self.seeds, check.name, answer, self.registry)
        own = [run for item, run in self.cells.items() if check.expression in item.cell.defines]
        if own and own[-1].flooded:
            most = self.session.limits.output_kb
            note = f"The cell printed more than {most:g} kB. The rest of its output was dropped."
            result = replace(result, notes=[*result.notes, note])
        if answer.look().outcome.error != "NameError":
            return result
        own = own or self._failed_cells_with(check.expression)
        if own and own[-1].outcome.error:  # the cell failed before it could define the answer
            return from_error(check.name, own[-1].outcome)
        says = f"The notebook does not define `{check.expression}`."
        written = {name for item in self.cells if item.is_changed for name in item.cell.defines}
        if close := misspelling_of(check.expression, sorted(written - self.registry.items.keys())):
            nudge = f"If `{close}` is your answer, rename it `{check.expression}`."
            return Result(check.name, Status.ERROR, says, nudge, "misspelt the answer's name")
        return Result(check.name, Status.NOT_ATTEMPTED, says)

    def _failed_cells_with(self, name: str) -> list[CellRun]:
        """Those that were to define it in a block, or under a stray indent."""
        failed = {item: run for item, run in self.cells.items() if run.outcome.error}
        return [run for item, run in failed.items() if name in item.cell.defines_at_any_indent]


def _would_stall_again(earlier: Moment, answers: Sequence[RemoteAnswer]) -> bool:
    if not earlier.errors & _SLOW_TO_FIND:
        return False
    return [answer.cells for answer in answers] == [answer.cells for answer in earlier.answers]


def _assertions(test: Cell, run: CellRun) -> Verdict:
    """An instructor's ordinary test cell, scored as nbgrader scores it."""
    name, outcome = test.grade_id, run.outcome
    if not outcome.error:
        value = outcome.value
        if is_number(value) and not isinstance(value, bool) and 0 <= value < test.points:
            says = f"The tests gave {value:g} of {test.points:g} points."
            return Verdict(Result(name, Status.WRONG, says), value)
        return Verdict(Result(name, Status.PASSED), test.points)
    if outcome.error == "AssertionError":
        says = f"This test did not pass: `{outcome.line}` {outcome.message}".strip()
        return Verdict(Result(name, Status.WRONG, says), 0)
    return Verdict(from_error(name, outcome), 0)
