"""AUC for several classes, each against the rest."""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.lesson_08_roc_auc.curve import roc_points
from grader.exercises.lesson_08_roc_auc.pairs import roc_auc
from grader.exercises.lesson_08_roc_auc.trapezoids import trapezoid_area
from grader.exercises.scored import cut_at_half


def _tables(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for labels, rows in [
        ([0, 1], [[0.8, 0.2], [0.3, 0.7]]),
        ([0, 1, 1], [[0.6, 0.5], [0.2, 0.4], [0.4, 0.9]]),
        ([0, 1, 2], [[0.5, 0.2, 0.3], [0.6, 0.3, 0.1], [0.1, 0.7, 0.2]]),
        ([2, 0, 1], [[0.5, 0.1, 0.4], [0.7, 0.2, 0.1], [0.4, 0.3, 0.3]]),
        ([0, 1, 2], [[0.5, 0.3, 0.2], [0.5, 0.3, 0.2], [0.2, 0.2, 0.6]]),
        ([0, 1, 2], [[0.1, 0.5, 0.4], [0.6, 0.1, 0.3], [0.5, 0.3, 0.2]]),
        # Only in a square table can a row be taken for a column without a crash.
        ([1, 2, 0], [[0.2, 0.7, 0.1], [0.5, 0.1, 0.4], [0.3, 0.2, 0.5]]),
        ([2, 1, 0], [[0.3, 0.1, 0.6], [0.1, 0.2, 0.7], [0.4, 0.5, 0.1]]),
        ([1, 0, 2, 1], [[-1, 2, 0.5], [3, 4, -2], [5, -3, 1], [0, 1, 6]]),
    ]:
        yield np.array(labels), np.array(rows)
    for index, size in enumerate([4, 5, 6, 4, 5, 7, 6, 6, 8, 7, 8, 9, 8, 9, 10, 10, 12, 14]):
        classes = [3, 3, 4, 3, 2, 5][index % 6]
        y_true = rng.permutation(np.r_[:classes, rng.integers(classes, size=size - classes)])
        weights = rng.uniform(0.1, 1, (size, classes)) + 0.3 * np.eye(classes)[y_true]
        yield y_true, (weights / weights.sum(1, keepdims=True)).round(1 if index % 5 == 2 else 4)


def _each(y_true: np.ndarray, score_matrix: np.ndarray) -> np.ndarray:
    return np.array([roc_auc(y_true == k, column) for k, column in enumerate(score_matrix.T)])


def roc_auc_ovr(y_true: np.ndarray, score_matrix: np.ndarray) -> float:
    return float(_each(y_true, score_matrix).mean())


def _combined(formula: Callable[[np.ndarray], Any]) -> Callable[..., Any]:
    return lambda y_true, score_matrix: formula(_each(y_true, score_matrix))


def _one_against_one(y_true: np.ndarray, score_matrix: np.ndarray) -> float:
    areas = []
    for a, b in permutations(range(score_matrix.shape[1]), 2):
        rows = (y_true == a) | (y_true == b)
        areas.append(roc_auc(y_true[rows] == a, score_matrix[rows, a]))
    return float(np.mean(areas))


def _by_first_appearance(y_true: np.ndarray, score_matrix: np.ndarray) -> float:
    order = list(dict.fromkeys(y_true.tolist()))
    return roc_auc_ovr(np.argsort(order)[y_true], score_matrix)


def _same_scores(words: str, pick: Callable[[np.ndarray], np.ndarray]) -> Mistake:
    return Mistake(
        "used the same scores for every class",
        f"Your function judges every class by {words}.",
        "Each class has a column of its own.",
        lambda y, m: np.mean([roc_auc(y == k, pick(m)) for k in range(m.shape[1])]),
    )


_EVERY_CLASS = "Every column is a class, from 0 to K - 1. Where does your loop start and stop?"
_AS_GIVEN = "AUC needs the ranking. Use each column's scores as they are."

ROC_AUC_OVR = Exercise(
    "roc_auc_ovr",
    roc_auc_ovr,
    _tables,
    valid=lambda y_true, score_matrix: len(np.unique(y_true)) == score_matrix.shape[1],
    traits=[
        Trait(
            "a column holds the same score twice",
            "Equal scores must be treated together. Does your `roc_auc` do that already?",
            lambda y, m: (np.diff(np.sort(m, axis=0), axis=0) == 0).any(),
        ),
        Trait(
            "there are only two classes",
            "Two classes need no special case: each still has a column, and an AUC, of its own.",
            lambda y, m: m.shape[1] == 2,
        ),
    ],
    hints=[
        "Turn both inputs into arrays. `score_matrix.shape[1]` is the number of classes.",
        "For class `k`, the positives are the cases whose label is `k`, and the scores are "
        "`score_matrix[:, k]`. That is a job for your `roc_auc`.",
        "Collect one AUC for each class, and return their plain mean.",
    ],
    mistakes=[
        Mistake(
            "weighted the classes by size",
            "Your function weights each class's AUC by the number of cases in that class.",
            "In a macro average, a small class counts as much as a large one.",
            lambda y, m: np.average(_each(y, m), weights=np.bincount(y)),
        ),
        Mistake(
            "pooled the classes",
            "Your function pools all the columns into one AUC, which is the micro average.",
            "A macro average works out an AUC for each class first.",
            lambda y, m: roc_auc(np.eye(m.shape[1])[y].ravel(), m.ravel()),
        ),
        Mistake(
            "compared one class with one other",
            "Your function averages over pairs of classes, which is one against one.",
            "Here each class is compared with all the other cases at once.",
            _one_against_one,
        ),
        Mistake(
            "turned the scores into labels",
            "Your function looks only at which class has the highest score in each row.",
            _AS_GIVEN,
            lambda y, m: roc_auc_ovr(y, np.eye(m.shape[1])[m.argmax(axis=1)]),
        ),
        *cut_at_half(roc_auc_ovr, _AS_GIVEN),
        Mistake(
            "rescaled the rows",
            "Your function divides each row by its sum, which can change the order in a column.",
            _AS_GIVEN,
            lambda y, m: roc_auc_ovr(y, m / m.sum(axis=1, keepdims=True)),
        ),
        Mistake(
            "took rows for columns",
            "Your function takes row `k` of the table as the scores for class `k`.",
            "A row is one case. How do you take a column from a NumPy array?",
            lambda y, m: np.mean([trapezoid_area(*roc_points(y == k, m[k])) for k in np.unique(y)]),
        ),
        Mistake(
            "did not average",
            "Your function returns the AUC of each class.",
            "Those are right. One step is left, to make them a single number.",
            _each,
        ),
        Mistake(
            "did not divide",
            "Your function returns the sum of the classes' AUCs.",
            "An average of AUCs is still between 0 and 1.",
            _combined(np.sum),
        ),
        Mistake(
            "divided by the number of cases",
            "Your function divides the sum of the AUCs by the number of cases.",
            "How many AUCs did you add up? `len` of a table counts its rows.",
            lambda y, m: _each(y, m).sum() / len(y),
        ),
        Mistake(
            "divided by one class too few",
            "Your function divides the sum of the AUCs by one less than the number of classes.",
            "Labels start at 0, so the largest label is not the number of classes.",
            _combined(lambda areas: areas.sum() / (len(areas) - 1)),
        ),
        Mistake(
            "skipped the last class",
            "Your function leaves out the last class.",
            _EVERY_CLASS,
            _combined(lambda areas: areas[:-1].mean()),
        ),
        Mistake(
            "skipped class 0",
            "Your function leaves out class 0.",
            _EVERY_CLASS,
            _combined(lambda areas: areas[1:].mean()),
        ),
        Mistake(
            "assumed three classes",
            "Your function never looks past the first three classes.",
            "The table's shape tells you how many there are.",
            _combined(lambda areas: areas[:3].mean()),
        ),
        Mistake(
            "stopped after one class",
            "Your function returns the AUC of class 0 alone.",
            "Is your `return` inside the loop?",
            _combined(lambda areas: areas[0]),
        ),
        Mistake(
            "kept only the last class",
            "Your function returns the AUC of the last class alone.",
            "Is each class's result kept, or replaced by the next?",
            _combined(lambda areas: areas[-1]),
        ),
        Mistake(
            "made the rest positive",
            "Your function returns 1 minus the mean AUC, so a perfect model scores 0.",
            "Column `k` is high for class `k`. Which cases are you calling positive?",
            _combined(lambda areas: 1 - areas.mean()),
        ),
        Mistake(
            "flipped an AUC below 0.5",
            "When a class's AUC is below 0.5, your function uses 1 minus it.",
            "An AUC below 0.5 is real. Keep it.",
            _combined(lambda areas: np.maximum(areas, 1 - areas).mean()),
        ),
        Mistake(
            "matched classes to the wrong columns",
            "Your function gives the columns to the classes in the order that they first appear.",
            "Column `k` belongs to label `k`, whatever the order of the rows.",
            _by_first_appearance,
        ),
        Mistake(
            "did not relabel for each class",
            "Your function takes class 1 as positive for every column.",
            "A two-class AUC needs labels of 0 and 1, made afresh for each class.",
            lambda y, m: np.mean([roc_auc(y == 1, column) for column in m.T]),
        ),
        Mistake(
            "did not relabel for each class",
            "For every column, your function compares class 1 with class 0 and ignores the rest.",
            "A two-class AUC needs labels of 0 and 1, made afresh for each class.",
            lambda y, m: np.mean([roc_auc(y, column) for column in m.T]),
        ),
        _same_scores("the highest score in each row", lambda m: m.max(axis=1)),
        _same_scores("column 0", lambda m: m[:, 0]),
        _same_scores("column 1", lambda m: m[:, 1]),
    ],
)
