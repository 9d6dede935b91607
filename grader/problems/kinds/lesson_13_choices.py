"""Comparing two models, and a threshold that keeps a promise."""

from random import Random

from grader import problems as p
from grader.problems import scored
from grader.problems.outcomes import AT_OR_ABOVE

_TOPIC = "defending a choice"


@p.kind(13, _TOPIC, p.Style.CHOOSE)
def threshold_that_keeps_a_promise(rng: Random) -> p.Problem | None:
    story, positives = rng.choice(p.STORIES), rng.randint(5, 7)
    y_true = [1, *scored.ranked_labels(rng, positives - 1, 12 - positives)]
    scores, percent = scored.falling_scores(rng, 12, 25), rng.choice([60, 65, 70, 75, 80])
    kept = [n for n in range(1, 13) if 100 * sum(y_true[:n]) >= percent * n]
    flagged = kept[-1]
    has_dipped = len(kept) < flagged
    if not has_dipped or flagged > 10:
        return None
    reasons = {
        "took the highest threshold": "That keeps the promise, but a lower one finds more.",
        "stopped at the first dip": "Precision can recover further down. Try every score.",
        "used recall": "The promise is about a share of the flagged cases.",
    }
    precisions = [f"{sum(y_true[:n])}/{n}" for n in range(1, 13)]
    return p.Problem(
        story=f"{scored.opening(story, 12)} These are its out-of-fold scores. You have promised "
        f"that at least {percent}% of the {story.cases} that it flags are really {story.positive}. "
        f"{AT_OR_ABOVE}",
        exhibits=[p.cases(truth=y_true, score=[f"{score:.2f}" for score in scores])],
        question="What is the lowest of these scores that, as a threshold, keeps the promise?",
        form=p.NUMBER,
        answer=scores[flagged - 1],
        slips=p.slips_of("threshold_for_precision", [y_true, scores, percent / 100], reasons),
        solution=[
            f"The promise is a precision of {percent / 100} or more.",
            f"From the highest threshold down, precision is {scored.listed(precisions)}.",
            f"It dips and recovers. The last that is high enough is {precisions[flagged - 1]}, at "
            f"a threshold of {scores[flagged - 1]:.2f}.",
        ],
        givens={"y_true": y_true, "scores": scores, "percent": percent},
    )


def _middle(values: list[int]) -> list[int]:
    return [sorted(values)[1], sorted(values)[-2]]


@p.kind(13, _TOPIC, p.Style.WORK_OUT)
def paired_interval_from_resamples(rng: Random) -> p.Problem:
    story, lead, usual = rng.choice(p.STORIES), rng.randint(-6, 6), rng.randint(66, 78)
    b = [usual + rng.randint(-7, 7) for _ in range(11)]
    gaps = [lead + rng.randint(-4, 4) for _ in b]
    a = [right + gap for right, gap in zip(b, gaps, strict=True)]
    (low, high), (a_low, a_high), (b_low, b_high) = map(_middle, (gaps, a, b))
    paired = "Take the gap on each resample first, so that the luck that they share cancels."
    return p.Problem(
        story=f"Two models look for {story.positive} {story.cases}. You draw 11 resamples of 100 "
        "test cases, and count how many each model gets right. Of 11 values, the middle 80% runs "
        "from the second lowest to the second highest.",
        exhibits=[p.Grid([["resample", *range(1, 12)], ["A", *a], ["B", *b]])],
        question="What is the 80% paired bootstrap interval for A's count minus B's? "
        "Give the lower end first.",
        form=p.Form("numbers", 2),
        answer=[low, high],
        slips=[
            p.Slip("subtracted A from B", [-high, -low], "The gap is A's count minus B's."),
            p.Slip("returned the extremes", [min(gaps), max(gaps)], "Leave one out at each end."),
            p.Slip("subtracted two intervals", sorted([a_low - b_low, a_high - b_high]), paired),
            p.Slip("subtracted two intervals", [a_low - b_high, a_high - b_low], paired),
        ],
        solution=[
            f"A minus B, on each resample in turn, is {scored.listed(gaps)}.",
            f"In order, those gaps are {scored.listed(sorted(gaps))}.",
            f"Without the lowest and the highest, they run from {low} to {high}.",
        ],
        givens={"a": a, "b": b},
    )
