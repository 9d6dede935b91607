"""Lesson 10: the traps in scikit-learn's metrics.

A call to that library takes milliseconds, so these exercises have few cases, and small ones.
"""

from typing import Any

import reference_impl as ref
from grader.exercises import Finding, Question, choice, number
from grader.exercises.binary import label_pair_problem
from grader.exercises.lesson_10_scikit_learn.many_classes import (
    LIBRARY_MACRO_RECALL,
    LIBRARY_RECALL_BY_NAME,
)
from grader.exercises.lesson_10_scikit_learn.two_classes import (
    LIBRARY_AUC,
    LIBRARY_COUNTS,
    LIBRARY_PRECISION,
)


def _hides_misses(value: Any) -> Finding | None:
    if problem := label_pair_problem(value):
        return problem
    counts = ref.binary_counts(*value)
    if counts.precision != 1:
        return Finding(
            "did not get a perfect score",
            f"On your input it returns {counts.precision:.3g}, not 1.",
            "Look at the order of its arguments. Which mistake is it really counting?",
        )
    if counts.recall >= 0.5:
        return Finding(
            "found too many positives",
            f"It does return 1, but the real recall is {counts.recall:.3g}, not below 0.5.",
            "Add cases of the kind that it cannot see.",
        )
    return None


EXERCISES = [
    LIBRARY_COUNTS,
    Question(
        "swapped_recall_call",
        _hides_misses,
        hints=[
            "Swapping the arguments swaps FP and FN. What does the formula for recall become?",
            "Flag one real positive and nothing else, and miss at least two others.",
        ],
        known_wrong=[([1, 0], [1, 1]), ([1, 1], [1, 0]), ([1, 0], [1])],
    ),
    LIBRARY_PRECISION,
    choice(
        "zero_division_default",
        right="d",
        wrong={
            "a": "The value is 0, but is it silent? Look at all that the cell above printed.",
            "b": "That takes `zero_division=np.nan`. The default does give a number.",
            "c": "The call above finished and gave a value. A warning does not stop a program.",
        },
        hints=[
            "The cell above makes just this call, with no options.",
            "It printed a value, and one more thing.",
        ],
    ),
    LIBRARY_MACRO_RECALL,
    choice(
        "misnamed_report_row",
        right="b",
        wrong={
            "a": "scikit-learn does not know what the names mean. It hands them out by position.",
            "c": "The order in the data does not matter. Without `labels`, classes are sorted.",
            "d": "There are three names and three classes, so it has nothing to complain of.",
        },
        hints=[
            "Without `labels`, in which order does scikit-learn put the classes?",
            "Sort the three labels as words, and give the first name to the first of them.",
        ],
    ),
    LIBRARY_RECALL_BY_NAME,
    number(
        "auc_of_decisions",
        right=0.5,
        within=0.001,
        wrong={
            1: "That is the AUC of the scores. What does the function get to see of them?",
            0: "That would need every negative to outrank every positive. What is a tie worth?",
        },
        hints=[
            "Work out `scores >= 0.5` for the four cases.",
            "Every pair of a positive and a negative is now tied, and a tie counts as half.",
        ],
    ),
    LIBRARY_AUC,
]
