"""Faulty functions for log loss."""

from functools import partial
from random import Random

from grader import problems as p
from grader.problems import score_hunts
from grader.problems.hunting import Suspect


def _suspect(flaw: str, positives: str, negatives: str) -> Suspect:
    source = f"""
        def log_loss(y_true, scores):
            floor = np.finfo(float).eps
            penalties = []
            for label, score in zip(y_true, scores):
                if label == 1:
                    given = {positives}
                else:
                    given = {negatives}
                penalties.append(-np.log(given))
            return np.mean(penalties)
    """
    return Suspect(source, partial(p.right, "log_loss"), flaw)


_SUSPECTS = {
    "floors the score": _suspect(
        "For a negative, the floor is under the score, not under the probability given to what "
        "happened. A negative that scores 1 costs infinity.",
        "max(score, floor)",
        "1 - max(score, floor)",
    ),
    "caps the score": _suspect(
        "It keeps scores away from 1, but not from 0. A positive that scores 0 costs infinity.",
        "min(score, 1 - floor)",
        "1 - min(score, 1 - floor)",
    ),
    "floors a positive at 1": _suspect(
        "A positive that scores 0 is given a probability of 1, so the worst mistake costs nothing.",
        "score if score > floor else 1",
        "max(1 - score, floor)",
    ),
    "floors a negative too high": _suspect(
        "A negative's floor is far too high. That shows when a negative scores above 0.99.",
        "max(score, floor)",
        "max(1 - score, 0.01)",
    ),
}
_JUDGE = score_hunts.judge_of(_SUSPECTS)


@p.kind(12, "losses", p.Style.HUNT, judge=_JUDGE)
def bug_in_log_loss(rng: Random) -> p.Problem | None:
    purpose = (
        "the log loss. If the probability given to what happened is below "
        "the tiny number `floor`, it should use `floor` in its place."
    )
    return score_hunts.hunt(rng, _SUSPECTS, _JUDGE, purpose, lambda score: [0, 1])
