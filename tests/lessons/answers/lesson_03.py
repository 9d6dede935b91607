"""Answers to lesson 3 as learners might write them, and the numbers that its prose quotes."""

import numpy as np

from explore import load
from reference_impl import binary_counts, precision_at_prevalence, threshold_counts


def _share_styles(name, group, group_label, hit, hit_label):
    """Among the cases where `group` is `group_label`, the share where `hit` is `hit_label`."""
    return [
        f"""
def {name}(y_true, y_pred):
    part = whole = 0
    for g, h in zip({group}, {hit}):
        if g == {group_label}:
            whole += 1
            part += int(h == {hit_label})
    print("debug", part, whole)
    return part / whole if whole else 0
""",
        f"""
def {name}(y_true, y_pred):
    chosen = np.array({hit})[np.array({group}) == {group_label}]
    return np.nan_to_num(np.mean(chosen == {hit_label}))
""",
        f"""
def {name}(y_true, y_pred):
    rows = np.where(np.equal({group}, {group_label}))[0]
    try:
        return len([i for i in rows if {hit}[i] == {hit_label}]) / len(rows)
    except ZeroDivisionError:
        return 0.0
""",
    ]


RIGHT = {
    "precision": _share_styles("precision", "y_pred", 1, "y_true", 1),
    "recall": _share_styles("recall", "y_true", 1, "y_pred", 1),
    "specificity": _share_styles("specificity", "y_true", 0, "y_pred", 0),
    "false_positive_rate": _share_styles("false_positive_rate", "y_true", 0, "y_pred", 1),
    "npv": _share_styles("npv", "y_pred", 0, "y_true", 0),
    "precision_at_prevalence": [
        """
def precision_at_prevalence(se, sp, p):
    ill = 100000 * p
    healthy = 100000 - ill
    flagged = ill * se + (healthy - healthy * sp)
    return ill * se / flagged if flagged else 0
""",
        """
def precision_at_prevalence(se, sp, p):
    return np.nan_to_num(np.float64(se * p) / (se * p + (1 - sp) * (1 - p)))
""",
        """
def precision_at_prevalence(se, sp, p):
    return 0 if se * p == 0 else 1 / (1 + (1 - sp) / se * (1 - p) / p)
""",
    ],
}


def _precision(body):
    return (
        "def precision(y_true, y_pred):\n"
        f"    tp, fp, fn, tn = count_outcomes(y_true, y_pred)\n    {body}"
    )


def _at_prevalence(found, false_alarms):
    return f"""
def precision_at_prevalence(se, sp, p):
    tp, fp = {found}, {false_alarms}
    return tp / (tp + fp) if tp + fp else 0.0
"""


# Each wrong answer, after words that its message must contain.
WRONG = {
    "precision": [
        ("by itself", _precision("return tp / tp + fp if tp else 0.0")),
        ("which is recall", _precision("return tp / (tp + fn)")),
        ("0/0", _precision("return tp / (tp + fp)")),
        ("0/0", _precision("return np.float64(tp) / (tp + fp)")),
        ("0/0", _precision("if tp + fp: return tp / (tp + fp)")),
        ("tiny amount", _precision("return tp / (tp + fp + 1e-9)")),
        ("which is recall", _precision("return tp / (tp + fn + 1e-7)")),
        ("TP / (TP + TN)", _precision("return tp / (tp + tn)")),
        ("TP / (TP + FP + 1)", _precision("return tp / (tp + fp + 1)")),
        ("percentage", _precision("return 100 * tp / max(tp + fp, 1)")),
        ("2 decimal places", _precision("return round(tp / max(tp + fp, 1), 2)")),
        ("whole number", _precision("return tp // max(tp + fp, 1)")),
        ("prints", _precision("print(tp / max(tp + fp, 1))")),
        ("by itself", _precision("return tp / tp + fp")),
        ("returns text", _precision("return f'{tp / max(tp + fp, 1):.2f}'")),
        ("TN is zero", _precision("return tp / (tp + fp) if tp and tn else 0")),
        ("does not know", _precision("return TP / (TP + FP)")),
    ],
    "recall": [
        (
            "plain lists",
            "def recall(t, p): return np.sum((t == 1) & (p == 1)) / max(np.sum(t == 1), 1)",
        ),
        ("`and`", "def recall(t, p): return np.sum((t == 1) and (p == 1)) / np.sum(t)"),
        ("before `==`", "def recall(t, p): return np.sum(t == 1 & p == 1) / np.sum(t)"),
        ("`False` and `True`", "def recall(t, p): return np.dot(t, p) / max(np.sum(t), 1)"),
        ("the last case", "def recall(t, p): return np.dot(t[:-1], p[:-1]) / max(sum(t[:-1]), 1)"),
    ],
    "false_positive_rate": [
        ("1 - specificity", "def false_positive_rate(t, p): return 1 - specificity(t, p)")
    ],
    "specificity": [
        ("1 - recall", "def specificity(t, p): return 1 - recall(t, p)"),
        (
            "FP / (FP + FN)",
            "def specificity(t, p):\n    tp, tn, fp, fn = count_outcomes(t, p)\n"
            "    return tn / (tn + fp) if tn + fp else 0.0",
        ),
    ],
    "npv": [
        ("1 - precision", "def npv(t, p): return 1 - precision(t, p)"),
    ],
    "precision_at_prevalence": [
        ("1 - specificity × (1", _at_prevalence("se * p", "1 - sp * (1 - p)")),
        ("1 - sensitivity", _at_prevalence("p * se", "(1 - p) * (1 - se)")),
        (
            "whole people",
            _at_prevalence("round(1000 * se * p)", "round(1000 * (1 - sp) * (1 - p))"),
        ),
    ],
}


def quoted():
    cancer = load("cancer")
    c = binary_counts(cancer.y_true, cancer.scores >= 0.5)
    thresholds, sweep = threshold_counts(cancer.y_true, cancer.scores)
    i = np.argmax(sweep.recall >= 0.95)
    few = binary_counts(cancer.y_true, cancer.scores >= 0.97)
    assert few.precision == 1
    assert np.minimum(sweep.precision, sweep.recall).max() < 0.8
    assert np.isclose(precision_at_prevalence(0.9, 0.9, 0.1), 0.5)
    return [
        f"{sum(c)} tumours from the University of Wisconsin, of which {c.tp + c.fn} were",
        f"{c.fn} missed cancers and {c.fp} false alarms",
        f"{c.tp + c.fp} tumours, {c.tp} are malignant. That share, {c.precision:.2f}",
        f"That share, {c.recall:.2f}, is the **recall**",
        f"about {thresholds[i]:.2f}, where precision has fallen to about {sweep.precision[i]:.1f}",
        f"At 0.97 only {few.tp + few.fp} tumours",
        f"precision is perfect, and recall is {few.recall:.2f}",
        f"a precision of {cancer.y_true.mean():.2f}",
        f"a precision of {precision_at_prevalence(0.9, 0.9, 0.01):.0%}",
        f"only to {precision_at_prevalence(0.99, 0.9, 0.01):.2f}",
        f"lifts it to {precision_at_prevalence(0.9, 0.99, 0.01):.2f}",
    ]
