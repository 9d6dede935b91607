"""Finds two slips at once: a small change that leaves just one of the exercise's own mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.checking.answer import Answer
from grader.checking.budget import Budget
from grader.checking.kinds import kinds_of
from grader.checking.locate import NUDGES, edits_to_try
from grader.checking.matching import FEWEST_INPUTS, Match, is_constant, is_undefined
from grader.checking.plain_data import is_number, same
from grader.checking.suite import Attempt, Suite, Trial, evaluate_on
from grader.exercises import Finding, Mistake

_CLOSE = 1e-9


@dataclass(frozen=True)
class TwoSlips:
    finding: Finding
    second: Finding


def find_two_slips(answer: Answer, attempts: Sequence[Attempt], budget: Budget) -> TwoSlips | None:
    before = {t: o for t, o in attempts if t.size < 600 and not kinds_of(t)}
    failing = [trial for trial in before if not trial.accepts(before[trial])]
    if len(before) < FEWEST_INPUTS or not failing or any(map(callable, failing[0].args)):
        return None
    if all(map(_picks_a_score, failing)):
        return None
    probe = min(failing, key=lambda trial: abs(trial.size - 24))
    known = [(m, evaluate_on(m.faulty, probe)) for m in probe.exercise.mistakes]
    stages = [Suite([probe]), Suite(failing[-2:]), Suite(list(before))]
    for index, (kind, fragment) in enumerate(edits_to_try(answer)):
        if kind not in NUDGES:  # a doubtful change may itself make the second mistake
            continue
        changed = answer.edited(index)
        if not (after := budget.run(changed, stages[0])):
            return None
        outcome = after[0][1]
        if outcome.error or is_undefined(outcome) or outcome.value == before[probe].value:
            continue
        suspects = [m for m, faulty in known if same(outcome.value, faulty.value, _CLOSE)]
        for stage in stages[1:]:
            after = (budget.run(changed, stage) or []) if suspects else []
            suspects = [mistake for mistake in suspects if _is_all_that_is_left(mistake, after)]
        if suspects and not is_constant(after):
            says = f"There seem to be two slips. One is in `{fragment[:120]}`."
            return TwoSlips(Finding("made two slips", says, NUDGES[kind]), suspects[0])
    return None


def _picks_a_score(trial: Trial) -> bool:
    """With so few possible results, almost any broken formula acts like some known mistake."""
    scores = dict(zip(trial.exercise.parameters, trial.args, strict=False)).get("scores", ())
    return is_number(trial.expected) and trial.expected in scores


def _is_all_that_is_left(mistake: Mistake, attempts: Sequence[Attempt]) -> bool:
    return bool(attempts) and all(map(Match(mistake, _CLOSE).explains, attempts))
