"""Each function is named after a kind, and works its answer out from the givens, without our code.

For a kind with a judge, it takes an answer first, and says whether that is right.
"""

import re
from fractions import Fraction


def precision_from_a_matrix(tp, fp, fn, tn):
    return Fraction(tp, tp + fp)


def predictions_with_precision_and_recall(answer, y_true, tp, fp):
    found = sum(a and b for a, b in zip(y_true, answer, strict=True))
    return found == tp and Fraction(found, sum(answer)) == Fraction(tp, tp + fp)


def recall_from_a_story(cases, flagged, fp, fn):
    return 1 - Fraction(fn, flagged - fp + fn)


def specificity_from_a_matrix(tp, fp, fn, tn):
    return 1 - Fraction(fp, fp + tn)


def bug_in_a_ratio(answer, bug, cases, mistakes):
    tp, fp, fn, tn = answer
    shows = {
        "precision is 1 with no flags": tp == fp == 0,
        "precision guards each count": fp == 0 < tp,
        "specificity guards the flags": tp == fp == 0 or tn == fp == 0,
        "false positive rate guards TN": tn == 0 < fp,
        "false positive rate is 1 with no negatives": tn == fp == 0,
        "NPV guards the product": fn == 0 < tn,
    }
    return (sum(answer), fp + fn) == (cases, mistakes) and shows[bug]


def metric_for_a_question(tp, fp, fn, tn, group, part):
    cases = [{"flagged", "positive"}] * tp + [{"flagged", "negative"}] * fp
    cases += [{"cleared", "positive"}] * fn + [{"cleared", "negative"}] * tn
    known = [case for case in cases if any(word in group for word in case)]
    return Fraction(sum(any(word in part for word in case) for case in known), len(known))


def setting_for_a_requirement(options, settings, floor, percent):
    merits = {}
    for option in options:
        tp, fp, fn = map(int, re.findall(r"\d+", option))
        scores = {"precision": Fraction(tp, tp + fp), "recall": Fraction(tp, tp + fn)}
        if scores.pop(floor) >= Fraction(percent, 100):
            (merits[option],) = scores.values()
    return [option for option in merits if merits[option] == max(merits.values())]


def precision_at_a_prevalence(cases, sensitivity, specificity, prevalence):
    odds = prevalence / (1 - prevalence) * sensitivity / (1 - specificity)
    return odds / (1 + odds)
