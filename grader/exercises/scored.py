"""What the exercises on 0/1 labels and scores share: cases, traits and mistakes."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.exercises.model import Finding, Mistake, Trait
from reference_impl import Counts, threshold_counts

_EDGES = [
    ([0, 1], [0.1, 0.9]),
    ([1, 0], [0.1, 0.9]),
    ([1, 0], [0.5, 0.5]),
    ([0, 1], [0.5, 0.5]),
    ([0, 1], [0.6, 0.7]),
    ([1, 1, 0], [0.7, 0.8, 0.9]),
    ([1, 0, 1, 0], [1.0, 1.0, 0.0, 0.0]),
    ([0, 1, 0, 0], [0.3, 0.3, 0.3, 0.3]),
    ([1, 0, 1, 0, 0], [0.8, 0.6, 0.6, 0.6, 0.2]),
    ([0, 1, 0, 1], [-2.5, 3.0, 1.5, -0.5]),
    ([0, 1, 1, 0], [-4.0, -1.0, -3.0, -2.0]),
    ([1, 0, 0, 1], [0.5000002, 0.5000001, 0.2, 0.1]),
]


def score_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """`(y_true, scores)` in no order, with both classes, on any scale, with and without ties."""
    for labels, values in _EDGES:
        yield np.array(labels), np.array(values)
    for index, size in enumerate([4, 5, 5, 6, 6, 7, 8, 8, 9, 10, 11, 12, 14, 16, 18, 20, 25, 40]):
        y_true = rng.permutation(np.arange(size) < rng.integers(1, size)).astype(int)
        ranks = (rng.normal(size=size) + y_true).argsort().argsort()
        scores = np.sort(rng.choice(np.arange(1, 1000), size=size, replace=False))[ranks] / 1000
        yield y_true, scores.round(1) if index % 3 == 1 else scores


def ranking_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """`score_cases`, then scores that float32 would tie, and integer ratings that mostly tie."""
    yield from score_cases(rng)
    yield np.array([1, 0, 1]), np.array([0.3, 0.30000001, 0.8])
    yield rng.permutation(np.arange(12) < 5).astype(int), rng.integers(1, 6, size=12)


def both_classes(y_true: np.ndarray, *rest: Any) -> bool:
    return bool(y_true.any() and not y_true.all())


TIES = Trait(
    "two cases have the same score",
    "No threshold can separate equal scores, so they must be treated together.",
    lambda y_true, scores, *rest: len(np.unique(scores)) < len(scores),
)
OTHER_SCALE = Trait(
    "scores are not strictly between 0 and 1",
    "Scores can be any numbers. Look for a place where your code assumes a range.",
    lambda y_true, scores, *rest: scores.min() <= 0 or scores.max() >= 1,
)
NEAR_TIES = Trait(
    "two scores are very close but not equal",
    "Compare scores exactly as they are given: no rounding, grid or tolerance.",
    lambda y_true, scores, *rest: (np.diff(np.unique(scores)) < 1e-5).any(),
)
SCORE_TRAITS = (TIES, OTHER_SCALE, NEAR_TIES)

HIGHEST_FIRST = "`np.sort`, `np.argsort` and `np.unique` all put the lowest first."
AT_THRESHOLD = "What happens to a case whose score equals the threshold?"
NO_GRID = "A grid can step over two scores at once. Take the thresholds from the scores themselves."
SWEEP_HINT = (
    "Each row of the table is one threshold. `np.unique(scores)` gives the distinct scores, "
    "lowest first, and `[::-1]` turns them round."
)


def on_labels_and_scores(judge: Callable[..., Finding | None]) -> Callable[[Any], Finding | None]:
    """Make `judge(y_true, scores)` the judge of a question that is answered with that pair."""

    def on_value(value: Any) -> Finding | None:
        is_pair = isinstance(value, list) and [type(part) for part in value] == [list, list]
        if not (
            is_pair
            and len(value[0]) == len(value[1])
            and all(label in (0, 1) for label in value[0])
            and all(isinstance(score, int | float) and math.isfinite(score) for score in value[1])
        ):
            return Finding(
                "gave no labels and scores",
                "Your answer is not a list of 0/1 labels and an equally long list of scores.",
                "It should look like `([1, 0, 0], [0.9, 0.2, 0.4])`.",
            )
        return judge(np.array(value[0], dtype=int), np.array(value[1], dtype=float))

    return on_value


def tie_breaks(reference: Callable[..., Any], nudge: str) -> list[Mistake]:
    """The right calculation on cases that were sorted one by one: by row, then by label."""

    def broken(first: str, preference: Callable[[np.ndarray], np.ndarray]) -> Mistake:
        return Mistake(
            "split tied scores",
            f"Your function takes tied cases one at a time, {first} first.",
            nudge,
            lambda y, s, *rest: reference(y, np.lexsort((preference(y), s)).argsort(), *rest),
        )

    return [
        broken("the earlier row", lambda y: -np.arange(len(y))),
        broken("the later row", lambda y: np.arange(len(y))),
        broken("the positives", lambda y: y),
        broken("the negatives", lambda y: -y),
    ]


def cut_at_half(reference: Callable[..., Any], nudge: str) -> list[Mistake]:
    """The right calculation on decisions in place of scores."""
    return [
        Mistake(
            "turned the scores into labels",
            f"Your function looks only at whether each score is {words} 0.5.",
            nudge,
            lambda y, s, flags=flags: reference(y, flags(s, 0.5).astype(int)),
        )
        for words, flags in [("at least", np.greater_equal), ("above", np.greater)]
    ]


def labels_left_behind(reference: Callable[..., Any]) -> Mistake:
    return Mistake(
        "parted the labels from their scores",
        "Your function ranks the labels in the order given, whatever their scores are.",
        "If you sort the scores, the labels must move with them.",
        lambda y, s: reference(y, np.sort(s)[::-1]),
    )


@dataclass(frozen=True)
class Curve:
    """Two rows of values, `axes(counts)`, with a column for each threshold."""

    axes: Callable[[Counts], Any]
    from_origin: bool = False

    def __call__(self, y_true: np.ndarray, scores: np.ndarray, thresholds: Any = None) -> Any:
        points = np.array(self.axes(threshold_counts(y_true, scores, thresholds)[1]))
        return np.c_[[0, 0], points] if self.from_origin else points

    def then(self, change: Callable[[np.ndarray], Any]) -> Callable[..., Any]:
        return lambda y_true, scores: change(self(y_true, scores))

    def plotting(self, axes: Callable[[Counts], Any]) -> "Curve":
        return replace(self, axes=axes)


def _only_at_threshold(counts: Counts) -> Counts:
    tp, fp = np.diff(counts.tp, prepend=0), np.diff(counts.fp, prepend=0)
    return Counts(tp, fp, counts.tp + counts.fn - tp, counts.fp + counts.tn - fp)


def sweep_mistakes(curve: Curve) -> list[Mistake]:
    """The ways of going wrong in a sweep of thresholds, whatever is plotted."""
    one_step = "Cases with equal scores are flagged together, so they share one point."
    steadily = "The threshold should come down steadily, from the highest score to the lowest."
    return [
        Mistake("stopped after one threshold", "Your curve stops after the highest score.",
                "Is your `return` inside the loop?", lambda y, s: curve(y, s, [s.max()])),
        Mistake("kept only the last threshold", "Your curve skips every score but the lowest.",
                "Is each point added inside the loop, to lists that were made before it?",
                lambda y, s: curve(y, s, [s.min()])),
        Mistake("returned a list of points", "Your function returns one pair for each point.",
                "The numbers are right. Return two sequences, one for each axis.",
                curve.then(np.transpose)),
        Mistake("flagged the lowest scores first", "Your function flags the lowest scores first.",
                f"A high score means positive. Check your comparison. {HIGHEST_FIRST}",
                lambda y, s: curve(y, -s)),
        Mistake("flagged the cases below the threshold",
                "Your function flags the scores at or below each threshold.",
                "A high score means positive. Which way does your comparison point?",
                lambda y, s: curve(y, -s, np.unique(-s))),
        Mistake("flagged only the cases at the threshold",
                "Your function flags only the scores that equal each threshold.",
                "A case that is flagged stays flagged as the threshold comes down.",
                curve.plotting(lambda counts: curve.axes(_only_at_threshold(counts)))),
        Mistake("made a point for each case",
                "Your function repeats a point when several cases have the same score.",
                one_step, lambda y, s: curve(y, s, np.sort(s)[::-1])),
        *tie_breaks(curve, one_step),
        Mistake("did not sort the thresholds",
                "Your points follow the order in which the scores were given.",
                steadily, lambda y, s: curve(y, s, s)),
        Mistake("did not sort the thresholds", "Your points are right, but in a jumbled order.",
                f"A `set` has no order, even if it is made from a sorted list. {steadily}",
                lambda y, s: curve(y, s, list(set(s)))),
        labels_left_behind(curve),
    ]  # fmt: skip
