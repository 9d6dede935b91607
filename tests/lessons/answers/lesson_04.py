"""Answers to lesson 4 as learners might write them, and the numbers that its prose quotes."""

import numpy as np

from explore import FBetaExplorer, load
from reference_impl import Counts, binary_counts, fbeta_score, threshold_counts

RIGHT = {
    "harmonic_mean": [
        "def harmonic_mean(a, b): return 1 / ((1 / a + 1 / b) / 2) if a and b else 0",
        "def harmonic_mean(a, b): return 2 / np.sum(1 / np.array([a, b]))",
        "def harmonic_mean(a, b): return np.where(a + b > 0, np.divide(a, a + b) * b * 2, 0)",
        """
import statistics
def harmonic_mean(a, b):
    return statistics.harmonic_mean([a, b])
""",
    ],
    "f1": [
        """
def f1(y_true, y_pred):
    hits = mistakes = 0
    for t, p in zip(y_true, y_pred):
        if t != p:
            mistakes += 1
        elif t == 1:
            hits += 1
    return hits / (hits + mistakes / 2) if hits else 0
""",
        """
def f1(y_true, y_pred):
    t, p = np.array(y_true, dtype=float), np.array(y_pred, dtype=float)
    return np.nan_to_num(2 * (t @ p) / (t.sum() + p.sum()))
""",
        """
def f1(y_true, y_pred):
    try:
        return 2 / (1 / precision(y_true, y_pred) + 1 / recall(y_true, y_pred))
    except ZeroDivisionError:
        return 0.0
""",
    ],
    "fbeta": [
        """
def fbeta(y_true, y_pred, beta):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    top = (1 + beta * beta) * tp
    return top / (top + beta * beta * fn + fp) if tp else 0
""",
        """
def fbeta(y_true, y_pred, beta=1):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    alpha = 1 / (1 + pow(beta, 2))
    return 0.0 if p * r == 0 else 1 / (alpha / p + (1 - alpha) / r)
""",
        """
def fbeta(y_true, y_pred, beta):
    hits = len([1 for t, p in zip(y_true, y_pred) if t and p])
    sizes = [np.count_nonzero(y_true), np.count_nonzero(y_pred)]
    return np.nan_to_num(hits / np.average(sizes, weights=[beta**2, 1]))
""",
    ],
}


def _mean(value):
    return f"def harmonic_mean(a, b):\n    return {value}"


def _score(header):
    return lambda value: (
        f"def {header}:\n"
        "    tp, fp, fn, tn = count_outcomes(y_true, y_pred)\n"
        "    p, r = precision(y_true, y_pred), recall(y_true, y_pred)\n"
        f"    return {value}"
    )


_f1, _fbeta = _score("f1(y_true, y_pred)"), _score("fbeta(y_true, y_pred, beta)")

# Each wrong answer, after words that its message must contain.
WRONG = {
    "harmonic_mean": [
        ("only the last value is compared", _mean("0.0 if a or b == 0 else 2 * a * b / (a + b)")),
        ("plain mean", _mean("np.mean([a, b])")),
        ("half of", _mean("1 / (1 / a + 1 / b)")),
        ("a quarter", _mean("1 / (1 / a + 1 / b) / 2 if a and b else 0")),
        ("3 × b", _mean("2 * a * b / a + b")),
        ("1 over the harmonic mean", _mean("(1 / a + 1 / b) / 2")),
        ("both numbers are zero", _mean("2 * a * b / (a + b)")),
        ("one of the numbers is zero", _mean("2 / (1 / a + 1 / b) if a + b else 0.0")),
        ("tiny", _mean("2 * a * b / (a + b + 1e-12)")),
    ],
    "f1": [
        ("precision alone", _f1("p")),
        ("precision alone", _f1("harmonic_mean(p, precision(y_true, y_pred))")),
        ("precision alone", _f1("harmonic_mean(p, recall(y_pred, y_true))")),
        ("recall alone", _f1("2 * r * r / (r + r)")),
        ("plain mean", _f1("0.5 * p + 0.5 * r")),
        ("half of F1", _f1("tp / (2 * tp + fp + fn)")),
        ("3 × recall", _f1("2 * (p * r) / p + r")),
        ("tiny amount", _f1("2 * p * r / (p + r + 1e-7)")),
        ("tiny amount", _f1("2 * tp / (2 * tp + fp + fn + 1e-10)")),
        ("no true positives", _f1("2 * p * r / (p + r)")),
        ("0/0", _f1("2 * tp / (2 * tp + fp + fn)")),
        ("Jaccard", _f1("2 * tp / (2 * (tp + fp + fn))")),
    ],
    "fbeta": [
        ("whatever beta is", _fbeta("f1(y_true, y_pred)")),
        ("precision alone", _fbeta("(1 + beta**2) * p * p / (beta**2 * p + p) if p else 0")),
        ("wrong way", _fbeta("(1 + beta**2) * p * r / (p + beta**2 * r) if tp else 0")),
        ("wrong way", _fbeta("(1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fp + fn)")),
        ("beta itself", _fbeta("(1 + beta) * p * r / (beta * p + r + 1e-9)")),
        ("2 × beta", _fbeta("(1 + beta * 2) * p * r / (beta * 2 * p + r) if tp else 0")),
        ("(1 + beta)²", _fbeta("(1 + beta) ** 2 * p * r / (beta**2 * p + r) if tp else 0")),
        ("whole of", _fbeta("(1 + beta**2) * (p * r) / (beta**2 * (p + r)) if tp else 0")),
        ("`^`", _fbeta("(1 + beta ^ 2) * p * r / (beta ^ 2 * p + r) if tp else 0")),
        ("no true positives", _fbeta("(1 + beta**2) * p * r / (beta**2 * p + r)")),
    ],
}


def quoted():
    health, spam = load("health"), load("spam")
    model = binary_counts(health.y_true, health.scores >= 0.1)
    everyone = binary_counts(health.y_true, health.scores >= 0)
    means = [(c.precision + c.recall) / 2 for c in (everyone, model)]
    for beta, best in [(0.5, 2), (1, 1), (2, 0)]:
        scores = [fbeta_score(spam.y_true, spam.scores >= t, beta=beta) for t in (0.2, 0.4, 0.6)]
        assert np.argmax(scores) == best

    def shown(*settings):
        return FBetaExplorer(*settings).fbeta

    _, sweep = threshold_counts(health.y_true, health.scores)
    top = Counts(*(int(count[np.argmax(sweep.fbeta(2))]) for count in sweep))
    accepted = max(
        extra
        for extra in range(100)
        if Counts(top.tp + 1, top.fp + extra, top.fn - 1, top.tn - extra).fbeta(2) > top.fbeta(2)
    )
    small = Counts(60, 25, 5, 10)
    return [
        f"{top.fn} misses and {top.fp:,} false alarms, which cost {4 * top.fn + top.fp:,}",
        f"costs only {4 * everyone.tp:,}",
        f"accept {accepted} more false alarms",
        f"{sum(model):,} yearly records from a health insurance study, of which {everyone.tp} are",
        f"wins, by {means[0]:.2f} to {means[1]:.2f}",
        f"the real model {model.f1:.2f} and flagging everyone {everyone.f1:.2f}",
        f"now scores {2 / (2 + 1e-7):.8f}",
        f"on {len(spam.y_true):,} emails",
        f"which is {Counts(3, 1, 2, 4).fbeta(2):.3f}",
        f"F1 starts at {shown(0.8, 0.4):.3f}",
        f"lifts it to {shown(0.9, 0.4):.3f}, and more recall to {shown(0.8, 0.5):.3f}",
        f"the score is {shown(0.8, 0.4, 0.1):.3f}",
        f"at 10 it is {shown(0.8, 0.4, 10):.3f}",
        f"from {small.accuracy:.3f} to {small._replace(tn=10_000).accuracy:.3f}",
        f"F1 stays at {small.f1:.3f}",
        f"F1 falls to {Counts(*small[::-1]).f1:.3f}",
        f"an F1 of {shown(0.95, 0.6):.2f}",
    ]
