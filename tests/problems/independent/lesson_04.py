"""Lesson 4's answers, worked out from precision and recall without our code."""

from fractions import Fraction


def f1_from_precision_and_recall(precision, recall):
    return 2 / (1 / precision + 1 / recall)


def fbeta_from_counts(tp, fp, fn, tn, beta):
    precision, recall = Fraction(tp, tp + fp), Fraction(tp, tp + fn)
    weight = Fraction(beta) ** 2
    return (1 + weight) / (1 / precision + weight / recall)


def f1_from_a_matrix(tp, fp, fn, tn):
    return fbeta_from_counts(tp, fp, fn, tn, 1)


def f_score_for_the_stakes(tp, fp, fn, tn, worse):
    return fbeta_from_counts(tp, fp, fn, tn, {"miss": 2, "false alarm": 0.5}[worse])


def counts_with_an_f1(answer, cases, mistakes, f1, higher):
    tp, fp, fn, _ = answer
    if (sum(answer), fp + fn) != (cases, mistakes) or tp == 0:
        return False
    scores = {"precision": Fraction(tp, tp + fp), "recall": Fraction(tp, tp + fn)}
    return f1_from_a_matrix(*answer) == Fraction(str(f1)) and scores[higher] > min(scores.values())


def bug_in_f1(answer, bug, cases, mistakes):
    tp, fp, fn, tn = answer
    shows = {
        "denominator raised to 1": 0 < tp * tp < fp * fn,  # which is 0 < P + R < 1
        "either score is perfect": tp > 0 == min(fp, fn),
        "guards TN": tn == 0,
        "accuracy when FP equals FN": fp == fn and tp != tn,
        "1 for finding nothing": tp == 0,
    }
    return (sum(answer), fp + fn) == (cases, mistakes) and shows[bug]
