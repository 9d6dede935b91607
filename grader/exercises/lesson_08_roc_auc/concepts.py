"""What an AUC does and does not say."""

import numpy as np

from grader.exercises import Finding, Question, choice, number
from grader.exercises.lesson_08_roc_auc.pairs import roc_auc
from grader.exercises.scored import both_classes, on_labels_and_scores

MEANING = choice(
    "auc_in_words",
    right="c",
    wrong={
        "a": "That is accuracy, which needs a threshold. AUC is worked out without choosing one.",
        "b": "That is recall, the height of one point on the curve. It changes with the threshold.",
        "d": "That is precision, which depends on the threshold and on how common spam is.",
    },
    hints=[
        "Three of these change when the threshold moves. Does the AUC?",
        "What did each cell of the grid stand for?",
    ],
)

RESCALED = choice(
    "auc_after_rescaling",
    right="a",
    wrong={
        "b": "AUC does not use the size of a score, only whether it is above or below another.",
        "c": "Nothing is flagged at 0.5 now, but the curve uses every threshold, however small.",
        "d": "The gaps shrink, but a pair that is won narrowly earns the same point as any other.",
    },
    hints=[
        "Take a spam scoring 0.8 and a wanted email scoring 0.7. Who wins that pair afterwards?",
        "Does any pair have a different winner?",
    ],
)

SEPARATED = number(
    "separated_auc",
    right=1.0,
    within=0.005,
    wrong={
        8 / 9: "That is the tutorial's figure, 8 pairs of 9. Which pair is in the wrong order?",
        5 / 6: "That judges the predictions at a threshold of 0.5. AUC judges the scores.",
        2 / 3: "That is the recall at a threshold of 0.5, the height of just one point.",
        0.5: "That is what guessing gives. Compare each positive with each negative.",
        0.0: "That is the share of pairs that the negative wins.",
    },
    hints=[
        "There are nine pairs. The threshold of 0.5 plays no part in any of them.",
        "Compare the lowest positive with the highest negative.",
    ],
)


@on_labels_and_scores
def _below_half(y_true: np.ndarray, scores: np.ndarray) -> Finding | None:
    if not both_classes(y_true):
        return Finding(
            "left out a class",
            "Your labels do not include both classes, so there is no pair and no AUC.",
            "You need at least one positive and one negative.",
        )
    area = roc_auc(y_true, scores)
    if area >= 0.5:
        return Finding(
            "did not get below 0.5",
            f"The AUC of your input is {area:.3g}, which is not below 0.5.",
            "Who has to win most of the pairs?",
        )
    return None


BELOW_HALF = Question(
    "auc_below_half",
    _below_half,
    hints=[
        "AUC is the share of pairs that the positive wins. One pair is enough.",
        "Give the negative the kind of score that a positive ought to have.",
    ],
    known_wrong=[([1, 0], [0.4, 0.1]), ([1, 0], [0.5, 0.5]), ([1, 1], [0.1, 0.2]), ([1, 0], [0.1])],
)
