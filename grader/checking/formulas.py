"""Works out which formula in TP, FP, FN and TN an answer computes, from its results alone."""

import itertools
from collections.abc import Sequence

import numpy as np

from grader.checking.plain_data import is_number
from grader.checking.suite import Attempt, evaluate_on
from grader.exercises import Exercise, Mistake
from grader.exercises.binary import divide, on_counts
from reference_impl import binary_counts

_TERMS = ("TP", "FP", "FN", "TN", "1")
# Every small sum of the four counts, with or without a constant 1, simplest first.
_SUMS = np.array(
    sorted(
        (w for w in itertools.product(*[(0, 1, 2, -1)] * 4, (0, 1)) if any(w)),
        key=lambda w: sum({0: 0, 1: 1, 2: 2, -1: 2.5}[weight] for weight in w),
    )
)
Formula = tuple[np.ndarray, np.ndarray]


def formula_mistakes(exercise: Exercise, attempts: Sequence[Attempt]) -> list[Mistake]:
    if not exercise.binary or exercise.parameters != ["y_true", "y_pred"]:
        return []
    usable = [(t, o) for t, o in attempts if is_number(o.value) and is_number(t.expected)]
    counts = np.array([[*evaluate_on(binary_counts, t).value, 1] for t, _ in usable])
    counts = counts.reshape(-1, 5)
    full = counts.all(axis=1)
    if full.sum() < 8:
        return []
    theirs = _fit(counts[full], np.array([o.value for _, o in usable], dtype=float)[full])
    right = _fit(counts[full], np.array([t.expected for t, _ in usable], dtype=float)[full])
    if theirs is None or (right is not None and np.array_equal(theirs, right)):
        return []
    top, bottom = theirs
    text = _write(top) if _is_one(bottom) else f"{_write(top, True)} / {_write(bottom, True)}"
    faulty = on_counts(lambda *c: divide(top @ (*c, 1), bottom @ (*c, 1)))
    says = f"The value that your function returns is {text}."
    # Nobody adds 1 to a count on purpose: such a formula is the effect of some other slip.
    is_meant = not top[-1]
    return [Mistake(f"computed {text}", says, _nudge(theirs, right), faulty, names_cause=is_meant)]


def _fit(counts: np.ndarray, values: np.ndarray) -> Formula | None:
    sums = (_SUMS @ counts.T).astype(float)
    if not values.any() or not (np.abs(values) < 1e12).all():
        return None
    # The row with the largest counts leaves few candidates for the other rows to test.
    probe = counts.sum(axis=1).argmax()
    gaps = np.subtract.outer(sums[:, probe], values[probe] * sums[:, probe])
    tops, bottoms = np.divmod(np.flatnonzero(np.abs(gaps, out=gaps) < 1e-7), len(_SUMS))
    fits = (np.abs(sums[tops] - values * sums[bottoms]) < 1e-7).all(axis=1)
    if not fits.any():
        return None
    best = (tops + bottoms)[fits].argmin()
    return _SUMS[tops[fits][best]], _SUMS[bottoms[fits][best]]


def _is_one(weights: np.ndarray) -> bool:
    return not weights[:-1].any()


def _write(weights: np.ndarray, bracket: bool = False) -> str:
    terms = sorted(
        ((w, t) for w, t in zip(weights, _TERMS, strict=True) if w), key=lambda p: p[0] < 0
    )
    text = " ".join({1: f"+ {t}", 2: f"+ 2 {t}", -1: f"- {t}"}[w] for w, t in terms)
    text = text.removeprefix("+ ")
    return f"({text})" if bracket and " " in text else text


def _nudge(theirs: Formula, right: Formula | None) -> str:
    slip = "If that is not what you meant to write, check the condition behind each count."
    if right is None:
        return f"Compare it with the definition above. {slip}"
    if _is_one(right[1]):
        return "For the cases that you want, what is the truth, and what is the prediction?"
    if np.array_equal(theirs[0], right[0]):
        return f"The numerator is right. Which cases belong in the denominator? {slip}"
    if np.array_equal(theirs[1], right[1]):
        return f"The denominator is right. Which of those cases should be counted on top? {slip}"
    return f"Say in words which group the metric looks at, and which part of it counts. {slip}"
