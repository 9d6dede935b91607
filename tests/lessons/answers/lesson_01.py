"""Answers to lesson 1 as learners might write them, and the numbers that its prose quotes."""

from explore import load
from reference_impl import Counts, binary_counts
from tests.lessons.course import defined, notebook

LABELS = {
    "true_positives": (1, 1),
    "false_positives": (0, 1),
    "false_negatives": (1, 0),
    "true_negatives": (0, 0),
}


def _on_arrays(name, value):
    return f"def {name}(t, p):\n    t, p = np.array(t), np.array(p)\n    return {value}"


def _loop(name, condition, step="n += 1", result="n"):
    return f"""
def {name}(y_true, y_pred):
    n = 0
    for t, p in zip(y_true, y_pred):
        if {condition}:
            {step}
    return {result}
"""


def _count_styles(name, truth, prediction):
    return [
        _loop(name, f"t == {truth} and p == {prediction}"),
        _loop(name, f"{'' if truth else 'not '}t and {'' if prediction else 'not '}p"),
        f"def {name}(t, p): return list(zip(t, p)).count(({truth}, {prediction}))",
        _on_arrays(name, f"len(np.where(np.logical_and(t == {truth}, p == {prediction}))[0])"),
        _on_arrays(name, f"float(sum(p[t == {truth}] == {prediction}))"),
    ]


RIGHT = {
    "count_positives": [
        "def count_positives(y): return sum(y)",
        "def count_positives(y): return list(y).count(1)",
        "def count_positives(y): return len([label for label in y if label == 1])",
        "def count_positives(y): return np.count_nonzero(y)",
    ],
    **{name: _count_styles(name, *labels) for name, labels in LABELS.items()},
    "accuracy": [
        _on_arrays("accuracy", "np.mean(t == p)"),
        _loop("accuracy", "t == p", result="n / len(y_true)"),
        _loop("accuracy", "t == p", step="n += 1 / len(y_true)"),
        _on_arrays("accuracy", "1 - np.abs(t.astype(float) - p).mean()"),
    ],
    "error_rate": [
        _on_arrays("error_rate", "np.mean(t != p)"),
        _loop("error_rate", "t != p", result="n / len(y_true)"),
        _on_arrays("error_rate", "(false_positives(t, p) + false_negatives(t, p)) / t.size"),
    ],
}


def _from_counts(name, value):
    return f"""
def {name}(t, p):
    tp, fp, fn, tn = {", ".join(f"{count}(t, p)" for count in LABELS)}
    return {value}
"""


# Each wrong answer, after words that its message must contain.
WRONG = {
    "count_positives": [
        ("the 0s as well", "def count_positives(y): return len(y)"),
        ("prints", "def count_positives(y): print(np.sum(y))"),
        ("list method", "def count_positives(y): return y.count(1)"),
        ("on every input", "def count_positives(y): return np.sum([1, 0, 0, 1, 1])"),
        ("plain lists", "def count_positives(y): return np.sum(y == 1)"),
    ],
    "true_positives": [
        ("plain lists", "def true_positives(t, p): return np.sum((t == 1) & (p == 1))"),
        ("`and`", _on_arrays("true_positives", "np.sum((t == 1) and (p == 1))")),
        ("before `==`", _on_arrays("true_positives", "np.sum(t == 1 & p == 1)")),
        ("all cases", _on_arrays("true_positives", "len((t == 1) & (p == 1))")),
        ("`1` on every input", _on_arrays("true_positives", "len(np.where((t == 1) & (p == 1)))")),
        ("uint8", _on_arrays("true_positives", "np.dot(t * 1, p * 1)")),
        ("`False` and `True`", _on_arrays("true_positives", "np.sum(t + p == 2)")),
        ("every right prediction", _loop("true_positives", "t == p")),
        ("however many", _loop("true_positives", "t and p", step="n =+ 1")),
    ],
    "false_positives": [
        ("`0 & y_pred` first", _on_arrays("false_positives", "np.sum(t == 0 & p == 1)")),
        ("the false negatives", _loop("false_positives", "t == 1 and p == 0")),
        ("every wrong prediction", _loop("false_positives", "t != p")),
        ("`0` on every input", _loop("false_positives", "t == 0 & p == 1")),
        ("only one of those", _loop("false_positives", "t == 0 or p == 1")),
        ("cancels", _on_arrays("false_positives", "p.sum() - t.sum()")),
        ("`False` and `True`", _on_arrays("false_positives", "np.sum(p - t == 1)")),
    ],
    "false_negatives": [
        ("cancels", _on_arrays("false_negatives", "max(0, t.sum() - p.sum())")),
        ("cancels", _on_arrays("false_negatives", "abs(t.sum() - p.sum())")),
        ("the false positives", _loop("false_negatives", "t == 0 and p == 1")),
        ("the true negatives", _loop("false_negatives", "t == 1 & p == 0")),
        ("whatever the truth", _loop("false_negatives", "p == 0")),
        ("each case", _on_arrays("false_negatives", "(t == 1) & (p == 0)")),
        ("number of cases", _on_arrays("false_negatives", "np.mean((t == 1) & (p == 0))")),
    ],
    "true_negatives": [
        ("-2 for every other", _on_arrays("true_negatives", "np.sum(~t & ~p)")),
        ("only one of those", _loop("true_negatives", "not (t and p)")),
        ("whatever was predicted", _loop("true_negatives", "t == 0 & p == 0")),
        ("the false negatives", _loop("true_negatives", "t and p == 0")),
        ("`and`", _on_arrays("true_negatives", "np.sum(not t and not p)")),
    ],
    "accuracy": [
        ("plain lists", "def accuracy(t, p): return np.mean(t == p)"),
        ("only TN", _from_counts("accuracy", "tp + tn / len(t)")),
        ("by TP alone", _from_counts("accuracy", "(tp + tn) / tp + tn + fp + fn")),
        ("that are true positives", _from_counts("accuracy", "tp / len(t)")),
        ("percentage", _from_counts("accuracy", "100 * (tp + tn) / len(t)")),
        ("2 decimal places", _from_counts("accuracy", "round((tp + tn) / len(t), 2)")),
        ("not their share", _loop("accuracy", "t == p")),
        ("0 otherwise", _on_arrays("accuracy", "float(list(t) == list(p))")),
    ],
    "error_rate": [
        ("not wrong", _on_arrays("error_rate", "np.mean(t == p)")),
        ("100 minus", "def error_rate(t, p): return 100 - accuracy(t, p)"),
        ("a function itself", "def error_rate(t, p): return 1 - accuracy"),
        ("cancels", _on_arrays("error_rate", "np.mean(t - p)")),
        ("`False` and `True`", _on_arrays("error_rate", "np.mean(np.abs(t - p))")),
        ("only FN", _from_counts("error_rate", "fp + fn / len(t)")),
    ],
}


def quoted():
    spam, health = (
        binary_counts(data.y_true, data.scores >= 0.5) for data in map(load, ["spam", "health"])
    )
    assert any(f"counts={tuple(spam)}" in cell.source for cell in notebook("01_outcomes").cells)
    assert defined("01_outcomes", "false_positives_after_swap") == spam.fn
    assert health.tp == 0
    ten = binary_counts([1, 0, 0, 1, 0, 1, 0, 1, 0, 1], [1, 0, 1, 0, 0, 1, 0, 0, 0, 1])
    return [
        f"right {Counts(0, 0, 10, 9990).accuracy:.1%} of the time",
        f"{sum(spam):,} emails, of which {spam.tp + spam.fn:,} are spam",
        f"flags {spam.fp} real emails and lets {spam.fn} spam emails through",
        f"{ten.tp} true positives, {ten.fp} false positive, {ten.fn} false negatives and {ten.tn}",
        f"accuracy is {ten.accuracy} and the error rate is {1 - ten.accuracy:.1f}",
        f"The rival scores {Counts(10, 50, 0, 9940).accuracy}",
        f"falls to {Counts(0, 0, 10, 90).accuracy} when TN is 90",
        f"to {Counts(0, 0, 10, 10).accuracy} when TN is 10",
        f"{sum(health):,} yearly records",
        f"In {health.fn} of them",
        f"Its accuracy is {health.accuracy:.1%}",
        f"it is {(spam.tn + spam.fp) / sum(spam):.2f}, so the spam filter's {spam.accuracy:.2f}",
    ]
