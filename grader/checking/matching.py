"""Finds the mistake that behaves like an answer on many inputs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.checking import common_mistakes
from grader.checking.calling import Outcome
from grader.checking.formulas import formula_mistakes
from grader.checking.kinds import kinds_of
from grader.checking.plain_data import leaves, same
from grader.checking.shrink import rows_of
from grader.checking.suite import Attempt, Trial, evaluate_on
from grader.exercises import Exercise, Mistake

FEWEST_INPUTS = 6  # on fewer than this, two different causes agree too easily
TYPICAL_ROWS = 10  # shorter inputs are mostly edge cases, such as an empty box
ROUGHLY = 1e-4  # sees through an epsilon or rounding on top of another mistake


@dataclass(frozen=True)
class Match:
    mistake: Mistake
    tolerance: float
    is_whole_story: bool = True

    def explains(self, attempt: Attempt) -> bool:
        trial, outcome = attempt
        faulty = evaluate_on(self.mistake.faulty, trial)
        if is_undefined(outcome) and is_undefined(faulty) and (outcome.error or faulty.error):
            return True
        if outcome.error or faulty.error:
            return outcome.error == faulty.error
        return same(outcome.value, faulty.value, self.tolerance)

    def alone_spoils(self, trial: Trial) -> bool:
        """This mistake, with no other, gets the input wrong."""
        return not trial.accepts(evaluate_on(self.mistake.faulty, trial))


def is_undefined(outcome: Outcome) -> bool:
    """Division by zero raises in Python, and gives nan or inf in NumPy."""
    return outcome.error == "ZeroDivisionError" or any(
        isinstance(leaf, float) and not math.isfinite(leaf) for leaf in leaves(outcome.value)
    )


def is_constant(attempts: Sequence[Attempt]) -> bool:
    return all(not o.error and o.value == attempts[0][1].value for _, o in attempts)


def find_match(
    exercise: Exercise,
    attempts: Sequence[Attempt],
    others: Sequence[Exercise],
    closest: float = 1e-12,  # the least tolerance, for values that have been rounded
) -> Match | None:
    """Try all inputs first, then fewer: a second slip on special inputs must not hide the first."""
    defined = [(t, o) for t, o in attempts if not o.error and not is_undefined(o)]
    ordinary = [(t, o) for t, o in defined if not kinds_of(t) and rows_of(t) != 1]
    typical = [(t, o) for t, o in ordinary if rows_of(t) >= TYPICAL_ROWS]
    tight = max(exercise.tolerance, closest)
    rough = max(tight, ROUGHLY)
    tried = []
    for scope, tolerance in [
        (attempts, tight), (defined, tight), (ordinary, tight), (defined, rough), (ordinary, rough),
        (typical, rough),
    ]:  # fmt: skip
        wrong = [
            (trial, outcome)
            for trial, outcome in scope
            if outcome.error
            or not (trial.is_right(outcome.value) or same(outcome.value, trial.expected, tolerance))
        ]
        # A crash alone says little: unrelated causes raise the same exception.
        values = [attempt for attempt in wrong if not attempt[1].error]
        enough = len(scope) >= min(FEWEST_INPUTS, len(attempts))
        if not wrong or not enough or (len(scope), tolerance) in tried:
            continue
        tried.append((len(scope), tolerance))
        if is_constant(scope) or (not values and len(wrong) > len(scope) / 2):
            continue
        # Most candidates fail on the first wrong input, so those go first, smallest first.
        ordered = sorted(scope, key=lambda a: (a[0].size > 600, a[0].accepts(a[1]), a[0].size))
        informative = any(not is_undefined(outcome) for _, outcome in values)
        candidates = _candidates(exercise, scope, others) if informative else exercise.mistakes
        for mistake in candidates:
            match = Match(mistake, tolerance, scope is attempts)
            if all(map(match.explains, ordered)):
                return match
    return None


def _candidates(
    exercise: Exercise, attempts: Sequence[Attempt], others: Sequence[Exercise]
) -> Iterator[Mistake]:
    """The most specific explanations first."""
    yield from exercise.mistakes
    yield from common_mistakes.other_metrics(exercise, others)
    yield from common_mistakes.changed_values(exercise, attempts)
    yield from formula_mistakes(exercise, attempts)
    yield from common_mistakes.changed_inputs(exercise)
