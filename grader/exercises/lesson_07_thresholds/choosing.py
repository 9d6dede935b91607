"""Three ways to choose a threshold.

The text allows any of several equally good thresholds, so every case has one clear winner.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.scored import SCORE_TRAITS, score_cases
from reference_impl import Counts

from .counting import count_rows

_AT_THRESHOLD = "A score that equals the threshold is flagged."
_CANDIDATES = "The candidates are the scores themselves, which can be any numbers."
_LOOK_UP = "Keep track of the threshold that earned it, and return that."


def _with_nobody(scores: np.ndarray) -> np.ndarray:
    return np.append(np.unique(scores), np.inf)


@dataclass(frozen=True)
class Search:
    """Picks the candidate with the most `merit(counts, *other_arguments)`, the first of equals."""

    merit: Callable[..., Any]
    candidates: Callable[[np.ndarray], np.ndarray] = np.unique
    flags: Callable[..., Any] = np.greater_equal

    def merits(self, y_true: np.ndarray, scores: np.ndarray, *rest: Any) -> np.ndarray:
        rows = count_rows(y_true, scores, self.candidates(scores), self.flags)
        return self.merit(Counts(*rows.T), *rest)

    def __call__(self, y_true: np.ndarray, scores: np.ndarray, *rest: Any) -> float:
        return self.candidates(scores)[self.merits(y_true, scores, *rest).argmax()]

    def has_one_winner(self, *args: Any) -> bool:
        merits = self.merits(*args)
        return np.sum(merits > merits.max() - 1e-6) == 1


def _either_way(name: str, does: str, nudge: str, search: Search) -> list[Mistake]:
    """A wrong search can meet ties, and answers settle those in both directions."""
    downwards = replace(search, candidates=lambda scores: search.candidates(scores)[::-1])
    return [
        Mistake(name, f"Your function {does} (the {end}, if several tie).", nudge, faulty)
        for end, faulty in [("lowest", search), ("highest", downwards)]
    ]


def _search_slips(right: Search, best: str) -> list[Mistake]:
    def on_grid(grid: np.ndarray) -> Mistake:
        says = f"Your function tries only a grid, such as {grid[0]:g}, {grid[1]:.3g} and so on."
        return Mistake(
            "tried a fixed grid", says, _CANDIDATES, replace(right, candidates=lambda _: grid)
        )

    def looked_up_in_scores(y_true: np.ndarray, scores: np.ndarray, *rest: Any) -> float:
        return scores[right.merits(y_true, scores, *rest).argmax()]

    def stops_at_a_dip(y_true: np.ndarray, scores: np.ndarray, *rest: Any) -> float:
        falls = np.append(np.diff(right.merits(y_true, scores, *rest)) < 0, True)
        return right.candidates(scores)[falls.argmax()]

    return [
        *_either_way("used > for >=", "chooses as if a score at the threshold were not flagged",
                     _AT_THRESHOLD, replace(right, flags=np.greater)),
        *_either_way("picked the worst", "returns the worst threshold, not the best",
                     "Check the direction of your comparison, or `argmin` against `argmax`.",
                     replace(right, merit=lambda *args: -right.merit(*args))),
        Mistake("returned the value, not the threshold",
                f"Your function returns the {best} itself.", _LOOK_UP,
                lambda *args: abs(right.merits(*args).max())),
        Mistake("returned a position",
                "Your function returns the best threshold's position among the sorted candidates.",
                "`argmax` and `argmin` give a position. What is at that position?",
                lambda *args: right.merits(*args).argmax()),
        Mistake("returned a pair", f"Your function returns the threshold and the {best}.",
                "Return the threshold alone.",
                lambda *args: (right(*args), abs(right.merits(*args).max()))),
        Mistake("looked in the wrong array",
                "Your function finds the winner's position among the sorted candidates, "
                "but returns what is at that position in `scores`.",
                "A position only makes sense in the array that it came from.", looked_up_in_scores),
        Mistake("stopped at the first dip",
                "Your function goes up from the lowest score and stops once things get worse.",
                "The curve is jagged, so it can get better again. Try every candidate.",
                stops_at_a_dip),
        Mistake("returned the highest score", "Your function always returns the highest score.",
                "Do you update the best value so far, as well as the best threshold? "
                "Do you return the best threshold, or the loop's last one?",
                lambda y, s, *rest: s.max()),
        Mistake("returned the lowest score", "Your function always returns the lowest score.",
                "Is your `return` inside the loop? Does each candidate get its own counts, "
                "and can it beat the value that you start from?", lambda y, s, *rest: s.min()),
        *map(on_grid, [np.linspace(0, 1, 101), np.linspace(1, 0, 101), np.arange(0.01, 1, 0.01),
                       np.linspace(0, 1, 100), np.linspace(0, 1, 11), np.arange(0.1, 1, 0.1)]),
    ]  # fmt: skip


def _winner_traits(right: Search) -> list[Trait]:
    return [
        Trait(
            f"the answer is the {end} score",
            "Every distinct score is a candidate. Where does your loop or slice start and stop?",
            lambda y, s, *rest, pick=pick: right(y, s, *rest) == pick(s),
        )
        for end, pick in [("lowest", np.min), ("highest", np.max)]
    ]


def _scored(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield from score_cases(rng)
    for labels, values in [
        ([1, 0, 1, 1], [0.2, 0.4, 0.6, 0.8]),
        ([1, 1], [0.7, 0.3]),
        ([0, 1, 0, 1, 0], [0.3, 0.6, 0.7, 0.9, 0.1]),
        ([1, 0, 0, 1, 1, 1, 0], [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3]),
        ([0, 1, 1, 0, 0, 0], [0.1, 0.9, 0.4, 0.4, 0.4, 0.4]),
        ([0, 1, 0, 0, 0, 1], [0.4, 0.9, 0.4, 0.4, 0.1, 0.4]),
        ([0, 1, 0, 1], [0.0, 0.0, 0.5, 1.0]),
        ([0, 1, 1], [12.0, 30.0, 25.0]),
        # These tell apart the ways of combining precision and recall.
        ([0, 1, 0, 1, 1, 0, 0], [0.22, 0.4, 0.28, 0.52, 0.16, 0.34, 0.46]),
        ([0, 1, 0, 1, 0, 1, 1, 0], [0.34, 0.16, 0.58, 0.46, 0.22, 0.52, 0.4, 0.28]),
        ([0, 0, 0, 1, 0, 1, 0, 0], [0.28, 0.58, 0.22, 0.52, 0.34, 0.16, 0.4, 0.46]),
    ]:
        yield np.array(labels), np.array(values)


_BEST_F1 = Search(lambda counts: counts.f1)


def _f1_is_valid(y_true: np.ndarray, scores: np.ndarray) -> bool:
    return bool(y_true.any() and _BEST_F1.has_one_winner(y_true, scores))


def _maximises(what: str, merit: Callable[[Counts], Any], nudge: str) -> list[Mistake]:
    return _either_way(
        f"maximised {what}", f"picks the threshold with the best {what}", nudge, Search(merit)
    )


_F1_FORMULA = "F1 is 2 TP / (2 TP + FP + FN). Compare that with what you maximise."

BEST_F1_THRESHOLD = Exercise(
    "best_f1_threshold",
    lambda y_true, scores: _BEST_F1(y_true, scores),
    lambda rng: (case for case in _scored(rng) if _f1_is_valid(*case)),
    binary=True,
    valid=_f1_is_valid,
    traits=[*SCORE_TRAITS, *_winner_traits(_BEST_F1)],
    hints=[
        "`np.unique(scores)` gives the candidates, and `counts_at_thresholds` their counts.",
        "Work out F1 for each row. `np.argmax` gives the position of the largest.",
        "Return the candidate at that position: not the position, and not its F1.",
    ],
    mistakes=[
        *_search_slips(_BEST_F1, "highest F1"),
        *_maximises("accuracy", lambda c: c.accuracy, _F1_FORMULA),
        *_maximises("precision", lambda c: c.precision, _F1_FORMULA),
        _maximises("recall", lambda c: c.recall, _F1_FORMULA)[1],  # [0] is the lowest score
        *_maximises("sum of precision and recall", lambda c: c.precision + c.recall, _F1_FORMULA),
        *_maximises(
            "product of precision and recall", lambda c: c.precision * c.recall, _F1_FORMULA
        ),
    ],
)


def _meeting(
    meets: Callable[[Counts, float], Any], pick: Callable[..., Any] = np.max, **search: Any
) -> Callable[..., Any]:
    """Picks among the scores that meet the target. None if no score does."""

    def choose(y_true: np.ndarray, scores: np.ndarray, target: float) -> Any:
        met = np.unique(scores)[Search(meets, **search).merits(y_true, scores, target)]
        return pick(met) if len(met) else None

    return choose


def _enough(counts: Counts, target: float) -> Any:
    return counts.recall >= target


_FOR_RECALL = _meeting(_enough)


def _is_met_exactly(y_true: np.ndarray, scores: np.ndarray, target: float) -> bool:
    needed = target * y_true.sum()
    return abs(needed - round(needed)) < 1e-6


def _recall_is_valid(y_true: np.ndarray, scores: np.ndarray, target: float) -> bool:
    # Only quarters are met exactly, since every way of computing those gives the same float.
    is_safe = target * 4 % 1 == 0 or not _is_met_exactly(y_true, scores, target)
    return bool(y_true.any() and is_safe)


def _recall_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    for target in [0.25, 0.5, 0.75, 1.0, 0.51, 0.7501]:
        yield np.array([1, 0, 1, 1, 0, 1, 0]), np.array([0.6, 0.7, 0.9, 0.2, 0.1, 0.4, 0.5]), target
    for y_true, scores in _scored(rng):
        yield y_true, scores, float(rng.choice([0.31, 0.43, 0.57, 0.63, 0.71, 0.83, 0.97]))


def _ranked_positive(index: Callable[[float], int]) -> Callable[..., Any]:
    return lambda y, s, target: np.sort(s[y == 1])[::-1][index(target * y.sum())]


def _reached(y_true: np.ndarray, scores: np.ndarray, target: float) -> float:
    return np.mean(scores[y_true == 1] >= _FOR_RECALL(y_true, scores, target))


def _or_lowest(choose: Callable[..., Any]) -> Callable[..., Any]:
    return lambda y, s, target: s.min() if (found := choose(y, s, target)) is None else found


_EXCEEDS = _meeting(lambda counts, target: counts.recall > target)
_STRICT = _meeting(_enough, flags=np.greater)
_AT_LEAST = "A recall that equals the target is good enough."

THRESHOLD_FOR_RECALL = Exercise(
    "threshold_for_recall",
    lambda y_true, scores, target: _FOR_RECALL(y_true, scores, target),
    _recall_cases,
    binary=True,
    valid=_recall_is_valid,
    traits=[
        *SCORE_TRAITS,
        Trait("a recall can equal the target exactly", _AT_LEAST, _is_met_exactly),
        Trait("the answer is the lowest score", "Where does your loop or slice stop?",
              lambda y, s, target: _FOR_RECALL(y, s, target) == s.min()),
    ],
    hints=[
        "Recall can only grow as the threshold comes down. Which end should you start from?",
        "Go through `np.unique(scores)[::-1]`, and work out recall at each.",
        "Return the first threshold whose recall is at least the target.",
    ],
    mistakes=[
        Mistake("returned the lowest score", "Your function always returns the lowest score.",
                "That flags everyone, so it meets any target. Of the thresholds that meet it, "
                "which is wanted? `np.unique` sorts upwards.", lambda y, s, target: s.min()),
        Mistake("demanded more than the target",
                "Your function passes over a recall that equals the target.", _AT_LEAST, _EXCEEDS),
        Mistake("demanded more than the target",
                "Your function wants a recall above the target, or else takes the lowest score.",
                _AT_LEAST, _or_lowest(_EXCEEDS)),
        Mistake("used > for >=", "Your function does not flag a score that equals the threshold.",
                _AT_THRESHOLD, _STRICT),
        Mistake("used > for >=", "Your function counts only the scores above a threshold, and "
                "falls back on the lowest score.", _AT_THRESHOLD, _or_lowest(_STRICT)),
        *_either_way("took the nearest recall", "picks the recall nearest the target",
                     "The nearest recall can fall short. The target is a minimum.",
                     Search(lambda counts, target: -abs(counts.recall - target))),
        Mistake("used precision", "Your function holds precision to the target, not recall.",
                "Recall is a share of the real positives.",
                _meeting(lambda counts, target: counts.precision >= target)),
        Mistake("wanted the target exactly",
                "Your function finds a threshold only if its recall equals the target.",
                "Recall moves in steps, and can jump over the target.",
                _meeting(lambda counts, target: counts.recall == target)),
        Mistake("returned the value, not the threshold",
                "Your function returns the recall that is reached.", _LOOK_UP, _reached),
        Mistake("rounded the number to find down",
                "Your function rounds down the number of positives that must be found.",
                "If 2.4 positives must be found, are 2 enough?",
                _ranked_positive(lambda needed: int(needed) - 1)),
        Mistake("interpolated between scores",
                "Your function returns a percentile of the positives' scores.",
                "A percentile can lie between two scores, and miss the target.",
                lambda y, s, target: np.quantile(s[y == 1], 1 - target)),
        Mistake("counted every flag as a find",
                "Your function flags the target share of all cases, not of the positives.",
                "Recall is a share of the real positives.",
                _meeting(lambda c, target: (c.tp + c.fp) / sum(c) >= target)),
        Mistake("returned the highest score", "Your function always returns the highest score.",
                "Check the direction of your comparison with the target, and where you return.",
                lambda y, s, target: s.max()),
    ],
)  # fmt: skip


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
    for index, (y_true, scores) in enumerate(_scored(rng)):
        low, high = int(rng.choice([2, 3, 5])), int(rng.choice([7, 11, 13]))
        case = (y_true, scores, *((low, high) if index % 3 else (high, low)))
        if _CHEAPEST.has_one_winner(*case):
            yield case


def _minimises(name: str, does: str, nudge: str, cost: Callable[..., Any]) -> list[Mistake]:
    return _either_way(name, does, nudge, replace(_CHEAPEST, merit=lambda *args: -cost(*args)))


CHEAPEST_THRESHOLD = Exercise(
    "cheapest_threshold",
    lambda y_true, scores, cost_fp, cost_fn: _CHEAPEST(y_true, scores, cost_fp, cost_fn),
    _cost_cases,
    binary=True,
    valid=_CHEAPEST.has_one_winner,
    traits=[
        Trait("flagging nobody is cheapest", _NOBODY, lambda *args: np.isinf(_CHEAPEST(*args))),
        *SCORE_TRAITS,
        _winner_traits(_CHEAPEST)[0],
        Trait("the costs are not whole numbers", "Look for `int`, or an array of integers.",
              lambda y, s, cost_fp, cost_fn: cost_fp % 1 or cost_fn % 1),
        Trait("the costs are very large", "Can every real cost beat the value that you start from?",
              lambda y, s, cost_fp, cost_fn: cost_fp > 1e6),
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
        *_either_way("swapped the costs",
                     "charges `cost_fn` for a false alarm and `cost_fp` for a miss",
                     f"{_PRICES} Check too that FP and FN have not changed places.", _SWAPPED),
        *_either_way("swapped the costs",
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
                "Are misses charged for? Do you return the best threshold, or the loop's last one? "
                "Do you update the best cost so far?", lambda *args: np.inf),
        *_search_slips(_CHEAPEST, "lowest cost"),
    ],
)  # fmt: skip
