"""Lesson 5's answers, worked out without our code."""

from fractions import Fraction
from statistics import correlation


def balanced_accuracy_from_a_story(cases, positives, tp, fp):
    return (Fraction(tp, positives) + 1 - Fraction(fp, cases - positives)) / 2


def kappa_from_a_matrix(tp, fp, fn, tn):
    mistakes_by_luck = Fraction((tp + fn) * (fn + tn) + (fp + tn) * (tp + fp), tp + fp + fn + tn)
    return 1 - (fp + fn) / mistakes_by_luck


def mcc_from_a_matrix(tp, fp, fn, tn):
    y_true = [1] * (tp + fn) + [0] * (fp + tn)
    return correlation(y_true, [1] * tp + [0] * fn + [1] * fp + [0] * tn)


def counts_that_fool_f1(answer, positives, negatives, least_tn, least_f1):
    tp, fp, fn, tn = answer
    if (tp + fn, fp + tn) != (positives, negatives) or tn < least_tn:
        return False
    is_no_better_than_luck = Fraction(tp, positives) <= Fraction(fp, negatives)
    f1 = Fraction(2 * tp, positives + tp + fp)
    return is_no_better_than_luck and f1 >= Fraction(str(least_f1))


def bug_in_a_score_for_imbalance(answer, bug, cases, mistakes):
    tp, fp, fn, tn = answer
    if (sum(answer), fp + fn) != (cases, mistakes) or not (tp + fn and fp + tn):
        return False
    lead = Fraction(tp, tp + fn) - Fraction(fp, fp + tn)
    return {
        "MCC loses its sign": lead < 0,
        "MCC guards each count": 0 in answer and lead != 0,
        "kappa is never negative": lead < 0,
        "balanced accuracy is never below a half": lead < 0,
        "balanced accuracy guards as F1 does": tp == 0,
    }[bug]
