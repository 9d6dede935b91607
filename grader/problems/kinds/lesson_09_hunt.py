"""Faulty functions for average precision."""

from functools import partial
from random import Random

from grader import problems as p
from grader.problems import score_hunts
from grader.problems.hunting import Suspect

_RIGHT = partial(p.right, "average_precision")
_SUSPECTS = {
    "splits ties": Suspect(
        """
        def average_precision(y_true, scores):
            ranked = sorted(zip(scores, y_true), reverse=True)
            found, notes = 0, []
            for flagged, (score, label) in enumerate(ranked, start=1):
                if label == 1:
                    found += 1
                    notes.append(found / flagged)
            return np.mean(notes)
        """,
        _RIGHT,
        "It takes tied cases one at a time, positives first, though no threshold can part them. "
        "That shows when a positive is tied with a negative.",
    ),
    "counts tied positives once": Suspect(
        """
        def average_precision(y_true, scores):
            notes = []
            for threshold in np.unique(scores[y_true == 1]):
                flagged = scores >= threshold
                found = np.sum(y_true[flagged])
                notes.append(found / np.sum(flagged))
            return np.mean(notes)
        """,
        _RIGHT,
        "Two tied positives get one note, where they should make a step twice as wide. That shows "
        "when the precision there differs from the mean of the other notes.",
    ),
    "uses a grid": Suspect(
        """
        def average_precision(y_true, scores):
            area = found_before = 0
            for step in range(100, -1, -1):
                flagged = y_true[scores >= step / 100].tolist()
                found = sum(flagged)
                if found > found_before:
                    gain = (found - found_before) / sum(y_true)
                    area += gain * found / len(flagged)
                found_before = found
            return area
        """,
        _RIGHT,
        "It tries only thresholds 0.01 apart, so it can step over two scores at once. That shows "
        "when a positive is only just above a negative.",
    ),
}
_JUDGE = score_hunts.judge_of(_SUSPECTS)


@p.kind(9, "average precision", p.Style.HUNT, judge=_JUDGE)
def bug_in_average_precision(rng: Random) -> p.Problem | None:
    purpose = "the average precision, as the course defines it."
    return score_hunts.hunt(rng, _SUSPECTS, _JUDGE, purpose, score_hunts.tied_or_nearly)
