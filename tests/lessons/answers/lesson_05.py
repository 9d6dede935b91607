"""Answers to lesson 5 as learners might write them, and the numbers that its prose quotes."""

import numpy as np

from explore import load
from reference_impl import Counts, binary_counts, threshold_counts

RIGHT = {
    "majority_baseline_accuracy": [
        "def majority_baseline_accuracy(y): return np.bincount(y).max() / len(y)",
        "def majority_baseline_accuracy(y): return 0.5 + abs(np.count_nonzero(y) / len(y) - 0.5)",
        """
from collections import Counter
def majority_baseline_accuracy(y_true):
    guess = Counter(y_true).most_common(1)[0][0]
    return len([label for label in y_true if label == guess]) / len(y_true)
""",
    ],
    "balanced_accuracy": [
        """
def balanced_accuracy(y_true, y_pred):
    t, p = np.array(y_true), np.array(y_pred)
    return np.mean([np.mean(p[t == c] == c) for c in np.unique(t)])
""",
        """
def balanced_accuracy(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    missed = fn / (tp + fn) if tp + fn else 1.0
    alarmed = fp / (tn + fp) if tn + fp else 1.0
    return 1 - 0.5 * missed - 0.5 * alarmed
""",
        """
def balanced_accuracy(y_true, y_pred):
    table = [[0, 0], [0, 0]]
    for t, p in zip(y_true, y_pred):
        table[int(t)][int(p)] += 1
    return sum(row[i] / sum(row) for i, row in enumerate(table)) / 2
""",
    ],
    "cohen_kappa": [
        """
def cohen_kappa(y_true, y_pred):
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    bottom = (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)
    return 2 * (tp * tn - fn * fp) / bottom if bottom else 0
""",
        """
def cohen_kappa(y_true, y_pred):
    t, p = np.asarray(y_true), np.asarray(y_pred)
    luck = sum(np.mean(t == c) * np.mean(p == c) for c in (0, 1))
    return 0.0 if np.isclose(luck, 1) else 1 - np.mean(t != p) / (1 - luck)
""",
        """
def cohen_kappa(y_true, y_pred):
    table = np.zeros((2, 2))
    for t, p in zip(y_true, y_pred):
        table[int(t), int(p)] += 1
    lucky = table.sum(0) @ table.sum(1) / table.sum()
    return np.nan_to_num((np.trace(table) - lucky) / (table.sum() - lucky))
""",
    ],
    "mcc": [
        "def mcc(y_true, y_pred): return np.nan_to_num(np.corrcoef(y_true, y_pred)[0, 1])",
        """
def mcc(y_true, y_pred):
    tp = fp = fn = tn = 0
    for t, p in zip(y_true, y_pred):
        if t == 1 and p == 1:
            tp += 1
        elif t == 1:
            fn += 1
        elif p == 1:
            fp += 1
        else:
            tn += 1
    bottom = np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    return (tp * tn - fp * fn) / bottom if bottom else 0.0
""",
        """
def mcc(y_true, y_pred):
    tp, fp, fn, tn = np.array(count_outcomes(y_true, y_pred)) / len(y_true)
    bottom = np.prod(np.sqrt([tp + fp, tp + fn, tn + fp, tn + fn]))
    return np.where(bottom > 0, (tp * tn - fp * fn) / bottom, 0)
""",
    ],
}


def _baseline(value):
    return f"def majority_baseline_accuracy(y):\n    return {value}"


def _metric(name, *steps):
    lines = [f"def {name}(y_true, y_pred):", "tp, fp, fn, tn = count_outcomes(y_true, y_pred)"]
    return "\n    ".join([*lines, *steps])


def _balanced(value):
    return _metric("balanced_accuracy", f"return {value}")


def _kappa(chance, value="(po - pe) / (1 - pe) if pe != 1 else 0.0"):
    steps = ["n = len(y_true)", "po = (tp + tn) / n", f"pe = {chance}", f"return {value}"]
    return _metric("cohen_kappa", *steps)


def _mcc(value, first="pass"):
    product = "d = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)"
    return _metric("mcc", first, "top = tp * tn - fp * fn", product, f"return {value}")


_LUCKY = "((tp + fn) * (tp + fp) + (tn + fp) * (tn + fn))"
_AS_NUMPY = "tp, fp, fn, tn = np.array([tp, fp, fn, tn], dtype=np.int64)"

# Each wrong answer, after words that its message must contain.
WRONG = {
    "majority_baseline_accuracy": [
        ("share of zeros", _baseline("list(y).count(0) / len(y)")),
        ("share of ones", _baseline("np.sum(y) / len(y)")),
        ("label itself", _baseline("np.argmax(np.bincount(y))")),
        ("how many", _baseline("max(np.sum(y), len(y) - np.sum(y))")),
        ("every label", _baseline("max(np.bincount(y)[0], np.bincount(y)[1]) / len(y)")),
    ],
    "balanced_accuracy": [
        ("plain accuracy", _balanced("(tp + tn) / len(y_true)")),
        ("precision and NPV", _balanced("(tp / (tp + fp) + tn / (tn + fn)) / 2")),
        ("precision and recall", _balanced("(tp / (tp + fp) + tp / (tp + fn)) / 2")),
        ("halves specificity", _balanced("tp / (tp + fn) + tn / (tn + fp) / 2")),
        ("false positive rate", _balanced("0.5 * (tp / (tp + fn) + fp / (tn + fp))")),
        ("tiny amount", _balanced("(tp / (tp + fn + 1e-8) + tn / (tn + fp + 1e-8)) / 2")),
    ],
    "cohen_kappa": [
        ("0.5", _kappa("1 / 2")),
        ("0.62", _kappa("0.2 * 0.3 + 0.8 * 0.7")),
        ("majority baseline", _kappa("majority_baseline_accuracy(y_true)")),
        ("number of cases", _kappa(f"{_LUCKY} / n")),
        ("products of counts", _kappa(f"{_LUCKY} / n * n")),
        ("on the positives", _kappa("np.mean(y_true) * np.mean(y_pred)")),
        ("0/0", _kappa(f"{_LUCKY} / n**2", "(po - pe) / (1 - pe)")),
        ("2 × chance", _kappa(f"{_LUCKY} / n**2", "(po - pe) / 1 - pe")),
        ("returns 1", _kappa(f"{_LUCKY} / n**2", "1.0 if po == 1 else (po - pe) / (1 - pe)")),
    ],
    "mcc": [
        ("very long", _mcc("top / np.sqrt(d) if d else 0.0", _AS_NUMPY)),
        ("very long", _mcc("top / d**0.5 if d > 0 else 0.0", _AS_NUMPY)),
        ("very long", _mcc("top / math.sqrt(d) if d else 0.0", f"import math; {_AS_NUMPY}")),
        ("hundreds", _mcc("top / np.sqrt(d) if d else 0.0", _AS_NUMPY.replace("64", "32"))),
        ("one class, nor", _mcc("top / np.sqrt(d)", _AS_NUMPY)),
        ("0/0", _mcc("top / d**0.5")),
        ("0/0", _mcc("top / np.sqrt(d)")),
        ("without its square root", _mcc("top / d if d else 0")),
        ("half the product", _mcc("top / (d**1 / 2) if d else 0")),
        ("only FP × FN", _mcc("tp * tn - fp * fn / d**0.5 if d else 0")),
        ("tiny amount", _mcc("top / (d**0.5 + 1e-9)")),
        ("never negative", _mcc("(top**2 / d) ** 0.5 if d else 0")),
    ],
}


def quoted():
    health = load("health")
    usual, *tried = (
        binary_counts(health.y_true, health.scores >= t) for t in (0.5, 0.01, 0.05, 0.1, 0.2)
    )
    assert usual.tp == 0
    for metric, best in [("balanced_accuracy", 0), ("f1", 2), ("mcc", 2), ("kappa", 2)]:
        assert np.argmax([getattr(c, metric) for c in tried]) == best
    _, sweep = threshold_counts(health.y_true, health.scores)
    assert (sweep.fp + sweep.fn).min() >= usual.fn
    low, ten = tried[0], Counts(1, 2, 1, 6)
    second = Counts(1, 0, 1, 8)
    assert np.isclose(np.corrcoef(health.y_true, health.scores >= 0.01)[0, 1], low.mcc)
    start, no_tn = Counts(40, 10, 10, 40), Counts(40, 10, 10, 0)
    return [
        f"{usual.accuracy:.1%} accurate",
        f"{sum(usual):,} yearly records from a health insurance study, of which {usual.fn} are",
        f"It makes {usual.fp + usual.fn} mistakes",
        f"The model scores {low.balanced_accuracy:.2f}",
        f"6/8 is {ten.balanced_accuracy:.3f}",
        f"0.08 / 0.38 = {ten.kappa:.2f}",
        f"Its accuracy is {second.accuracy}",
        f"Higher, at {(second.accuracy - second.kappa) / (1 - second.kappa):.2f}",
        f"Its kappa is {second.kappa:.3f}",
        f"3 × 7 × 2 × 8 = {3 * 7 * 2 * 8}",
        f"4 / √336 = {ten.mcc:.2f}",
        f"precision is only {low.precision:.2f}. It hardly minds the {low.fp:,} false alarms",
        f"where MCC is {tried[2].mcc:.2f}",
        f"stays at {no_tn.f1:.2f}, while MCC falls from {start.mcc:.2f} to −{-no_tn.mcc:.2f}",
        f"an F1 of {Counts(95, 5, 0, 0).f1:.2f}",
    ]
