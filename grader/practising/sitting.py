"""One run of problems: it sets each, judges the answer and keeps the record."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random

from grader.checking.result import Result, Status
from grader.practising import schedule
from grader.practising.record import Attempt, Record
from grader.problems.judging import judge
from grader.problems.model import Kind, Problem

DONT_KNOW = "?"
_TRIES_FOR_A_FRESH_VERSION = 20


@dataclass(frozen=True)
class Turn:
    number: int  # in this sitting, from 1
    kind: Kind
    seed: int
    problem: Problem


@dataclass(frozen=True)
class Verdict:
    problem: Problem
    result: Result


class Sitting:
    def __init__(self, kinds: Sequence[Kind], record: Record, rng: Random | None = None) -> None:
        self.kinds = {kind.name: kind for kind in kinds}
        self.record = record
        self.right = 0
        self._rng = rng or Random()  # its own, as a lesson may have seeded the shared one
        self.turn = self._set(1)

    def answer(self, typed: str) -> Verdict:
        """Judge the answer, and set the next problem. After BadForm, nothing has changed."""
        turn = self.turn
        if typed.strip() == DONT_KNOW:
            result = Result(turn.kind.name, Status.NOT_ATTEMPTED, mistake="did not know")
        else:
            result = judge(turn.kind, turn.problem, typed)
        now = datetime.now(UTC)
        self.record.add(Attempt(turn.kind.name, turn.seed, now, result.passed, result.mistake))
        self.right += result.passed
        self.turn = self._set(turn.number + 1)
        return Verdict(turn.problem, result)

    def grasp(self) -> dict[str, schedule.Grasp]:
        return schedule.grasp_of_topics(self.kinds.values(), self.record.attempts)

    def _set(self, number: int) -> Turn:
        attempts = self.record.attempts
        names = self._rng.sample(list(self.kinds), len(self.kinds))
        kind = self.kinds[schedule.next_kind(names, attempts, datetime.now(UTC))]
        last = next((one for one in reversed(attempts) if one.kind == kind.name), None)
        seen = kind.version(last.seed).givens if last else None
        for _ in range(_TRIES_FOR_A_FRESH_VERSION):
            problem = kind.version(seed := self._rng.getrandbits(32))
            if problem.givens != seen:
                break
        return Turn(number, kind, seed, problem)
