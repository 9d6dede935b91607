"""Answers to lesson 7 as learners might write them, and the numbers that its prose quotes."""

import numpy as np

from explore import load
from reference_impl import binary_counts, threshold_counts

RIGHT = {
    "apply_threshold": [
        "def apply_threshold(s, t): return [1 if x >= t else 0 for x in s]",
        "def apply_threshold(s, t): return np.where(np.less(s, t), 0.0, 1.0)",
        "def apply_threshold(s, t): return np.array(s) - t >= 0",
    ],
    "counts_at_thresholds": [
        """
def counts_at_thresholds(y, s, cuts):
    rows = []
    for cut in cuts:
        row = [0, 0, 0, 0]
        for label, score in zip(y, s):
            row[(0 if score >= cut else 2) + (0 if label else 1)] += 1
        rows.append(row)
    return rows
""",
        """
def counts_at_thresholds(y, s, cuts):
    y, flags = np.array(y, int), (np.array(s) >= np.array(cuts)[:, None]).astype(int)
    return np.column_stack([flags @ y, flags @ (1 - y), (1 - flags) @ y, (1 - flags) @ (1 - y)])
""",
        """
def counts_at_thresholds(y, s, cuts):
    y, s = np.array(y, bool), np.array(s)
    fn, tn = np.searchsorted(np.sort(s[y]), cuts), np.searchsorted(np.sort(s[~y]), cuts)
    return list(zip(y.sum() - fn, (~y).sum() - tn, fn, tn))
""",
    ],
    "best_f1_threshold": [
        """
def best_f1_threshold(y, s):
    best, best_f1 = None, 0
    for cut in sorted(set(s), reverse=True):
        tp, fp, fn, tn = count_outcomes(y, [x >= cut for x in s])
        p, r = tp / (tp + fp), tp / (tp + fn)
        f1 = 2 * p * r / (p + r) if tp else 0
        if f1 > best_f1:
            best, best_f1 = cut, f1
    return best
""",
        """
def best_f1_threshold(y, s):
    y, s = np.array(y, int), np.array(s)
    return max(s, key=lambda cut: y[s >= cut].sum() / (y.sum() + np.sum(s >= cut)))
""",
        """
def best_f1_threshold(y, s):
    tp, fp, fn, tn = np.array(counts_at_thresholds(y, s, s)).T
    return float(s[np.argsort(tp / (tp + (fp + fn) / 2))[-1]])
""",
    ],
    "threshold_for_recall": [
        """
def threshold_for_recall(y, s, target):
    for cut in sorted(s, reverse=True):
        tp, fp, fn, tn = count_outcomes(y, apply_threshold(s, cut))
        if 1 - fn / (tp + fn) >= target:
            return cut
""",
        """
def threshold_for_recall(y, s, target):
    found = np.sort(np.array(s)[np.array(y) == 1])[::-1]
    return found[int(np.ceil(target * len(found))) - 1]
""",
        """
def threshold_for_recall(y, s, target):
    order = np.argsort(s)[::-1]
    return np.array(s)[order][np.argmax(np.cumsum(np.array(y)[order]) >= target * sum(y))]
""",
    ],
    "cheapest_threshold": [
        """
def cheapest_threshold(y, s, cost_fp, cost_fn):
    best, lowest = float("inf"), cost_fn * sum(y)
    for cut in s:
        cost = sum(cost_fn * (x < cut) if label else cost_fp * (x >= cut) for label, x in zip(y, s))
        if cost <= lowest:
            best, lowest = cut, cost
    return best
""",
        """
def cheapest_threshold(y, s, cost_fp, cost_fn):
    cuts = [np.inf, *np.unique(s)[::-1]]
    return cuts[(np.array(counts_at_thresholds(y, s, cuts)) @ [0, cost_fp, cost_fn, 0]).argmin()]
""",
        """
def cheapest_threshold(y, s, cost_fp, cost_fn):
    def mean_cost(cut):
        tp, fp, fn, tn = count_outcomes(y, np.array(s) >= cut)
        return (fp + fn * cost_fn / cost_fp) / len(y)
    return min(set(s) | {np.inf}, key=mean_cost)
""",
    ],
}


def _search(
    name, merit, cuts="np.unique(s)", flag=">=", better=">", result="best", start="-np.inf"
):
    rest = ", cost_fp, cost_fn" if name == "cheapest_threshold" else ""
    return f"""
def {name}(y, s{rest}):
    best, top = None, {start}
    for cut in {cuts}:
        tp, fp, fn, tn = count_outcomes(y, np.array(s) {flag} cut)
        if {merit} {better} top:
            best, top = cut, {merit}
    return {result}
"""


def _f1(merit="2 * tp / (2 * tp + fp + fn)", **changes):
    return _search("best_f1_threshold", merit, **changes)


def _cost(merit="-(cost_fp * fp + cost_fn * fn)", cuts="[*np.unique(s), np.inf]", **changes):
    return _search("cheapest_threshold", merit, cuts, **changes)


def _recall(test, cuts="np.unique(s)[::-1]", result="cut"):
    return f"""
def threshold_for_recall(y, s, target):
    for cut in {cuts}:
        tp, fp, fn, tn = count_outcomes(y, apply_threshold(s, cut))
        if {test}:
            return {result}
"""


def _rows(row, cuts="cuts"):
    return f"def counts_at_thresholds(y, s, cuts): return [{row} for cut in {cuts}]"


# Each wrong answer, after words that its message must contain.
WRONG = {
    "apply_threshold": [
        ("equals the threshold", "def apply_threshold(s, t): return [int(x > t) for x in s]"),
        ("cuts at 0.5", "def apply_threshold(s, t): return np.where(np.array(s) >= 0.5, 1, 0)"),
        ("plain lists", "def apply_threshold(s, t): return (s >= t).astype(int)"),
        ("no 0s", "def apply_threshold(s, t): return [1 for x in s if x >= t]"),
        ("first score", "def apply_threshold(s, t):\n for x in s: return 1 if x >= t else 0"),
        ("scores that reach", "def apply_threshold(s, t): return [x for x in s if x >= t]"),
        (
            "above 1",
            "def apply_threshold(s, t):\n s = np.array(s)\n"
            " s[s >= t] = 1\n s[s < t] = 0\n return s",
        ),
    ],
    "counts_at_thresholds": [
        ("equals the threshold", _rows("count_outcomes(y, np.array(s) > cut)")),
        ("TP, FN, FP, TN", _rows("count_outcomes(apply_threshold(s, cut), y)")),
        ("lowest threshold up", _rows("count_outcomes(y, np.array(s) >= cut)", "sorted(cuts)")),
        (
            "rows and columns",
            _rows("count_outcomes(y, np.array(s) >= cut)").replace(
                "return ", "return np.transpose("
            )
            + ")",
        ),
        ("no score below 1", _rows("count_outcomes(y, s)")),
        ("counts at 0.5", _rows("count_outcomes(y, apply_threshold(s, 0.5))")),
    ],
    "best_f1_threshold": [
        ("highest F1 itself", _f1(result="top")),
        ("threshold and the highest F1", _f1(result="best, top")),
        ("highest score", _f1(result="cut")),
        ("were not flagged", _f1(flag=">")),
        ("were not flagged", _f1(flag=">", better=">=")),
        ("tries only", _f1(cuts="np.linspace(0, 1, 101)")),
        ("best accuracy", _f1("(tp + tn) / len(y)")),
        ("the lowest score", _f1(cuts="np.unique(s)[1:]")),
    ],
    "threshold_for_recall": [
        ("lowest score", _recall("tp / (tp + fn) >= target", "np.unique(s)")),
        ("equals the target", _recall("tp / (tp + fn) > target")),
        ("last entry", _recall("tp / (tp + fn) >= target", "s[::-1]")),
        ("first entry", _recall("tp / (tp + fn) >= target", "s")),
        ("holds precision", _recall("tp / (tp + fp) >= target")),
        ("only if its recall equals", _recall("tp / (tp + fn) == target")),
        ("recall that is reached", _recall("tp / (tp + fn) >= target", result="tp / (tp + fn)")),
    ],
    "cheapest_threshold": [
        ("flagging nobody costs less", _cost(cuts="sorted(set(s))")),
        ("flagging nobody is cheapest", _cost(cuts="[*s, max(s) + 1]")),
        ("`cost_fn` for a false alarm", _cost("-(cost_fp * fn + cost_fn * fp)")),
        ("fewest mistakes", _cost("-(fp + fn)")),
        ("lowest cost itself", _cost(result="-top")),
        ("worst threshold", _cost("cost_fp * fp + cost_fn * fn")),
        ("very large", _cost(start="-999999")),
    ],
}


def quoted():
    cancer, spam = load("cancer"), load("spam")
    half = binary_counts(cancer.y_true, cancer.scores >= 0.5)
    cuts, sweep = threshold_counts(cancer.y_true, cancer.scores)
    best, enough, cheap = (
        sweep.f1.argmax(),
        np.argmax(sweep.recall >= 0.9),
        sweep.cost(1, 5).argmin(),
    )
    spam_cuts, mail = threshold_counts(spam.y_true, spam.scores)
    strict = mail.cost(10, 1).argmin()
    nearby = threshold_counts(
        spam.y_true, spam.scores, spam_cuts[strict] + np.array([-0.05, 0.05])
    )[1]
    assert nearby.cost(10, 1).max() < 1.1 * mail.cost(10, 1).min()
    meet = np.abs(sweep.fp - sweep.fn).argmin()
    assert np.ptp(cancer.scores[cancer.y_true == 1]) > 0.8
    six_cuts, six = threshold_counts([0, 1, 0, 1, 0, 1], [0.2, 0.4, 0.6, 0.7, 0.8, 0.9])
    return [
        f"misses {half.fn} of {half.tp + half.fn} cancers",
        f"misses {half.fn} cancers and raises {half.fp} false alarms",
        f"Below, at about {cuts[meet]:.2f}",
        f"scores of {sum(half)} real tumours",
        f"{sweep.f1[best]:.2f} near a threshold of {cuts[best]:.2f}, against {half.f1:.3f} at 0.5",
        f"about {cuts[enough]:.2f}, with {sweep.fp[enough]} false alarms",
        f"where there were {half.fp}",
        f"the cost is {half.cost(1, 5):.0f}. At {cuts[cheap]} it is {sweep.cost(1, 5)[cheap]:.0f}",
        f"fall from {half.fn} to {sweep.fn[cheap]}",
        f"rise from {half.fp} to {sweep.fp[cheap]}",
        f"scores {len(spam.y_true):,} emails",
        f"about {spam_cuts[strict]:.3f}, where {1 - mail.recall[strict]:.0%} of the spam",
        f"the cheapest is about {spam_cuts[mail.cost(1, 1).argmin()]:.2f}",
        *(
            f"| {cut} | {six.tp[i]} | {six.fp[i]} | {six.fn[i]} "
            f"| {six.recall[i]:.2f} | {six.precision[i]:.2f} |"
            for i, cut in enumerate(six_cuts)
        ),
    ]
