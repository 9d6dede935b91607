"""The threshold with the lowest cost."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.scored import SCORE_TRAITS

from .search import (
    Search,
    either_way,
    search_cases,
    search_slips,
    winner_clues,
)


def _with_nobody(scores: np.ndarray) -> np.ndarray:
    return np.append(np.unique(scores), np.inf)


_CHEAPEST = Search(lambda counts, cost_fp, cost_fn: -counts.cost(cost_fp, cost_fn), _with_nobody)
_SWAPPED = replace(_CHEAPEST, merit=lambda counts, cost_fp, cost_fn: -counts.cost(cost_fn, cost_fp))
_PRICES = "`cost_fp` is the price of one false alarm, and `cost_fn` of one miss."
_NOBODY = "Flagging nobody is a candidate here. Its threshold is `np.inf`."


def _cost_cases(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    y_true, scores = np.array([0, 1, 0, 1]), np.array([0.2, 0.4, 0.6, 0.8])
    for costs in [(1, 5), (5, 1), (0.2, 0.7), (1.9, 1.2), (3e9, 7e9), (7e9, 3e9)]:
        yield y_true, scores, *costs
    yield np.array([1, 0]), np.array([0.3, 0.8]), 5, 1
    yield np.array([0, 1, 0]), np.array([1.0, 0.5, 0.2]), 3, 2
    yield np.array([0, 1, 0]), np.array([4.0, 2.5, -1.0]), 3, 2
    yield np.array([0, 0]), np.array([0.3, 0.8]), 1, 5
    # Wrong searches meet ties on these, which shows how they break them.
    yield np.array([1, 0, 0]), np.array([0.22, 0.16, 0.28]), 2, 1
    yield np.array([1, 1, 0]), np.array([0.22, 0.16, 0.28]), 1, 2
    yield np.array([1, 1, 0]), np.array([0.28, 0.22, 0.16]), 2, 1
    yield np.array([1, 1, 0, 0]), np.array([0.22, 0.16, 0.28, 0.34]), 1, 2
    for index, (y_true, scores) in enumerate(search_cases(rng)):
        low, high = int(rng.choice([2, 3, 5])), int(rng.choice([7, 11, 13]))
        case = (y_true, scores, *((low, high) if index % 3 else (high, low)))
        if _CHEAPEST.has_one_winner(*case):
            yield case


def _minimises(name: str, does: str, nudge: str, cost: Callable[..., Any]) -> list[Mistake]:
    return either_way(name, does, nudge, replace(_CHEAPEST, merit=lambda *args: -cost(*args)))


CHEAPEST_THRESHOLD = Exercise(
    "cheapest_threshold",
    lambda y_true, scores, cost_fp, cost_fn: _CHEAPEST(y_true, scores, cost_fp, cost_fn),
    _cost_cases,
    binary=True,
    valid=_CHEAPEST.has_one_winner,
    traits=[
        Trait("flagging nobody is cheapest", _NOBODY, lambda *args: np.isinf(_CHEAPEST(*args))),
        *SCORE_TRAITS,
        Trait("the costs are very large", "Can every real cost beat the value that you start from?",
              lambda y, s, cost_fp, cost_fn: cost_fp > 1e6),
    ],
    clues=[
        winner_clues(_CHEAPEST)[0],
        Trait("the costs are not whole numbers", "Where could a cost lose its fraction?",
              lambda y, s, cost_fp, cost_fn: cost_fp % 1 or cost_fn % 1),
    ],
    hints=[
        "This is the search from `best_f1_threshold`, with one more candidate and another measure.",
        "`np.append(np.unique(scores), np.inf)` gives the candidates.",
        "Each costs `cost_fp * fp + cost_fn * fn`. This time you want the smallest.",
    ],
    mistakes=[
        Mistake("never tried flagging nobody",
                "Your function returns one of the scores, even when flagging nobody costs less.",
                _NOBODY, replace(_CHEAPEST, candidates=np.unique)),
        *either_way("swapped the costs",
                     "charges `cost_fn` for a false alarm and `cost_fp` for a miss",
                     f"{_PRICES} Check too that FP and FN have not changed places.", _SWAPPED),
        *either_way("swapped the costs",
                     "exchanges the two costs, and never tries flagging nobody",
                     f"{_PRICES} {_NOBODY}", replace(_SWAPPED, candidates=np.unique)),
        *_minimises("ignored the costs", "picks the threshold with the fewest mistakes",
                    f"That treats both kinds as equally bad. {_PRICES}",
                    lambda c, a, b: c.fp + c.fn),
        *_minimises("charged for rates", "multiplies the costs by error rates, not by counts",
                    "Each mistake is paid for, so the sizes of the classes matter.",
                    lambda c, a, b: a * c.false_positive_rate + b * (1 - c.recall)),
        Mistake("assumed calibrated scores", "Your function returns cost_fp / (cost_fp + cost_fn).",
                "That suits true probabilities only. Try the candidates on the data.",
                lambda y, s, a, b: a / (a + b)),
        Mistake("always flagged nobody", "Your function always returns `inf`.",
                "Print your candidates and their costs. On an array, `+ [np.inf]` adds infinity "
                "to every score. If those look right, can a cost beat the value that you start "
                "from, do you update it, and do you return the best threshold or the last?",
                lambda *args: np.inf),
        *search_slips(_CHEAPEST, "lowest cost"),
    ],
)  # fmt: skip
