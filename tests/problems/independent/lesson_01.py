"""Lesson 1's answers, worked out without our code."""

from collections import Counter
from fractions import Fraction


def outcomes_from_cases(y_true, y_pred):
    seen = Counter(zip(y_true, y_pred, strict=True))
    return [seen[1, 1], seen[0, 1], seen[1, 0], seen[0, 0]]


def outcomes_from_a_story(cases, positives, flagged, right_flags):
    real = set(range(positives))
    said = set(range(positives - right_flags, positives - right_flags + flagged))
    return [len(real & said), len(said - real), len(real - said), cases - len(real | said)]


def outcomes_with_the_other_class_positive(tp, fp, fn, tn):
    pairs = [(1, 1)] * tp + [(0, 1)] * fp + [(1, 0)] * fn + [(0, 0)] * tn
    return outcomes_from_cases([1 - t for t, _ in pairs], [1 - said for _, said in pairs])


def accuracy_from_a_story(cases, positives, tp, fp):
    return 1 - Fraction(positives - tp + fp, cases)


def baseline_from_counts(tp, fp, fn, tn):
    prevalence = Fraction(tp + fn, tp + fp + fn + tn)
    return max(prevalence, 1 - prevalence)


def counts_that_fool_accuracy(answer, cases, positives, percent, most_found):
    tp, _, fn, tn = answer
    fits = sum(answer) == cases and tp + fn == positives and tp <= most_found
    return fits and Fraction(tp + tn, cases) == Fraction(percent, 100)
