"""Each function is named after a kind, and works its answer out from the givens, without our code.

For a kind with a judge, it takes an answer first, and says whether that is right.
"""

from fractions import Fraction


def precision_from_a_matrix(tp, fp, fn, tn):
    return Fraction(tp, tp + fp)


def predictions_with_precision_and_recall(answer, y_true, tp, fp):
    found = sum(a and b for a, b in zip(y_true, answer, strict=True))
    return found == tp and Fraction(found, sum(answer)) == Fraction(tp, tp + fp)
