"""Names a slip that is seen in the source, once trying its repair has borne it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grader.checking.answer import Answer
from grader.checking.budget import Budget
from grader.checking.calling import Outcome
from grader.checking.kinds import kinds_of
from grader.checking.matching import Match, is_undefined
from grader.checking.plain_data import same
from grader.checking.slips import SLIPS, Proof
from grader.checking.suite import Attempt, Suite, Trial
from grader.exercises import Finding

_PROBES = 4  # failing inputs on which a repair must show some effect before it is tried on all
_MOST_MATCHES = 2  # searches for a second mistake, which are slow
FindMatch = Callable[[Sequence[Attempt]], Match | None]


@dataclass(frozen=True)
class Confirmed:
    finding: Finding
    shown_by: frozenset[Trial]  # the failing inputs whose result the repair changes
    is_whole_story: bool = False
    second: Finding | None = None  # what the repaired answer still gets wrong
    is_slight: bool = False

    @property
    def outweighed_by(self) -> Finding | None:
        """Beside a slight slip, the second mistake is what a failing input shows."""
        return self.second if self.is_slight else None


def confirm_slip(
    answer: Answer,
    attempts: Sequence[Attempt],
    is_matched: bool,
    budget: Budget,
    match: FindMatch,
) -> Confirmed | None:
    """The slip whose repair cures the most. `is_matched`: the behaviour is a known mistake's."""
    before = {trial: outcome for trial, outcome in attempts if trial.size < 2000}
    failing = [trial for trial in before if not trial.accepts(before[trial])]
    failing.sort(key=lambda trial: (bool(kinds_of(trial)), not 8 <= trial.size <= 60))
    probes, everything = Suite(failing[:_PROBES]), Suite(list(before))
    cures: list[Confirmed] = []
    others: list[tuple[Proof, Confirmed, list[Attempt]]] = []
    quoted: dict[str, str] = {}  # of each slip, the first place that is seen to matter
    for index, (kind, fragment) in enumerate(answer.edits() if failing else []):
        slip = SLIPS.get(kind)
        if slip is None or (is_matched and slip.proof is Proof.LAST_RESORT):
            continue
        repaired = answer.edited(index)
        if not _affected(before, budget.run(repaired, probes) or []):
            continue
        if not (after := budget.run(repaired, everything)):
            break
        says = slip.says.format(quoted.setdefault(kind, fragment[:120]))
        shown_by = _affected(before, after) & set(failing)
        confirmed = Confirmed(
            Finding(slip.name, says, slip.nudge), shown_by, is_slight=slip.is_slight
        )
        still_wrong = {trial for trial, outcome in after if not trial.accepts(outcome)}
        if not still_wrong:
            return replace(confirmed, is_whole_story=True)
        if all(map(kinds_of, failing)) and not all(map(kinds_of, still_wrong)):
            continue  # it spoils ordinary inputs that were right
        if all(map(kinds_of, still_wrong)) and not all(map(kinds_of, failing)):
            cures.append(confirmed)
        elif slip.proof is Proof.ANY_EFFECT or not is_matched:
            others.append((slip.proof, confirmed, after))
    return cures[0] if cures else _one_of_two(others, len(failing), match)


def _one_of_two(
    tried: Sequence[tuple[Proof, Confirmed, list[Attempt]]], failures: int, match: FindMatch
) -> Confirmed | None:
    """A slip whose repair leaves the answer wrong in some other way."""
    for proof, confirmed, after in tried[:_MOST_MATCHES]:
        second, listed = match(after), after[0][0].exercise.mistakes
        # A needless repair can land on some formula by chance, but hardly on a listed mistake.
        if second and (proof is Proof.ANY_EFFECT or second.mistake in listed):
            return replace(confirmed, second=second.mistake)
    for proof, confirmed, after in tried:
        is_repeatable = not any(map(callable, after[0][0].args))  # resampling differs every time
        is_no_worse = sum(not trial.accepts(outcome) for trial, outcome in after) <= failures
        if proof is Proof.ANY_EFFECT and is_repeatable and is_no_worse:
            return confirmed
    return None


def _affected(before: dict[Trial, Outcome], after: Sequence[Attempt]) -> frozenset[Trial]:
    return frozenset(
        trial
        for trial, outcome in after
        if _is_progress(before[trial], outcome)
        or (trial.accepts(outcome) and not trial.accepts(before[trial]))
    )


def _is_progress(old: Outcome, new: Outcome) -> bool:
    """A new value, or a value in place of a crash. A new crash shows only a bad repair."""
    if new.error or is_undefined(new):
        return False
    return bool(old.error) or not same(new.value, old.value, 1e-12)
