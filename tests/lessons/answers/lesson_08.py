"""Answers to lesson 8 as learners might write them, and the numbers that its prose quotes."""

import numpy as np

from explore import RocBuilder, load, load_jobs
from reference_impl import binary_counts, roc_auc_score, roc_curve, threshold_counts
from tests.lessons.course import notebook

_SWEEP = """
def roc_points(y_true, scores):
    fpr, tpr = [0], [0]
    for t in sorted(set(scores), reverse=True):
        tp, fp, fn, tn = count_outcomes(y_true, [s >= t for s in scores])
        fpr.append(fp / (fp + tn))
        tpr.append(tp / (tp + fn))
    return fpr, tpr
"""
_STRIPS = """
def trapezoid_area(x, y):
    total = 0
    for i in range(len(x) - 1):
        total += (x[i + 1] - x[i]) * (y[i] + y[i + 1]) / 2
    return total
"""
_RANKS = """
def roc_auc(y_true, scores):
    y, s = np.array(y_true, dtype=bool), np.array(scores)
    ranks = np.array([(s < v).sum() + ((s == v).sum() + 1) / 2 for v in s])
    p, n = y.sum(), (~y).sum()
    return (ranks[y].sum() - p * (p + 1) / 2) / (p * n)
"""
_CASE_BY_CASE = """
def roc_auc(y_true, scores):
    y = np.array(y_true, dtype=int)[np.argsort(-np.array(scores), kind="stable")]
    tpr, fpr = np.cumsum(y) / y.sum(), np.cumsum(1 - y) / (1 - y).sum()
    return trapezoid_area(np.append(0, fpr), np.append(0, tpr))
"""
_GAME = """
def auc_by_pairs(y_true, scores):
    pos = [s for s, y in zip(scores, y_true) if y]
    neg = [s for s, y in zip(scores, y_true) if not y]
    won = 0
    for p in pos:
        for n in neg:
            if p > n:
                won += 1
            elif p == n:
                won += 0.5
    return won / (len(pos) * len(neg))
"""
_EACH_CLASS = """
def roc_auc_ovr(y_true, score_matrix):
    y, m = np.array(y_true), np.array(score_matrix)
    aucs = [roc_auc((y == c).astype(int), m[:, c]) for c in np.unique(y)]
    return sum(aucs) / len(aucs)
"""

RIGHT = {
    "roc_points": [
        _SWEEP,
        """
def roc_points(y_true, scores):
    order = np.argsort(scores)[::-1]
    y, s = np.array(y_true, dtype=int)[order], np.array(scores)[order]
    ends = np.append(np.where(np.diff(s))[0], len(s) - 1)
    tp, fp = np.cumsum(y)[ends], np.cumsum(1 - y)[ends]
    return np.r_[0, fp] / fp[-1], np.r_[0, tp] / tp[-1]
""",
        """
def roc_points(y_true, scores):
    y, s = np.array(y_true), np.array(scores)
    flags = s >= np.append(np.inf, np.unique(s)[::-1])[:, None]
    return np.array([1 - (~flags[:, y == 0]).mean(axis=1), flags[:, y == 1].mean(axis=1)])
""",
    ],
    "trapezoid_area": [
        _STRIPS,
        "def trapezoid_area(x, y): return np.diff(x) @ np.convolve(y, [0.5, 0.5], 'valid')",
        """
def trapezoid_area(x, y):
    sides = zip(x, x[1:], y, y[1:])
    return sum((b - a) * min(c, d) + (b - a) * abs(d - c) / 2 for a, b, c, d in sides)
""",
    ],
    "roc_auc": [
        "def roc_auc(y_true, scores): return trapezoid_area(*roc_points(y_true, scores))",
        "def roc_auc(y, s): return 1 - trapezoid_area(*roc_points(y, s)[::-1])",
        _RANKS,
    ],
    "auc_by_pairs": [
        _GAME,
        """
def auc_by_pairs(y_true, scores):
    y, s = np.array(y_true), np.array(scores)
    gap = s[y == 1][:, None] - s[y == 0]
    return np.where(gap > 0, 1, np.where(gap == 0, 0.5, 0)).mean()
""",
        """
def auc_by_pairs(y, s):
    pairs = [(i, j) for i in range(len(y)) for j in range(len(y)) if y[i] == 1 and y[j] == 0]
    return sum(1 if s[i] > s[j] else 0.5 * (s[i] == s[j]) for i, j in pairs) / len(pairs)
""",
    ],
    "roc_auc_ovr": [
        _EACH_CLASS,
        """
def roc_auc_ovr(y_true, score_matrix):
    total, classes = 0, len(score_matrix[0])
    for k in range(classes):
        labels = [1 if y == k else 0 for y in y_true]
        total += auc_by_pairs(labels, [row[k] for row in score_matrix]) / classes
    return total
""",
        """
def roc_auc_ovr(y_true, score_matrix):
    one_hot = np.eye(max(y_true) + 1)[y_true]
    return np.mean(list(map(roc_auc, one_hot.T, np.transpose(score_matrix))))
""",
    ],
}

# Each wrong answer, after words that its message must contain.
WRONG = {
    "roc_points": [
        ("lacks its first point", _SWEEP.replace("[0], [0]", "[], []")),
        ("one step behind", _SWEEP.replace(">=", ">")),
        ("runs backwards", _SWEEP.replace(", reverse=True", "")),
        ("repeats a point", _SWEEP.replace("set(scores)", "scores")),
        ("(1, 1) twice", _SWEEP.replace("return fpr, tpr", "return fpr + [1], tpr + [1]")),
        ("rates first", _SWEEP.replace("return fpr, tpr", "return tpr, fpr")),
        ("flags that are wrong", _SWEEP.replace("(fp + tn)", "(fp + tp)")),
        ("pair for each", _SWEEP.replace("return fpr, tpr", "return list(zip(fpr, tpr))")),
        ("jumbled", _SWEEP.replace("sorted(set(scores), reverse=True)", "set(scores)")),
        ("equal each threshold", _SWEEP.replace(">=", "==")),
        (
            "FN where the rates need FP",
            _SWEEP.replace("tp, fp, fn, tn", "tp, fn, fp, tn")
            .replace("(fp + tn)", "max(fp + tn, 1)")
            .replace("(tp + fn)", "max(tp + fn, 1)"),
        ),
        ("tiny amount", _SWEEP.replace("tp + fn", "tp + fn + 1e-9")),
    ],
    "trapezoid_area": [
        ("twice the area", _STRIPS.replace(" / 2", "")),
        ("left side", _STRIPS.replace("(y[i] + y[i + 1]) / 2", "y[i]")),
        ("half of the right", _STRIPS.replace("y[i + 1]) / 2", "y[i + 1] / 2)")),
        ("last strip alone", _STRIPS.replace("+=", "=")),
        ("wrong sign", _STRIPS.replace("x[i + 1] - x[i]", "x[i] - x[i + 1]")),
        ("back to the first", _STRIPS.replace("len(x) - 1", "-1, len(x) - 1")),
        ("plain lists", "def trapezoid_area(x, y): return sum(np.diff(x) * (y[1:] + y[:-1]) / 2)"),
    ],
    "roc_auc": [
        ("1 minus the AUC", "def roc_auc(y, s): return trapezoid_area(*roc_points(y, s)[::-1])"),
        ("earlier row", _CASE_BY_CASE),
        ("1 minus the AUC", _CASE_BY_CASE.replace("-np.array", "np.array")),
        ("true positive rates", "def roc_auc(y, s): return np.mean(roc_points(y, s)[1])"),
        ("at least 0.5", _RANKS.replace("np.array(scores)", "np.array(scores) >= 0.5")),
        ("rounds a value", _RANKS.replace("np.array(scores)", "np.round(scores, 4)")),
        (
            "100 evenly spaced",
            """
def roc_auc(y_true, scores):
    y, s = np.array(y_true), np.array(scores)
    cuts = np.linspace(1, 0, 100)
    fpr, tpr = ([np.mean(s[y == c] >= t) for t in cuts] for c in (0, 1))
    return trapezoid_area(fpr, tpr)
""",
        ),
    ],
    "auc_by_pairs": [
        ("no credit", _GAME.replace("won += 0.5", "pass")),
        ("full credit", _GAME.replace("p > n", "p >= n")),
        ("1 minus the AUC", _GAME.replace("p > n", "p < n")),
        ("number of cases", _GAME.replace("len(pos) * len(neg)", "len(pos) + len(neg)")),
        ("then multiplies", _GAME.replace("(len(pos) * len(neg))", "len(pos) * len(neg)")),
        ("every pair that", _GAME.replace("elif p == n", "else")),
        ("last positive", _GAME.replace("for p in pos:", "for p in pos:\n        won = 0")),
        (
            "second against the second",
            _GAME.replace("p in pos", "p, n in zip(pos, neg)").replace("in neg", "in [n]"),
        ),
        ("one and a half", _GAME.replace("p > n", "p >= n").replace("elif", "if")),
        ("very close", _GAME.replace("p == n", "np.isclose(p, n)")),
    ],
    "roc_auc_ovr": [
        ("sum of the classes", _EACH_CLASS.replace(" / len(aucs)", "")),
        ("weights each", _EACH_CLASS.replace("sum(aucs) / len(aucs)", "np.mean(np.take(aucs, y))")),
        ("last class", _EACH_CLASS.replace("np.unique(y)", "range(y.max())")),
        ("1 minus", _EACH_CLASS.replace("y == c", "y != c")),
        ("which class has the highest", _EACH_CLASS.replace("m[:, c]", "m.argmax(1) == c")),
        ("takes row `k`", _EACH_CLASS.replace("m[:, c]", "m[c]")),
        ("class 1 as positive", _EACH_CLASS.replace("(y == c).astype(int)", "y")),
        ("plain lists", _EACH_CLASS.replace("np.array(score_matrix)", "score_matrix")),
    ],
}


def _examples():
    """The small data sets, as the lesson's own cells define them."""
    namespace = {"np": np}
    for cell in notebook("08_roc_auc").cells:
        if cell.is_code and "_labels = " in cell.source:
            exec(cell.source.rpartition("\n")[0], namespace)
    return namespace


def quoted():
    spam, jobs, small = load("spam"), load_jobs(), _examples()
    low, high = (binary_counts(spam.y_true, spam.scores >= cut) for cut in (0.2, 0.7))
    area = roc_auc_score(spam.y_true, spam.scores)
    fawcett = small["fawcett_labels"], small["fawcett_scores"]
    _, walk = threshold_counts(*fawcett)
    builder = RocBuilder(*fawcett)
    builder.step = 20
    six = roc_auc_score(small["six_labels"], small["six_scores"])
    abnormal, ratings = small["scan_labels"] == 1, small["scan_ratings"]
    columns = zip(jobs.labels, jobs.score_matrix.T, strict=True)
    each = [roc_auc_score(jobs.y_true == label, column) for label, column in columns]
    fast, long = (roc_curve(jobs.y_true == jobs.labels[k], jobs.score_matrix[:, k]) for k in (0, 3))
    gap = np.interp(long[0], *fast[:2]) - long[1]
    assert gap.min() < -0.02 and gap.max() > 0.02
    assert min(each[0], each[3]) > max(each[1:3])
    return [
        f"catches {low.recall:.0%} of spam, and the other only {high.recall:.0%}",
        f"{len(spam.y_true):,} emails, of which {spam.y_true.sum():,} are spam",
        f"{low.false_positive_rate:.0%} of wanted email, against {high.false_positive_rate:.0%}",
        f"a TPR of {walk.recall[walk.fp == 0].max()} before",
        f"costs {walk.fp[walk.fn == 0].min()} false alarms",
        f"shows {100 * builder.area:.0f} of the 100",
        f"The total is {9 * six:g}/9, or {six:.2f}",
        f"it has {9 * six:g} points out of 9",
        f"A few emails score exactly {spam.scores.max():g}",
        f"rated {len(ratings)} scans",
        f"The AUC is {roc_auc_score(abnormal, ratings):.3f}",
        f"report {(ratings[abnormal, None] > ratings[~abnormal]).mean():.3f}",
        f"has an AUC of {area:.2f}. What",
        f"{area:.2f} becomes {roc_auc_score(spam.y_true, 1 - spam.scores):.2f}",
        f"{len(jobs.y_true):,} computing jobs",
        f"four AUCs, {np.mean(each):.2f}",
    ]
