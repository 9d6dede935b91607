"""Answers to lesson 6 as learners might write them, and the numbers that its prose quotes."""

import numpy as np

import reference_impl as ref
from explore import AveragingExplorer, load_jobs


def _def(name, *lines):
    parameters = "m" if name == "one_vs_rest_counts" else "t, p"
    return "\n    ".join([f"def {name}({parameters}):", *lines])


def _loop(name, result, classes="sorted(set(t) | set(p))"):
    """Plain Python that fills the lists P, R, F and N (support), then returns `result`."""
    return _def(
        name,
        "P, R, F, N = [], [], [], []",
        f"for c in {classes}:",
        "    hits = sum(1 for a, b in zip(t, p) if a == c and b == c)",
        "    real, called = list(t).count(c), list(p).count(c)",
        "    P.append(hits / called if called else 0)",
        "    R.append(hits / real if real else 0)",
        "    F.append(2 * P[-1] * R[-1] / (P[-1] + R[-1]) if hits else 0)",
        "    N.append(real)",
        f"return {result}",
    )


def _matrix(name, result):
    return _def(
        name,
        "m = class_matrix(t, p)",
        "d, rows, cols = np.diag(m), m.sum(axis=1), m.sum(axis=0)",
        f"return {result}",
    )


def _scores(name, result):
    return _def(name, "P, R, F = per_class_scores(t, p)", f"return {result}")


def _pooled(result):
    return _def(
        "micro_f1",
        "tp, fp, fn, tn = (sum(x) for x in one_vs_rest_counts(class_matrix(t, p)))",
        f"return {result}",
    )


def _counts(fp="m.sum(0) - tp", fn="m.sum(1) - tp", tn="m.sum() - tp - fp - fn", m="np.array(m)"):
    lines = [f"m = {m}", "tp = np.diag(m)", f"fp = {fp}", f"fn = {fn}"]
    return _def("one_vs_rest_counts", *lines, f"return tp, fp, fn, {tn}")


RIGHT = {
    "one_vs_rest_counts": [
        _def(
            "one_vs_rest_counts",
            "out = [[0] * len(m) for _ in range(4)]",
            "for k in range(len(m)):",
            "    for i, row in enumerate(m):",
            "        for j, n in enumerate(row):",
            "            out[(i != k) + 2 * (j != k)][k] += n",
            "return out",
        ),
        _counts(tn="[np.delete(np.delete(m, k, 0), k, 1).sum() for k in range(len(m))]"),
        _def(
            "one_vs_rest_counts",
            "m = np.array(m, dtype=float)",
            "on = np.eye(len(m))",
            "pairs = [(on, on), (1 - on, on), (on, 1 - on), (1 - on, 1 - on)]",
            "return np.array([np.diag(a @ m @ b) for a, b in pairs])",
        ),
    ],
    "per_class_scores": [
        _loop("per_class_scores", "P, R, F"),
        _matrix("per_class_scores", "np.nan_to_num([d / cols, d / rows, 2 * d / (rows + cols)])"),
        _def(
            "per_class_scores",
            "classes = np.union1d(t, p)[:, None]",
            "a, b = np.array(t) == classes, np.array(p) == classes",
            "P, R = ((a & b).sum(1) / np.maximum(x.sum(1), 1) for x in (b, a))",
            "return P, R, np.where(P > 0, 2 / (1 / P + 1 / R), 0)",
        ),
    ],
    "macro_f1": [
        _loop("macro_f1", "sum(F) / len(F)", "set(t) | set(p)"),
        _matrix("macro_f1", "(2 * d / (rows + cols)).mean()"),
        _scores("macro_f1", "float(sum(f / len(F) for f in F))"),
    ],
    "weighted_f1": [
        _loop("weighted_f1", "sum(f * n / len(t) for f, n in zip(F, N))", "set(t)"),
        _matrix("weighted_f1", "np.average(2 * d / (rows + cols), weights=rows)"),
        _scores("weighted_f1", "F[np.searchsorted(np.union1d(t, p), t)].mean()"),
    ],
    "micro_f1": [
        _def("micro_f1", "return sum(a == b for a, b in zip(t, p)) / len(t)"),
        _matrix("micro_f1", "np.trace(m) / m.sum()"),
        _pooled("divide_or_zero(2 * tp / (tp + fp) * tp / (tp + fn), 2 * tp / (tp + fp))"),
    ],
}

# Each wrong answer, after words that its message must contain.
WRONG = {
    "one_vs_rest_counts": [
        ("FN where its FP", _counts(fp="m.sum(1) - tp", fn="m.sum(0) - tp")),
        ("exactly right", _counts(tn="np.trace(m) - tp")),
        ("taken off twice", _counts(tn="m.sum() - m.sum(0) - m.sum(1)")),
        ("diagonal cell included", _counts(fp="m.sum(0)", fn="m.sum(1)")),
        ("number of classes", _counts(tn="len(m) - (tp + fp + fn)")),
        ("`sum(matrix)`", _counts(tn="sum(m) - tp - fp - fn")),
        ("plain lists", _counts(m="m")),
    ],
    "per_class_scores": [
        ("only in `y_pred`", _loop("per_class_scores", "P, R, F", "np.unique(t)")),
        ("sorted order", _loop("per_class_scores", "P, R, F", "set(t) | set(p)")),
        ("0, 1, 2", _loop("per_class_scores", "P, R, F", "range(len(set(t) | set(p)))")),
        ("group of three", _loop("per_class_scores", "list(zip(P, R, F))")),
        ("missing from", _matrix("per_class_scores", "d / cols, d / rows, 2 * d / (rows + cols)")),
        ("recall where", _matrix("per_class_scores", "d / rows, d / cols, 2 * d / (rows + cols)")),
    ],
    "macro_f1": [
        ("harmonic mean of", _scores("macro_f1", "2 / (1 / P.mean() + 1 / R.mean())")),
        ("only in `y_pred`", _scores("macro_f1", "sum(F) / len(set(t))")),
        ("F1 of 0", _scores("macro_f1", "np.nanmean(2 * P * R / (P + R))")),
        ("no true positives", _scores("macro_f1", "np.mean(2 * P * R / (P + R))")),
        ("all together", _def("macro_f1", "return np.mean(per_class_scores(t, p))")),
        ("number of cases", _scores("macro_f1", "sum(F) / len(t)")),
        ("largest label", _loop("macro_f1", "np.mean(F)", "range(max(max(t), max(p)) + 1)")),
    ],
    "weighted_f1": [
        ("class's TP", _scores("weighted_f1", "sum(F * np.diag(class_matrix(t, p))) / len(t)")),
        ("is predicted", _scores("weighted_f1", "F @ class_matrix(t, p).sum(0) / len(t)")),
        ("number of classes", _loop("weighted_f1", "np.mean(np.array(F) * N / len(t))")),
        (
            "only in `y_pred`",
            _scores("weighted_f1", "np.average(F, weights=np.unique(t, return_counts=True)[1])"),
        ),
        ("exactly the labels", _scores("weighted_f1", "np.average(F, weights=np.bincount(t))")),
        ("accuracy", _loop("weighted_f1", "np.dot(R, N) / len(t)")),
        ("stops there", _loop("weighted_f1", "np.dot(F, N)")),
    ],
    "micro_f1": [
        ("TP + TN", _pooled("(tp + tn) / (tp + fp + fn + tn)")),
        ("only once", _pooled("2 * tp / (2 * tp + fp)")),
        ("0.5 times", _pooled("tp / (2 * tp + fp + fn)")),
        ("every prediction is", _pooled("2 * (tp / (tp + fp)) ** 2 / (2 * tp / (tp + fn))")),
        ("plain mean", _matrix("micro_f1", "np.mean(2 * d / (rows + cols))")),
        ("plain lists", _def("micro_f1", "return np.mean(t == p)")),
    ],
}


def _f1s(y_true, y_pred):
    return [ref.f1_score(y_true, y_pred, average=a) for a in ("macro", "weighted", "micro")]


def _photos():
    matrix = np.array([[0, 1, 1], [0, 2, 1], [0, 1, 4]])
    c = ref.one_vs_rest_counts(matrix)
    macro, weighted, micro = _f1s(*np.divmod(np.repeat(np.arange(9), matrix.ravel()), 3))
    return [
        *(
            f"| {name} | {matrix[k].sum()} | {c.tp[k]} | {c.fp[k]} | {c.fn[k]} "
            f"| {c.precision[k]:.2f} | {c.recall[k]:.2f} | {c.f1[k]:.2f} |"
            for k, name in enumerate(["bird", "cat", "dog"])
        ),
        f"so TN is {c.tn[1]}",
        f"{{3}} \\approx {macro:.2f}",
        f"{{10}} \\approx {weighted:.2f}",
        f"{c.tp.sum()} TP, {c.fp.sum()} FP and {c.fn.sum()} FN",
        f"+ 4}} = {micro:.2f}",
    ]


def quoted():
    jobs = load_jobs()
    c = ref.one_vs_rest_counts(ref.confusion_matrix(jobs.y_true, jobs.y_pred, labels=jobs.labels))
    macro, weighted, micro = _f1s(jobs.y_true, jobs.y_pred)
    lazy = _f1s(jobs.y_true, ["VF"] * len(jobs.y_true))
    rival = 2 / (1 / c.precision.mean() + 1 / c.recall.mean())
    before, after = (AveragingExplorer(recalls=(0.95, 0.6, r)).averages for r in (0.2, 1))
    assert c.recall.argmin() == 2 and np.argmin(lazy) == 0
    assert (c.fp[2], c.fn[2]) == (58, 333)
    return [
        *_photos(),
        f"an F1 of {micro:.2f}, one {weighted:.2f} and one {macro:.2f}",
        f"{len(jobs.y_true):,} jobs",
        f"Of {c.tp[2] + c.fn[2]} moderate jobs, only {c.tp[2]}",
        f"right {c.precision[2]:.0%} of the time, but it finds only {c.recall[2]:.0%}",
        f"micro F1 of {lazy[2]:.2f}, but its macro F1 is {lazy[0]:.2f}",
        f"gives {rival:.2f} instead of {macro:.2f}",
        f"climbs from {before['macro']:.3f} to {after['macro']:.3f}",
        f"creeps from {before['weighted']:.3f} to {after['weighted']:.3f}",
        f"make up {np.isin(jobs.y_true, ['VF', 'F']).mean():.0%} of the data",
        f"whose F1 is {c.f1[2]:.2f}",
    ]
