"""Finding the largest count off a matrix's diagonal."""

from collections.abc import Iterator

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.lesson_02_confusion_matrix.shares import distinct_counts, row_shares

Pair = tuple[int, int]
_READING_ORDER = "Of tied boxes, take the first that you meet reading row by row, left to right."
_WHOLE_MATRIX = "Mistakes lie on both sides of the diagonal, and the two sides differ."


def _mistakes_only(matrix: np.ndarray) -> np.ndarray:
    return np.where(np.eye(len(matrix)), 0, matrix)


def _largest(values: np.ndarray) -> Pair:
    return divmod(int(values.argmax()), values.shape[1])


def _pair(matrix: np.ndarray) -> Pair:
    return _largest(_mistakes_only(matrix))


def _worst_count(matrix: np.ndarray) -> int:
    return matrix[_pair(matrix)]


def _tied_boxes(matrix: np.ndarray) -> np.ndarray:
    return np.argwhere(_mistakes_only(matrix) == _worst_count(matrix))


def _confused_matrices(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    fixed = [
        [[5, 1], [2, 7]], [[9, 3], [1, 4]], [[1, 2], [6, 3]], [[4, 0], [1, 3]], [[0, 1], [0, 0]],
        [[2, 1], [2, 5]], [[5, 2], [2, 5]],
        [[9, 4, 0], [3, 8, 1], [5, 0, 7]],  # two boxes together outweigh the largest
        [[90, 0, 6], [0, 1, 3], [1, 0, 9]],  # the largest count is not the largest share
        [[9, 4, 3], [0, 8, 5], [1, 0, 7]],  # nor is it in the row with most mistakes
        [[7, 0, 3], [3, 8, 0], [0, 1, 9]], [[7, 1, 0], [4, 8, 4], [0, 1, 9]],
        [[6, 0, 1], [0, 6, 2], [0, 2, 6]], [[3, 0, 1], [0, 9, 0], [2, 3, 8]],
    ]  # fmt: skip
    for rows in fixed:
        yield (np.array(rows),)
    for size in [3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6]:
        yield (distinct_counts(rng, size) + np.diag(rng.integers(0, 9 * size * size, size)),)
    for size in [3, 4, 5]:
        matrix = distinct_counts(rng, size)
        boxes = rng.permutation(np.argwhere(~np.eye(size, dtype=bool)))[:2]
        matrix[tuple(boxes.T)] = matrix.max() + 1
        yield (matrix,)


def _off_diagonal(matrix: np.ndarray) -> np.ndarray:
    return matrix[~np.eye(len(matrix), dtype=bool)]


def _in_worst_row(matrix: np.ndarray) -> Pair:
    mistakes = _mistakes_only(matrix)
    row = mistakes.sum(axis=1).argmax()
    return row, mistakes[row].argmax()


MOST_CONFUSED_PAIR = Exercise(
    "most_confused_pair",
    lambda matrix: _pair(matrix),
    _confused_matrices,
    traits=[
        Trait(
            "mistakes tie for the largest count", _READING_ORDER, lambda m: len(_tied_boxes(m)) > 1
        ),
    ],
    clues=[
        Trait(
            "a box on the diagonal holds the same count as the commonest mistake",
            "The diagonal holds right predictions. Keep it out of every step of the search.",
            lambda m: _worst_count(m) in np.diag(m),
        ),
    ],
    hints=[
        "A mistake is any box whose row number and column number differ.",
        "Loop over the rows, and inside that over the columns. Remember the largest count so far "
        "and where it was. Should an equal count replace it?",
        "Or take a copy and call `np.fill_diagonal(copy, 0)`, which changes it and returns "
        "nothing. `np.argmax` then counts along the rows as if they were one line, and "
        "`np.unravel_index` turns that back into a pair.",
    ],
    mistakes=[
        Mistake(
            "included the diagonal",
            "Your function finds the largest box of all, even if it is on the diagonal.",
            "The diagonal holds the right predictions. Only mistakes count here.",
            _largest,
        ),
        Mistake(
            "swapped row and column",
            "Your function finds the right box, but returns its column before its row.",
            "The truth comes first.",
            lambda m: _pair(m)[::-1],
        ),
        Mistake(
            "returned the count",
            "Your function returns the count in the right box, not where that box is.",
            "The exercise asks for a row number and a column number.",
            _worst_count,
        ),
        Mistake(
            "returned a flat position",
            "Your function returns the right box as one number, counted along the rows.",
            "That is what `np.argmax` gives. Turn it into a row and a column.",
            lambda m: _mistakes_only(m).argmax(),
        ),
        Mistake(
            "returned the count too",
            "Your function returns the right row and column, and the count as well.",
            "Return just the pair.",
            lambda m: (*_pair(m), _worst_count(m)),
        ),
        Mistake(
            "returned arrays of positions",
            "Your function returns a sequence of rows and a sequence of columns.",
            "`np.where` lists every match. The exercise asks for two plain numbers.",
            lambda m: _tied_boxes(m).T,
        ),
        Mistake(
            "counted from 1",
            "Your function finds the right box, but numbers the rows and columns from 1.",
            "Positions start at 0.",
            lambda m: np.add(_pair(m), 1),
        ),
        Mistake(
            "took the last of a tie",
            "When boxes tie, your function returns the last of them.",
            f"{_READING_ORDER} `>=`, `argsort` and `max` over tuples can all favour the last.",
            lambda m: _tied_boxes(m)[-1],
        ),
        Mistake(
            "broke ties by column",
            "When boxes tie, your function returns the one that is furthest left.",
            _READING_ORDER,
            lambda m: _pair(m.T)[::-1],
        ),
        Mistake(
            "added both directions",
            "Your function adds each box to its mirror image before it looks for the largest.",
            "Calling a cat a dog and calling a dog a cat are different mistakes.",
            lambda m: _pair(m + m.T),
        ),
        Mistake(
            "sorted the pair",
            "Your function finds the right two classes, but always puts the smaller number first.",
            "The order carries meaning: the truth, then the prediction.",
            lambda m: sorted(_pair(m)),
        ),
        Mistake(
            "looked only above the diagonal",
            "Your function looks only at the boxes above the diagonal.",
            _WHOLE_MATRIX,
            lambda m: _largest(np.triu(m + 1, 1)),
        ),
        Mistake(
            "looked only below the diagonal",
            "Your function looks only at the boxes below the diagonal.",
            _WHOLE_MATRIX,
            lambda m: _largest(np.tril(m + 1, -1)),
        ),
        Mistake(
            "compared shares",
            "Your function finds the mistake that takes the largest share of its row.",
            "That is worth knowing too, but this exercise asks for the largest count.",
            lambda m: _pair(row_shares(m)),
        ),
        Mistake(
            "searched only the worst row",
            "Your function picks the row with the most mistakes, and searches only that row.",
            "The largest single box can be in any row.",
            _in_worst_row,
        ),
        Mistake(
            "chose row and column separately",
            "Your function pairs the row that has most mistakes with the column that has most.",
            "Where those two cross need not be the largest box. Compare single boxes.",
            lambda m: [_mistakes_only(m).sum(axis=axis).argmax() for axis in (1, 0)],
        ),
        Mistake(
            "took the second largest box",
            "Your function finds the second largest box of all, even if it is on the diagonal.",
            "The diagonal can hold several large counts, or none. Rule out all of it.",
            lambda m: divmod(np.argsort(m, axis=None)[-2], len(m)),
        ),
        Mistake(
            "found the rarest mistake",
            "Your function finds the smallest count off the diagonal.",
            "Which way round is your comparison?",
            lambda m: _pair(m.max() + 1 - m),
        ),
        Mistake(
            "kept the last mistake",
            "Your function returns the last box that holds any mistakes, whatever its count.",
            "When you find a larger count, do you remember the count as well as its place?",
            lambda m: np.argwhere(_mistakes_only(m))[-1],
        ),
        Mistake(
            "stopped at the first mistake",
            "Your function returns the first box that holds any mistakes, whatever its count.",
            "Is your `return` inside the loop?",
            lambda m: np.argwhere(_mistakes_only(m))[0],
        ),
        Mistake(
            "lost the positions",
            "Your function finds a position with the diagonal taken out, and reads it as a "
            "position in the whole matrix.",
            "Taking boxes out moves the later ones. Blank them instead.",
            lambda m: divmod(_off_diagonal(m).argmax(), len(m)),
        ),
        Mistake(
            "matched a count on the diagonal",
            "Your function finds the right count, but returns the first box that holds it, "
            "even on the diagonal.",
            "Keep the diagonal out of every step of the search.",
            lambda m: _largest(m == _worst_count(m)),
        ),
    ],
)
