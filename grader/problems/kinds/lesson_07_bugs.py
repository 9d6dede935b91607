"""Searches for the best F1 that usually find it."""

from random import Random

from grader import problems as p
from grader.problems import outcomes as o
from grader.problems import scored
from grader.problems.hunting import Suspect, answer_and_slip, unmet

_CASES = 10


def _f1_at(y_true: list[int], scores: list[float], threshold: float) -> float:
    return o.counts_at(y_true, scores, threshold).f1


def _best_f1(y_true: list[int], scores: list[float]) -> float:
    return max(_f1_at(y_true, scores, threshold) for threshold in scores)


def _search(source: str, flaw: str) -> Suspect:
    return Suspect(source, _best_f1, flaw, {"f1_at": _f1_at})


_SUSPECTS = {
    "tries a grid": _search(
        """
        def best_f1(y_true, scores):
            grid = [tenths / 10 for tenths in range(10)]
            return max(f1_at(y_true, scores, t) for t in grid)
        """,
        "The grid cannot part two scores that lie in the same tenth. So make the best cut fall "
        "between two such scores.",
    ),
    "tries only midpoints": _search(
        """
        def best_f1(y_true, scores):
            ordered = sorted(scores)
            pairs = zip(ordered, ordered[1:])
            midpoints = [(low + high) / 2 for low, high in pairs]
            return max(f1_at(y_true, scores, t) for t in midpoints)
        """,
        "Every midpoint is above the lowest score, so it never tries flagging every case. Make "
        "that the best choice, by giving the positives low scores.",
    ),
    "stops at the first dip": _search(
        """
        def best_f1(y_true, scores):
            best = 0.0
            for t in sorted(scores):
                if f1_at(y_true, scores, t) < best:
                    break
                best = f1_at(y_true, scores, t)
            return best
        """,
        "It stops as soon as F1 falls, which is when the first positive is dropped. So put one "
        "positive low down, and the others high enough for F1 to recover.",
    ),
    "never flags fewer than half": _search(
        """
        def best_f1(y_true, scores):
            ordered = sorted(scores)
            candidates = ordered[: len(ordered) // 2 + 1]
            return max(f1_at(y_true, scores, t) for t in candidates)
        """,
        "It tries only thresholds that flag at least half of the cases. Make the best one flag "
        "fewer, with a short run of positives at the very top.",
    ),
}


def _search_fails(
    y_true: list[int], bug: str, scores: list[float], positives: int
) -> p.Finding | None:
    conditions = {"the number of positives": (sum(y_true), positives)}
    return unmet(conditions) or _SUSPECTS[bug].judge(y_true, scores)


@p.kind(7, "choosing a threshold", p.Style.HUNT, judge=_search_fails)
def bug_in_a_threshold_search(rng: Random) -> p.Problem | None:
    story, bug, positives = rng.choice(p.STORIES), rng.choice(list(_SUSPECTS)), rng.randint(3, 5)
    # Nine different tenths, with a second score in one of them. None is on the grid itself.
    hundredths = [10 * tenth + rng.randint(1, 4) for tenth in rng.sample(range(10), _CASES - 1)]
    twin = sorted(hundredths)[rng.randint(2, 6)] + rng.randint(2, 5)
    ranked = [hundredth / 100 for hundredth in sorted([*hundredths, twin], reverse=True)]
    scores, cut = rng.sample(ranked, _CASES), ranked.index(twin / 100) + 1
    placings = [
        ranked[:positives],
        ranked[-positives:],
        [*ranked[: positives - 1], ranked[-1]],
        ranked[max(cut - positives, 0) :][:positives],  # just above the close pair's gap
    ]
    givens = {"bug": bug, "scores": scores, "positives": positives}
    candidates = ([int(score in placing) for score in scores] for placing in placings)
    if not (found := answer_and_slip(candidates, _search_fails, givens)):
        return None
    y_true, slip = found
    best = max(scores, key=lambda threshold: _f1_at(y_true, scores, threshold))
    return p.Problem(
        story=f"{scored.opening(story, _CASES)} This function is meant to return the "
        "highest F1 that any threshold gives. Its helper, `f1_at`, is right: it flags each score "
        "at or above the threshold.",
        exhibits=[_SUSPECTS[bug].listing, p.cases(score=[f"{score:.2f}" for score in scores])],
        question="Give true labels, in the order of the cases, on which the function returns too "
        f"low a value. Exactly {positives} of them must be 1.",
        form=p.Form("labels", _CASES),
        answer=y_true,
        slips=[slip],
        solution=[
            _SUSPECTS[bug].flaw,
            f"One answer is {' '.join(map(str, y_true))}. Its best threshold is {best:.2f}, where "
            f"F1 = {o.F1.sum_for(o.counts_at(y_true, scores, best))}.",
            f"On that input, {_SUSPECTS[bug].comparison(y_true, scores)}.",
        ],
        givens=givens,
    )
