"""Stratified folds. Many ways of dealing the cases are right, so the result's properties count."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Case, Exercise, Finding, Mistake

_DEAL = "Take one class at a time, and deal its cases round the folds like cards."
_NUMBERING = "The folds are numbered from 0 to `k - 1`."


def _by_class(deal: Callable[[int, int], np.ndarray]) -> Callable[..., np.ndarray]:
    """`deal(count, k)` gives the folds of one class's cases."""

    def folds_of(y_true: np.ndarray, k: int) -> np.ndarray:
        folds = np.zeros(len(y_true), dtype=int)
        for label in (0, 1):
            folds[y_true == label] = deal(int(np.sum(y_true == label)), k)
        return folds

    return folds_of


def _in_turn(count: int, k: int) -> np.ndarray:
    return np.arange(count) % k


def stratified_folds(y_true: np.ndarray, k: int) -> np.ndarray:
    return _by_class(_in_turn)(y_true, k)


def _cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, int]]:
    yield np.array([1, 0, 1, 0]), 2
    yield np.array([0, 0, 0, 0, 1, 1]), 2
    yield np.array([1, 0, 0, 1, 0, 0, 1, 0, 0]), 3
    yield np.array([1, 1, 1, 1, 1, 0, 0, 0]), 3
    for k in [2, 3, 3, 4, 4, 5, 5, 7]:
        positives, negatives = rng.integers(k, 2 * k + 1), rng.integers(k + 2, 5 * k)
        yield rng.permutation(np.repeat([1, 0], [positives, negatives])), k


def _judge(value: Any, case: Case) -> Finding | None:
    y_true, k = case.args
    if strays := [fold for fold in value if fold not in range(k)]:
        says = f"Your result holds {strays[0]!r}, which is not a fold when `k` is {k}."
        return Finding("gave a number that is no fold", says, _NUMBERING)
    for label, name in [(1, "positives"), (0, "negatives")]:
        counts = np.bincount(np.array(value, dtype=int)[y_true == label], minlength=k)
        if np.ptp(counts) > 1:
            says = f"Your folds get {', '.join(map(str, counts))} of the {name}, which is uneven."
            return Finding("spread a class unevenly", says, _DEAL)
    return None


STRATIFIED_FOLDS = Exercise(
    "stratified_folds",
    stratified_folds,
    _cases,
    binary=True,
    valid=lambda y_true, k: min(np.sum(y_true == 0), np.sum(y_true == 1)) >= k,
    judge=_judge,
    hints=[
        _DEAL,
        "`np.flatnonzero(y_true == 1)` gives the row numbers of the positives in an array.",
        "`np.arange(7) % 3` is 0, 1, 2, 0, 1, 2, 0. Put numbers like those into each class's rows "
        "of an array of zeros.",
    ],
    mistakes=[
        Mistake("ignored the classes",
                "Your function deals the rows in turn, whatever their class.",
                _DEAL, lambda y, k: _in_turn(len(y), k)),
        Mistake("cut the rows into blocks",
                "Your function cuts the rows into blocks, whatever their class.",
                f"In a sorted table, one block would get all the positives. {_DEAL}",
                lambda y, k: np.arange(len(y)) * k // len(y)),
        Mistake("numbered the folds from 1", "Your folds are numbered from 1 to `k`.",
                _NUMBERING, lambda y, k: stratified_folds(y, k) + 1),
        Mistake("dealt only the positives", "Your function leaves every negative in fold 0.",
                "Both classes must be dealt.", lambda y, k: stratified_folds(y, k) * y),
        Mistake("put the remainder in one fold",
                "Your function puts all of a class's left-over cases in the last fold.",
                "No fold may have two more of a class than another. Deal them one at a time.",
                _by_class(lambda count, k: np.minimum(np.arange(count) // (count // k), k - 1))),
        Mistake("lost the order of the rows",
                "Your function gives the negatives' folds first, and then the positives'.",
                "Entry `i` of the result is the fold of row `i`.",
                lambda y, k: stratified_folds(np.sort(y), k)),
        Mistake("returned row numbers", "Your function returns the row numbers in each fold.",
                "Return one fold number for each case.",
                lambda y, k: [np.flatnonzero(stratified_folds(y, k) == f) for f in range(k)]),
    ],
)  # fmt: skip
