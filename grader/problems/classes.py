"""Pieces for problems with more than two classes."""

from collections.abc import Sequence
from random import Random

from grader.problems.exhibits import Grid
from grader.problems.stories import SORTERS, Sorter
from reference_impl import Counts, classification_report

Matrix = list[list[int]]


def some_classes(rng: Random, count: int) -> tuple[Sorter, list[str]]:
    sorter = rng.choice(SORTERS)
    return sorter, sorted(rng.sample(sorter.classes, count))


def some_matrix(rng: Random, right: Sequence[range], wrong: range) -> Matrix:
    """Each class takes its diagonal count from one of the ranges in `right`, in any order."""
    diagonal = rng.sample(right, len(right))
    places = range(len(right))
    return [[rng.choice(diagonal[r] if r == c else wrong) for c in places] for r in places]


def class_grid(rows: Sequence[Sequence[float | str]], classes: Sequence[str]) -> Grid:
    heading = ["", *(f"predicted {name}" for name in classes)]
    named = zip(classes, rows, strict=True)
    return Grid([heading, *([f"really {name}", *row] for name, row in named)])


def flat(matrix: Matrix) -> list[int]:
    return [count for row in matrix for count in row]


def total(matrix: Matrix) -> int:
    return sum(map(sum, matrix))


def column(matrix: Matrix, place: int) -> list[int]:
    return [row[place] for row in matrix]


def against_the_rest(matrix: Matrix, place: int) -> Counts:
    tp, real, called = matrix[place][place], sum(matrix[place]), sum(column(matrix, place))
    return Counts(tp, called - tp, real - tp, total(matrix) - real - called + tp)


def labels_of(matrix: Matrix) -> list[list[int]]:
    """`[y_true, y_pred]`, with the classes numbered from 0."""
    pairs = [(r, c) for r, row in enumerate(matrix) for c, n in enumerate(row) for _ in range(n)]
    return [list(labels) for labels in zip(*pairs, strict=True)]


def added(terms: Sequence[object]) -> str:
    return " + ".join(map(str, terms))


def report(matrix: Matrix, classes: Sequence[str]) -> tuple[list[str], list[list[float]]]:
    """The lines of the classification report, and each class's four figures as they are printed."""
    y_true, y_pred = labels_of(matrix)
    lines = classification_report(y_true, y_pred, target_names=classes).splitlines()
    return lines, [list(map(float, line.split()[1:])) for line in lines[2 : 2 + len(classes)]]
