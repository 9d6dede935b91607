"""Bug hunts in a function of labels and scores. The student fills in the missing scores."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

import numpy as np

from grader import problems as p
from grader.problems import hunting, scored

_CASES = 6
_TRIES = 12
Judge = Callable[..., p.Finding | None]


def judge_of(suspects: Mapping[str, hunting.Suspect]) -> Judge:
    """`fixed` holds `[case, score]` for each score that the question sets."""

    def judge(
        scores: list[float], bug: str, y_true: list[int], fixed: list[list[float]]
    ) -> p.Finding | None:
        if not 0 <= min(scores) <= max(scores) <= 1:
            says = "One of your scores is below 0 or above 1."
            return p.Finding(hunting.UNMET, says, "Both 0 and 1 themselves are allowed.")
        conditions = {f"case {case}'s score": (scores[int(case) - 1], s) for case, s in fixed}
        return hunting.unmet(conditions) or suspects[bug].judge(np.array(y_true), np.array(scores))

    return judge


def tied_or_nearly(score: float) -> list[float]:
    return [score, round(score + 0.001, 3)]


def hunt(
    rng: Random,
    suspects: Mapping[str, hunting.Suspect],
    judge: Judge,
    purpose: str,
    telling_scores: Callable[[float], Sequence[float]],
) -> p.Problem | None:
    """`telling_scores` gives values that may expose a bug, given one that is already there."""
    story, bug, positives = rng.choice(p.STORIES), rng.choice(list(suspects)), rng.randint(2, 4)
    y_true = rng.sample([1] * positives + [0] * (_CASES - positives), _CASES)
    plain = rng.sample(scored.falling_scores(rng, _CASES), _CASES)
    set_rows = sorted(rng.sample(range(_CASES), 3))
    givens = {"bug": bug, "y_true": y_true, "fixed": [[row + 1, plain[row]] for row in set_rows]}

    def candidates() -> Iterator[list[float]]:
        yield plain
        for _ in range(_TRIES):
            row = rng.choice([row for row in range(_CASES) if row not in set_rows])
            yield [*plain[:row], rng.choice(telling_scores(rng.choice(plain))), *plain[row + 1 :]]

    if not (found := hunting.answer_and_slip(candidates(), judge, givens)):
        return None
    (answer, slip), suspect = found, suspects[bug]
    shown: list[str | float] = [plain[row] if row in set_rows else "?" for row in range(_CASES)]
    return p.Problem(
        story=f"A colleague wrote this to evaluate {story.model}. It takes two NumPy arrays, and "
        f"should return {purpose} It is right on most inputs.",
        exhibits=[suspect.listing, p.cases(truth=y_true, score=shown)],
        question="Fill the gaps with scores from 0 to 1, so that its result is wrong. "
        "Give all six scores, in order.",
        form=p.Form("numbers", _CASES),
        answer=answer,
        slips=[slip],
        solution=[
            suspect.flaw,
            f"Try the scores {scored.listed(answer)}.",
            f"On that input, {suspect.comparison(np.array(y_true), np.array(answer))}.",
        ],
        givens=givens,
    )
