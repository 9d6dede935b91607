"""Cases and traits for labels with several classes, and wrong ways to list the classes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from grader.exercises import Mistake, Trait
from reference_impl import Counts

Classes = Callable[[np.ndarray, np.ndarray], Any]

_EDGES: list[tuple[list[Any], list[Any]]] = [
    ([1, 0, 0, 0], [1, 0, 1, 1]),
    ([2, 0, 1, 1, 1, 0], [2, 0, 1, 0, 2, 2]),
    ([0, 1, 2], [0, 1, 2]),
    ([0, 1, 2], [1, 2, 0]),
    ([0, 1, 2, 0], [0, 2, 1, 0]),
    ([0, 0], [0, 0]),
    ([0, 0, 1, 1, 1], [0, 2, 1, 1, 2]),
    ([1, 1, 2, 2, 2], [0, 1, 2, 2, 1]),
    ([0, 1, 2, 2], [0, 2, 2, 2]),
    ([8, 1, 1, 10], [8, 1, 8, 10]),  # a set of these labels does not come out sorted
    ([0, 2, 2, 2], [0, 2, 2, 0]),
    ([1, -1, 0, 0, 1], [1, -1, 0, -1, 1]),
    (["dog", "cat", "cat", "cat"], ["dog", "cat", "dog", "dog"]),
    (["cat", "cat", "dog"], ["cat", "catfish", "dog"]),
    (["dog", "bird", "dog", "cat"], ["dog", "dog", "dog", "cat"]),
]
_WORDS = np.array(["bird", "cat", "dog", "fox", "horse"])


def _uneven(rng: np.random.Generator, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Classes 0 to `size - 1`, of different sizes, each predicted rightly at least once."""
    truth = np.repeat(np.arange(size), rng.choice(np.arange(1, size + 4), size, replace=False))
    guess = (truth + rng.integers(1, size, len(truth)) * (rng.random(len(truth)) < 0.7)) % size
    order = rng.permutation(len(truth) + size)
    return np.r_[truth, :size][order], np.r_[guess, :size][order]


def class_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for truth, guess in _EDGES:
        yield np.array(truth), np.array(guess)
    for size in [2, 3, 3, 3, 3, 4, 4, 4, 5, 6]:
        yield _uneven(rng, size)
    for names in [_WORDS, np.array([-3, 2, 9, 16, 40]), np.arange(1, 6)]:
        y_true, y_pred = _uneven(rng, 4)
        yield names[y_true], names[y_pred]
    for names in [np.arange(5), _WORDS]:
        y_true, y_pred = _uneven(rng, 5)
        kept = y_true != rng.integers(5)
        yield (
            names[y_true[kept]],
            names[np.r_[np.setdiff1d(y_true, y_true[kept]), y_pred[kept][1:]]],
        )
        yield names[y_true], names[np.where(y_pred == 1, 3, y_pred)]


def counts_of(y_true: np.ndarray, y_pred: np.ndarray, classes: Any = None) -> Counts:
    """Counts for any list of classes, even one that the labels have nothing in common with."""
    classes = np.union1d(y_true, y_pred) if classes is None else classes
    column = np.array(list(classes), dtype=object)[:, None]
    actual, predicted = y_true.astype(object) == column, y_pred.astype(object) == column
    boxes = actual & predicted, ~actual & predicted, actual & ~predicted, ~actual & ~predicted
    return Counts(*(box.sum(axis=1) for box in boxes))


def on_classes(formula: Callable[[Any], Any], classes: Classes = np.union1d) -> Callable[..., Any]:
    """Turn `formula(counts)` into a function of `(y_true, y_pred)`."""
    return lambda y_true, y_pred: formula(counts_of(y_true, y_pred, classes(y_true, y_pred)))


def class_slips(formula: Callable[[Any], Any], without: Sequence[str] = ()) -> list[Mistake]:
    """The right formula on the wrong classes. `without` names slips that do not change it."""

    def dropping(y_true: np.ndarray, y_pred: np.ndarray) -> Any:
        kept = np.isin(y_pred, y_true)
        return formula(counts_of(y_true[kept], y_pred[kept], np.unique(y_true)))

    either = "The classes are every label in either input."
    positions = "Labels can be words, or numbers with gaps. Work from the labels that really occur."
    slips = [
        Mistake(
            "took the classes from the truth",
            "Your function leaves out any class that appears only in `y_pred`.",
            f"{either} Look at where you list them, or count how many there are.",
            on_classes(formula, lambda t, p: np.unique(t)),
        ),
        Mistake(
            "took the classes from the predictions",
            "Your function leaves out any class that is never predicted.",
            f"{either} A class that the model never names still counts.",
            on_classes(formula, lambda t, p: np.unique(p)),
        ),
        Mistake(
            "kept only shared classes",
            "Your function leaves out any class that is missing from one of the two inputs.",
            f"{either} A 0/0 gives `0.0`, and the class stays.",
            on_classes(formula, np.intersect1d),
        ),
        Mistake(
            "dropped cases",
            "Your function drops every case whose predicted label is not in `y_true`.",
            f"{either} Those cases are mistakes, and they count.",
            dropping,
        ),
        Mistake(
            "counted up to the largest label",
            "Your function takes every number from 0 to the largest label as a class.",
            positions,
            on_classes(formula, lambda t, p: range(max(t.tolist() + p.tolist()) + 1)),
        ),
        Mistake(
            "took positions as labels",
            "Your function looks for the labels 0, 1, 2 and so on, whatever the labels really are.",
            positions,
            on_classes(formula, lambda t, p: range(len(np.union1d(t, p)))),
        ),
    ]
    return [slip for slip in slips if slip.name not in without]


def _are_positions(labels: np.ndarray) -> bool:
    return labels.tolist() == list(range(len(labels)))


CLASS_TRAITS = [
    Trait(
        "a class appears only in `y_pred`",
        "It is still a class, with no real cases, so its recall is 0/0. Does every array that you "
        "build have an entry for it?",
        lambda t, p: not np.isin(p, t).all(),
    ),
    Trait(
        "a class is never predicted",
        "It is still a class. Its precision is 0/0, which gives `0.0` in this course.",
        lambda t, p: not np.isin(t, p).all(),
    ),
    Trait(
        "a class is missing from one of the two inputs",
        "It is still a class. Its precision or recall is 0/0, which gives `0.0` in this course.",
        lambda t, p: len(np.setxor1d(t, p)) > 0,
    ),
    Trait(
        "every prediction is wrong",
        "Precision and recall are then both 0, so 2PR / (P + R) is 0/0, which gives `0.0`.",
        lambda t, p: not (t == p).any(),
    ),
]
# Special for one class's own scores, but ordinary in an average, where it is just a low score.
NO_TRUE_POSITIVES = Trait(
    "a class has no true positives",
    "Its precision and recall are both 0, so 2PR / (P + R) is 0/0. Every 0/0 gives `0.0`.",
    lambda t, p: not counts_of(t, p).tp.all(),
)
CLASS_CLUES = [
    Trait(
        "the labels are words",
        "Words cannot be used as positions or in arithmetic, and a `set` of them has no order.",
        lambda t, p: t.dtype.kind == "U",
    ),
    Trait(
        "the labels are something other than 0, 1, 2 and so on",
        "A label is not a position, and a `set` of labels is not in sorted order.",
        lambda t, p: not _are_positions(np.union1d(t, p)),
    ),
    Trait(
        "`y_true` does not hold exactly the labels 0, 1, 2 and so on, one for each class",
        "Labels can be words or have gaps, and a class can appear in `y_pred` alone. "
        "`class_matrix` copes with all of those.",
        lambda t, p: not (_are_positions(np.unique(t)) and np.isin(p, t).all()),
    ),
]
