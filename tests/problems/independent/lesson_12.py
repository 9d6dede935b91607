"""Lesson 12's answers, worked out without our code."""

from fractions import Fraction
from math import log, prod


def exact(number):
    return Fraction(str(number))


def brier_score_from_cases(y_true, scores):
    return sum((exact(s) - y) ** 2 for y, s in zip(y_true, scores, strict=True)) / len(scores)


def log_loss_from_cases(y_true, scores):
    likelihood = prod(s**y * (1 - s) ** (1 - y) for y, s in zip(y_true, scores, strict=True))
    return -log(likelihood) / len(scores)


def calibration_error_from_a_diagram(points, sizes):
    """Positives promised against positives seen, bin by bin."""
    bins = [(exact(x) * n, exact(y) * n) for (x, y), n in zip(points, sizes, strict=True)]
    assert all(seen.denominator == 1 for _, seen in bins)
    return sum(abs(promised - seen) for promised, seen in bins) / sum(sizes)


def threshold_straight_from_the_costs(percent, cost_fp, cost_fn):
    """Closes in on the chance at which flagging becomes the cheaper choice."""
    low, high = 0, 1
    while high - low > 1e-9:
        chance = (low + high) / 2
        low, high = (low, chance) if (1 - chance) * cost_fp < chance * cost_fn else (chance, high)
    return low


def what_a_bend_moves(options, y_true, scores, threshold, bend):
    def measure(values):
        cases = list(zip(values, y_true, strict=True))
        flagged = [y for s, y in cases if s >= exact(threshold)]
        ranking = [y for _, y in sorted(cases)]
        return {
            "The ROC AUC": ranking,
            "Average precision": ranking,
            "The Brier score": brier_score_from_cases(y_true, values),
            "Recall": Fraction(sum(flagged), sum(y_true)),
            "The false positive rate": Fraction(flagged.count(0), y_true.count(0)),
            "Precision": Fraction(sum(flagged), len(flagged)),
        }

    towards = exact(bend.split()[-1]) if "halfway" in bend else 0
    before = list(map(exact, scores))
    after = [s * s if "squares" in bend else (s + towards) / 2 for s in before]
    return [option for option in options if measure(before)[option] != measure(after)[option]]


def bug_in_log_loss(answer, bug, y_true, fixed):
    """Each bug shows on one sort of case: one that is wrong, and sure or very nearly."""
    if any(answer[case - 1] != s for case, s in fixed) or not all(0 <= s <= 1 for s in answer):
        return False
    cases = list(zip(y_true, answer, strict=True))
    if bug == "floors a negative too high":
        return any(not y and score > 0.99 for y, score in cases)
    return ((0, 1) if bug == "floors the score" else (1, 0)) in cases
