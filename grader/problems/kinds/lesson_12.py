"""Losses, reliability diagrams, and thresholds from costs."""

from math import log
from random import Random

from grader import problems as p
from grader.problems import scored
from grader.problems.claims import Claim, any_of
from grader.problems.outcomes import counts_at
from grader.problems.prices import draw_prices

_EVERY_CASE = "Every case pays a penalty, whichever its class."
_TENTHS = [tenth / 10 for tenth in range(1, 10)]


def _forecasts(rng: Random, count: int) -> tuple[list[int], list[float], list[float]]:
    """Labels, scores, and the probability that each score gives to what happened."""
    y_true = rng.sample([0, 0, 1, 1, *rng.choices([0, 1], k=count - 4)], count)
    given = rng.sample([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9, 0.8, 0.9], count)
    return y_true, [g if y else round(1 - g, 1) for y, g in zip(y_true, given, strict=True)], given


@p.kind(12, "losses", p.Style.WORK_OUT)
def brier_score_from_cases(rng: Random) -> p.Problem:
    story, (y_true, scores, given) = rng.choice(p.STORIES), _forecasts(rng, 5)
    reasons = {
        "did not square the gaps": "A gap of 0.8 should cost 0.64, and one of 0.2 only 0.04.",
        "squared after averaging": "Square each case's gap first, and then take the mean.",
        "charged only the positives": _EVERY_CASE,
        "ignored the labels": "A negative's gap is measured from 0, not from 1.",
    }
    gaps, brier = [1 - chance for chance in given], p.right("brier_score", y_true, scores)
    return p.Problem(
        story=f"{scored.opening(story, 5)} Each score is meant as the chance of a 1.",
        exhibits=[p.cases(truth=y_true, score=scores)],
        question="What is its Brier score?",
        form=p.NUMBER,
        answer=brier,
        slips=[
            *p.slips_of("brier_score", [y_true, scores], reasons),
            p.Slip("added up the penalties", brier * 5, "The Brier score is their mean."),
        ],
        solution=[
            f"The gaps between the scores and their labels are {scored.listed(gaps)}.",
            f"Squared, they make {scored.added([gap**2 for gap in gaps])} {p.shown(brier * 5)}.",
            f"The Brier score is the mean: {brier * 5:g} / 5 {p.shown(brier)}.",
        ],
        givens={"y_true": y_true, "scores": scores},
    )


@p.kind(12, "losses", p.Style.WORK_OUT)
def log_loss_from_cases(rng: Random) -> p.Problem:
    story, (y_true, scores, given) = rng.choice(p.STORIES), _forecasts(rng, 5)
    reasons = {
        "ignored the labels": "For a negative, what happened was given 1 − score.",
        "charged only the positives": _EVERY_CASE,
        "took the log after averaging": "Each case has its own log. Take the mean last.",
        "used logs to base 10": "Log loss uses the natural logarithm, as the table does.",
    }
    loss, penalties = p.right("log_loss", y_true, scores), [f"{-log(g):.2f}" for g in given]
    logs = p.Grid([["p", *_TENTHS], ["−log(p)", *(f"{-log(tenth):.2f}" for tenth in _TENTHS)]],
                  "You can take the logarithms from this table.")  # fmt: skip
    return p.Problem(
        story=f"{scored.opening(story, 5)} Each score is meant as the chance of a 1.",
        exhibits=[p.cases(truth=y_true, score=scores), logs],
        question="What is its log loss?",
        form=p.NUMBER,
        answer=loss,
        slips=[
            *p.slips_of("log_loss", [y_true, scores], reasons),
            p.Slip("added up the penalties", loss * 5, "Log loss is their mean."),
        ],
        solution=[
            "The probability given to what happened is the score for a positive, and 1 − score "
            f"for a negative: {scored.listed(given)}.",
            f"Minus their logs are the penalties: about {scored.listed(penalties)}.",
            f"Take their mean. With unrounded logs, log loss {p.shown(loss)}.",
        ],
        givens={"y_true": y_true, "scores": scores},
    )


@p.kind(12, "calibration", p.Style.READ)
def calibration_error_from_a_diagram(rng: Random) -> p.Problem | None:
    story = rng.choice(p.STORIES)
    means = [rng.choice(inside) for inside in ([1, 2], [3, 4], [6, 7], [8, 9])]
    shares, sizes = sorted(rng.sample(range(11), 4)), rng.choices(range(10, 130, 10), k=3)
    sizes.insert(rng.randrange(4), 200 - sum(sizes))
    offsets = [(mean - share) / 10 for mean, share in zip(means, shares, strict=True)]
    if min(sizes) < 10 or not min(offsets) < 0 < max(offsets):
        return None
    gaps, points = (
        list(map(abs, offsets)),
        [[x / 10, y / 10] for x, y in zip(means, shares, strict=True)],
    )

    def by_size(values: list[float]) -> float:
        return sum(size * value for size, value in zip(sizes, values, strict=True)) / 200

    terms = " + ".join(f"{size} × {gap:g}" for size, gap in zip(sizes, gaps, strict=True))
    weights = "A bin counts once for every case in it."
    line = p.Line(points, labels=list(map(str, sizes)))
    return p.Problem(
        story=f"{story.opening(200)} This is its reliability diagram, with four bins. Each dot "
        "lies on the grid, and the number by it is how many cases the bin holds.",
        exhibits=[p.Plot("mean score", "share of positives", [line], has_diagonal=True)],
        question="What is its calibration error?",
        form=p.METRIC,
        answer=by_size(gaps),
        slips=[
            p.Slip("gave every bin the same weight", sum(gaps) / 4, weights),
            p.Slip("added up the gaps", sum(gaps), f"It is a mean of the gaps. {weights}"),
            p.Slip("let the gaps cancel", abs(by_size(offsets)),
                   "Too high in one bin does not make up for too low in another."),
            p.Slip("took the largest gap", max(gaps), "It is a mean over all the bins."),
        ],
        solution=[
            f"Straight up or down, the dots are {scored.listed(gaps)} from the diagonal.",
            f"Count each gap once for every case: {terms} = {by_size(gaps) * 200:g}.",
            f"Divide by all the cases: {by_size(gaps) * 200:g} / 200 {p.shown(by_size(gaps))}.",
        ],
        givens={"points": points, "sizes": sizes},
    )  # fmt: skip


@p.kind(12, "calibration", p.Style.CHOOSE)
def threshold_straight_from_the_costs(rng: Random) -> p.Problem:
    prices, percent = draw_prices(rng), rng.randint(5, 40)
    story, both = prices.story, prices.fp + prices.fn
    mixed_in = prices.fp * (100 - percent) / (prices.fp * (100 - percent) + prices.fn * percent)
    smaller, larger = sorted([prices.fp, prices.fn])
    allowed_for = "Calibrated scores already allow for the prevalence."
    return p.Problem(
        story=f"A model scores each {story.case} with its chance of being {story.positive}, and "
        f"is well calibrated. In all, {percent}% of {story.cases} are {story.positive}. "
        f"{prices.in_words} A right decision costs nothing.",
        exhibits=[],
        question=f"To keep the cost lowest, from what score upwards should it treat {story.cases} "
        f"as {story.positive}?",
        form=p.METRIC,
        answer=prices.fp / both,
        slips=[
            p.Slip("swapped the costs", prices.fn / both,
                   "The dearer a miss is, the lower the threshold should be."),
            p.Slip("divided one cost by the other", smaller / larger,
                   "That gives odds. A threshold is a chance, so divide by both costs together."),
            p.Slip("kept the threshold at 0.5", 0.5, "That is right only if the costs are equal."),
            p.Slip("used the prevalence", percent / 100, allowed_for),
            p.Slip("weighted the costs by the prevalence", mixed_in, allowed_for),
        ],
        solution=[
            f"A false positive costs £{prices.fp}, and a false negative £{prices.fn}.",
            f"At a chance p, flagging costs (1 − p) × £{prices.fp} on average, and leaving alone "
            f"costs p × £{prices.fn}.",
            f"They are equal at p = {prices.fp} / ({prices.fp} + {prices.fn}) "
            f"{p.shown(prices.fp / both)}. {allowed_for}",
        ],
        givens={"percent": percent, **prices.givens},
    )  # fmt: skip


# What a bug does to the scores, and the same from tenths to hundredths, which is exact.
_BENDS = {
    "squares every score": lambda tenths: tenths**2,
    "halves every score": lambda tenths: 5 * tenths,
    "moves every score halfway to 1": lambda tenths: 5 * tenths + 50,
    "moves every score halfway to 0.5": lambda tenths: 5 * tenths + 25,
}


@p.kind(12, "calibration", p.Style.WHAT_MOVES)
def what_a_bend_moves(rng: Random) -> p.Problem | None:
    story, bend, cut = rng.choice(p.STORIES), rng.choice(list(_BENDS)), rng.randint(2, 8)
    falling = sorted(rng.sample(range(1, 10), 6), reverse=True)
    y_true, tenths = scored.shuffled(rng, scored.ranked_labels(rng, 3, 3), falling)
    scores, bent = [t / 10 for t in tenths], [_BENDS[bend](t) / 100 for t in tenths]
    before, after = (counts_at(y_true, values, cut / 10) for values in (scores, bent))
    briers = [p.right("brier_score", y_true, values) for values in (scores, bent)]
    crossing = abs(before.tp + before.fp - after.tp - after.fp)
    if not (before.tp and after.tp) or crossing > 2 or abs(briers[0] - briers[1]) < 0.02:
        return None
    order = "It depends only on the order of the scores, and a bend keeps the order."
    sizes = "It takes each score at its word, so the numbers themselves matter."
    crossers = "The threshold stays put, so see which cases the bend carries across it."
    ranking, short = rng.choice([("The ROC AUC", "AUC"), ("Average precision", "AP")])
    claims = [
        Claim(ranking, False, f"expected a bend to move {short}", order),
        Claim("The Brier score", True, "misjudged the Brier score", sizes,
              f"{sizes} It goes from about {briers[0]:.2f} to {briers[1]:.2f}."),
        *scored.rates_that_move(before, after, crossers),
    ]  # fmt: skip
    answers = any_of(rng.sample(claims, len(claims)))
    answers["solution"].insert(0, f"The scores become {scored.listed(bent)}.")
    return p.Problem(
        story=f"{scored.opening(story, 6)} It flags scores of {cut / 10} or more. Then a bug "
        f"{bend}, and the threshold stays where it was.",
        exhibits=[p.cases(truth=y_true, score=scores)],
        question="Which of these change?",
        **answers,
        givens={"y_true": y_true, "scores": scores, "threshold": cut / 10, "bend": bend},
    )
