"""How to read a precision-recall curve and its area."""

import numpy as np

from grader.exercises import Finding, Question, choice, number
from grader.exercises.lesson_09_pr_curves.area import average_precision, sloping_area
from grader.exercises.scored import on_labels_and_scores

JAGGED = choice(
    "pr_curve_next_step",
    right="d",
    wrong={
        "a": "Recall is TP over all the real positives, and a negative changes neither number.",
        "b": "That is what a ROC curve does. Here, moving right means finding a positive.",
        "c": "Recall never falls as the threshold comes down: what was found stays found.",
    },
    hints=[
        "A newly flagged negative adds one to FP. Which of the two formulas has FP in it?",
        "Recall goes across and precision goes up. Look at the 0.8 row of the table.",
    ],
)

GUESSING = number(
    "guessing_ap",
    right=0.04,
    within=0.001,
    wrong={
        0.5: "That is its ROC AUC. Of the payments that it flags, what share are fraud?",
        0.0: "When it flags everything it does catch the frauds, so its precision is above 0.",
        1.0: "That is its recall. The height of the step is the precision.",
        0.96: "That is the share of payments that are honest.",
        0.52: "That is a sloping line down from precision 1. Average precision uses flat steps.",
        200 / 4800: "That is TP / FP. The frauds are among the flagged payments too.",
    },
    hints=[
        "With one distinct score there is one threshold, and it flags every payment.",
        "So there is one step, from recall 0 to recall 1. How high is it?",
    ],
)

TWO_CLINICS = choice(
    "ap_at_two_clinics",
    right="b",
    wrong={
        "a": "The ROC curves are the same, so at any recall the same share of healthy people is "
        "flagged. The ranking is no worse.",
        "c": "Average precision already covers every threshold, so choosing one cannot change it.",
        "d": "AP is an average. More patients with the same mix would make it steadier, not lower.",
    },
    hints=[
        "What stayed still, and what moved, in the explorer above?",
        "With both rates fixed, what else does precision depend on?",
    ],
)


@on_labels_and_scores
def _inflated(y_true: np.ndarray, scores: np.ndarray) -> Finding | None:
    if not y_true.any():
        return Finding(
            "gave no positive",
            "Your labels have no positive, so there is no recall to gain and no curve.",
            "Include at least one 1.",
        )
    claimed, real = sloping_area(y_true, scores), average_precision(y_true, scores)
    if claimed - real < 0.3 - 1e-9:
        return Finding(
            "did not inflate it enough",
            f"On your input the tutorial gives {claimed:.3g} and the real AP is {real:.3g}, "
            "so the tutorial is not 0.3 too high.",
            "A slope adds most when one threshold gains much recall and loses much precision.",
        )
    return None


INFLATED = Question(
    "inflated_ap",
    _inflated,
    hints=[
        "The tutorial's line always starts at precision 1. What if the first real point is far to "
        "the right, and low?",
        "Think of the lazy model in the last question, with a handful of cases.",
    ],
    known_wrong=[([1, 0], [0.9, 0.1]), ([1, 0], [0.5, 0.5]), ([0, 0], [0.1, 0.2]), ([1, 0], [0.1])],
)
