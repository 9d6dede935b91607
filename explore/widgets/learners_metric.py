"""Try a student's own metric at many thresholds, whatever it does."""

import math
import reprlib
import time
import warnings
from collections.abc import Callable
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from IPython.utils.capture import capture_output

from explore.reading import Cases
from explore.widgets.base import Json
from explore.widgets.sweep import Sweep

Metric = Callable[[np.ndarray, np.ndarray], Any]

SAMPLE_SIZE = 2000
WANTED_THRESHOLDS = 100
UNWRITTEN = "is not written yet"


def _value_or_complaint(function: Metric, cases: Cases, threshold: float) -> float | str:
    """The function's value on fresh arrays of 0 and 1, or else what it did instead."""
    y_true, y_pred = cases.positive.astype(int), cases.flagged(threshold).astype(int)
    try:
        with capture_output(), warnings.catch_warnings(action="ignore"):
            value = function(y_true, y_pred)
        if isinstance(value, np.ndarray) and value.ndim == 0:
            value = value.item()
        if not isinstance(value, Real):
            return f"returned {reprlib.repr(value)}, not a number"
        return float(value) if math.isfinite(value) else f"returned {float(value)}"
    except NotImplementedError:
        return UNWRITTEN
    except (Exception, SystemExit) as error:
        return f"raised {type(error).__name__}: {str(error)[:120]}".removesuffix(": ")


def _stratified_sample(cases: Cases) -> Cases:
    """The same few cases every time, in the classes' proportions but with some of each."""
    rng = np.random.default_rng(0)
    chosen = []
    for members in (np.flatnonzero(cases.positive), np.flatnonzero(~cases.positive)):
        share = round(SAMPLE_SIZE * len(members) / len(cases.scores))
        chosen.append(rng.choice(members, min(len(members), max(share, 20)), replace=False))
    rows = np.sort(np.concatenate(chosen))
    return replace(cases, positive=cases.positive[rows], scores=cases.scores[rows])


def _affordable_cases(function: Metric, cases: Cases, threshold: float, seconds: float) -> Cases:
    """All the cases, or a sample if the function is too slow to draw a curve from them all."""
    if len(cases.scores) <= 2 * SAMPLE_SIZE:
        return cases
    sample = _stratified_sample(cases)
    started = time.perf_counter()
    _value_or_complaint(function, sample, threshold)
    one_call = (time.perf_counter() - started) * len(cases.scores) / len(sample.scores)
    return cases if one_call * WANTED_THRESHOLDS <= seconds else sample


def _coarse_to_fine(thresholds: np.ndarray) -> list[float]:
    """The ends, the middle, the quarters and so on, so that stopping early leaves no big gap."""
    order = sorted(range(1, len(thresholds) - 1), key=lambda index: -(index & -index))
    return thresholds[[0, -1, *order]].tolist()


def compare_with_reference(
    name: str,
    function: Metric,
    sweep: Sweep,
    stops: np.ndarray,
    start: float,
    seconds: float,
) -> Json:
    """The student's values beside the reference's, at as many stops as the time allows."""
    cases, deadline = sweep.cases, time.perf_counter() + seconds
    used = _affordable_cases(function, cases, start, seconds)
    used_sweep = sweep if used is cases else Sweep(used)
    wanted = [start] if math.isfinite(start) else []
    wanted += _coarse_to_fine(sweep.grid) + _coarse_to_fine(stops)
    results: dict[float, float | str] = {}
    for threshold in dict.fromkeys(wanted):
        results[threshold] = _value_or_complaint(function, used, threshold)
        if results[threshold] == UNWRITTEN or time.perf_counter() > deadline:
            break

    thresholds = sorted(results)
    answers = [results[threshold] for threshold in thresholds]
    reference = getattr(used_sweep.at(np.array(thresholds)), name).tolist()
    agrees = [
        not isinstance(answer, str) and math.isclose(answer, right, rel_tol=1e-9, abs_tol=1e-12)
        for answer, right in zip(answers, reference, strict=True)
    ]
    verdict = _verdict(thresholds, answers, agrees)
    if used is not cases and UNWRITTEN not in answers:
        verdict += f" To save time, both lines use a sample of {len(used.scores):,} cases."
    if UNWRITTEN in answers:
        # The reference line is still worth seeing.
        thresholds = stops.tolist()
        reference = getattr(sweep.at(stops), name).tolist()
        answers, agrees = [UNWRITTEN for _ in stops], [False for _ in stops]
    return {
        "thresholds": thresholds,
        "answers": answers,
        "reference": reference,
        "agrees": agrees,
        "verdict": verdict,
    }


def _verdict(thresholds: list[float], answers: list[float | str], agrees: list[bool]) -> str:
    if UNWRITTEN in answers:
        return "Your function is not written yet. Write it, then run this cell again."
    tried = f"{len(thresholds):,} thresholds tried"
    if all(agrees):
        return f"Yours agrees with the reference at all {tried}."
    verdict = f"Yours differs from the reference at {agrees.count(False):,} of {tried}."
    for threshold, answer in zip(thresholds, answers, strict=True):
        if isinstance(answer, str):
            return f"{verdict} At {threshold:.15g} it {answer.rstrip('.')}."
    return verdict
