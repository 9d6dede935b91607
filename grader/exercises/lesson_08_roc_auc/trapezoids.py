"""The area under any line of points."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait


def trapezoid_area(x: np.ndarray, y: np.ndarray) -> float:
    return float(np.diff(x) @ (y[:-1] + y[1:]) / 2)


def _lines(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for x, y in [
        ([0, 1], [0, 1]), ([1, 4], [2, 3]), ([0, 2], [3, 3]), ([1, 3, 6], [4, 1, 2]),
        ([0, 0.5, 1], [0, 1, 1]), ([0, 0, 1], [0, 1, 1]), ([0, 1, 1], [0, 0, 1]),
        ([0, 1, 1, 3], [2, 4, 1, 2]), ([2, 2], [1, 3]), ([-3, -1, 2], [1, 2, 5]),
        ([0, 1 / 3, 1 / 3, 1], [0, 1 / 7, 5 / 7, 1]), ([0, 1e-7, 1], [0, 1, 1]),
    ]:  # fmt: skip
        yield np.array(x), np.array(y)
    for index, size in enumerate([3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 9, 10, 12, 14]):
        across = np.sort(rng.choice(np.arange(1, 40), size=size, replace=False)) / 10
        if index % 4 == 3:
            across[2] = across[1]
        yield across, rng.choice(np.arange(1, 30), size=size, replace=False) / 10


def _strips(area: Callable[..., Any]) -> Callable[..., Any]:
    """The sum of `area(width, left, right)` over the strips."""
    return lambda x, y: np.sum(area(np.diff(x), y[:-1], y[1:]))


_BOTH_SIDES = "A strip has two sides, and its top may slope. What is its average height?"
_ALL_STRIPS = "Five points make four strips. Where does your loop or slice start and stop?"
_WIDTH = "A strip's width is the gap between two neighbouring x values."

TRAPEZOID_AREA = Exercise(
    "trapezoid_area",
    trapezoid_area,
    _lines,
    traits=[
        Trait(
            "two points have the same x",
            "A vertical step is a strip of width 0. Keep both its points, in the order given.",
            lambda x, y: (np.diff(x) == 0).any(),
        ),
    ],
    clues=[
        Trait(
            "some x values are negative",
            "Only the gaps between the x values matter.",
            lambda x, y: x[0] < 0,
        ),
    ],
    hints=[
        "Each pair of neighbouring points, `i - 1` and `i`, makes one strip.",
        "Its width is the gap between the two x values. Its average height is halfway between "
        "the two y values. Multiply them, and add up over the strips.",
    ],
    mistakes=[
        Mistake(
            "used the left heights",
            "Your function adds up rectangles as high as each strip's left side.",
            _BOTH_SIDES,
            _strips(lambda width, left, right: width * left),
        ),
        Mistake(
            "used the right heights",
            "Your function adds up rectangles as high as each strip's right side.",
            _BOTH_SIDES,
            _strips(lambda width, left, right: width * right),
        ),
        Mistake(
            "did not halve",
            "Your function returns twice the area.",
            "You need the average of the two heights.",
            _strips(lambda width, left, right: width * (left + right)),
        ),
        Mistake(
            "subtracted the heights",
            "Your function takes half the difference of the two heights as a strip's height.",
            "That measures only the triangle on top. What would it give for a flat line?",
            _strips(lambda width, left, right: width * (right - left) / 2),
        ),
        Mistake(
            "halved only one height",
            "Your function adds the left height to half of the right height.",
            "Python divides before it adds. Check your brackets.",
            _strips(lambda width, left, right: width * (left + right / 2)),
        ),
        Mistake(
            "halved only one height",
            "Your function adds the right height to half of the left height.",
            "Python divides before it adds. Check your brackets.",
            _strips(lambda width, left, right: width * (left / 2 + right)),
        ),
        Mistake(
            "rounded the heights down",
            "Your function rounds each strip's average height down to a whole number.",
            "`//` throws the fractional part away.",
            _strips(lambda width, left, right: width * ((left + right) // 2)),
        ),
        Mistake(
            "ignored the widths",
            "Your function gives every strip a width of 1.",
            _WIDTH,
            _strips(lambda width, left, right: (left + right) / 2),
        ),
        Mistake(
            "assumed equal widths",
            "Your function gives every strip the width of the first one.",
            "The points need not be evenly spaced.",
            _strips(lambda width, left, right: width[0] * (left + right) / 2),
        ),
        Mistake(
            "assumed equal widths",
            "Your function shares the whole width equally among the strips.",
            "The points need not be evenly spaced.",
            _strips(lambda width, left, right: width.mean() * (left + right) / 2),
        ),
        Mistake(
            "used x as the width",
            "Your function takes the x value of a strip's right side as its width.",
            _WIDTH,
            lambda x, y: x[1:] @ (y[:-1] + y[1:]) / 2,
        ),
        Mistake(
            "averaged the strips",
            "Your function returns the mean area of a strip.",
            "The whole area is made of all the strips together.",
            lambda x, y: trapezoid_area(x, y) / (len(x) - 1),
        ),
        Mistake(
            "skipped the last strip",
            "Your function leaves out the last strip.",
            _ALL_STRIPS,
            lambda x, y: trapezoid_area(x[:-1], y[:-1]),
        ),
        Mistake(
            "skipped the first strip",
            "Your function leaves out the first strip.",
            _ALL_STRIPS,
            lambda x, y: trapezoid_area(x[1:], y[1:]),
        ),
        Mistake(
            "stopped after one strip",
            "Your function returns the area of the first strip alone.",
            "Is your `return` inside the loop?",
            lambda x, y: trapezoid_area(x[:2], y[:2]),
        ),
        Mistake(
            "kept only the last strip",
            "Your function returns the area of the last strip alone.",
            "Does your total grow each time round the loop, or is it replaced?",
            lambda x, y: trapezoid_area(x[-2:], y[-2:]),
        ),
        Mistake(
            "wrapped round to the last point",
            "Your function counts an extra strip, from the last point back to the first.",
            "When `i` is 0, `x[i - 1]` is the last item.",
            lambda x, y: trapezoid_area(np.r_[x[-1], x], np.r_[y[-1], y]),
        ),
        Mistake(
            "started from (0, 0)",
            "Your function counts an extra strip, from (0, 0) to the first point.",
            "A ROC curve starts there, but this function must work for any line.",
            lambda x, y: trapezoid_area(np.r_[0, x], np.r_[0, y]),
        ),
        Mistake(
            "sorted the heights",
            "Your function puts the y values in rising order, which parts them from their x.",
            "The points are already in order, and the line may go down as well as up.",
            lambda x, y: trapezoid_area(x, np.sort(y)),
        ),
    ],
)
