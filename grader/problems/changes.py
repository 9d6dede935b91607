"""What moves when the four counts change: one claim about each of several metrics."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from grader.problems.claims import Claim, any_of
from grader.problems.model import Problem
from grader.problems.outcomes import Measure, is_believable, listed, matrix_of, some_counts
from grader.problems.stories import STORIES
from reference_impl import Counts

_MOVES = ["rises", "falls", "stays the same"]
_SMALLEST_VISIBLE_MOVE = 0.015  # so that working to two places shows it


@dataclass(frozen=True)
class Change:
    name: str  # for `givens`
    told: str  # may use {k}, {cases}, {positive} and {negative}
    apply: Callable[[Counts, int], Counts]
    sizes: Sequence[int] = (0,)  # the values that k can take


_NEW_GROUP = (
    "It is then tried on a new group. The number of {cases} that are %s is multiplied by {k}, and "
    "the number that are %s is unchanged. It flags the same share of each class as before."
)
MORE_NEGATIVES = Change(
    "negatives times k",
    _NEW_GROUP % ("{negative}", "{positive}"),
    lambda c, k: Counts(c.tp, c.fp * k, c.fn, c.tn * k),
    (2, 3, 4, 5),
)
MORE_POSITIVES = Change(
    "positives times k",
    _NEW_GROUP % ("{positive}", "{negative}"),
    lambda c, k: Counts(c.tp * k, c.fp, c.fn * k, c.tn),
    (2, 3),
)
MORE_TRUE_NEGATIVES = Change(
    "k more true negatives",
    "Then {k} more {cases} are added. All of them are {negative}, and it flags none of them.",
    lambda c, k: c._replace(tn=c.tn + k),
    range(50, 301, 50),
)
OTHER_CLASS_POSITIVE = Change(
    "other class positive",
    "Then “{negative}” is made the positive class instead. No prediction changes.",
    lambda c, k: Counts(c.tn, c.fn, c.fp, c.tp),
)


def claims_about(
    rng: Random, before: Counts, after: Counts, measures: Sequence[Measure]
) -> dict[str, Any] | None:
    """A Problem's question, options, answer, slips and solution. Half of all claims are true."""
    gains = {measure: measure.of(after) - measure.of(before) for measure in measures}
    if any(1e-9 < abs(gain) < _SMALLEST_VISIBLE_MOVE for gain in gains.values()):
        return None

    def claim_about(measure: Measure) -> Claim:
        move = _move(gains[measure])
        claimed = rng.choice([move, *_MOVES])
        return Claim(
            f"{measure.title} {claimed}.",
            claimed == move,
            f"misjudged what happens to {measure.name}",
            f"{measure.title} is {measure.formula}. Work it out before and after.",
            f"{measure.title} {move}: it was {measure.sum_for(before)}, and is now "
            f"{measure.sum_for(after)}.",
        )

    parts = any_of([claim_about(measure) for measure in rng.sample(measures, len(measures))])
    parts["solution"].insert(0, f"Before, {listed(before)}. Afterwards, {listed(after)}.")
    return {"question": "Which of these are true of that change?", **parts}


def _move(gain: float) -> str:
    return "stays the same" if abs(gain) < 1e-9 else "rises" if gain > 0 else "falls"


def what_moves(
    rng: Random, changes: Sequence[Change], measures: Sequence[Measure]
) -> Problem | None:
    """A matrix, and one of the changes to it."""
    story, change, before = rng.choice(STORIES), rng.choice(changes), some_counts(rng)
    after = change.apply(before, k := rng.choice(change.sizes))
    if min(after) < 1 or not (change is OTHER_CLASS_POSITIVE or is_believable(after)):
        return None
    if not (claims := claims_about(rng, before, after, measures)):
        return None
    told = change.told.format(k=k, **vars(story))
    return Problem(
        story=f"{story.opening(sum(before))} The table shows how it does. {told}",
        exhibits=[matrix_of(before, story)],
        givens={**before._asdict(), "change": change.name, "k": k},
        **claims,
    )
