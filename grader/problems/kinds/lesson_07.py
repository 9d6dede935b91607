"""What a threshold does to a list of scored cases."""

import math
from random import Random

from grader import problems as p
from grader.problems import changes, scored
from grader.problems import outcomes as o
from grader.problems.hunting import unmet

_CASES = 10


def _distinct_scores(rng: Random) -> list[float]:
    """Highest first, and far enough apart that no typed threshold is near two of them."""
    hundredths = rng.sample(range(rng.randint(4, 6), 98, 3), _CASES)
    return [hundredth / 100 for hundredth in sorted(hundredths, reverse=True)]


def _scored_cases(rng: Random, positives: int) -> tuple[list[int], list[float]]:
    """In any order, from a model whose positives tend to score higher."""
    scores = rng.sample(_distinct_scores(rng), _CASES)
    likeliest = sorted(scores, key=lambda score: score + rng.gauss(0, 0.35))[-positives:]
    return [int(score in likeliest) for score in scores], scores


def _table(y_true: list[int], scores: list[float]) -> p.Grid:
    return p.cases(truth=y_true, score=[f"{score:.2f}" for score in scores])


def _opening(story: p.Story) -> str:
    return f"{scored.opening(story, _CASES)} {o.AT_OR_ABOVE}"


@p.kind(7, "thresholds", p.Style.WORK_OUT)
def counts_at_a_threshold(rng: Random) -> p.Problem:
    story, (y_true, scores) = rng.choice(p.STORIES), _scored_cases(rng, rng.randint(3, 6))
    threshold = rng.choice(sorted(scores)[2:-2])
    tp, fp, fn, tn = counts = o.counts_at(y_true, scores, threshold)
    flagged = [str(number) for number, score in enumerate(scores, 1) if score >= threshold]
    return p.Problem(
        story=_opening(story),
        exhibits=[_table(y_true, scores)],
        question=f"Give the four counts at a threshold of {threshold:.2f}, {o.IN_ORDER}.",
        form=o.FOUR_COUNTS,
        answer=list(counts),
        slips=[
            o.misnamed(counts)[0],
            p.Slip(
                "used > for >=",
                list(o.counts_at(y_true, scores, threshold + 0.001)),
                "A score that equals the threshold is flagged.",
            ),
            p.Slip("flagged the low scores", [fn, tn, tp, fp], "A high score points to positive."),
        ],
        solution=[
            f"The scores of {threshold:.2f} or more belong to cases {', '.join(flagged)}.",
            f"Among those, the truth is 1 for TP = {tp}, and 0 for FP = {fp}.",
            f"Among the rest, the truth is 1 for FN = {fn}, and 0 for TN = {tn}.",
        ],
        givens={"y_true": y_true, "scores": scores, "threshold": threshold},
    )


@p.kind(7, "choosing a threshold", p.Style.CHOOSE)
def threshold_for_a_recall(rng: Random) -> p.Problem | None:
    story, positives = rng.choice(p.STORIES), rng.randint(5, 6)
    (y_true, scores), percent = _scored_cases(rng, positives), rng.randrange(45, 81, 5)
    needed = math.ceil(share := positives * percent / 100)
    best_first = sorted((s for s, truth in zip(scores, y_true, strict=True) if truth), reverse=True)
    answer, ranked = best_first[needed - 1], sorted(scores, reverse=True)
    if needed == share or answer in (ranked[needed - 1], *ranked[-2:]):
        return None
    reasons = {
        "returned the lowest score": "That meets the target, but so does a higher threshold.",
        "used > for >=": "A score that equals the threshold is flagged, so you can go higher.",
        "rounded the number to find down": "That leaves recall just short of the target.",
    }
    return p.Problem(
        story=f"{_opening(story)} The model must find at least {percent}% of the {story.cases} "
        f"that are {story.positive}.",
        exhibits=[_table(y_true, scores)],
        question="What is the highest threshold that does so? Give one of the scores.",
        form=p.NUMBER,
        answer=answer,
        slips=p.slips_of("threshold_for_recall", [y_true, scores, percent / 100], reasons),
        solution=[
            f"There are {positives} positives, and {percent}% of {positives} is {share:g}. So it "
            f"must find {needed}.",
            f"From the top, the positives score {', '.join(f'{s:.2f}' for s in best_first)}.",
            f"A threshold of {answer:.2f} flags {needed} of them, and any higher one flags fewer.",
        ],
        givens={"y_true": y_true, "scores": scores, "percent": percent},
    )


@p.kind(7, "thresholds", p.Style.WHAT_MOVES)
def what_moves_with_the_threshold(rng: Random) -> p.Problem | None:
    story, (y_true, scores) = rng.choice(p.STORIES), _scored_cases(rng, rng.randint(4, 6))
    low = rng.randint(1, 5)
    old, new = rng.sample([sorted(scores)[low], sorted(scores)[low + rng.randint(1, 3)]], 2)
    before, after = (o.counts_at(y_true, scores, threshold) for threshold in (old, new))
    measures = [o.PRECISION, o.RECALL, o.FPR, o.ACCURACY, o.F1]
    if not (claims := changes.claims_about(rng, before, after, measures)):
        return None
    return p.Problem(
        story=f"{_opening(story)} The threshold is moved from {old:.2f} to {new:.2f}.",
        exhibits=[_table(y_true, scores)],
        givens={"y_true": y_true, "scores": scores, "old": old, "new": new},
        **claims,
    )


def _precision_dips(
    y_true: list[int], scores: list[float], positives: int, targets: list[list[float]]
) -> p.Finding | None:
    if finding := unmet({"the number of positives": (sum(y_true), positives)}):
        return finding
    for threshold, precision in targets:
        counts = o.counts_at(y_true, scores, threshold)
        if round(counts.precision, 2) != precision:
            says = f"At {threshold:.2f}, your labels give precision {o.PRECISION.sum_for(counts)}."
            nudge = "The scores fix how many are flagged. How many of those must be positive?"
            return p.Finding("missed a precision", says, nudge)
    return None


@p.kind(7, "thresholds", p.Style.CONSTRUCT, judge=_precision_dips)
def labels_for_which_precision_falls(rng: Random) -> p.Problem | None:
    story, ranked = rng.choice(p.STORIES), _distinct_scores(rng)
    few, many = rng.randint(2, 5), rng.choice([5, 6, 7])  # flagged at each threshold
    top, middle, bottom = rng.randint(1, few - 1), rng.randint(1, 4), rng.randint(0, 2)
    found, positives = top + middle, top + middle + bottom
    if middle > many - few or found / many <= top / few or positives > 6:
        return None
    high, low = ranked[few - 1], ranked[many - 1]
    chosen = ranked[:top] + ranked[few : few + middle] + ranked[many : many + bottom]
    scores = rng.sample(ranked, _CASES)
    at_low, at_high = round(found / many, 2), round(top / few, 2)
    return p.Problem(
        story=f"{_opening(story)} Raising the threshold from {low:.2f} to {high:.2f} makes its "
        f"precision fall from {at_low} to {at_high}, to two places.",
        exhibits=[p.cases(score=[f"{score:.2f}" for score in scores])],
        question=f"Give true labels that fit, in the order of the cases. Exactly {positives} of "
        "them must be 1.",
        form=p.Form("labels", _CASES),
        answer=(answer := [int(score in chosen) for score in scores]),
        slips=[p.Slip("missed a precision", [int(s in ranked[:positives]) for s in scores])],
        solution=[
            f"At {high:.2f}, {few} are flagged. A precision of {at_high} needs TP = {top}.",
            f"At {low:.2f}, {many} are flagged. A precision of {at_low} needs TP = {found}, which "
            f"is {middle} more among the newly flagged.",
            f"That leaves {bottom} to put below {low:.2f}. One answer is "
            f"{' '.join(map(str, answer))}.",
        ],
        givens={
            "scores": scores,
            "positives": positives,
            "targets": [[low, at_low], [high, at_high]],
        },
    )
