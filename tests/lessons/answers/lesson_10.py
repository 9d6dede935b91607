"""Answers to lesson 10 as learners might write them, and the numbers that its prose quotes."""

import numpy as np
from sklearn import metrics

from explore import load, load_jobs


def _answer(signature):
    return lambda *lines: "\n    ".join([f"def {signature}:", *lines[:-1], f"return {lines[-1]}"])


_counts = _answer("library_counts(t, p)")
_precision = _answer("library_precision(t, p, positive)")
_recall = _answer("library_macro_recall(t, p)")
_named = _answer("library_recall_by_name(t, p, labels, names)")
_auc = _answer("library_auc(t, m)")


def _report(options):
    return f"r = metrics.classification_report(t, p, output_dict=True, {options})"


_BOTH = "labels=labels, target_names=names"
_PICK = "{n: r[n]['recall'] for n in names}"

RIGHT = {
    "library_counts": [
        _counts("metrics.confusion_matrix(t, p, labels=[1, 0]).T.ravel()"),
        _counts(
            "from sklearn.metrics import confusion_matrix",
            "m = confusion_matrix(y_pred=p, y_true=t, labels=[False, True])",
            "[int(m[1, 1]), int(m[0, 1]), int(m[1, 0]), int(m[0, 0])]",
        ),
        _counts(
            "(tn, fp), (fn, tp) = metrics.multilabel_confusion_matrix(t, p, labels=[1])[0]",
            "tp, fp, fn, tn",
        ),
    ],
    "library_precision": [
        _precision("metrics.precision_score(np.array(t) == positive, np.array(p) == positive)"),
        _precision("metrics.precision_score(t, p, labels=[positive], average=None)[0]"),
        _precision(_report(""), "r[str(positive)]['precision']"),
    ],
    "library_macro_recall": [
        _recall("metrics.recall_score(t, p, labels=np.unique(t), average='macro')"),
        _recall("np.nanmean(metrics.recall_score(t, p, average=None, zero_division=np.nan))"),
        _recall("metrics.balanced_accuracy_score(t, p)"),
    ],
    "library_recall_by_name": [
        _named("dict(zip(names, metrics.recall_score(t, p, labels=labels, average=None)))"),
        _named(_report("labels=labels"), "{n: r[str(x)]['recall'] for x, n in zip(labels, names)}"),
        _named(_report(_BOTH), "{k: r[k]['recall'] for k in sorted(r) if k in names}"),
    ],
    "library_auc": [
        _auc("metrics.roc_auc_score(t, [row[1] for row in m])"),
        _auc("x, y, _ = metrics.roc_curve(t, np.array(m).T[-1])", "metrics.auc(x, y)"),
        _auc("metrics.roc_auc_score(t, [1 - no for no, yes in m])"),
    ],
}

# Each wrong answer, after words that its message must contain.
WRONG = {
    "library_counts": [
        ("TN, FP, FN, TP", _counts("metrics.confusion_matrix(t, p).ravel()")),
        ("TP, FN, FP, TN", _counts("metrics.confusion_matrix(t, p, labels=[1, 0]).ravel()")),
        ("TP, FN, FP, TN", _counts("metrics.confusion_matrix(t, p, labels=[0, 1]).ravel()[::-1]")),
        (
            "just one class",
            _counts("tn, fp, fn, tp = metrics.confusion_matrix(t, p).ravel()", "tp, fp, fn, tn"),
        ),
        (
            "TN, FP, FN, TP",
            _counts("tp, fp, fn, tn = metrics.confusion_matrix(t, p).ravel()", "tp, fp, fn, tn"),
        ),
        ("whole 2 by 2", _counts("metrics.confusion_matrix(t, p, labels=[0, 1])")),
    ],
    "library_precision": [
        ("takes 1 as", _precision("metrics.precision_score(t, p)")),
        ("takes 1 as", _precision("metrics.precision_score(t, p, labels=[positive])")),
        ("recall", _precision("metrics.precision_score(p, t, pos_label=positive)")),
        (
            "plain mean",
            _precision("metrics.precision_score(t, p, pos_label=positive, average='macro')"),
        ),
        ("sorts last", _precision("metrics.precision_score(t, p, average=None)[1]")),
        ("not a valid label", _precision("metrics.precision_score(t, p, pos_label='positive')")),
    ],
    "library_macro_recall": [
        ("average", _recall("metrics.recall_score(t, p, zero_division=np.nan)")),
        ("recall of 0", _recall("metrics.recall_score(t, p, average='macro')")),
        ("recall of 1", _recall("metrics.recall_score(t, p, average='macro', zero_division=1)")),
        ("accuracy", _recall("metrics.recall_score(t, p, average='weighted')")),
        (
            "precision",
            _recall("metrics.recall_score(p, t, average='macro', zero_division=np.nan)"),
        ),
    ],
    "library_recall_by_name": [
        ("in sorted order", _named(_report("target_names=names"), _PICK)),
        ("in sorted order", _named("dict(zip(names, metrics.recall_score(t, p, average=None)))")),
        ("whole report", _named(_report(_BOTH), "r")),
        ("`nan`", _named(_report(f"{_BOTH}, zero_division=np.nan"), _PICK)),
        ("as text", _named(f"metrics.classification_report(t, p, {_BOTH})")),
        ("precision", _named("t, p = p, t", _report(_BOTH), _PICK)),
    ],
    "library_auc": [
        ("decisions", _auc("metrics.roc_auc_score(t, np.argmax(m, axis=1))")),
        ("decisions", _auc("metrics.roc_auc_score(t, np.array(m)[:, 1] >= 0.5)")),
        ("class 0", _auc("metrics.roc_auc_score(t, np.array(m)[:, 0])")),
        ("larger", _auc("metrics.roc_auc_score(t, np.max(m, axis=1))")),
        ("plain lists", _auc("metrics.roc_auc_score(t, m[:, 1])")),
        ("1d array", _auc("metrics.roc_auc_score(t, m)")),
    ],
}


def quoted():
    cancer, jobs = load("cancer"), load_jobs()
    truth, diagnosis = cancer.y_true, (cancer.scores >= 0.5).astype(int)
    tn, _, _, tp = metrics.confusion_matrix(truth, diagnosis).ravel()
    _, recall, _, support = metrics.precision_recall_fscore_support(
        jobs.y_true, jobs.y_pred, labels=["VF", "L"], average=None
    )
    of_scores, of_decisions = (metrics.roc_auc_score(truth, s) for s in (cancer.scores, diagnosis))
    assert np.isclose(of_decisions, metrics.balanced_accuracy_score(truth, diagnosis))
    words = np.where(truth == 1, "cancer", "healthy")
    of_words = metrics.roc_auc_score(words, cancer.scores)
    assert np.isclose(of_words, 1 - of_scores)
    assert metrics.roc_auc_score(words == "cancer", 100 * cancer.scores - 50) == of_scores
    three = ["F", "F", "VF"], ["F", "L", "VF"]
    return [
        f"the {len(truth)} breast tumours",
        f"claim {tn} cancers found instead of {tp}",
        f"finds {metrics.recall_score(truth, diagnosis):.0%} of the cancers",
        f"That {metrics.recall_score(1 - truth, 1 - diagnosis):.2f} is the share",
        *(
            f"{sums} = {metrics.recall_score(*three, average='macro', zero_division=value):.2f}"
            for sums, value in [("+ 0) / 3", 0), ("+ 1) / 3", 1), ("+ 1) / 2", np.nan)]
        ),
        f"{len(jobs.y_true):,} jobs, {support[0]:,} are very fast and {support[1]} are long",
        f"finds {recall[0]:.0%} of them. It really finds {recall[1]:.0%}",
        f"has an AUC of {of_scores:.2f}",
        f"We get {of_words:.2f}, with no warning",
        f"falls from {of_scores:.2f} to {of_decisions:.2f}",
    ]
