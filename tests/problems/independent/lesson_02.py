"""Lesson 2's answers, worked out without our code."""

from collections import Counter
from fractions import Fraction
from itertools import product


def matrix_from_cases(y_true, y_pred):
    seen = Counter(zip(y_true, y_pred, strict=True))
    return [seen[box] for box in product(sorted({*y_true, *y_pred}), repeat=2)]


def matrix_in_another_layout(table, positive):
    boxes = {}
    for heading, *counts in table[1:]:
        for other, count in zip(table[0][1:], counts, strict=True):
            headings = {heading, other}
            boxes[f"really {positive}" in headings, f"predicted {positive}" in headings] = count
    return [boxes[True, True], boxes[False, True], boxes[True, False], boxes[False, False]]


def matrix_after_moving_the_threshold(matrix, is_raised, changed, positives):
    rows = [list(row) for row in matrix]
    for truth in [1] * positives + [0] * (changed - positives):
        rows[truth][1 if is_raised else 0] -= 1
        rows[truth][0 if is_raised else 1] += 1
    return rows[0] + rows[1]


def share_in_a_normalised_row(matrix, row, column):
    return Fraction(matrix[row][column], sum(matrix[row]))


def predictions_from_a_normalised_matrix(shares, sizes, column):
    assert all(sum(Fraction(str(share)) for share in row) == 1 for row in shares)
    return sum(Fraction(str(row[column])) * n for row, n in zip(shares, sizes, strict=True))
