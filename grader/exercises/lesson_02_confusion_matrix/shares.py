"""Turning each row of a matrix into shares."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait

_OWN_ROW = "Each box is divided by the total of its own row."
_EMPTY_ROW = "A row with no cases stays, and is all zeros."


def distinct_counts(rng: np.random.Generator, size: int) -> np.ndarray:
    return rng.choice(np.arange(1, 4 * size * size), (size, size), replace=False)


def _over(top: np.ndarray, bottom: Any) -> np.ndarray:
    return np.where(bottom == 0, 0.0, top / np.where(bottom == 0, 1, bottom))


def _totals(matrix: np.ndarray) -> np.ndarray:
    return matrix.sum(axis=1, keepdims=True)


def row_shares(matrix: np.ndarray) -> np.ndarray:
    return _over(matrix, _totals(matrix))


def _matrices(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    fixed: list[list[list[float]]] = [
        [[3, 1], [2, 8]], [[1, 1], [0, 1]], [[2, 0], [0, 5]], [[0, 4], [1, 2]], [[1, 0], [3, 0]],
        [[3.0, 1.0], [1.0, 4.0]], [[1, 3], [0, 0]], [[0, 0], [2, 1]], [[0, 0], [0, 0]],
        [[2, 1, 1], [0, 0, 0], [1, 0, 4]], [[900, 100], [1, 2]],
    ]  # fmt: skip
    for rows in fixed:
        yield (np.array(rows),)
    for size in [2, 2, 2, 3, 3, 3, 3, 4, 4, 5]:
        yield (distinct_counts(rng, size),)
    yield (distinct_counts(rng, 3).astype(float),)
    for size in [2, 3, 4]:
        matrix = distinct_counts(rng, size)
        matrix[rng.integers(size)] = 0
        yield (matrix,)
    yield (rng.integers(1, 99, (1, 1)),)


def _with_a_moving_total(matrix: np.ndarray) -> np.ndarray:
    shares = matrix.astype(float)
    for row, column in np.ndindex(shares.shape):
        shares[row, column] /= shares[row].sum() or 1
    return shares


def _empty_rows_hold(value: Callable[[np.ndarray], float]) -> Callable[..., np.ndarray]:
    return lambda matrix: np.where(_totals(matrix) == 0, value(matrix), row_shares(matrix))


NORMALIZE_ROWS = Exercise(
    "normalize_rows",
    lambda matrix: row_shares(matrix),
    _matrices,
    traits=[
        Trait(
            "a row has no cases, which makes its shares 0/0",
            f"{_EMPTY_ROW} Deal with its total before you divide. (`np.divide` with `where=` "
            "leaves junk in the boxes that it skips, unless you also give it `out=`.)",
            lambda matrix: not _totals(matrix).all(),
        )
    ],
    hints=[
        "Start with a copy that can hold fractions: `np.array(matrix, dtype=float)`.",
        "Go through the rows one at a time. Work out the row's total, and divide the row by it "
        "unless it is 0.",
        "To do it without a loop, `.sum(axis=1, keepdims=True)` gives the row totals as a "
        "column. An empty row divided by 1 stays empty.",
    ],
    mistakes=[
        Mistake(
            "divided across by the row totals",
            "Your function divides the first column by the first row's total, the second column "
            "by the second row's total, and so on.",
            "NumPy lines up a flat array of totals with the columns. Look up `keepdims`.",
            lambda m: _over(m, m.sum(axis=1)),
        ),
        Mistake(
            "normalised the columns",
            "Your function divides each box by the total of its column.",
            f"{_OWN_ROW} `axis=0` adds downwards, and `axis=1` adds across.",
            lambda m: _over(m, m.sum(axis=0)),
        ),
        Mistake(
            "divided rows by the column totals",
            "Your function divides each row by the total of the matching column.",
            f"{_OWN_ROW} `axis=0` adds downwards, and `axis=1` adds across.",
            lambda m: _over(m, m.sum(axis=0)[:, None]),
        ),
        Mistake(
            "divided by the grand total",
            "Your function divides each box by the total of the whole matrix.",
            _OWN_ROW,
            lambda m: _over(m, m.sum()),
        ),
        Mistake(
            "divided by the largest count",
            "Your function divides each row by its largest count.",
            "The shares in a row should add up to 1.",
            lambda m: _over(m, m.max(axis=1, keepdims=True)),
        ),
        Mistake(
            "divided by the length of a vector",
            "Your function divides each row by the square root of its sum of squares.",
            "That is another meaning of 'normalise'. Here a row should add up to 1.",
            lambda m: _over(m, np.linalg.norm(m, axis=1, keepdims=True)),
        ),
        Mistake(
            "divided by the number of classes",
            "Your function divides each box by the number of classes.",
            "`len` says how many boxes a row has, not how many cases.",
            lambda m: m / len(m),
        ),
        Mistake(
            "divided by the row's mean",
            "Your function divides each row by its mean.",
            "The shares in a row should add up to 1.",
            lambda m: row_shares(m) * len(m),
        ),
        Mistake(
            "stored shares as integers",
            "Your function cuts the shares down to whole numbers when the counts are integers.",
            "An array of integers cannot hold a fraction, and nor can a copy of it or "
            "`np.zeros_like` of it. Ask for `dtype=float`.",
            lambda m: row_shares(m).astype(m.dtype),
        ),
        Mistake(
            "added 1 to every total",
            "Your function divides each row by one more than its total.",
            "Only an empty row needs special care. Leave the other totals as they are.",
            lambda m: m / (_totals(m) + 1),
        ),
        Mistake(
            "let the total change",
            "Your function works out a row's total afresh after it has changed part of that row.",
            "Find the total once, before you divide any of the row.",
            _with_a_moving_total,
        ),
        Mistake(
            "returned the counts",
            "Your function returns the counts as they came.",
            "Is the result of the division stored? `row = row / total` in a loop makes a new row "
            "and leaves the matrix as it was.",
            lambda m: m,
        ),
        Mistake(
            "stopped at the totals",
            "Your function returns the total of each row, which is a good start.",
            f"One step is missing. {_OWN_ROW}",
            lambda m: m.sum(axis=1),
        ),
        Mistake(
            "returned only the diagonal",
            "Your function returns only the diagonal's shares, one number for each row.",
            "Keep the shape of the matrix: every box gets a share.",
            lambda m: np.diag(row_shares(m)),
        ),
        Mistake(
            "stopped after one row",
            "Your function turns the first row into shares, and leaves the others as counts.",
            "Is your `return` inside the loop?",
            lambda m: np.vstack([row_shares(m)[:1], m[1:]]),
        ),
        Mistake(
            "dropped empty rows",
            "Your function leaves out any row that has no cases.",
            _EMPTY_ROW,
            lambda m: row_shares(m)[m.any(axis=1)],
        ),
        Mistake(
            "spread an empty row evenly",
            "Your function fills a row that has no cases with equal shares.",
            _EMPTY_ROW,
            _empty_rows_hold(lambda m: 1 / len(m)),
        ),
        Mistake(
            "gave up at an empty row",
            "Your function returns nothing but zeros if any one row has no cases.",
            "The other rows still have shares.",
            lambda m: row_shares(m) * _totals(m).all(),
        ),
    ],
)
