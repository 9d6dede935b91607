"""Answers to lesson 14 as learners might write them, and the numbers that its prose quotes."""

import numpy as np

from explore import load_people
from explore.figures.groups import wilson_interval
from reference_impl import Counts, binary_counts, precision_at_prevalence, threshold_counts

RIGHT = {
    "weighted_counts": [
        """
def weighted_counts(y_true, y_pred, weights):
    boxes = {(1, 1): 0, (0, 1): 0, (1, 0): 0, (0, 0): 0}
    for truth, flag, weight in zip(y_true, y_pred, weights):
        boxes[truth, flag] += weight
    return list(boxes.values())
""",
        """
def weighted_counts(y_true, y_pred, weights):
    t, p, w = (np.array(x, dtype=float) for x in (y_true, y_pred, weights))
    tp, fp, fn = w @ (t * p), w @ ((1 - t) * p), w @ (t * (1 - p))
    return tp, fp, fn, w.sum() - tp - fp - fn
""",
        """
def weighted_counts(y_true, y_pred, weights):
    box = 2 * np.array(y_true, dtype=int) + np.array(y_pred, dtype=int)
    return np.bincount(box, weights, minlength=4)[[3, 1, 2, 0]]
""",
    ],
    "weighted_precision": [
        """
def weighted_precision(y_true, y_pred, weights):
    flagged = np.array(y_pred) == 1
    if not flagged.any():
        return 0
    return np.average(np.array(y_true)[flagged], weights=np.array(weights)[flagged])
""",
        """
def weighted_precision(y_true, y_pred, weights):
    whole = sum(w for p, w in zip(y_pred, weights) if p)
    part = sum(w for t, p, w in zip(y_true, y_pred, weights) if t and p)
    return part / whole if whole else 0.0
""",
        """
def weighted_precision(y_true, y_pred, weights):
    tp, fp, _, _ = weighted_counts(y_true, y_pred, np.array(weights) / np.sum(weights))
    return tp / (tp + fp) if tp else 0.0
""",
    ],
    "recall_by_group": [
        """
def recall_by_group(y_true, y_pred, groups):
    flags = {name: [] for name in groups}
    for truth, flag, name in zip(y_true, y_pred, groups):
        if truth:
            flags[name].append(int(flag))
    return {name: sum(found) / len(found) if found else 0 for name, found in flags.items()}
""",
        """
def recall_by_group(y_true, y_pred, groups):
    t, p, g = map(np.array, (y_true, y_pred, groups))
    return {name: np.nan_to_num(p[(g == name) & (t == 1)].mean()) for name in set(g)}
""",
        """
def recall_by_group(y_true, y_pred, groups):
    result = {}
    for name in np.unique(groups):
        tp, _, fn, _ = weighted_counts(y_true, y_pred, np.array(groups) == name)
        result[name] = tp / max(tp + fn, 1)
    return result
""",
    ],
    "largest_gap": [
        """
def largest_gap(y_true, y_pred, groups):
    recalls = recall_by_group(y_true, y_pred, groups)
    names = {name for name, truth in zip(groups, y_true) if truth}
    return max((recalls[a] - recalls[b] for a in names for b in names), default=0)
""",
        """
def largest_gap(y_true, y_pred, groups):
    t, p, g = map(np.array, (y_true, y_pred, groups))
    recalls = [p[(g == name) & (t == 1)].mean() for name in set(g[t == 1])]
    return np.ptp(recalls) if len(recalls) >= 2 else 0.0
""",
        """
def largest_gap(y_true, y_pred, groups):
    values = []
    for name, value in recall_by_group(y_true, y_pred, groups).items():
        if any(t == 1 and g == name for t, g in zip(y_true, groups)):
            values.append(value)
    values.sort()
    return values[-1] - values[0] if values else 0.0
""",
    ],
}


def _counts(total, order="tp, fp, fn, tn"):
    return f"""
def weighted_counts(y_true, y_pred, weights):
    t, p, w = np.array(y_true) == 1, np.array(y_pred) == 1, np.array(weights)
    tp, fp, fn, tn = [{total} for box in (t & p, ~t & p, t & ~p, ~t & ~p)]
    return {order}
"""


def _precision(result):
    return f"""
def weighted_precision(y_true, y_pred, weights):
    tp, fp, fn, tn = weighted_counts(y_true, y_pred, weights)
    return {result}
"""


def _by_group(value):
    return f"""
def recall_by_group(y_true, y_pred, groups):
    t, p, g = map(np.array, (y_true, y_pred, groups))
    result = {{}}
    for name in np.unique(g):
        tp, fp, fn, tn = count_outcomes(t[g == name], p[g == name])
        result[name] = {value}
    return result
"""


def _gap(values):
    return f"""
def largest_gap(y_true, y_pred, groups):
    recalls = recall_by_group(y_true, y_pred, groups)
    values = {values}
    return max(values) - min(values) if values else 0.0
"""


# Each wrong answer, after words that its message must contain.
WRONG = {
    "weighted_counts": [
        ("counts each case once", _counts("box.sum()")),
        ("each total down", _counts("int(w[box].sum())")),
        ("TN, FP, FN, TP", _counts("w[box].sum()", "tn, fp, fn, tp")),
        ("mean weight", _counts("w[box].mean() if box.any() else 0")),
        ("plain lists", _counts("weights[box].sum()")),
        (
            "multiplies the labels",
            "def weighted_counts(t, p, w):\n"
            "    return count_outcomes(np.multiply(t, w), np.multiply(p, w))",
        ),
    ],
    "weighted_precision": [
        ("0/0", _precision("tp / (tp + fp)")),
        ("weighted recall", _precision("tp / (tp + fn) if tp + fn else 0.0")),
        ("plain number of flagged", _precision("tp / max(np.sum(y_pred), 1)")),
        ("less than 1", _precision("tp / max(tp + fp, 1)")),
        ("tiny amount", _precision("tp / (tp + fp + 1e-9)")),
    ],
    "recall_by_group": [
        ("0/0", _by_group("tp / (tp + fn)")),
        ("precision", _by_group("tp / max(tp + fp, 1)")),
        ("all the groups", _by_group("tp / max(t.sum(), 1)")),
        ("number of cases in the group", _by_group("tp / (g == name).sum()")),
        ("2 decimal places", _by_group("round(tp / max(tp + fn, 1), 2)")),
    ],
    "largest_gap": [
        ("no real positives", _gap("list(recalls.values())")),
        ("whose recall is 0", _gap("[value for value in recalls.values() if value > 0]")),
    ],
}


def _sample_claims(y_true, called):
    everyone = binary_counts(y_true, called)
    kept = np.concatenate([np.flatnonzero(y_true == 1), np.flatnonzero(y_true == 0)[::10]])
    sample = binary_counts(y_true[kept], called[kept])
    weighted = sample._replace(fp=10 * sample.fp, tn=10 * sample.tn)
    assert sample.recall == everyone.recall and round(called.mean(), 1) == 0.3
    return [
        f"{sum(everyone):,} members",
        f"Only {y_true.sum()} of these people",
        f"from {everyone.precision:.2f} to {sample.precision:.2f}",
        f"Recall stays at {sample.recall:.2f}",
        f"{weighted.precision:.3f} against {everyone.precision:.3f}",
        f"FP is {weighted.fp:,}, yet it rests on only {sample.fp} people",
        f"finds {everyone.tp} of the {y_true.sum()} positives, a recall of {everyone.recall:.2f}",
        f"finds {everyone.recall:.0%} of members",
    ]


def _group_claims(by_age):
    children, _, middle, fifties, oldest = by_age
    low, high = wilson_interval(children.tp, children.tp + children.fn)
    oldest_low, _ = wilson_interval(oldest.tp, oldest.tp + oldest.fn)
    assert children == min(by_age, key=lambda c: c.recall) == max(by_age, key=lambda c: c.accuracy)
    assert all(wilson_interval(c.tp, c.tp + c.fn)[0] > high + 0.3 for c in by_age[2:])
    assert oldest.false_positive_rate > 0.5
    rare, common = ((c.tp + c.fn) / sum(c) for c in (children, fifties))
    return [
        f"{children.tp} of the {children.tp + children.fn} children who are positive, "
        f"a recall of {children.recall:.2f}",
        f"finds only {children.recall:.0%}",
        f"highest for children, at {children.accuracy:.2f}",
        f"found {oldest.tp} of {oldest.tp + oldest.fn}",
        f"Down to {oldest_low:.2f}",
        f"as low as about {oldest_low:.0%}",
        f"at {fifties.tp} of {fifties.tp + fifties.fn}",
        f"interval, {low:.2f} to {high:.2f}",
        f"a recall of {middle.recall:.2f}, a precision of {middle.precision:.2f}",
        f"who are flagged) of {middle.false_positive_rate:.2f}",
        f"It is {rare:.0%} in one crowd and {common:.0%} in the other",
    ]


def _explorer_claims(y_true, scores):
    low, matched, high = (binary_counts(y_true, scores >= t) for t in (0.03, 0.035, 0.14))
    _, sweep = threshold_counts(y_true, scores)
    assert sweep.precision[sweep.recall >= 0.8].max() < 0.15
    assert round(matched.false_positive_rate, 2) == 0.46
    left, right = Counts(4, 19, 1, 76), Counts(20, 15, 5, 60)
    assert (left.recall, left.specificity) == (right.recall, right.specificity) == (0.8, 0.8)
    for prevalence in (0.05, 0.25):
        assert precision_at_prevalence(0.3, 1, prevalence) == 1
        assert precision_at_prevalence(0, 0.8, prevalence) == 0
    return [
        f"At 0.03, recall is {low.recall:.2f}, but precision is only {low.precision:.2f}",
        f"close at {matched.recall:.2f}, yet precision is still only {matched.precision:.2f}",
        f"precision reaches {high.precision:.2f}, and recall has fallen to {high.recall:.2f}",
        f"{left.tp} of {left.tp + left.fp} are positive, a precision of {left.precision:.2f}",
        f"{right.tp} of {right.tp + right.fp}, or {right.precision:.2f}",
        f"precision down to {precision_at_prevalence(0.8, 0, 0.25):.2f}",
    ]


def quoted():
    people = load_people()
    called = people.scores >= 0.08
    masks = [people.groups == name for name in np.unique(people.groups)]
    return [
        *_sample_claims(people.y_true, called),
        *_group_claims([binary_counts(people.y_true[mask], called[mask]) for mask in masks]),
        *_explorer_claims(people.y_true[masks[0]], people.scores[masks[0]]),
    ]
