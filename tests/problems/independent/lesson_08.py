"""Lesson 8's answers, worked out without our code."""

from fractions import Fraction
from itertools import pairwise, product


def exact(number):
    return Fraction(str(number))


def auc(y_true, scores):
    """By the rank sum, where the kinds count pairs. Tied scores share their ranks."""
    order = sorted(scores)
    ranks = [order.index(s) + Fraction(order.count(s) + 1, 2) for s in scores]
    positives, rank_sum = sum(y_true), sum(r for r, y in zip(ranks, y_true, strict=True) if y)
    return (rank_sum - positives * (positives + 1) // 2) / (positives * (len(y_true) - positives))


def share_flagged(label, y_true, scores, threshold):
    flags = [s >= threshold for y, s in zip(y_true, scores, strict=True) if y == label]
    return Fraction(sum(flags), len(flags))


def roc_point_at_a_threshold(y_true, scores, threshold):
    return [share_flagged(label, y_true, scores, threshold) for label in (0, 1)]


def auc_from_a_roc_curve(points, count):
    """The shoelace formula, round the curve and the bottom right corner."""
    corners = [(exact(x), exact(y)) for x, y in [*points, (1, 0), (0, 0)]]
    return abs(sum(a * d - b * c for (a, b), (c, d) in pairwise(corners))) / 2


def mistakes_from_a_roc_curve(points, thresholds, threshold, positives, negatives):
    fpr, tpr = map(exact, points[thresholds.index(threshold)])
    return positives + negatives - tpr * positives - (1 - fpr) * negatives


def model_within_a_false_alarm_limit(options, curves, thresholds, negatives, most):
    def found(option):
        _, name, _, threshold = option.split()
        fpr, tpr = curves[name][thresholds[name].index(float(threshold))]
        return tpr if exact(fpr) * negatives <= most else -1

    return [option for option in options if found(option) == max(map(found, options))]


def auc_from_pairs(y_true, scores):
    return auc(y_true, scores)


def auc_of_one_class_against_the_rest(y_true, columns, chosen):
    return auc([y == chosen for y in y_true], columns[chosen])


def auc_after_one_score_moves(positives, negatives, auc, label, rises, passed):
    others = [0] * passed[0] + [1] * passed[1]

    def wins(mover_score):
        cases = [(label, mover_score), *((other, 0) for other in others)]
        return sum(y > z and s > t for (y, s), (z, t) in product(cases, cases))

    end = 1 if rises else -1
    return exact(auc) + Fraction(wins(end) - wins(-end), positives * negatives)


def scores_with_an_auc_and_a_recall(answer, y_true, won, threshold, tp):
    recall = share_flagged(1, y_true, answer, threshold)
    return auc(y_true, answer) == Fraction(won, 20) and recall == Fraction(tp, sum(y_true))


def bug_in_auc(answer, bug, y_true, fixed):
    """Each bug is written here as its effect."""
    if any(answer[case - 1] != s for case, s in fixed) or min(answer) < 0 or max(answer) > 1:
        return False
    cases, right = list(zip(y_true, answer, strict=True)), auc(y_true, answer)
    ties = sum(y > z and s == t for (y, s), (z, t) in product(cases, cases))
    if bug == "merges equal negatives":
        kept = [case for case in cases if case[0]] + list({case for case in cases if not case[0]})
        return auc(*zip(*kept, strict=True)) != right
    if bug == "rounds the scores":
        return auc(y_true, [round(score, 2) for score in answer]) != right
    if bug == "drops tied pairs":
        return ties == sum(y_true) * y_true.count(0) or (ties and right != Fraction(1, 2))
    return ties % 2
