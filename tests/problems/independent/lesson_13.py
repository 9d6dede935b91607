"""Lesson 13's answers, worked out without our code."""

import re
from collections import Counter
from fractions import Fraction
from statistics import quantiles


def stratified_folds_by_hand(answer, y_true, pairs):
    dealt = Counter(zip(y_true, answer, strict=True))
    is_even = all(
        abs(dealt[y, fold] - y_true.count(y) / 3) < 1 for y in (0, 1) for fold in range(3)
    )
    together = all(answer[a - 1] == answer[b - 1] for a, b in pairs)
    return set(answer) <= {0, 1, 2} and is_even and together


def out_of_fold_scores_from_three_models(folds, models):
    return [s[case] for case, fold in enumerate(folds) for seen, s in models if fold not in seen]


def which_steps_leak(options, steps):
    """From the options' words: a step leaks if it learns from test rows, or from the future."""
    leaks = [
        "(labels of|scaler to) the whole table",
        "(median|equal), and then split",
        "(mistakes|accuracy) on the test rows|best test",
        "once the true label is known",
    ]
    return [option for option in options if re.search("|".join(leaks), option)]


def threshold_that_keeps_a_promise(y_true, scores, percent):
    for threshold in sorted(scores):
        flagged = [y for y, score in zip(y_true, scores, strict=True) if score >= threshold]
        if Fraction(sum(flagged), len(flagged)) >= Fraction(percent, 100):
            return threshold
    return None


def paired_interval_from_resamples(a, b):
    low, *_, high = quantiles([x - y for x, y in zip(a, b, strict=True)], n=10, method="inclusive")
    return [low, high]
