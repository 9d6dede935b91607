"""What the course computes, as plain data, to be compared between two platforms.

Each survey runs both here and in Pyodide, so this imports neither pytest nor scikit-learn.
"""

import ast
import dataclasses
import io
import re
from contextlib import redirect_stdout

import numpy as np
from IPython.core.inputtransformer2 import TransformerManager

import reference_impl as ref
from explore import ThresholdExplorer, figures
from explore.figures._arguments import call_key
from grader.checking.calling import trusted
from grader.checking.memory import MEMORY, Memory
from grader.checking.suite import suite_for
from tests.lessons import course
from tests.lessons.course import REGISTRY, defined, verdict

LESSONS = [lesson for lesson in course.LESSONS if not course.needs_scikit_learn(lesson)]
ITEMS = [(lesson, name) for lesson, name in course.ITEMS if lesson in LESSONS]
FUNCTIONS = [item for item in ITEMS if item in course.FUNCTIONS]
HIDDEN_SEED = 11

ENDLESS = {
    "bare": "def accuracy(t, p):\n    while True: pass",
    "helper": "def spin():\n    while True: pass\ndef accuracy(t, p): return spin()",
    "printing": "def accuracy(t, p):\n    while True: print('again')",
    "numpy": "def accuracy(t, p):\n    while np.sum(t) >= 0: t = np.array(t)",
    "recursion": "def f(n): return n and f(n - 1) + f(n - 1)\ndef accuracy(t, p): return f(99)",
    "generator": "def accuracy(t, p): return sum(1 for _ in iter(int, 1))",
    "swallowing": """
def accuracy(t, p):
    while True:
        try:
            while True: 1 / len(t)
        except Exception: pass
""",
    "swallowing everything once": """
def accuracy(t, p):
    try:
        while len(t) >= 0: abs(1)
    except: pass
    while True: pass
""",
}


def endless(kind):
    return verdict("accuracy", defined(LESSONS[0], "accuracy", ENDLESS[kind]), seconds=0.1).status


def loops():
    return {kind: endless(kind) for kind in ENDLESS}


def _judged(name, value, seed=None):
    result = verdict(name, value, seed)
    # Python's own messages change from one version to the next.
    notes = [re.sub(r"(with \w+Error): .*", r"\1", note) for note in result.notes]
    return dataclasses.asdict(dataclasses.replace(result, notes=notes))


def cases():
    return {
        f"{name} {seed}": [
            call_key(trial.form, {"args": [arg for arg in trial.args if not callable(arg)]})
            for trial in suite_for(REGISTRY[name], seed).trials
        ]
        for _, name in FUNCTIONS
        for seed in (0, HIDDEN_SEED, 2**40)
    }


def model_answers():
    return {name: _judged(name, defined(lesson, name), HIDDEN_SEED) for lesson, name in ITEMS}


def written_answers():
    found = {}
    for lesson in LESSONS:
        written = course.written_answers(lesson)
        for name, sources in written.RIGHT.items():
            found |= {s: _judged(name, defined(lesson, name, s), HIDDEN_SEED) for s in sources}
        for name, answers in written.WRONG.items():
            found |= {s: _judged(name, defined(lesson, name, s)) for _, s in answers}
    return found


def known_mistakes():
    found = {}
    for _, name in ITEMS:
        for index, mistake in enumerate(getattr(REGISTRY[name], "mistakes", ())):
            found[f"{name} {index}"] = _judged(name, trusted(mistake.faulty))
        for index, value in enumerate(getattr(REGISTRY[name], "known_wrong", ())):
            found[f"{name} {index}"] = _judged(name, value)
    return found


def library_use():
    source = "import reference_impl\ndef accuracy(t, p): return reference_impl.accuracy_score(t, p)"
    return _judged("accuracy", defined(LESSONS[0], "accuracy", source))


_MCC = """
def mcc(y_true, y_pred):
    t, p = np.asarray(y_true) == 1, np.asarray(y_pred) == 1
    tp, fp, fn, tn = ({count} for box in (t & p, ~t & p, t & ~p, ~t & ~p))
    a, b, c, d = tp + fp, tp + fn, tn + fp, tn + fn
    return (tp * tn - fp * fn) / ({root}) if min(a, b, c, d) else 0.0
"""
_COUNTS = ["np.sum(box)", "np.count_nonzero(box)", "int(box.sum())", "np.int64(box.sum())"]
_ROOTS = [
    "np.sqrt(a * b * c * d)",
    "np.sqrt(np.prod([a, b, c, d]))",
    "np.sqrt(float(a) * b * c * d)",
    "np.sqrt(a) * np.sqrt(b) * np.sqrt(c) * np.sqrt(d)",
    "np.sqrt(a * b) * np.sqrt(c * d)",
]


def products_of_counts():
    sources = {f"{c}; {r}": _MCC.format(count=c, root=r) for c in _COUNTS for r in _ROOTS}
    return {
        way: verdict("mcc", defined("05_imbalance", "mcc", source)).status
        for way, source in sources.items()
    }


def _rounded(value):
    if isinstance(value, dict):
        return {str(key): _rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [_rounded(item) for item in value]
    return f"{value:.9g}" if isinstance(value, float) else str(value)


def large_inputs():
    """Long enough that the product of any two counts passes 2**31."""
    rng = np.random.default_rng(0)
    labels = rng.integers(2, size=400_000)
    scores = np.round(rng.random(len(labels)) + labels / 4, 2)
    found = {}
    for dtype in (np.int32, np.int64):
        truth, guess = labels.astype(dtype), (scores > 0.6).astype(dtype)
        on_labels = [ref.matthews_corrcoef, ref.cohen_kappa_score, ref.balanced_accuracy_score]
        on_labels += [ref.f1_score, ref.confusion_matrix, ref.classification_report]
        on_scores = [ref.roc_auc_score, ref.average_precision_score, ref.roc_curve]
        on_scores += [ref.precision_recall_curve]
        found |= {f"{f.__name__} {dtype}": f(truth, guess) for f in on_labels}
        found |= {f"{f.__name__} {dtype}": f(truth, scores) for f in on_scores}
        sweep = ref.threshold_counts(truth, scores)[1]
        found[f"sweep {dtype}"] = sweep.mcc, sweep.kappa
        weighted = {"sample_weight": (10**9 + labels * 10**8).astype(dtype)}
        on_scores += [ref.best_f1_threshold]
        found |= {f"weighted {f.__name__} {dtype}": f(truth, guess, **weighted) for f in on_labels}
        found |= {f"weighted {f.__name__} {dtype}": f(truth, scores, **weighted) for f in on_scores}
    # Rounded, since one seed gives other multinomial draws in another version of NumPy.
    found["bootstrap"] = np.round(ref.bootstrap_interval(labels, guess, ref.f1_score, 200), 2)
    found["paired"] = ref.paired_bootstrap(labels, scores, guess, ref.roc_auc_score, 3)
    found["many classes"] = ref.cohen_kappa_score(np.arange(900) % 300, np.arange(900) // 3)
    found["wide labels"] = ref.confusion_matrix(np.int64([2**40, 2**40 + 1]), [2**40, 2**40])
    found["explorer"] = _shown(ThresholdExplorer(labels, scores, cost_fp=50_000, cost_fn=900_000))
    return _rounded(found)


def lessons():
    """What each cell prints and shows: figures by their alt text, explorers by their numbers."""
    found = {}
    for lesson in LESSONS:
        vars(MEMORY).update(vars(Memory()))  # a new kernel, whatever other tests have checked
        namespace = {"__name__": "__main__"}
        for index, cell in enumerate(course.notebook(lesson).cells):
            if cell.is_code and not cell.is_test:
                with redirect_stdout(io.StringIO()) as printed:
                    value = _run_cell(cell.source, namespace)
                found[f"{lesson} {index}"] = printed.getvalue(), _shown(value)
    return found


def _run_cell(source, namespace):
    tree = ast.parse(TransformerManager().transform_cell(source))
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<cell>", "exec"), namespace)
    return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), namespace)


def _shown(value):
    if hasattr(value, "_frame"):
        return _rounded([value._scene(), value._frame()])
    return repr(value) if "<Figure" in repr(value) or "matplotlib" in repr(value) else None


def unprepared_figure():
    return repr(figures.compare_means(0.123))
