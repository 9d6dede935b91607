"""Limits a search by the work that it asks for, so that a busy machine gives the same message."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.checking.answer import Answer, StandIns
from grader.checking.calling import DIED, TIMEOUT
from grader.checking.shrink import rows_of
from grader.checking.suite import Attempt, Suite, Trial

# Work is counted in calls of a short function on a tiny input.
_EACH_RUN = 8  # compiling a changed answer, and handing it its inputs
_LIBRARY_CALL = 60
_RESAMPLING = 400  # a function that is handed a metric calls it many times


@dataclass
class Budget:
    stand_ins: StandIns
    left: float

    def run(self, answer: Answer, suite: Suite) -> list[Attempt] | None:
        """None once the budget is spent, or a changed answer has had to be stopped."""
        self.left -= _EACH_RUN + _work(suite.trials)
        if self.left < 0:
            return None
        attempts = suite.run(answer, self.stand_ins)
        if not attempts or attempts[-1][1].error in (TIMEOUT, DIED, "MemoryError"):
            self.left = -1
            return None
        return attempts


def _work(trials: Sequence[Trial]) -> float:
    return sum(map(_work_of_one, trials))


def _work_of_one(trial: Trial) -> float:
    if any(map(callable, trial.args)):
        return _RESAMPLING
    if trial.exercise.allows_sklearn:
        return _LIBRARY_CALL
    sweeps = any("score" in name for name in trial.exercise.parameters)  # a pass for each score
    return 1 + (max(rows_of(trial), trial.size / 2) if sweeps else trial.size / 60)
