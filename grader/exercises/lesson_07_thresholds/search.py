"""Searching the candidate thresholds, and the slips that any such search can make.

The text allows any of several equally good thresholds, so every case has one clear winner.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.exercises import Mistake, Trait
from grader.exercises.scored import score_cases
from reference_impl import Counts

from .counting import count_rows

AT_THRESHOLD = "A score that equals the threshold is flagged."
_CANDIDATES = "The candidates are the scores themselves, which can be any numbers."
LOOK_UP = "Keep track of the threshold that earned it, and return that."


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


def either_way(name: str, does: str, nudge: str, search: Search) -> list[Mistake]:
    """A wrong search can meet ties, and answers settle those in both directions."""
    downwards = replace(search, candidates=lambda scores: search.candidates(scores)[::-1])
    return [
        Mistake(name, f"Your function {does} (the {end}, if several tie).", nudge, faulty)
        for end, faulty in [("lowest", search), ("highest", downwards)]
    ]


def search_slips(right: Search, best: str) -> list[Mistake]:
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

    def beats_its_neighbour(y_true: np.ndarray, scores: np.ndarray, *rest: Any) -> float:
        rises = np.append(True, np.diff(right.merits(y_true, scores, *rest)) > 0)
        return right.candidates(scores)[rises][-1]

    return [
        *either_way("used > for >=", "chooses as if a score at the threshold were not flagged",
                     AT_THRESHOLD, replace(right, flags=np.greater)),
        *either_way("picked the worst", "returns the worst threshold, not the best",
                     "Check the direction of your comparison, or `argmin` against `argmax`.",
                     replace(right, merit=lambda *args: -right.merit(*args))),
        Mistake("returned the value, not the threshold",
                f"Your function returns the {best} itself.", LOOK_UP,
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
        Mistake("compared with the previous candidate",
                "Your function returns the last candidate that beats the one just below it.",
                "Compare each candidate with the best so far. Is that updated outside your `if`?",
                beats_its_neighbour),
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


def winner_clues(right: Search) -> list[Trait]:
    return [
        Trait(
            f"the answer is the {end} score",
            "Every distinct score is a candidate. Where does your loop or slice start and stop?",
            lambda y, s, *rest, pick=pick: right(y, s, *rest) == pick(s),
        )
        for end, pick in [("lowest", np.min), ("highest", np.max)]
    ]


def search_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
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
