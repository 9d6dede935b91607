"""Answers to lesson 12 as learners might write them, and the numbers that its prose quotes.

The answers are also read in Pyodide, so scikit-learn is imported only where it is used.
"""

from itertools import product

import numpy as np

from explore import load, load_capstone
from explore.widgets.bending import bend
from explore.widgets.calibration import SHIFT_STOPS, STRETCH_STOPS
from reference_impl import binary_counts

RIGHT = {
    "brier_score": [
        "def brier_score(y, s): return sum((a - b) ** 2 for a, b in zip(y, s)) / len(y)",
        "def brier_score(y, s): return np.square(np.subtract(y, s)).mean()",
        """
def brier_score(y_true, scores):
    total = 0
    for i in range(len(scores)):
        total += (1 - scores[i]) ** 2 if y_true[i] else scores[i] ** 2
    return total / len(scores)
""",
    ],
    "log_loss": [
        """
def log_loss(y_true, scores):
    y, p = np.asarray(y_true), np.clip(scores, FLOOR, 1 - FLOOR)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
""",
        """
import math
def log_loss(y_true, scores):
    total = 0
    for label, score in zip(y_true, scores):
        total -= math.log(max(score if label == 1 else 1 - score, FLOOR))
    return total / len(scores)
""",
        "def log_loss(y, s): return np.log(1 / np.maximum(1 - abs(np.array(s) - y), FLOOR)).mean()",
    ],
    "reliability_points": [
        """
def reliability_points(y_true, scores, n_bins):
    bins = bin_numbers(scores, n_bins)
    sizes = np.bincount(bins)
    used = sizes > 0
    return [np.bincount(bins, column)[used] / sizes[used] for column in (scores, y_true)]
""",
        """
def reliability_points(y_true, scores, n_bins):
    groups = {}
    for number, label, score in zip(bin_numbers(scores, n_bins), y_true, scores):
        groups.setdefault(number, []).append((score, label))
    return tuple(zip(*(np.mean(groups[number], axis=0) for number in sorted(groups))))
""",
        """
def reliability_points(y_true, scores, n_bins):
    y, s, across, up = np.array(y_true), np.array(scores), [], []
    for i in range(n_bins):
        inside = ((s > i / n_bins) | (i == 0)) & (s <= (i + 1) / n_bins)
        if inside.sum() > 0:
            across.append(s[inside].sum() / inside.sum())
            up.append(y[inside].sum() / inside.sum())
    return across, up
""",
    ],
    "calibration_error": [
        """
def calibration_error(y_true, scores, n_bins):
    means, shares = reliability_points(y_true, scores, n_bins)
    sizes = np.unique(bin_numbers(scores, n_bins), return_counts=True)[1]
    return np.average(np.abs(np.subtract(means, shares)), weights=sizes)
""",
        """
def calibration_error(y, s, n):
    return np.abs(np.bincount(bin_numbers(s, n), np.subtract(s, y))).sum() / len(s)
""",
        """
def calibration_error(y_true, scores, n_bins):
    excess = [0] * n_bins
    for number, label, score in zip(bin_numbers(scores, n_bins), y_true, scores):
        excess[number] += score - label
    return sum(map(abs, excess)) / len(scores)
""",
    ],
}


def _loss(name, formula):
    return f"def {name}(y, s):\n    y, s = np.asarray(y), np.asarray(s)\n    return {formula}"


def _over_bins(name, result, bins="bin_numbers(s, n)", keep="inside.any()"):
    return f"""
def {name}(y, s, n):
    y, s = np.asarray(y), np.asarray(s)
    groups = [inside for inside in ({bins} == i for i in range(n)) if {keep}]
    means, shares = (np.array([column[inside].mean() for inside in groups]) for column in (s, y))
    sizes = np.array([inside.sum() for inside in groups])
    return {result}
"""


# Each wrong answer, after words that its message must contain.
WRONG = {
    "brier_score": [
        ("without squaring", _loss("brier_score", "np.mean(abs(s - y))")),
        ("squares that average", _loss("brier_score", "np.mean(s - y) ** 2")),
        ("only the score", _loss("brier_score", "np.mean(y - s ** 2)")),
        ("number of cases", _loss("brier_score", "np.sum((s - y) ** 2)")),
        ("square root", _loss("brier_score", "np.sqrt(np.mean((s - y) ** 2))")),
    ],
    "log_loss": [
        ("exactly 0 or 1", _loss("log_loss", "-np.log(np.where(y, s, 1 - s)).mean()")),
        ("exactly 0 or 1", _loss("log_loss", "-np.mean(y * np.log(s) + (1 - y) * np.log(1 - s))")),
        ("sign", _loss("log_loss", "np.log(np.where(y, s, 1 - s).clip(FLOOR)).mean()")),
        ("base 10", _loss("log_loss", "-np.log10(np.where(y, s, 1 - s).clip(FLOOR)).mean()")),
        ("negatives off", _loss("log_loss", "-np.mean(y * np.log(np.maximum(s, FLOOR)))")),
    ],
    "reliability_points": [
        ("positives first", _over_bins("reliability_points", "shares, means")),
        ("bin is empty", _over_bins("reliability_points", "means, shares", keep="True")),
        ("no positives", _over_bins("reliability_points", "means, shares", keep="y[inside].any()")),
        ("edge", _over_bins("reliability_points", "means, shares", bins="(s * n).astype(int)")),
    ],
    "calibration_error": [
        ("plain mean", _over_bins("calibration_error", "abs(means - shares).mean()")),
        ("cancel", _over_bins("calibration_error", "(means - shares) @ sizes / len(s)")),
        ("`n_bins`", _over_bins("calibration_error", "abs(means - shares) @ sizes / n")),
    ],
}


def _worked_examples():
    from sklearn.calibration import calibration_curve
    from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

    penalties = " | ".join(f"{abs(np.log(p)):.2f}" for p in (1, 0.8, 0.6, 0.2, 0.01, 0.0001))
    shares, means = calibration_curve([0, 0, 0, 1, 1, 0], [0.1, 0.1, 0.2, 0.2, 0.8, 1], n_bins=2)
    gaps = abs(shares - means)
    return [
        f"0.2² = {0.2**2:.2f}",
        f"0.8² = {0.8**2:.2f}",
        f"(0.04 + {0.4**2:.2f}) / 2 = {brier_score_loss([1, 0], [0.8, 0.4]):.2f}",
        f"| Penalty | {penalties} |",
        f"**log loss** is about {log_loss([1, 0], [0.8, 0.4]):.2f}",
        f"pays about {log_loss([1, 0], [0.0, 1.0]):.0f}",
        f"which is {3 * 0.7 + 7 * 0.3:.1f} in all",
        f"| 0 | 4 | {means[0]:.2f} | {shares[0]:.2f} | {gaps[0]:.2f} |",
        f"| 1 | 2 | {means[1]:.2f} | {shares[1]:.2f} | {gaps[1]:.2f} |",
        f"/ 6 = {np.average(gaps, weights=[4, 2]):.2f}",
        f"waste £50. That is £{0.9 * 50:.0f} on average",
        f"lose £200. That is £{0.1 * 200:.0f} on average",
        f"50 / 250 = {50 / (50 + 200)}",
    ]


def _bent_spam():
    from sklearn.calibration import calibration_curve
    from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

    spam = load("spam")
    y, scores = spam.y_true, spam.scores
    bold, timid = bend(scores, 3, 0), bend(scores, 0.3, 0)
    shares, means = calibration_curve(y, bold, n_bins=10)
    assert (shares < means)[-3:].all()
    shares, means = calibration_curve(y, timid, n_bins=10)
    assert (shares < means)[:2].all() and (shares > means)[-4:].all()
    brier, logs = (loss(y, bold) / loss(y, scores) - 1 for loss in (brier_score_loss, log_loss))
    return [
        f"rises by {brier:.0%}, and log loss by {logs:.0%}",
        f"The AUC stays at {roc_auc_score(y, bold):.3f}",
    ]


def _naive_bayes():
    from sklearn.calibration import calibration_curve
    from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

    capstone = load_capstone()
    y, bayes = capstone.validation.y_true, capstone.validation.scores["naive_bayes"]
    truth, test = capstone.test.y_true, capstone.test.scores["naive_bayes"]
    highest = 0.99995
    assert max(bayes[bayes < 1].max(), test[test < 1].max()) < highest
    assert max(y[bayes > 0.8].mean(), truth[test > 0.8].mean()) < 1 / 5
    held, raw = np.minimum(bayes, highest), np.minimum(test, highest)
    best = min(product(STRETCH_STOPS, SHIFT_STOPS), key=lambda at: log_loss(y, bend(held, *at)))
    mended, repaired = bend(held, *best), bend(raw, *best)
    lazy, lazy_test = np.full(len(y), y.mean()), np.full(len(truth), y.mean())
    assert 0.97 < brier_score_loss(truth, repaired) / brier_score_loss(truth, lazy_test) < 1
    assert roc_auc_score(truth, repaired) == roc_auc_score(truth, test)
    before, after = (binary_counts(truth, scores >= 0.2) for scores in (raw, repaired))
    visits = after.tp + after.fp
    calls = [binary_counts(truth, scores >= 10 / 210).cost(10, 200) for scores in (raw, repaired)]
    shares, means = calibration_curve(truth, repaired, strategy="quantile")
    assert means[:4].max() < 0.015
    return [
        f"on {len(y):,} real health records",
        f"with an AUC of {roc_auc_score(y, bayes):.2f}",
        f"by {brier_score_loss(y, lazy):.4f} to {brier_score_loss(y, bayes):.4f}",
        f"has {np.sum(bayes == 1)} of those",
        f"lazy model's is {log_loss(y, lazy):.4f}",
        f"a stretch of {best[0]} and a shift of −{-best[1]}",
        f"from {log_loss(y, held):.4f} to {log_loss(y, mended):.4f}",
        f"No score is now above {np.ceil(100 * mended.max()) / 100}",
        f"from {log_loss(truth, raw):.4f} to {log_loss(truth, repaired):.4f}",
        f"lazy model's {log_loss(truth, lazy_test):.4f}",
        f"{roc_auc_score(truth, raw):.3f} before and after",
        f"test AUC is {roc_auc_score(truth, test):.2f}",
        f"{before.tp + before.fp} visits and cost £{before.cost(50, 200):,.0f}",
        f"against £{200 * truth.sum():,}",
        f"only {visits} visits and cost £{after.cost(50, 200):,.0f}",
        f"Only {after.tp} of those {visits}",
        f"raw scores cost £{calls[0]:,.0f} and the repaired ones £{calls[1]:,.0f}",
        f"scores {means[-1]:.2f} on average, and {shares[-1]:.0%} of them",
        f"promised about {repaired[repaired >= 0.2].sum():.0f}",
    ]


def quoted():
    return [*_worked_examples(), *_bent_spam(), *_naive_bayes()]
