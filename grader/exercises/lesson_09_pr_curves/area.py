"""Average precision, and the other areas that get mistaken for it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.lesson_09_pr_curves.curve import TRAITS, has_positive, pr_cases, pr_points
from grader.exercises.scored import cut_at_half, labels_left_behind, tie_breaks


def _on_steps(formula: Callable[..., Any]) -> Callable[..., Any]:
    """Turn `formula(precisions, recalls, gains in recall)` into a function of labels and scores."""

    def on_scores(y_true: np.ndarray, scores: np.ndarray) -> float:
        precision, recall = pr_points(y_true, scores)
        return float(formula(precision, recall, np.diff(recall, prepend=0)))

    return on_scores


average_precision = _on_steps(lambda p, r, gain: gain @ p)
sloping_area = _on_steps(lambda p, r, gain: gain @ (np.r_[1, p[:-1]] + p) / 2)

_FLAT = "Average precision uses flat steps, each as high as the precision at its own threshold."
_OWN_ROW = "Each gain in recall goes with the precision in the same row of the table."
_WEIGHT = "Each precision counts in proportion to the recall that its threshold adds."
_FROM_ZERO = "Before the first threshold nothing is flagged. What is the recall then?"
_AS_IT_IS = "Some benchmarks do that, but this exercise takes each precision as it is."

AVERAGE_PRECISION = Exercise(
    "average_precision",
    average_precision,
    pr_cases,
    binary=True,
    valid=has_positive,
    traits=TRAITS,
    hints=[
        "Your `pr_points` gives the precision and recall columns of the table.",
        "Walk along the points, remembering the recall of the one before. It starts at 0.",
        "At each point, add its precision times the recall gained since the point before.",
    ],
    mistakes=[
        Mistake(
            "used trapezoids",
            "Your function joins the points with sloping lines, starting from precision 1.",
            _FLAT,
            sloping_area,
        ),
        Mistake(
            "used trapezoids",
            "Your function joins the points with sloping lines, starting from precision 0.",
            _FLAT,
            _on_steps(lambda p, r, gain: gain @ (np.r_[0, p[:-1]] + p) / 2),
        ),
        Mistake(
            "used trapezoids",
            "Your function joins the points with sloping lines, and has no area before the first.",
            f"{_FLAT} The first step starts at recall 0.",
            _on_steps(lambda p, r, gain: gain[1:] @ (p[:-1] + p[1:]) / 2),
        ),
        Mistake(
            "used trapezoids",
            "Your function joins the points with sloping lines, after a flat first step.",
            _FLAT,
            _on_steps(lambda p, r, gain: gain @ (np.r_[p[0], p[:-1]] + p) / 2),
        ),
        Mistake(
            "left out the first step",
            "Your function leaves out the recall that the highest threshold gains.",
            _FROM_ZERO,
            _on_steps(lambda p, r, gain: gain[1:] @ p[1:]),
        ),
        Mistake(
            "left out the last step",
            "Your function leaves out the recall that the lowest threshold gains.",
            "Is a score that equals the threshold flagged? Does your loop reach the end?",
            _on_steps(lambda p, r, gain: gain[:-1] @ p[:-1]),
        ),
        Mistake(
            "wrapped round to the last point",
            "Your result is too low by the first precision, as if recall had started at 1.",
            f"When `i` is 0, `recall[i - 1]` is the last item. {_FROM_ZERO}",
            _on_steps(lambda p, r, gain: gain @ p - p[0]),
        ),
        Mistake(
            "used the precision before",
            "Your function multiplies each gain in recall by the precision before it, "
            "starting from 1.",
            _OWN_ROW,
            _on_steps(lambda p, r, gain: gain @ np.r_[1, p[:-1]]),
        ),
        Mistake(
            "used the precision before",
            "Your function multiplies each gain in recall by the precision before it, "
            "and the first gain counts for nothing.",
            f"{_OWN_ROW} `np.diff` returns one item fewer than it is given.",
            _on_steps(lambda p, r, gain: gain[1:] @ p[:-1]),
        ),
        Mistake(
            "averaged every precision",
            "Your function returns the plain mean of the precisions at all thresholds.",
            f"The name is misleading. {_WEIGHT}",
            _on_steps(lambda p, r, gain: p.mean()),
        ),
        Mistake(
            "gave every step the same weight",
            "Your function counts a threshold once, even if it finds several positives together.",
            _WEIGHT,
            _on_steps(lambda p, r, gain: p[gain > 0].mean()),
        ),
        Mistake(
            "counted tied positives once",
            "Your function credits a threshold with one positive, even if it finds several.",
            _WEIGHT,
            lambda y, s: _on_steps(lambda p, r, gain: p[gain > 0].sum())(y, s) / y.sum(),
        ),
        Mistake(
            "weighted by recall, not its gain",
            "Your function multiplies each precision by the whole recall so far.",
            "A step's width is only the recall that is new. Do you update the recall before?",
            _on_steps(lambda p, r, gain: r @ p),
        ),
        Mistake(
            "left out the brackets",
            "Your function multiplies the recall before by the precision, and only then subtracts.",
            "Python multiplies before it subtracts. What keeps a step's width together?",
            _on_steps(lambda p, r, gain: np.sum(r - (r - gain) * p)),
        ),
        Mistake(
            "kept only the last step",
            "Your function returns the area of the last step alone.",
            "Does your total grow each time round the loop, or is it replaced?",
            _on_steps(lambda p, r, gain: gain[-1] * p[-1]),
        ),
        Mistake(
            "stopped after one step",
            "Your function returns the area of the first step alone.",
            "Is your `return` inside the loop?",
            _on_steps(lambda p, r, gain: gain[0] * p[0]),
        ),
        Mistake(
            "swapped precision and recall",
            "Your function multiplies each change in precision by the recall.",
            "Recall gives the widths. In which order does `pr_points` return the two?",
            _on_steps(lambda p, r, gain: np.diff(p, prepend=0) @ r),
        ),
        Mistake(
            "divided by the number of thresholds",
            "Your function returns the average precision divided by the number of thresholds.",
            "The gains in recall add up to 1, so the sum is an average already.",
            _on_steps(lambda p, r, gain: (gain * p).mean()),
        ),
        Mistake(
            "did not divide by the positives",
            "Your function returns the average precision times the number of positives.",
            "How much recall does one positive add?",
            lambda y, s: average_precision(y, s) * y.sum(),
        ),
        Mistake(
            "divided by all cases",
            "Your function adds up a precision for each positive, but divides by all the cases.",
            "How much recall does one positive add?",
            lambda y, s: average_precision(y, s) * y.mean(),
        ),
        Mistake(
            "smoothed the curve",
            "Your function replaces each precision by the best one from that point on.",
            _AS_IT_IS,
            _on_steps(lambda p, r, gain: gain @ np.maximum.accumulate(p[::-1])[::-1]),
        ),
        Mistake(
            "used eleven recall levels",
            "Your function averages the best precision at eleven fixed levels of recall.",
            _AS_IT_IS,
            _on_steps(lambda p, r, gain: np.mean([p[r >= t].max() for t in np.linspace(0, 1, 11)])),
        ),
        *tie_breaks(
            average_precision,
            "Tied cases are flagged together, so they share the precision of the whole group.",
        ),
        Mistake(
            "flagged the lowest scores first",
            "Your function ranks the lowest scores first.",
            "A high score means positive, but NumPy sorts from low to high.",
            lambda y, s: average_precision(y, -s),
        ),
        labels_left_behind(average_precision),
        *cut_at_half(average_precision, "AP looks at every threshold. Use the scores as they are."),
    ],
)
