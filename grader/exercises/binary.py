"""Cases, traits and mistakes shared by the exercises on 0/1 labels and predictions."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises.model import Finding, Mistake, Trait
from reference_impl import binary_counts

LabelPair = tuple[np.ndarray, np.ndarray]

# TP, FP, FN, TN. Every pattern of empty boxes that a guard could get wrong is met once.
_EDGES = [
    (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1),
    (2, 1, 0, 0), (1, 0, 2, 0), (2, 0, 0, 3), (0, 2, 1, 0), (0, 1, 0, 2), (0, 0, 2, 3),
    (0, 2, 3, 1), (3, 0, 1, 2), (1, 3, 0, 2), (2, 1, 3, 0), (1, 1, 1, 1), (1, 2, 3, 4),
]  # fmt: skip


def labels_with(rng: np.random.Generator, tp: int, fp: int, fn: int, tn: int) -> LabelPair:
    """Shuffled `(y_true, y_pred)` with exactly these counts."""
    order = rng.permutation(tp + fp + fn + tn)
    sizes = [tp, fp, fn, tn]
    return np.repeat([1, 0, 1, 0], sizes)[order], np.repeat([1, 1, 0, 0], sizes)[order]


def label_cases(rng: np.random.Generator) -> Iterator[LabelPair]:
    fixed = np.random.default_rng(0)
    for counts in _EDGES:
        yield labels_with(fixed, *counts)
    for most in [5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20, 25]:
        # Four different counts, so that no two formulas agree by chance.
        yield labels_with(rng, *rng.choice(np.arange(1, most + 1), size=4, replace=False))
    yield labels_with(rng, *rng.integers([1, 1, 1, 110], [4, 4, 4, 150]))
    yield labels_with(rng, *rng.integers(257, 300, size=4))


def divide(top: Any, bottom: Any) -> float:
    return top / bottom if bottom else 0.0


def on_counts(formula: Callable[..., Any]) -> Callable[..., Any]:
    """Turn `formula(tp, fp, fn, tn, *rest)` into a function of `(y_true, y_pred, *rest)`."""
    return lambda y_true, y_pred, *rest: formula(*binary_counts(y_true, y_pred), *rest)


def zero_over_zero(when: str, denominator: Callable[..., Any]) -> Trait:
    """The inputs on which `denominator(tp, fp, fn, tn, *rest)` is zero."""
    return Trait(
        f"{when}, which makes the formula 0/0",
        "In this course 0/0 gives `0.0`. Look at the denominator before you divide.",
        on_counts(lambda *counts: denominator(*counts) == 0),
    )


def ratio_slips(top: str, other: str) -> list[Mistake]:
    """Slips in writing `top / (top + other)`, where each is "tp", "fp", "fn" or "tn"."""

    def on_pair(formula: Callable[[int, int], Any]) -> Callable[..., Any]:
        def faulty(y_true: np.ndarray, y_pred: np.ndarray) -> Any:
            counts = binary_counts(y_true, y_pred)
            return formula(getattr(counts, top), getattr(counts, other))

        return faulty

    a, b = top.upper(), other.upper()
    return [
        Mistake(
            "left out the brackets",
            f"Your function divides {a} by itself and then adds {b}.",
            "Python divides before it adds. What keeps a denominator together?",
            on_pair(lambda a, b: a / a + b if a + b else 0.0),
        ),
        Mistake(
            "computed odds, not a share",
            f"Your function returns {a} / {b}, which compares two parts and can exceed 1.",
            "A share divides one part by the whole group that the part belongs to.",
            on_pair(divide),
        ),
        Mistake(
            "gave 1 for 0/0",
            f"Your function returns 1 when {a} and {b} are both zero.",
            "Some libraries do that. Read what this exercise says about 0/0.",
            on_pair(lambda a, b: a / (a + b) if a + b else 1.0),
        ),
        Mistake(
            "guarded the wrong count",
            f"Your function returns 0 whenever {b} is zero, even if {a} is not.",
            "Only a denominator of zero needs special care. Test the whole denominator.",
            on_pair(lambda a, b: a / (a + b) if b else 0.0),
        ),
    ]


def label_pair_problem(value: Any) -> Finding | None:
    """For questions that ask for `(y_true, y_pred)`: what stops `value` from being such a pair."""
    is_pair = isinstance(value, list) and [type(part) for part in value] == [list, list]
    if not is_pair or any(label not in (0, 1) for part in value for label in part):
        return Finding(
            "gave no pair of label lists",
            "Your answer is not a pair of lists that hold only 0 and 1.",
            "It should look like `([1, 0, 0], [0, 0, 1])`: the truth, then the predictions.",
        )
    if len(value[0]) != len(value[1]) or not value[0]:
        return Finding(
            "gave lists of unusable lengths",
            f"Your lists have lengths {len(value[0])} and {len(value[1])}.",
            "You need at least one case, and one prediction for each.",
        )
    return None
