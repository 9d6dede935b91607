"""The threshold with the best F1."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.scored import SCORE_TRAITS
from reference_impl import Counts

from .search import (
    Search,
    either_way,
    search_cases,
    search_slips,
    winner_clues,
)

_BEST_F1 = Search(lambda counts: counts.f1)


def _f1_is_valid(y_true: np.ndarray, scores: np.ndarray) -> bool:
    return bool(y_true.any() and _BEST_F1.has_one_winner(y_true, scores))


def _f1_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield from (case for case in search_cases(rng) if _f1_is_valid(*case))
    # Labels from the highest score down. These have no trait, whatever the seed.
    # The last three tell F1 from accuracy, and from the sum or product of precision and recall.
    rankings = ["1100", "10110", "110100", "1110010", "10101100", "110110100"]
    for ranked in [*rankings, "1101", "100101", "1101001"]:
        order = rng.permutation(len(ranked))
        scores = np.sort(rng.choice(np.arange(1, 1000), len(ranked), replace=False))[::-1] / 1000
        yield np.array(list(ranked), dtype=int)[order], scores[order]


def _maximises(what: str, merit: Callable[[Counts], Any], nudge: str) -> list[Mistake]:
    return either_way(
        f"maximised {what}", f"picks the threshold with the best {what}", nudge, Search(merit)
    )


def _splits_ties(last_first: bool) -> Mistake:
    def faulty(y_true: np.ndarray, scores: np.ndarray) -> float:
        order = (
            np.argsort(scores, kind="stable")[::-1]
            if last_first
            else np.argsort(-scores, kind="stable")
        )
        flagged = np.arange(1, len(order) + 1)
        return scores[order][np.argmax(np.cumsum(y_true[order]) / (flagged + y_true.sum()))]

    return Mistake(
        "split tied scores",
        "Your function flags tied cases one at a time, "
        f"{'last' if last_first else 'first'} to {'first' if last_first else 'last'}.",
        "No threshold can separate equal scores. Work out F1 only where the score changes.",
        faulty,
    )


_F1_FORMULA = "F1 is 2 TP / (2 TP + FP + FN). Compare that with what you maximise."

BEST_F1_THRESHOLD = Exercise(
    "best_f1_threshold",
    lambda y_true, scores: _BEST_F1(y_true, scores),
    _f1_cases,
    binary=True,
    valid=_f1_is_valid,
    traits=[
        Trait(
            "the highest score belongs to negatives alone",
            "At that threshold precision and recall are both 0, so 2PR / (P + R) is 0/0, which "
            "gives `0.0`. The formula for F1 from counts has no such trouble.",
            lambda y_true, scores: scores[y_true == 1].max() < scores.max(),
        ),
        *SCORE_TRAITS,
    ],
    clues=winner_clues(_BEST_F1),
    hints=[
        "`np.unique(scores)` gives the candidates, and `counts_at_thresholds` their counts.",
        "Work out F1 for each row. `np.argmax` gives the position of the largest.",
        "Return the candidate at that position: not the position, and not its F1.",
    ],
    mistakes=[
        *search_slips(_BEST_F1, "highest F1"),
        Mistake(
            "never updated the best F1",
            "Your function returns the highest threshold whose F1 is above 0.",
            "When a candidate wins, do you store its F1 as well as its threshold?",
            lambda y_true, scores: scores[y_true == 1].max(),
        ),
        *map(_splits_ties, (False, True)),
        *_maximises("accuracy", lambda c: c.accuracy, _F1_FORMULA),
        *_maximises("precision", lambda c: c.precision, _F1_FORMULA),
        _maximises("recall", lambda c: c.recall, _F1_FORMULA)[1],  # [0] is the lowest score
        *_maximises("sum of precision and recall", lambda c: c.precision + c.recall, _F1_FORMULA),
        *_maximises(
            "product of precision and recall", lambda c: c.precision * c.recall, _F1_FORMULA
        ),
    ],
)
