"""Lesson 7's answers, worked out without our code."""

from fractions import Fraction
from itertools import pairwise


def counts_at_a_threshold(y_true, scores, threshold):
    cases = [(truth, score >= threshold) for truth, score in zip(y_true, scores, strict=True)]
    return [cases.count(outcome) for outcome in [(1, True), (0, True), (1, False), (0, False)]]


def threshold_for_a_recall(y_true, scores, percent):
    found = {score: counts_at_a_threshold(y_true, scores, score)[0] for score in scores}
    return max(score for score in scores if 100 * found[score] >= percent * sum(y_true))


def labels_for_which_precision_falls(answer, scores, positives, targets):
    def is_met(threshold, precision):
        tp, fp, _, _ = counts_at_a_threshold(answer, scores, threshold)
        return abs(Fraction(tp, tp + fp) - precision) < 0.005

    return sum(answer) == positives and all(is_met(*target) for target in targets)


def only_winner(values, pick):
    (winner,) = [[t, value] for t, value in values.items() if value == pick(values.values())]
    return winner


def cheapest_threshold_in_a_sweep(sweep, cost_fp, cost_fn):
    return only_winner({t: fp * cost_fp + fn * cost_fn for t, _, fp, fn, _ in sweep}, min)


def f1(tp, fp, fn, tn):
    return 1 - Fraction(fp + fn, 2 * tp + fp + fn)


def best_f1_in_a_sweep(sweep):
    return only_winner({threshold: f1(*counts) for threshold, *counts in sweep}, max)


def cost_from_a_curve(cases, positives, points, threshold, costs):
    ((recall, rate),) = [heights for at, *heights in points if at == threshold]
    return costs[0] * rate * (cases - positives) + costs[1] * (1 - recall) * positives


def bug_in_a_threshold_search(answer, bug, scores, positives):
    if sum(answer) != positives:
        return False
    rising = sorted(scores)
    f1s = [f1(*counts_at_a_threshold(answer, scores, score)) for score in rising]
    tenths = [int(score * 10) for score in rising]
    dips = [place for place, (a, b) in enumerate(pairwise(f1s), 1) if b < a]
    tried = {
        "tries a grid": [f1s[tenths.index(tenth)] for tenth in tenths],
        "tries only midpoints": f1s[1:],
        "stops at the first dip": f1s[: min(dips, default=None)],
        "never flags fewer than half": f1s[:6],
    }
    return max(tried[bug]) < max(f1s)
