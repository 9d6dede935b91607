"""Versions of balanced accuracy, kappa and MCC that are usually right."""

from operator import attrgetter
from random import Random

from grader import problems as p
from grader.problems import outcomes as o
from grader.problems.hunting import Suspect, unmet
from reference_impl import Counts

_MCC = o.from_counts(attrgetter("mcc"))
_WORSE_THAN_LUCK = "That needs a model that is worse than luck: TP × TN must be less than FP × FN."
_SUSPECTS = {
    "MCC loses its sign": Suspect(
        """
        def mcc(tp, fp, fn, tn):
            top = tp * tn - fp * fn
            totals = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
            if totals == 0:
                return 0.0
            return (top**2 / totals) ** 0.5
        """,
        _MCC,
        f"Squaring loses the sign, which shows when MCC is negative. {_WORSE_THAN_LUCK}",
    ),
    "MCC guards each count": Suspect(
        """
        def mcc(tp, fp, fn, tn):
            if 0 in (tp, fp, fn, tn):
                return 0.0
            totals = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
            return (tp * tn - fp * fn) / totals**0.5
        """,
        _MCC,
        "MCC is 0/0 only if a whole row or column is empty. The guard fires on one empty box.",
    ),
    "kappa is never negative": Suspect(
        """
        def cohen_kappa(tp, fp, fn, tn):
            n = tp + fp + fn + tn
            real, flagged = (tp + fn) / n, (tp + fp) / n
            chance = real * flagged + (1 - real) * (1 - flagged)
            lead = max((tp + tn) / n - chance, 0)
            return lead / (1 - chance) if chance < 1 else 0.0
        """,
        o.from_counts(attrgetter("kappa")),
        f"The `max` hides an accuracy that is below chance. {_WORSE_THAN_LUCK}",
    ),
    "balanced accuracy is never below a half": Suspect(
        """
        def balanced_accuracy(tp, fp, fn, tn):
            recall = tp / (tp + fn)
            false_positive_rate = fp / (fp + tn)
            return (1 + abs(recall - false_positive_rate)) / 2
        """,
        o.from_counts(o.BALANCED_ACCURACY.of),
        f"Without `abs` it would be right. With it, no result is below a half. {_WORSE_THAN_LUCK}",
    ),
    "balanced accuracy guards as F1 does": Suspect(
        """
        def balanced_accuracy(tp, fp, fn, tn):
            if tp == 0:
                return 0.0
            return (tp / (tp + fn) + tn / (tn + fp)) / 2
        """,
        o.from_counts(o.BALANCED_ACCURACY.of),
        "A model that finds no positive still earns its mark on the negatives, but the guard "
        "gives it nothing.",
    ),
}


def _score_fails(value: list[int], bug: str, cases: int, mistakes: int) -> p.Finding | None:
    counts = Counts(*value)
    classes = bool(counts.tp + counts.fn) + bool(counts.fp + counts.tn)
    return (
        o.unmet_totals(counts, cases, mistakes)
        or unmet({"the number of classes with real cases": (classes, 2)})
        or _SUSPECTS[bug].judge(*value)
    )


@p.kind(5, "MCC", p.Style.HUNT, judge=_score_fails)
def bug_in_a_score_for_imbalance(rng: Random) -> p.Problem | None:
    condition = "There must be at least one real positive and one real negative."
    return o.hunt_in_counts(rng, _SUSPECTS, _score_fails, condition)
