"""Faulty functions for AUC."""

from functools import partial
from random import Random

from grader import problems as p
from grader.problems import score_hunts
from grader.problems.hunting import Suspect


def _suspect(flaw: str, first: str = "", negatives: str = "", result: str = "") -> Suspect:
    """They share one outline, so that only reading tells them apart."""
    source = f"""
        def auc(y_true, scores):
            scores = {first or "np.asarray(scores)"}
            positives = scores[y_true == 1]
            negatives = {negatives or "scores[y_true == 0]"}
            wins = ties = 0
            for score in positives:
                wins += np.sum(score > negatives)
                ties += np.sum(score == negatives)
            pairs = len(positives) * len(negatives)
            return {result or "(wins + ties / 2) / pairs"}
    """
    return Suspect(source, partial(p.right, "auc_by_pairs"), flaw)


_SUSPECTS = {
    "drops tied pairs": _suspect(
        "It leaves tied pairs out, where each should win half a point. That shows when a positive "
        "and a negative are tied, unless the other pairs split evenly.",
        result="wins / (pairs - ties)",
    ),
    "rounds the ties down": _suspect(
        "`//` throws away half a point when the number of tied pairs is odd.",
        result="(wins + ties // 2) / pairs",
    ),
    "merges equal negatives": _suspect(
        "`np.unique` drops repeats, so two negatives with the same score count as one. That shows "
        "when they win more pairs than the negatives do on average, or fewer.",
        negatives="np.unique(scores[y_true == 0])",
    ),
    "rounds the scores": _suspect(
        "Rounding makes a tie of a positive and a negative whose scores are very close.",
        first="np.round(scores, 2)",
    ),
}
_JUDGE = score_hunts.judge_of(_SUSPECTS)


@p.kind(8, "AUC", p.Style.HUNT, judge=_JUDGE)
def bug_in_auc(rng: Random) -> p.Problem | None:
    return score_hunts.hunt(rng, _SUSPECTS, _JUDGE, "the ROC AUC.", score_hunts.tied_or_nearly)
