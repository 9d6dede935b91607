"""Answers to lesson 13 as learners might write them, and the numbers that its prose quotes."""

import numpy as np

import reference_impl as ref
from tests.lessons.course import notebook, run_source

LESSON = "13_your_own_model"


def _out_of_fold(
    start="np.zeros(len(y))", train="f != k", store="s[f == k] =", visit="set(f.tolist())"
):
    return f"""
def out_of_fold_scores(X, y, f, model):
    X, y, f = np.array(X), np.array(y), np.array(f)
    s = {start}
    for k in {visit}:
        {store} list(model(X[{train}], y[{train}], X[f == k]))
    return s
"""


def _accuracy(column="~t", threshold="~t", measure="t"):
    return f"""
def honest_accuracy(X, y, t):
    X, y, t = np.array(X), np.array(y), np.array(t)
    s = X[:, best_column(X[{column}], y[{column}])]
    flagged = s >= halfway(s[{threshold}], y[{threshold}])
    return (flagged == y)[{measure}].mean()
"""


def _paired(
    draw="rng.choice(len(y), len(y))",
    other="i",
    gap="one - two",
    ends="np.percentile(gaps, [50 - 50 * level, 50 + 50 * level])",
):
    return f"""
def paired_bootstrap(y, a, b, metric, n_resamples=1000, level=0.95, seed=0):
    y, a, b = np.array(y), np.array(a), np.array(b)
    rng, gaps = np.random.RandomState(seed), []
    for _ in range(n_resamples):
        i = {draw}
        j = {other}
        one, two = metric(y[i], a[i]), metric(y[j], b[j])
        gaps.append({gap})
    return {ends}
"""


def _for_precision(order="sorted(s)", flags=">=", meets=">=", otherwise="float('inf')"):
    return f"""
def threshold_for_precision(y, s, target):
    for t in {order}:
        flagged = [int(label) for label, score in zip(y, s) if score {flags} t]
        if flagged and sum(flagged) / len(flagged) {meets} target:
            return t
    return {otherwise}
"""


RIGHT = {
    "stratified_folds": [
        """
def stratified_folds(y, k):
    seen, folds = {0: 0, 1: 0}, []
    for label in y:
        folds.append(seen[label] % k)
        seen[label] += 1
    return folds
""",
        "def stratified_folds(y, k): return np.argsort(np.argsort(y)) % k",
        """
def stratified_folds(y, k):
    folds = np.zeros(len(y))
    for label in np.unique(y):
        rows = np.random.permutation(np.where(np.array(y) == label)[0])
        for fold, part in enumerate(np.array_split(rows, k)):
            folds[part] = fold
    return folds
""",
    ],
    "out_of_fold_scores": [
        _out_of_fold(),
        _out_of_fold(start="np.full(len(y), np.nan)", visit="range(max(f) + 1)"),
        """
def out_of_fold_scores(X, y, folds, model):
    scores = []
    for row, fold in zip(X, folds):
        others = [i for i in range(len(y)) if folds[i] != fold]
        scores.append(model([X[i] for i in others], [y[i] for i in others], [row])[0])
    return scores
""",
    ],
    "honest_accuracy": [
        _accuracy(),
        _accuracy("t == False", "np.where(t == 0)[0]"),
        """
def honest_accuracy(X, y, t):
    train = [i for i in range(len(y)) if not t[i]]
    labels = [y[i] for i in train]
    c = best_column([X[i] for i in train], labels)
    cut = halfway([X[i][c] for i in train], labels)
    return sum((X[i][c] >= cut) == y[i] for i in range(len(y)) if t[i]) / sum(t)
""",
    ],
    "paired_bootstrap": [
        _paired(),
        _paired(ends="[sorted(gaps)[int(len(gaps) * (1 + x) / 2)] for x in (-level, level)]"),
        """
def paired_bootstrap(y, a, b, metric, n_resamples=1000, level=0.95, seed=0):
    draws = np.random.default_rng(seed).integers(len(y), size=(n_resamples, len(y)))
    one, two = ([metric(np.take(y, i), np.take(p, i)) for i in draws] for p in (a, b))
    return tuple(np.quantile(np.subtract(one, two), [(1 - level) / 2, (1 + level) / 2]))
""",
    ],
    "threshold_for_precision": [
        _for_precision(),
        """
def threshold_for_precision(y, s, target):
    flags = np.array(s) >= np.array(s)[:, None]
    precision = (flags & (np.array(y) == 1)).sum(axis=1) / flags.sum(axis=1)
    return min(np.array(s)[precision >= target], default=np.inf)
""",
        """
def threshold_for_precision(y, s, target):
    best = np.inf
    for t in sorted(set(s), reverse=True):
        flagged = np.array(s) >= t
        if np.sum(np.array(y)[flagged]) >= target * flagged.sum():
            best = t
    return best
""",
    ],
}

# Each wrong answer, after words that its message must contain.
WRONG = {
    "stratified_folds": [
        ("whatever their class", "def stratified_folds(y, k): return np.arange(len(y)) % k"),
        ("uneven", "def stratified_folds(y, k): return np.arange(len(y))[::-1] % k"),
        ("not a fold", "def stratified_folds(y, k): return np.argsort(np.argsort(y))"),
    ],
    "out_of_fold_scores": [
        ("fits on every row", _out_of_fold(train=":")),
        ("the very fold", _out_of_fold(train="f == k")),
        ("fold by fold", _out_of_fold(start="[]", store="s +=")),
        ("whole number", _out_of_fold(start="np.zeros_like(y)")),
        ("last fold", _out_of_fold(visit="range(max(f))")),
    ],
    "honest_accuracy": [
        ("both the column and the threshold", _accuracy(":", "t")),
        ("help to choose the column", _accuracy(column=":")),
        ("threshold still comes", _accuracy(threshold="t")),
        ("threshold comes from all", _accuracy(threshold=":")),
        ("on the training rows", _accuracy(measure="~t")),
    ],
    "paired_bootstrap": [
        ("B on another", _paired(other="rng.choice(len(y), len(y))")),
        ("B's value minus A's", _paired(gap="two - one")),
        ("never negative", _paired(gap="abs(one - two)")),
        ("only a shuffle", _paired(draw="rng.permutation(len(y))")),
        ("not as large", _paired(draw="rng.choice(len(y), n_resamples)")),
        ("middle", _paired(ends="np.percentile(gaps, [2.5, 97.5])")),
    ],
    "threshold_for_precision": [
        ("highest threshold", _for_precision(order="sorted(s)[::-1]")),
        ("first entry", _for_precision(order="s")),
        ("equals the threshold", _for_precision(flags=">")),
        ("equals the target", _for_precision(meets=">")),
        ("out of reach", _for_precision(otherwise="max(s)")),
        ("no threshold reaches", _for_precision(otherwise="None")),
    ],
}


def _fitted():
    """The notebook's own variables, so that the prose is held to this scikit-learn's results."""
    namespace = {"__name__": "__main__"}
    for cell in notebook(LESSON).cells:
        if cell.source.startswith("progress()"):
            break
        if cell.is_code and not cell.is_test:
            run_source(cell.source, namespace)
    return namespace


def _check_claims(run):
    y, plain, weighted = run["y_train"], run["logistic_scores"], run["weighted_scores"]
    fitted_on, held_out = run["accuracies"]["tree"].values()
    assert fitted_on == 1 and 0.68 < held_out < 0.8
    assert abs(held_out - run["accuracies"]["logistic"]["held-out rows"]) < 0.08
    assert ref.roc_auc_score(run["y_held"], run["column_1"]) < 0.2
    assert 0.87 < ref.roc_auc_score(y, plain) < 0.9

    assert run["auc_on"](run["LogisticRegression"](), run["best_20"]) > 0.9
    assert abs(run["auc_on"](run["both_steps"], run["noise"]) - 0.5) < 0.12
    assert run["on_noise"](run["tutorial_accuracy"]) > 0.65
    assert abs(run["on_noise"](run["honest_accuracy"]) - 0.5) < 0.04

    before, after = run["summary"](plain, 0.5), run["summary"](weighted, 0.5)
    moved = run["summary"](plain, run["lowered"])
    assert round(1 - before["recall"], 1) == 0.3
    assert after["recall"] > before["recall"] and after["precision"] < before["precision"]
    assert all(abs(after[name] - moved[name]) < 0.02 for name in after)
    assert weighted.mean() > y.mean() + 0.05

    assert run["gap"][0] < 0 < run["gap"][1]
    for scores in (plain, run["neighbour_scores"]):
        assert np.ptp(run["gap"]) < np.ptp(ref.bootstrap_interval(y, scores, ref.roc_auc_score))
    assert abs(ref.precision_score(run["y_test"], run["sent"]) - 0.8) < 0.05


def quoted():
    run = _fitted()
    _check_claims(run)
    y, scores, malignant = run["y_train"], run["logistic_scores"], run["malignant"]
    lead = ref.roc_auc_score(y, run["neighbour_scores"]) - ref.roc_auc_score(y, scores)
    at_80, at_90 = (run["threshold_for_precision"](y, scores, target) for target in (0.8, 0.9))
    assert at_80 == run["fast_track"]
    low, high = ref.bootstrap_interval(run["y_test"], run["sent"], ref.precision_score)
    return [
        f"{len(malignant)} tumours of lesson 3, of which {malignant.sum()} were malignant",
        f"the {len(run['tumours'].feature_names)} features",
        f"the dummy scores {run['accuracies']['dummy']['held-out rows']:.2f}",
        f"only {len(run['y_held'])} tumours",
        f"take {len(run['noise'])} of our labels, and give each {run['noise'].shape[1]:,} features",
        f"about {lead:.2f} higher",
        f"about {at_80:.2f}, where recall is about {ref.recall_score(y, scores >= at_80):.1f}",
        f"cut recall to about {ref.recall_score(y, scores >= at_90):.1f}",
        f"about {round(int(run['sent'].sum()), -1)} tumours",
        f"from about {low:.1f} to {high:.1f}",
    ]
