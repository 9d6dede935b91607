"""Answers to lesson 2 as learners might write them, and the numbers that its prose quotes."""

import numpy as np

from explore import load, load_jobs
from reference_impl import binary_counts, confusion_matrix
from tests.lessons.course import defined


def _function(header, *lines):
    return "\n    ".join([f"def {header}:", *lines])


def _binary(*lines):
    return _function("binary_confusion_matrix(t, p)", *lines)


def _tally(
    classes="sorted(set(t) | set(p)) if labels is None else labels",
    start="np.zeros((len(c), len(c)), dtype=int)",
    step="m[c.index(a)][c.index(b)] += 1",
):
    return _function(
        "confusion_matrix(t, p, labels=None)",
        f"c = list({classes})",
        f"m = {start}",
        f"for a, b in zip(t, p): {step}",
        "return m",
    )


def _by_masks(classes):
    return _function(
        "confusion_matrix(t, p, labels=None)",
        f"c = {classes}",
        "return [[np.sum((np.array(t) == a) & (np.array(p) == b)) for b in c] for a in c]",
    )


def _shares(*lines):
    return _function("normalize_rows(m)", *lines)


def _pair(*lines):
    return _function("most_confused_pair(m)", *lines)


def _search(condition, columns="range(len(m))"):
    return _pair(
        "best, pair = 0, (0, 1)",
        "for i in range(len(m)):",
        f"    for j in {columns}:",
        f"        if {condition}: best, pair = m[i][j], (i, j)",
        "return pair",
    )


_COUNTS = "tp, fp, fn, tn = count_outcomes(t, p)"
_FLOATS = "m = np.array(m, dtype=float)"
_BLANKED = "m = np.array(m); np.fill_diagonal(m, 0)"
_BOXES = "for i in range(len(m)) for j in range(len(m)) if i != j"

RIGHT = {
    "binary_confusion_matrix": [
        _binary(
            "m = [[0, 0], [0, 0]]", "for a, b in zip(t, p): m[int(a)][int(b)] += 1", "return m"
        ),
        _binary("return np.bincount(2 * np.array(t, int) + p, minlength=4).reshape(2, 2)"),
        _binary("return np.histogram2d(np.array(t, int), np.array(p, int), [-0.5, 0.5, 1.5])[0]"),
    ],
    "confusion_matrix": [
        _tally(),
        _tally("labels or np.unique(np.concatenate([t, p]))", "[[0] * len(c) for _ in c]"),
        _by_masks("np.union1d(t, p) if labels is None else np.asarray(labels)"),
        _function(
            "confusion_matrix(t, p, labels=None)",
            "c = np.array(labels if labels else sorted({*t, *p}))",
            "return (c[:, None] == t).astype(float) @ (c[:, None] == p).T",
        ),
    ],
    "normalize_rows": [
        _shares("return [[x / sum(row) if sum(row) else 0 for x in row] for row in m]"),
        _shares(_FLOATS, "return np.nan_to_num((m.T / m.sum(1)).T)"),
        _shares(_FLOATS, "for row in m:", "    if row.any(): row *= 1 / row.sum()", "return m"),
        _shares(
            _FLOATS,
            "s = m.sum(1)[:, None]",
            "return np.divide(m, s, out=np.zeros_like(m), where=s > 0)",
        ),
    ],
    "most_confused_pair": [
        _search("i != j and m[i][j] > best"),
        _pair(f"return max([(i, j) {_BOXES}], key=lambda box: m[box[0]][box[1]])"),
        _pair("m = m - np.diag(np.diag(m))", "return np.argwhere(m == m.max())[0]"),
        _pair(_FLOATS, "np.fill_diagonal(m, -np.inf)", "return list(divmod(m.argmax(), len(m)))"),
    ],
}

# Each wrong answer, after words that its message must contain.
WRONG = {
    "binary_confusion_matrix": [
        ("[[TP, FP], [FN, TN]]", _binary("return np.reshape(count_outcomes(t, p), (2, 2))")),
        ("[[TP, FN], [FP, TN]]", _binary(_COUNTS, "return [[tp, fn], [fp, tn]]")),
        ("prediction in the rows", _binary(_COUNTS, "return [[tn, fn], [fp, tp]]")),
        ("flat", _binary(_COUNTS, "return [tn, fp, fn, tp]")),
        ("however many", _binary("m = np.zeros((2, 2))", "m[t, p] += 1", "return m")),
        (
            "`False` and `True`",
            _binary("m = np.zeros((2, 2))", "for a, b in zip(t, p): m[a, b] += 1", "return m"),
        ),
        (
            "every row",
            _binary("m = [[0] * 2] * 2", "for a, b in zip(t, p): m[a][b] += 1", "return m"),
        ),
        (
            "1 by 1",
            _binary(
                "c = np.union1d(t, p)",
                "return [[np.sum((t == a) & (p == b)) for b in c] for a in c]",
            ),
        ),
    ],
    "confusion_matrix": [
        ("prediction in the rows", _tally(step="m[c.index(b), c.index(a)] += 1")),
        ("label itself", _tally(step="m[a, b] += 1")),
        ("label itself", _tally(step="m[int(a)][int(b)] += 1")),
        ("label itself", _tally(start="[[0] * len(c) for _ in c]", step="m[a][b] += 1")),
        ("even when `labels` is given", _tally("np.union1d(t, p)")),
        ("into sorted order", _tally("sorted(labels or {*t, *p})")),
        ("never the truth", _tally("labels or np.unique(t)")),
        ("`y_true` alone", _by_masks("labels or np.unique(t)")),
        ("added to its prediction", _by_masks("labels or sorted(set(t + p))")),
        ("added to its prediction", _tally("labels or sorted(set(t + p))")),
        ("a `set`", _tally("labels or set(t) | set(p)")),
        ("every entry", _tally("labels or sorted([*t, *p])")),
        ("minus 1", _tally(step="m[a - 1, b - 1] += 1")),
        ("only the first case", _tally(step="m[c.index(a), c.index(b)] += 1; return m")),
        ("every row", _tally(start="[[0] * len(c)] * len(c)")),
        ("however many", _tally(step="m[c.index(a), c.index(b)] = 1")),
    ],
    "normalize_rows": [
        ("first column by the first row", _shares(_FLOATS, "return m / m.sum(axis=1)")),
        ("first column by the first row", _shares(_FLOATS, "return m / np.maximum(m.sum(1), 1)")),
        ("its column", _shares(_FLOATS, "return m / m.sum(axis=0, keepdims=True)")),
        ("whole matrix", _shares(_FLOATS, "return m / m.sum()")),
        ("0/0", _shares(_FLOATS, "return m / m.sum(axis=1, keepdims=True)")),
        ("0/0", _shares("return [[x / sum(row) for x in row] for row in np.array(m).tolist()]")),
        ("tiny amount", _shares(_FLOATS, "return m / (m.sum(axis=1, keepdims=True) + 1e-9)")),
        (
            "whole numbers",
            _shares(
                "m = np.array(m)",
                "for i in range(len(m)): m[i] = m[i] / max(m[i].sum(), 1)",
                "return m",
            ),
        ),
        (
            "changes the caller's",
            _shares(
                "m = np.asarray(m, dtype=float)",
                "m /= np.maximum(m.sum(1, keepdims=True), 1)",
                "return m",
            ),
        ),
    ],
    "most_confused_pair": [
        ("even if it is on the diagonal", _search("m[i][j] > best")),
        ("the last of them", _search("i != j and m[i][j] >= best")),
        ("the last of them", _pair(f"return max((m[i][j], i, j) {_BOXES})[1:]")),
        ("above the diagonal", _search("m[i][j] > best", "range(i + 1, len(m))")),
        ("one number", _pair(_BLANKED, "return np.argmax(m)")),
        ("not where", _pair(_BLANKED, "return m.max()")),
        ("sequence of rows", _pair(_BLANKED, "return np.where(m == m.max())")),
        ("mirror image", _pair(_BLANKED, "return divmod((m + m.T).argmax(), len(m))")),
        (
            "changes the caller's",
            _pair("m = np.asarray(m); np.fill_diagonal(m, 0)", "return divmod(m.argmax(), len(m))"),
        ),
    ],
}


def quoted():
    spam, jobs = load("spam"), load_jobs()
    c, strict = (binary_counts(spam.y_true, spam.scores >= cut) for cut in (0.5, 0.82))
    m = confusion_matrix(jobs.y_true, jobs.y_pred, labels=jobs.labels)
    shares = m / m.sum(axis=1, keepdims=True)
    ten = confusion_matrix([1, 0, 0, 1, 0, 1, 0, 1, 0, 1], [1, 0, 1, 0, 0, 1, 0, 0, 0, 1])
    assert defined("02_confusion_matrix", "moderate_jobs_called_fast") == m[2, 1]
    assert defined("02_confusion_matrix", "most_confused_pair")(m) == (1, 0)
    assert round(m[0].sum() / m.sum(), 1) == 0.5
    assert np.trace(m, 1) + np.trace(m, -1) > (m.sum() - np.trace(m)) / 2
    assert np.sum(m == confusion_matrix(jobs.y_true, jobs.y_pred)) == 1
    assert np.argmin(np.diag(shares)) == 2
    return [
        f"right {np.trace(m) / m.sum():.0%} of the time",
        f"on {sum(c):,} emails",
        f"{c.fn} + {c.tp:,} = {c.fn + c.tp:,} spam emails",
        f"{c.fp} + {c.tp:,} = {c.fp + c.tp:,} flagged emails",
        f"the matrix is `{ten.tolist()}`",
        f"add up to {c.tn + c.fp:,} and {c.fn + c.tp:,}",
        f"0.82, {strict.fp} real emails are flagged and {strict.fn} spam",
        f"{m.sum():,} computing jobs",
        f"calls {m[1, 0]} fast jobs very fast, but only {m[0, 1]} very",
        f"the largest count, {m.max():,}",
        f"gets {shares[0, 0]:.0%} of the very fast jobs right, but only {shares[2, 2]:.0%}",
        f"It calls {shares[2, 1]:.0%} of those fast",
        "(VF {:.0%}, F {:.0%}, M {:.0%}, L {:.0%})".format(*np.diag(shares)),
        f"column `F` holds {shares[3, 1]:.2f}",
    ]
