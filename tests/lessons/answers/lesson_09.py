"""Answers to lesson 9 as learners might write them, and the numbers that its prose quotes."""

import numpy as np

from explore import load
from reference_impl import (
    average_precision_score,
    binary_counts,
    precision_at_prevalence,
    roc_auc_score,
)

_SWEEP = """
def pr_points(y_true, scores):
    ps, rs = [], []
    for t in sorted(set(scores), reverse=True):
        hits = [y for y, s in zip(y_true, scores) if s >= t]
        ps.append(sum(hits) / len(hits) if hits else 0)
        rs.append(sum(hits) / sum(y_true))
    return ps, rs
"""
_CUMULATIVE = """
def pr_points(y_true, scores):
    order = np.argsort(scores)[::-1]
    tp, s = np.cumsum(np.array(y_true)[order]), np.array(scores)[order]
    ends = np.append(np.where(np.diff(s))[0], len(s) - 1)
    return tp[ends] / (ends + 1), tp[ends] / tp[-1]
"""
_STEPS = """
def average_precision(y_true, scores):
    p, r = map(np.array, pr_points(y_true, scores))
    return np.sum(np.diff(r, prepend=0) * p)
"""
_BY_RANK = """
def average_precision(y_true, scores):
    found, notes = 0, []
    for rank, (s, y) in enumerate(sorted(zip(scores, y_true), reverse=True), 1):
        if y:
            found += 1
            notes.append(found / rank)
    return sum(notes) / found
"""
_CUT = """
def precision_at_k(y_true, scores, k):
    cut = sorted(scores, reverse=True)[k - 1]
    top = [y for y, s in zip(y_true, scores) if s >= cut]
    return sum(top) / len(top)
"""
_SLICE = """
def precision_at_k(y_true, scores, k):
    return np.array(y_true)[np.argsort(scores, kind="stable")[::-1][:k]].mean()
"""

RIGHT = {
    "pr_points": [
        _SWEEP,
        _CUMULATIVE,
        """
def pr_points(y_true, scores):
    flags = np.array(scores) >= np.unique(scores)[::-1, None]
    real = np.equal(y_true, 1)
    return [1 - (flags & ~real).sum(1) / flags.sum(1), flags[:, real].mean(1)]
""",
    ],
    "average_precision": [
        _STEPS,
        """
def average_precision(y_true, scores):
    y, s = np.array(y_true), np.array(scores)
    return np.mean([y[s >= t].mean() for t in s[y == 1]])
""",
        """
def average_precision(y_true, scores):
    p, r = pr_points(y_true, scores)
    return p[0] * r[0] + sum(p[i] * r[i] - p[i] * r[i - 1] for i in range(1, len(p)))
""",
    ],
    "precision_at_k": [
        _CUT,
        "def precision_at_k(y, s, k): return np.array(y)[s >= np.partition(s, -k)[-k]].mean()",
        """
def precision_at_k(y_true, scores, k):
    ranked = sorted(zip(scores, y_true), reverse=True)
    while k < len(ranked) and ranked[k][0] == ranked[k - 1][0]:
        k += 1
    return sum(y for _, y in ranked[:k]) / k
""",
    ],
}

# Each wrong answer, after words that its message must contain.
WRONG = {
    "pr_points": [
        ("starts with an extra", _SWEEP.replace("[], []", "[1], [0]")),
        ("one step behind", _SWEEP.replace(">=", ">")),
        ("lowest threshold", _SWEEP.replace(", reverse=True", "")),
        ("repeats a point", _SWEEP.replace("set(scores)", "scores")),
        ("jumbled", _SWEEP.replace("sorted(set(scores), reverse=True)", "set(scores)")),
        ("equal each threshold", _SWEEP.replace(">=", "==")),
        ("precision is 0/0", _SWEEP.replace(">=", ">").replace("else 0", "else np.nan")),
        ("recalls first", _SWEEP.replace("return ps, rs", "return rs, ps")),
        ("all cases", _SWEEP.replace("sum(y_true)", "len(y_true)")),
        ("lowest scores first", _CUMULATIVE.replace("[::-1]", "")),
        ("order given", _CUMULATIVE.replace("np.array(y_true)[order]", "y_true")),
    ],
    "average_precision": [
        ("highest threshold gains", _STEPS.replace(", prepend=0) * p", ") * p[1:]")),
        ("precision before", _STEPS.replace(", prepend=0) * p", ") * p[:-1]")),
        ("sloping", _STEPS.replace(", prepend=0) * p", ") * (p[1:] + p[:-1]) / 2")),
        ("only then subtracts", _STEPS.replace("np.diff(r, prepend=0)", "r - np.r_[0, r[:-1]]")),
        ("plain mean", _STEPS.replace("np.sum(np.diff(r, prepend=0) * p)", "p.mean()")),
        ("change in precision", _STEPS.replace("p, r =", "r, p =")),
        ("number of thresholds", _STEPS.replace("np.sum", "np.mean")),
        ("the positives first", _BY_RANK),
        ("all the cases", _BY_RANK.replace("sum(notes) / found", "sum(notes) / len(scores)")),
    ],
    "precision_at_k": [
        ("later row first", _SLICE),
        ("k lowest", _SLICE.replace("[::-1]", "")),
        ("divides by k even", _CUT.replace("len(top)", "k")),
        ("k + 1", _CUT.replace("[k - 1]", "[k]")),
        ("not that case itself", _CUT.replace(">=", ">")),
        ("distinct", _CUT.replace("sorted(scores", "sorted(set(scores)")),
        ("k-th lowest", _CUT.replace(", reverse=True", "")),
        ("which is recall", _CUT.replace("len(top)", "sum(y_true)")),
    ],
}


def quoted():
    health = load("health")
    y, s = health.y_true, health.scores
    c, high, middle, low = (binary_counts(y, s >= cut) for cut in (0.05, 0.2, 0.1, 0.01))
    copies = np.where(y == 1, round((1 - y.mean()) / y.mean()), 1)
    real = average_precision_score(y, s)
    copied = average_precision_score(np.repeat(y, copies), np.repeat(s, copies))
    six = average_precision_score([1, 0, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.5, 0.5, 0.2])
    top = y[s >= np.sort(s)[-50]]
    common, rare = (precision_at_prevalence(0.9, 0.95, share) for share in (0.5, 0.001))
    assert not y[s.argmax()]
    assert np.sort(s)[-50] > np.sort(s)[-51]
    assert round(10 * (1 - c.precision)) == 9
    return [
        f"ROC AUC of {roc_auc_score(y, s):.2f}",
        f"{len(y):,} yearly records",
        f"In just {y.sum()} of them",
        f"**prevalence**, is {y.mean():.1%}",
        f"finds {c.recall:.0%} of the positives and flags only {c.false_positive_rate:.0%}",
        f"{c.tp} true positives and {c.fp:,} false alarms",
        f"all {c.fp + c.tn:,} negatives",
        f"comes to {c.precision:.2f}",
        f"Precision is {high.precision:.2f}, {middle.precision:.2f} and {low.precision:.2f}",
        f"grows from {high.recall:.2f} to {low.recall:.2f}",
        f"the prevalence, {y.mean():.3f}",
        f"The total is {six:.2f}",
        f"poor health {copies.max()} times",
        f"leaps from {real:.2f} to {copied:.2f}",
        f"model's {real:.2f} is far from perfect",
        f"more than {int(real / y.mean())} times",
        f"Of the {len(top)} highest scores, {top.sum()} are positives",
        f"precision at 50 is {top.mean():.2f}",
        f"collapses from {common:.2f} to {rare:.2f}",
        f"back to {precision_at_prevalence(0.9, 0.999, 0.001):.2f}",
    ]
