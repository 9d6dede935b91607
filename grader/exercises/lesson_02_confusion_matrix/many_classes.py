"""The confusion matrix for any classes, with or without a given order."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.lesson_02_confusion_matrix.two_classes import tally_slips
from reference_impl import confusion_matrix

_WORDS = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "owl", "zebra"]
_NOT_A_POSITION = (
    "A label is a name, even when it looks like a number. Its row is wherever it stands in the "
    "list of classes, so look that up."
)
_BOTH_INPUTS = "A class needs a row and a column if it turns up in either input."
_KEEP_ORDER = "When `labels` is given, it alone decides the rows and columns, and their order."
_SORTED = "Without `labels`, the classes go in sorted order."

_FIXED: list[tuple[list[Any], ...]] = [
    ([0, 0, 1], [0, 1, 1]),
    ([1, 1, 1, 0], [0, 0, 1, 0]),
    ([2, 0, 1, 1], [2, 1, 0, 0]),
    ([0, 0], [0, 0]),
    (["cat"], ["cat"]),
    ([0, 0], [0, 1]),
    ([0, 1, 2], [0, 2, 2]),
    ([1, 2, 2], [0, 2, 1]),
    ([1, 1, 2], [1, 2, 2]),
    ([1, -1, -1, -1], [1, 1, -1, -1]),
    ([10, 2, 9, 10], [2, 2, 10, 9]),
    (["dog", "cat", "dog"], ["cat", "cat", "dog"]),
    (["cat", "dog"], ["cat", "zebra"]),
    ([0, 1, 1], [0, 0, 1], [0, 1]),
    ([0, 0, 0, 1], [0, 0, 1, 1], [1, 0]),
    ([0, 0], [0, 0], [0, 1]),
    ([0, 2, 2], [0, 0, 2], [0, 1, 2]),
    (["cat", "dog", "dog"], ["cat", "cat", "dog"], ["dog", "owl", "cat"]),
]


def _draw(rng: np.random.Generator, classes: Any, extra: int) -> tuple[np.ndarray, np.ndarray]:
    """Labels and predictions that each hold every one of `classes`."""
    y_true, y_pred = (rng.permutation([*classes, *rng.choice(classes, extra)]) for _ in range(2))
    return y_true, y_pred


def _cases(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for y_true, y_pred, *labels in _FIXED:
        yield np.array(y_true), np.array(y_pred), *labels
    for size, extra in [(2, 7), (3, 4), (3, 7), (3, 10), (3, 14), (4, 9), (4, 15), (5, 20)]:
        yield _draw(rng, range(size), extra)
    words = rng.choice(_WORDS, 4, replace=False).tolist()
    numbers = rng.choice(40, 4, replace=False).tolist()
    for classes in (words, numbers):
        yield _draw(rng, classes, 10)
        yield *_draw(rng, classes[1:], 10), classes
    yield *_draw(rng, range(3), 12), [2, 0, 1]
    yield _draw(rng, words[:3], 8)[0], _draw(rng, words[1:], 8)[1]
    crowd = np.zeros(rng.integers(257, 290), dtype=int)  # too many for one byte
    yield tuple(np.concatenate([crowd, part]) for part in _draw(rng, range(3), 5))


def _reference(y_true: np.ndarray, y_pred: np.ndarray, labels: Any = None) -> np.ndarray:
    return confusion_matrix(y_true, y_pred, labels=labels)


def _table(y_true: np.ndarray, y_pred: np.ndarray, rows: Any, columns: Any = None) -> np.ndarray:
    pairs = list(zip(y_true.tolist(), y_pred.tolist(), strict=True))
    columns = rows if columns is None else columns
    return np.array([[pairs.count((row, column)) for column in columns] for row in rows])


def _classes_from(
    default: Callable[[np.ndarray, np.ndarray], Any] = np.union1d,
    given: Callable[[Sequence[Any]], Any] = list,
) -> Callable[..., np.ndarray]:
    """Right counting, over classes that are chosen in some other way."""
    return lambda y_true, y_pred, labels=None: _table(
        y_true, y_pred, given(labels) if labels is not None else default(y_true, y_pred)
    )


def _classes(y_true: np.ndarray, y_pred: np.ndarray, labels: Any) -> Any:
    return np.union1d(y_true, y_pred) if labels is None else labels


def _with_repeats(y_true: np.ndarray, y_pred: np.ndarray, labels: Any = None) -> np.ndarray:
    entries = np.sort([*y_true, *y_pred]) if labels is None else np.array(labels)
    classes, places = np.unique(entries, return_index=True)
    matrix = np.zeros((len(entries), len(entries)), dtype=int)
    matrix[np.ix_(places, places)] = _table(y_true, y_pred, classes)
    return matrix


def _indexed(size: Callable[[Any], int], first: int = 0) -> Callable[..., np.ndarray]:
    def faulty(y_true: np.ndarray, y_pred: np.ndarray, labels: Any = None) -> np.ndarray:
        classes = _classes(y_true, y_pred, labels)
        matrix = np.zeros((size(classes), size(classes)), dtype=int)
        for row, column in zip(y_true, y_pred, strict=True):
            matrix[(row - first, column - first) if first else (row, column)] += 1
        return matrix

    return faulty


def _numbered_apart(y_true: np.ndarray, y_pred: np.ndarray, labels: Any = None) -> np.ndarray:
    if labels is not None:
        return _reference(y_true, y_pred, labels)
    rows, columns = (np.unique(y, return_inverse=True)[1] for y in (y_true, y_pred))
    return _table(rows, columns, range(len(np.union1d(y_true, y_pred))))


def _crosstab(y_true: np.ndarray, y_pred: np.ndarray, labels: Any = None) -> np.ndarray:
    axes = (np.unique(y_true), np.unique(y_pred)) if labels is None else (labels, labels)
    return _table(y_true, y_pred, *axes)


def _trait(when: str, nudge: str, test: Callable[[set[Any], set[Any], list[Any]], Any]) -> Trait:
    """`test` gets the true classes, the predicted classes and `labels`, empty if not given."""
    return Trait(when, nudge, lambda t, p, labels=(): test({*t.tolist()}, {*p.tolist()}, [*labels]))


def _are_positions(classes: set[Any]) -> bool:
    return classes == set(range(len(classes)))


_LABELS_GIVEN = _trait("`labels` is given", _KEEP_ORDER, lambda t, p, labels: labels)
# Any classes, in any order, are what the exercise is about: such inputs are ordinary.
_CLUES = [
    _trait(
        "`labels` is not in sorted order",
        f"{_KEEP_ORDER} `np.searchsorted` works only on sorted values.",
        lambda t, p, labels: labels != sorted(labels),
    ),
    _trait(
        "the labels are text",
        f"Text cannot be a position or go in an integer array. {_SORTED}",
        lambda t, p, labels: isinstance(min(t), str),
    ),
    _trait(
        "the classes are not simply 0, 1, 2 and so on",
        _NOT_A_POSITION,
        lambda t, p, labels: not _are_positions(t | p),
    ),
    _trait(
        "it has to find the classes itself, and they are not simply 0, 1, 2 and so on",
        f"{_SORTED} A `set` keeps no order, and `range` gives positions, not labels.",
        lambda t, p, labels: not labels and not _are_positions(t | p),
    ),
    _LABELS_GIVEN,
]
_TRAITS = [
    _trait(
        "`labels` names a class that has no cases",
        "That class still gets a row and a column, full of zeros.",
        lambda t, p, labels: set(labels) - t - p,
    ),
    _trait("a predicted class is never the truth", _BOTH_INPUTS, lambda t, p, labels: p - t),
    _trait("a true class is never predicted", _BOTH_INPUTS, lambda t, p, labels: t - p),
    _trait(
        "only one class is present",
        "One class makes a 1 by 1 matrix, unless `labels` names more.",
        lambda t, p, labels: len(t | p) == 1,
    ),
]

_MISTAKES = [
    *tally_slips(_reference),
    Mistake(
        "used labels as positions",
        "Your function uses each label itself as a row or column number.",
        _NOT_A_POSITION,
        _indexed(len),
    ),
    Mistake(
        "used labels as positions",
        "Your function treats each label as a row or column number, with room for the largest.",
        _NOT_A_POSITION,
        _indexed(lambda classes: max(classes) + 1),
    ),
    Mistake(
        "used labels as positions",
        "Your function treats each label as a row or column number, whatever `labels` says.",
        _NOT_A_POSITION,
        lambda t, p, labels=None: _indexed(lambda classes: max(classes) + 1)(t, p),
    ),
    Mistake(
        "compared labels with positions",
        "Your function counts the labels 0, 1, 2 and so on, whatever the classes really are.",
        "Row `i` belongs to the class at position `i` in the list, which need not equal `i`.",
        _classes_from(lambda t, p: range(len(np.union1d(t, p))), lambda given: range(len(given))),
    ),
    Mistake(
        "ignored labels",
        "Your function finds the classes from the data even when `labels` is given.",
        _KEEP_ORDER,
        lambda t, p, labels=None: _reference(t, p),
    ),
    Mistake(
        "sorted the given labels",
        "Your function puts the given `labels` into sorted order.",
        f"{_KEEP_ORDER} `np.unique` sorts too.",
        _classes_from(given=sorted),
    ),
    Mistake(
        "dropped absent classes",
        "Your function leaves out any class in `labels` that has no cases.",
        "That class still gets a row and a column, full of zeros.",
        lambda t, p, labels=None: _reference(
            t, p, None if labels is None else [c for c in labels if c in {*t, *p}]
        ),
    ),
    Mistake(
        "took the classes from the truth",
        "Your function takes the classes from `y_true` alone, so some cases vanish.",
        _BOTH_INPUTS,
        _classes_from(lambda t, p: np.unique(t)),
    ),
    Mistake(
        "took the classes from the predictions",
        "Your function takes the classes from `y_pred` alone, so some cases vanish.",
        _BOTH_INPUTS,
        _classes_from(lambda t, p: np.unique(p)),
    ),
    Mistake(
        "took the classes from the truth",
        "Your function always takes the classes from `y_true` alone, even when `labels` is given.",
        f"{_BOTH_INPUTS} {_KEEP_ORDER}",
        lambda t, p, labels=None: _table(t, p, np.unique(t)),
    ),
    Mistake(
        "kept only the shared classes",
        "Your function keeps only the classes that appear in both inputs.",
        _BOTH_INPUTS,
        _classes_from(np.intersect1d),
    ),
    Mistake(
        "gave rows and columns different classes",
        "Your function takes its rows from `y_true` and its columns from `y_pred`.",
        "The matrix is square: one list of classes serves both sides.",
        _crosstab,
    ),
    Mistake(
        "numbered the two inputs separately",
        "Your function numbers the true classes and the predicted classes separately.",
        "A class must have the same position on both sides. Use one list of classes.",
        _numbered_apart,
    ),
    Mistake(
        "added the two arrays",
        "Your function takes its classes from each truth added to its prediction.",
        "`+` joins two lists end to end, but it adds two arrays entry by entry.",
        _classes_from(lambda t, p: np.unique(t + p)),
    ),
    Mistake(
        "did not sort the classes",
        "Your function orders the classes as they first appear in `y_true`, then in `y_pred`.",
        _SORTED,
        _classes_from(lambda t, p: list(dict.fromkeys([*t, *p]))),
    ),
    Mistake(
        "did not sort the classes",
        "Your function leaves the classes in whatever order a `set` holds them.",
        _SORTED,
        _classes_from(lambda t, p: list(set(t) | set(p))),
    ),
    Mistake(
        "sorted numbers as text",
        "Your function sorts numbers as if they were text, so 10 comes before 2.",
        "Leave the labels as the type that they came in.",
        _classes_from(lambda t, p: sorted({*t, *p}, key=str)),
    ),
    Mistake(
        "kept repeated labels",
        "Your function makes a row and a column for every entry of the two inputs.",
        "Each class needs just one, however often it appears. Remove the repeats.",
        _with_repeats,
    ),
    Mistake(
        "took the classes to start at 1",
        "Your function uses each label minus 1 as a row or column number.",
        _NOT_A_POSITION,
        _indexed(len, first=1),
    ),
    Mistake(
        "stopped after one case",
        "Your function makes a matrix of the right size, but counts only the first case.",
        "Is your `return` inside the loop?",
        lambda t, p, labels=None: _table(t[:1], p[:1], _classes(t, p, labels)),
    ),
    Mistake(
        "assumed two classes",
        "Your function always counts just the classes 0 and 1.",
        "There can be any number of classes, with any names. Start by making a list of them.",
        lambda t, p, labels=None: _table(t, p, [0, 1]),
    ),
]

CONFUSION_MATRIX = Exercise(
    "confusion_matrix",
    _reference,
    _cases,
    traits=_TRAITS,
    clues=_CLUES,
    mistakes=_MISTAKES,
    hints=[
        "First settle the classes. If `labels is None`, collect them from both inputs and sort "
        "them. `set(a) | set(b)` holds everything that is in either.",
        "Start from a square of zeros: `np.zeros((n, n), dtype=int)` for `n` classes.",
        "Loop over `zip(y_true, y_pred)`. In a list, `.index(x)` finds the position of `x`: "
        "look up the row and the column, and add 1 to that box.",
    ],
)
