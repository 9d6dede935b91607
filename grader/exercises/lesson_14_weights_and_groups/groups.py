"""Recall within each group, and the distance between the best and the worst."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import divide, labels_with
from reference_impl import Counts, binary_counts

Grouped = tuple[np.ndarray, np.ndarray, np.ndarray]

_NAMES = ("north", "south", "east", "west", "coast", "hills")

# Each group's TP, FP, FN and TN.
_EDGES = [
    [(1, 0, 1, 0)],
    [(1, 0, 0, 0), (0, 0, 1, 0)],
    [(1, 1, 1, 0), (2, 0, 2, 1)],
    [(0, 1, 2, 1), (3, 0, 1, 1), (1, 2, 1, 0)],
    [(1, 0, 1, 1), (1, 1, 0, 0), (1, 0, 2, 1)],
    [(0, 1, 0, 1)],
    [(2, 0, 1, 1), (0, 1, 0, 1)],
    [(0, 0, 0, 2), (1, 1, 1, 0), (3, 0, 1, 0)],
]


def _grouped(rng: np.random.Generator, counts: Sequence[Sequence[int]]) -> Grouped:
    y_true, y_pred = np.hstack([labels_with(rng, *group) for group in counts])
    groups = np.repeat(rng.permutation(_NAMES)[: len(counts)], np.sum(counts, axis=1))
    order = rng.permutation(len(groups))
    return y_true[order], y_pred[order], groups[order]


def _cases(rng: np.random.Generator) -> Iterator[Grouped]:
    fixed = np.random.default_rng(0)
    for counts in _EDGES:
        yield _grouped(fixed, counts)

    def draw(n_groups: int) -> list[Any]:
        return [rng.choice(np.arange(1, 9), 4, replace=False) for _ in range(n_groups)]

    for n_groups in [2, 2, 3, 3, 3, 4, 4, 4, 5, 6]:
        yield _grouped(rng, draw(n_groups))
    for n_groups in [2, 3]:
        yield _grouped(rng, [*draw(n_groups), (0, *rng.integers(1, 4, 1), 0, 2)])
    yield _grouped(rng, [rng.integers(257, 300, 4).tolist(), *draw(1)])


def _counts(y_true: np.ndarray, y_pred: np.ndarray, groups: np.ndarray) -> dict[str, Counts]:
    names = np.unique(groups).tolist()
    return {name: binary_counts(y_true[groups == name], y_pred[groups == name]) for name in names}


def _each(formula: Callable[[Counts, Counts], Any]) -> Callable[..., dict[str, Any]]:
    """`formula` takes one group's counts, then everyone's."""
    return lambda y_true, y_pred, groups: {
        name: formula(counts, binary_counts(y_true, y_pred))
        for name, counts in _counts(y_true, y_pred, groups).items()
    }


def recall_by_group(y_true: np.ndarray, y_pred: np.ndarray, groups: np.ndarray) -> dict[str, float]:
    return {name: counts.recall for name, counts in _counts(y_true, y_pred, groups).items()}


def _recalls(*args: np.ndarray) -> list[float]:
    """Of the groups that have a real positive, in the order of their names."""
    return [counts.recall for counts in _counts(*args).values() if counts.tp + counts.fn]


def _spread(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[-1] - ordered[0] if ordered else 0.0


def largest_gap(y_true: np.ndarray, y_pred: np.ndarray, groups: np.ndarray) -> float:
    return _spread(_recalls(y_true, y_pred, groups))


def _on_recalls(formula: Callable[[list[float]], Any]) -> Callable[..., Any]:
    return lambda *args: formula(_recalls(*args) or [0.0])


def _lacks_positives(y_true: np.ndarray, y_pred: np.ndarray, groups: np.ndarray) -> bool:
    return set(groups) != set(groups[y_true == 1])


RECALL_BY_GROUP = Exercise(
    "recall_by_group",
    recall_by_group,
    _cases,
    binary=True,
    traits=[
        Trait(
            "a group has no real positives, which makes its recall 0/0",
            "That group still gets an entry, and in this course 0/0 gives `0.0`.",
            _lacks_positives,
        )
    ],
    hints=[
        "Take one group at a time. Keep only its cases, and work out recall as usual.",
        "Make all three inputs arrays. `np.unique(groups)` lists the names, and `groups == name` "
        "is a mask of one group's cases.",
        "Pass `y_true[mask]` and `y_pred[mask]` to `count_outcomes`, and store the recall in a "
        "dict under the group's name.",
    ],
    mistakes=[
        Mistake(
            "gave every group the overall recall",
            "Your function gives every group the recall of all the cases together.",
            "Pick out one group's cases before you count.",
            _each(lambda group, everyone: everyone.recall),
        ),
        Mistake(
            "divided by everyone's positives",
            "Your function divides each group's TP by the real positives of all the groups.",
            "The top and the bottom of the fraction both belong to the one group.",
            _each(lambda group, everyone: divide(group.tp, everyone.tp + everyone.fn)),
        ),
        Mistake(
            "divided by the group's size",
            "Your function divides each group's TP by the number of cases in the group.",
            "Recall is a share of the group's real positives.",
            _each(lambda group, everyone: group.tp / sum(group)),
        ),
        Mistake(
            "computed precision by group",
            "Your function returns each group's precision, TP / (TP + FP).",
            "Recall is a share of the real positives. Check the order of the truth and the "
            "predictions, too.",
            _each(lambda group, everyone: group.precision),
        ),
        Mistake(
            "computed accuracy by group",
            "Your function returns each group's accuracy.",
            "Recall looks only at the real positives.",
            _each(lambda group, everyone: group.accuracy),
        ),
        Mistake(
            "computed the share flagged",
            "Your function returns the share of each group that is flagged.",
            "Recall is the share of the group's real positives that is flagged.",
            _each(lambda group, everyone: (group.tp + group.fp) / sum(group)),
        ),
        Mistake(
            "rounded the result",
            "Your function rounds each recall to 2 decimal places.",
            "Return the exact values. Round only when you print.",
            _each(lambda group, everyone: round(group.recall, 2)),
        ),
        Mistake(
            "returned a percentage",
            "Your function gives each recall as a percentage.",
            "Keep each one as a fraction from 0 to 1.",
            _each(lambda group, everyone: 100 * group.recall),
        ),
        Mistake(
            "left out the names",
            "Your recalls are right, but come without the names of their groups.",
            'Return a dict, such as `{"north": 0.5, "south": 1.0}`.',
            lambda *args: list(recall_by_group(*args).values()),
        ),
        Mistake(
            "stopped after one group",
            "Your function returns the recall of the first group alone.",
            "Is your `return` inside the loop?",
            lambda *args: dict(list(recall_by_group(*args).items())[:1]),
        ),
        Mistake(
            "kept only the last group",
            "Your function returns the recall of the last group alone.",
            "Make the dict once, before the loop, and add to it on every turn.",
            lambda *args: dict(list(recall_by_group(*args).items())[-1:]),
        ),
    ],
)

LARGEST_GAP = Exercise(
    "largest_gap",
    largest_gap,
    _cases,
    binary=True,
    traits=[
        Trait(
            "a group has no real positives",
            "Such a group has no recall to compare, so leave it out. If that leaves no group, "
            "the gap is `0.0`.",
            _lacks_positives,
        )
    ],
    hints=[
        "Start from your `recall_by_group`. Which two of its values are furthest apart?",
        "A recall of 0.0 can mean that every positive was missed, or that there were none. Only "
        "`y_true` can tell you which.",
        "With arrays, `groups[y_true == 1]` holds the group of each real positive. Keep the "
        "recalls of those groups, and check that there is one before you call `max`.",
    ],
    mistakes=[
        Mistake(
            "counted a group with no positives",
            "Your function takes a group with no real positives to have a recall of 0.",
            "The model missed nobody there. Leave that group out of the comparison.",
            lambda *args: _spread(recall_by_group(*args).values()),
        ),
        Mistake(
            "dropped every recall of 0",
            "Your function leaves out every group whose recall is 0.",
            "A group whose positives were all missed is the one that most needs to be seen. "
            "Leave out only groups with no real positives.",
            _on_recalls(lambda recalls: _spread(filter(None, recalls))),
        ),
        Mistake(
            "compared the first and last groups",
            "Your function compares the first and the last group, in the order of their names.",
            "The best and the worst recall can belong to any groups.",
            _on_recalls(lambda recalls: abs(recalls[-1] - recalls[0])),
        ),
        Mistake(
            "compared only neighbours",
            "Your function compares each group only with the next one.",
            "The two groups that are furthest apart need not be neighbours.",
            _on_recalls(lambda recalls: np.abs(np.diff(recalls)).max(initial=0)),
        ),
        Mistake(
            "took a ratio",
            "Your function divides the lowest recall by the highest.",
            "Some audits do report that. Here the gap is a difference.",
            _on_recalls(lambda recalls: divide(min(recalls), max(recalls))),
        ),
        Mistake(
            "returned the lowest recall",
            "Your function returns the lowest recall.",
            "That is worth reporting too. How far is it below the highest?",
            _on_recalls(min),
        ),
        Mistake(
            "measured from the overall recall",
            "Your function returns the furthest that a group lies from the overall recall.",
            "Compare the groups with each other.",
            lambda t, p, g: max(
                (abs(recall - binary_counts(t, p).recall) for recall in _recalls(t, p, g)),
                default=0.0,
            ),
        ),
    ],
)
