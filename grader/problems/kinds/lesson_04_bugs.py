"""Versions of F1 that are usually right."""

from random import Random

from grader import problems as p
from grader.problems import outcomes as o
from grader.problems.hunting import Suspect
from reference_impl import Counts

_F1 = o.from_counts(o.F1.of)
_SUSPECTS = {
    "denominator raised to 1": Suspect(
        """
        def f1(tp, fp, fn, tn):
            p = tp / max(tp + fp, 1)
            r = tp / max(tp + fn, 1)
            return 2 * p * r / max(p + r, 1)
        """,
        _F1,
        "`max(..., 1)` is a safe guard for a count, but P + R can lie between 0 and 1. So the bug "
        "shows on a poor model that still finds something.",
    ),
    "either score is perfect": Suspect(
        """
        def f1(tp, fp, fn, tn):
            if tp == 0:
                return 0.0
            p, r = tp / (tp + fp), tp / (tp + fn)
            if max(p, r) == 1:
                return 1.0
            return 2 * p * r / (p + r)
        """,
        _F1,
        "F1 is 1 only if precision and recall both are. The shortcut fires if either is, which "
        "happens when all the mistakes are of one kind.",
    ),
    "guards TN": Suspect(
        """
        def f1(tp, fp, fn, tn):
            if tp == 0 or tn == 0:
                return 0.0
            return 2 * tp / (2 * tp + fp + fn)
        """,
        _F1,
        "F1 ignores the true negatives, but this function gives up when there are none.",
    ),
    "accuracy when FP equals FN": Suspect(
        """
        def f1(tp, fp, fn, tn):
            if fp == fn:
                return (tp + tn) / (tp + fp + fn + tn)
            return 2 * tp / (2 * tp + fp + fn)
        """,
        _F1,
        "When FP equals FN, F1 equals precision and recall. The shortcut returns accuracy instead.",
    ),
    "1 for finding nothing": Suspect(
        """
        def f1(tp, fp, fn, tn):
            p = tp / (tp + fp) if tp > 0 else 0.0
            r = tp / (tp + fn) if tp > 0 else 0.0
            if p == r == 0:
                return 1.0
            return 2 * p * r / (p + r)
        """,
        _F1,
        "The guard gives 0/0 a perfect score. It fires when the model finds no positive at all.",
    ),
}


def _f1_fails(value: list[int], bug: str, cases: int, mistakes: int) -> p.Finding | None:
    return o.unmet_totals(Counts(*value), cases, mistakes) or _SUSPECTS[bug].judge(*value)


@p.kind(4, "F1", p.Style.HUNT, judge=_f1_fails)
def bug_in_f1(rng: Random) -> p.Problem | None:
    return o.hunt_in_counts(rng, _SUSPECTS, _f1_fails)
