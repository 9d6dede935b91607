"""The points of a ROC curve, and the area under any line of points."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.scored import NEAR_TIES, OTHER_SCALE, SCORE_TRAITS, both_classes, score_cases
from reference_impl import roc_curve, threshold_counts

OFF_GRID = Trait(
    "scores are very close together, or are not strictly between 0 and 1",
    "A fixed grid of thresholds cannot separate those. Take the thresholds from the scores.",
    lambda *args: OTHER_SCALE.test(*args) or NEAR_TIES.test(*args),
)
TRAITS = (*SCORE_TRAITS, OFF_GRID)


def ranking_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield from score_cases(rng)
    yield np.array([0, 1, 0]), np.array([0.2, 0.4, 0.7])
    yield np.array([1, 0, 1, 0, 1]), np.array([0.435, 0.433, 0.431, 0.62, 0.78])
    yield np.array([1, 0, 1]), np.array([0.3, 0.30000001, 0.8])
    # Ratings, as integers that are nearly all tied.
    yield rng.permutation(np.arange(12) < 5).astype(int), rng.integers(1, 6, size=12)


def roc_points(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.array(roc_curve(y_true, scores, drop_intermediate=False)[:2])


def rates_at(y_true: np.ndarray, scores: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    _, counts = threshold_counts(y_true, scores, thresholds)
    return np.array([counts.false_positive_rate, counts.recall])


def from_origin(points: Any) -> np.ndarray:
    return np.c_[[0, 0], np.array(points)]


def _axes(formula: Callable[..., Any]) -> Callable[..., Any]:
    """A curve from (0, 0) whose axes are `formula(counts)`."""
    return lambda y_true, scores: from_origin(formula(threshold_counts(y_true, scores)[1]))


def _with(change: Callable[[np.ndarray], Any]) -> Callable[..., Any]:
    return lambda y_true, scores: change(roc_points(y_true, scores))


def _corners(points: np.ndarray) -> np.ndarray:
    right, up = np.diff(points)
    return points[:, np.r_[True, ~np.isclose(right[1:] * up[:-1], right[:-1] * up[1:]), True]]


def _grid(size: int, rising: bool, origin: bool) -> Mistake:
    grid = np.linspace(0, 1, size) if rising else np.linspace(1, 0, size)
    return Mistake(
        "used a grid of thresholds",
        f"Your function {'starts at (0, 0) and then ' if origin else ''}uses {size} evenly spaced "
        f"thresholds, from {grid[0]:g} to {grid[-1]:g}.",
        "A grid can step over two scores at once. Take the thresholds from the scores themselves.",
        lambda y, s: from_origin(rates_at(y, s, grid)) if origin else rates_at(y, s, grid),
    )


_ONE_STEP = "Cases with equal scores are flagged together, so they share one point."
_HIGHEST_FIRST = "`np.sort`, `np.argsort` and `np.unique` all put the lowest first."

ROC_POINTS = Exercise(
    "roc_points",
    roc_points,
    ranking_cases,
    parts=("fpr", "tpr"),
    binary=True,
    valid=both_classes,
    traits=TRAITS,
    hints=[
        "Each row of the table is one threshold. `np.unique(scores)` gives the distinct scores, "
        "lowest first, and `[::-1]` turns them round.",
        "Start two lists, each holding a 0. For each threshold, flag the scores at or above it "
        "and give those predictions to `count_outcomes`.",
        "Append FP / (FP + TN) to one list and TP / (TP + FN) to the other.",
    ],
    mistakes=[
        Mistake(
            "left out (0, 0)",
            "Your curve lacks its first point, (0, 0).",
            "Even the highest score flags something. Which point stands for flagging nothing?",
            _with(lambda points: points[:, 1:]),
        ),
        Mistake(
            "stopped before (1, 1)",
            "Your curve stops one point early, so it never reaches (1, 1).",
            "Is a score that equals the threshold flagged? Does your loop reach the lowest score?",
            _with(lambda points: points[:, :-1]),
        ),
        Mistake(
            "left out the score at the threshold",
            "Your curve has (0, 0) twice and never reaches (1, 1): each point is one step behind.",
            "What happens to a case whose score equals the threshold?",
            _with(lambda points: from_origin(points[:, :-1])),
        ),
        Mistake(
            "repeated (0, 0)",
            "Your curve has the point (0, 0) twice.",
            "Does one of your thresholds already flag nothing? Check `>` against `>=` too.",
            _with(from_origin),
        ),
        Mistake(
            "repeated (1, 1)",
            "Your curve has the point (1, 1) twice.",
            "What does the lowest score flag, when it is the threshold?",
            _with(lambda points: np.c_[points, [1, 1]]),
        ),
        Mistake(
            "swapped the two rates",
            "Your function returns the true positive rates first and the false positive rates "
            "second.",
            "The horizontal axis comes first. Check too that 1 is your positive class.",
            _with(lambda points: points[::-1]),
        ),
        Mistake(
            "returned a list of points",
            "Your function returns one (FPR, TPR) pair for each point.",
            "The numbers are right. Return two sequences, one for each axis.",
            _with(np.transpose),
        ),
        Mistake(
            "returned the thresholds too",
            "Your function returns the thresholds as a third item.",
            "scikit-learn does that, but this exercise asks only for the two rates.",
            lambda y, s: roc_curve(y, s, drop_intermediate=False),
        ),
        Mistake(
            "went from the lowest threshold up",
            "After (0, 0), your curve jumps to (1, 1) and runs backwards.",
            _HIGHEST_FIRST,
            _with(lambda points: from_origin(points[:, :0:-1])),
        ),
        Mistake(
            "ran backwards and left out (0, 0)",
            "Your curve runs backwards from (1, 1), and lacks the point for flagging nothing.",
            f"{_HIGHEST_FIRST} Read again where the curve starts.",
            _with(lambda points: points[:, :0:-1]),
        ),
        Mistake(
            "flagged the lowest scores first",
            "Your function flags the lowest scores first.",
            f"A high score means positive. Check your comparison. {_HIGHEST_FIRST}",
            lambda y, s: roc_points(y, -s),
        ),
        Mistake(
            "flagged the cases below the threshold",
            "Your function flags the scores at or below each threshold.",
            "A high score means positive. Which way does your comparison point?",
            lambda y, s: from_origin(roc_points(y, -s)[:, :0:-1]),
        ),
        Mistake(
            "made a point for each case",
            "Your function repeats a point when several cases have the same score.",
            _ONE_STEP,
            lambda y, s: from_origin(rates_at(y, s, np.sort(s)[::-1])),
        ),
        Mistake(
            "split tied scores",
            "Your function flags tied cases one at a time, with a point for each.",
            _ONE_STEP,
            lambda y, s: roc_points(y, -np.argsort(-s, kind="stable").argsort()),
        ),
        Mistake(
            "did not sort the thresholds",
            "Your points follow the order in which the scores were given.",
            "The threshold should come down steadily, from the highest score to the lowest.",
            lambda y, s: from_origin(rates_at(y, s, s)),
        ),
        Mistake(
            "parted the labels from their scores",
            "Your function flags the labels in the order given, whatever their scores are.",
            "If you sort the scores, the labels must move with them.",
            lambda y, s: roc_points(y, np.sort(s)[::-1]),
        ),
        *(_grid(*kind) for kind in product([100, 101], [True, False], [True, False])),
        Mistake(
            "stopped after one threshold",
            "Your curve stops after the highest score.",
            "Is your `return` inside the loop?",
            _with(lambda points: points[:, :2]),
        ),
        Mistake(
            "ran backwards and left out (1, 1)",
            "Your curve runs backwards to (0, 0), and lacks the point for flagging everything.",
            f"{_HIGHEST_FIRST} And is a score that equals the threshold flagged?",
            _with(lambda points: points[:, -2::-1]),
        ),
        Mistake(
            "swapped TP and TN",
            "Your function uses TN where the rates need TP, and TP where they need TN.",
            "In which order does `count_outcomes` return the four counts?",
            _axes(lambda c: (1 - c.precision, c.npv)),
        ),
        Mistake(
            "dropped points",
            "Your function drops the points that lie on a straight stretch of the curve.",
            "The picture is the same, but this exercise asks for every point.",
            _with(_corners),
        ),
        Mistake(
            "returned counts, not rates",
            "Your function returns the counts FP and TP.",
            "Each axis is a share of one true class, and runs from 0 to 1.",
            _axes(lambda c: (c.fp, c.tp)),
        ),
        Mistake(
            "divided by all cases",
            "Your function divides FP and TP by the number of all cases.",
            "Each rate is a share of its own true class.",
            _axes(lambda c: (c.fp / sum(c), c.tp / sum(c))),
        ),
        Mistake(
            "swapped the denominators",
            "Your function divides FP by the real positives, and TP by the real negatives.",
            "Which class does a false positive really belong to?",
            _axes(lambda c: (c.fp / (c.tp + c.fn), c.tp / (c.fp + c.tn))),
        ),
        Mistake(
            "divided FP by the flagged cases",
            "Your first sequence holds FP / (TP + FP), the share of flags that are wrong.",
            "The false positive rate is a share of the real negatives.",
            _axes(lambda c: (1 - c.precision, c.recall)),
        ),
        Mistake(
            "used specificity for FPR",
            "Your first sequence holds specificity, the share of negatives that are cleared.",
            "The horizontal axis is about the negatives that are flagged.",
            _axes(lambda c: (c.specificity, c.recall)),
        ),
        Mistake(
            "used precision for TPR",
            "Your second sequence holds TP / (TP + FP), which is precision.",
            "The true positive rate is a share of the real positives.",
            _axes(lambda c: (c.false_positive_rate, c.precision)),
        ),
    ],
)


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
