"""The points of a ROC curve."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.scored import (
    AT_THRESHOLD,
    HIGHEST_FIRST,
    NEAR_TIES,
    NO_GRID,
    OTHER_SCALE,
    SCORE_TRAITS,
    SWEEP_HINT,
    Curve,
    both_classes,
    ranking_cases,
    sweep_mistakes,
)
from reference_impl import roc_curve

OFF_GRID = Trait(
    "scores are very close together, or are not strictly between 0 and 1",
    "A fixed grid of thresholds cannot separate those. Take the thresholds from the scores.",
    lambda *args: OTHER_SCALE.test(*args) or NEAR_TIES.test(*args),
)
TRAITS = (*SCORE_TRAITS, OFF_GRID)

RATES = Curve(lambda counts: (counts.false_positive_rate, counts.recall))
ROC = Curve(RATES.axes, from_origin=True)


def roc_cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield from ranking_cases(rng)
    yield np.array([0, 1, 0]), np.array([0.2, 0.4, 0.7])
    yield np.array([1, 0, 1, 0, 1]), np.array([0.435, 0.433, 0.431, 0.62, 0.78])


def roc_points(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.array(roc_curve(y_true, scores, drop_intermediate=False)[:2])


def _corners(points: np.ndarray) -> np.ndarray:
    right, up = np.diff(points)
    return points[:, np.r_[True, ~np.isclose(right[1:] * up[:-1], right[:-1] * up[1:]), True]]


def _grid(size: int, rising: bool, origin: bool) -> Mistake:
    grid = np.linspace(0, 1, size) if rising else np.linspace(1, 0, size)
    return Mistake(
        "used a grid of thresholds",
        f"Your function {'starts at (0, 0) and then ' if origin else ''}uses {size} evenly spaced "
        f"thresholds, from {grid[0]:g} to {grid[-1]:g}.",
        NO_GRID,
        lambda y, s: (ROC if origin else RATES)(y, s, grid),
    )


ROC_POINTS = Exercise(
    "roc_points",
    roc_points,
    roc_cases,
    parts=("fpr", "tpr"),
    binary=True,
    valid=both_classes,
    traits=TRAITS,
    hints=[
        SWEEP_HINT,
        "Start two lists, each holding a 0. For each threshold, flag the scores at or above it "
        "and give those predictions to `count_outcomes`.",
        "Append FP / (FP + TN) to one list and TP / (TP + FN) to the other.",
    ],
    mistakes=[
        Mistake(
            "left out (0, 0)",
            "Your curve lacks its first point, (0, 0).",
            "Even the highest score flags something. Which point stands for flagging nothing?",
            ROC.then(lambda points: points[:, 1:]),
        ),
        Mistake(
            "stopped before (1, 1)",
            "Your curve stops one point early, so it never reaches (1, 1).",
            "Is a score that equals the threshold flagged? Does your loop reach the lowest score?",
            ROC.then(lambda points: points[:, :-1]),
        ),
        Mistake(
            "left out the score at the threshold",
            "Your curve has (0, 0) twice and never reaches (1, 1): each point is one step behind.",
            AT_THRESHOLD,
            ROC.then(lambda points: np.c_[[0, 0], points[:, :-1]]),
        ),
        Mistake(
            "repeated (0, 0)",
            "Your curve has the point (0, 0) twice.",
            "Does one of your thresholds already flag nothing? Check `>` against `>=` too.",
            ROC.then(lambda points: np.c_[[0, 0], points]),
        ),
        Mistake(
            "repeated (1, 1)",
            "Your curve has the point (1, 1) twice.",
            "What does the lowest score flag, when it is the threshold?",
            ROC.then(lambda points: np.c_[points, [1, 1]]),
        ),
        Mistake(
            "swapped the two rates",
            "Your function returns the true positive rates first and the false positive rates "
            "second.",
            "The horizontal axis comes first. Check too that 1 is your positive class.",
            ROC.then(lambda points: points[::-1]),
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
            HIGHEST_FIRST,
            lambda y, s: ROC(y, s, np.unique(s)),
        ),
        Mistake(
            "ran backwards and left out (0, 0)",
            "Your curve runs backwards from (1, 1), and lacks the point for flagging nothing.",
            f"{HIGHEST_FIRST} Read again where the curve starts.",
            ROC.then(lambda points: points[:, :0:-1]),
        ),
        *sweep_mistakes(ROC),
        *(_grid(*kind) for kind in product([100, 101], [True, False], [True, False])),
        Mistake(
            "ran backwards and left out (1, 1)",
            "Your curve runs backwards to (0, 0), and lacks the point for flagging everything.",
            f"{HIGHEST_FIRST} And is a score that equals the threshold flagged?",
            ROC.then(lambda points: points[:, -2::-1]),
        ),
        Mistake(
            "swapped TP and TN",
            "Your function uses TN where the rates need TP, and TP where they need TN.",
            "In which order does `count_outcomes` return the four counts?",
            ROC.plotting(lambda c: (1 - c.precision, c.npv)),
        ),
        Mistake(
            "swapped FP and FN",
            "Your function uses FN where the rates need FP, and FP where they need FN.",
            "`count_outcomes` takes the truth first. In which order does it return the counts?",
            ROC.plotting(lambda c: RATES.axes(c._replace(fp=c.fn, fn=c.fp))),
        ),
        Mistake(
            "dropped points",
            "Your function drops the points that lie on a straight stretch of the curve.",
            "The picture is the same, but this exercise asks for every point.",
            ROC.then(_corners),
        ),
        Mistake(
            "returned counts, not rates",
            "Your function returns the counts FP and TP.",
            "Each axis is a share of one true class, and runs from 0 to 1.",
            ROC.plotting(lambda c: (c.fp, c.tp)),
        ),
        Mistake(
            "divided by all cases",
            "Your function divides FP and TP by the number of all cases.",
            "Each rate is a share of its own true class.",
            ROC.plotting(lambda c: (c.fp / sum(c), c.tp / sum(c))),
        ),
        Mistake(
            "swapped the denominators",
            "Your function divides FP by the real positives, and TP by the real negatives.",
            "Which class does a false positive really belong to?",
            ROC.plotting(lambda c: (c.fp / (c.tp + c.fn), c.tp / (c.fp + c.tn))),
        ),
        Mistake(
            "divided FP by the flagged cases",
            "Your first sequence holds FP / (TP + FP), the share of flags that are wrong.",
            "The false positive rate is a share of the real negatives.",
            ROC.plotting(lambda c: (1 - c.precision, c.recall)),
        ),
        Mistake(
            "used specificity for FPR",
            "Your first sequence holds specificity, the share of negatives that are cleared.",
            "The horizontal axis is about the negatives that are flagged.",
            ROC.plotting(lambda c: (c.specificity, c.recall)),
        ),
        Mistake(
            "used precision for TPR",
            "Your second sequence holds TP / (TP + FP), which is precision.",
            "The true positive rate is a share of the real positives.",
            ROC.plotting(lambda c: (c.false_positive_rate, c.precision)),
        ),
    ],
)
