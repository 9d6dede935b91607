"""Reading a sweep of thresholds, and choosing from it."""

from collections.abc import Callable
from random import Random

from grader import problems as p
from grader.problems import outcomes as o
from reference_impl import Counts

Sweep = dict[float, Counts]
_TWO_NUMBERS = p.Form("numbers", 2)
_WHICH_PRICE = "A false alarm is an FP, and a miss is an FN. Check which has which price."


def _some_sweep(rng: Random) -> Sweep:
    """Five thresholds. As they rise, the false alarms fall quickly at first, and then slowly."""
    positives, negatives = rng.randrange(30, 61, 10), rng.randrange(80, 141, 10)
    thresholds = sorted(rng.sample(range(10, 91, 5), 5))
    misses = sorted(rng.sample(range(1, positives * 3 // 4), 5))
    false_alarms = [rng.randint(1, 4)]
    for step in range(1, 5):
        false_alarms.insert(0, false_alarms[0] + rng.randint(1, 6 * step))
    return {
        threshold / 100: o.with_flags(positives - fn, fp, positives, negatives)
        for threshold, fp, fn in zip(thresholds, false_alarms, misses, strict=True)
    }


def _table(sweep: Sweep) -> p.Grid:
    rows = [[f"{threshold:.2f}", *counts] for threshold, counts in sweep.items()]
    return p.Grid([["threshold", "TP", "FP", "FN", "TN"], *rows])


def _rows(sweep: Sweep) -> list[list[float]]:
    return [[threshold, *counts] for threshold, counts in sweep.items()]


def _size(sweep: Sweep) -> int:
    return sum(next(iter(sweep.values())))


def _clear_winner(sweep: Sweep, merit: Callable[[Counts], float], by: float) -> float | None:
    """The threshold with the most merit, if it leads by at least that much."""
    (second, _), (best, threshold) = sorted((merit(c), t) for t, c in sweep.items())[-2:]
    return threshold if best - second >= by else None


def _fewest_mistakes(sweep: Sweep) -> float | None:
    return _clear_winner(sweep, lambda counts: -counts.fp - counts.fn, by=1)


def _some_prices(rng: Random) -> tuple[p.Story, int, int, str]:
    """A story, the costs of a false alarm and of a miss, and the sentences that state them."""
    stakes, low = rng.choice(p.STAKES), rng.randint(1, 3)
    high = rng.randint(2 * low + 1, 10)
    cost_fp, cost_fn = (low, high) if stakes.misses_are_worse else (high, low)
    told = f"{stakes.reason} So a false alarm is given a cost of {cost_fp}, and a miss {cost_fn}."
    return stakes.story, cost_fp, cost_fn, told


def _bill(counts: Counts, cost_fp: int, cost_fn: int) -> str:
    return f"{cost_fp} × {counts.fp} + {cost_fn} × {counts.fn} = {counts.cost(cost_fp, cost_fn):g}"


@p.kind(7, "costs", p.Style.CHOOSE)
def cheapest_threshold_in_a_sweep(rng: Random) -> p.Problem | None:
    (story, cost_fp, cost_fn, prices), sweep = _some_prices(rng), _some_sweep(rng)
    best = _clear_winner(sweep, lambda counts: -counts.cost(cost_fp, cost_fn), by=1)
    swapped = _clear_winner(sweep, lambda counts: -counts.cost(cost_fn, cost_fp), by=1)
    fewest = _fewest_mistakes(sweep)
    if not (best and swapped and fewest) or best == fewest:
        return None
    is_at_an_end = best in (min(sweep), max(sweep))
    if is_at_an_end and rng.random() < 0.8:  # or the stakes alone would point to it
        return None
    cost = sweep[best].cost(cost_fp, cost_fn)
    return p.Problem(
        story=f"{story.opening(_size(sweep))} {prices}",
        exhibits=[_table(sweep)],
        question="Which of these thresholds is cheapest? Give the threshold, then its total cost.",
        form=_TWO_NUMBERS,
        answer=[best, cost],
        slips=[
            p.Slip(
                "swapped the costs", [swapped, sweep[swapped].cost(cost_fn, cost_fp)], _WHICH_PRICE
            ),
            p.Slip(
                "chose the fewest mistakes",
                [fewest, sweep[fewest].cost(cost_fp, cost_fn)],
                "The fewest mistakes need not be the cheapest. Price every row before you choose.",
            ),
            p.Slip(
                "ignored the costs",
                [fewest, sweep[fewest].cost(1, 1)],
                "Multiply each kind of mistake by its price before you add.",
            ),
        ],
        solution=[
            f"The total cost is {cost_fp} × FP + {cost_fn} × FN.",
            *(f"At {t:.2f}: {_bill(counts, cost_fp, cost_fn)}." for t, counts in sweep.items()),
            f"The cheapest is {best:.2f}, at {cost:g}, though {fewest:.2f} makes fewer mistakes.",
        ],
        givens={"sweep": _rows(sweep), "cost_fp": cost_fp, "cost_fn": cost_fn},
    )


@p.kind(7, "choosing a threshold", p.Style.READ)
def best_f1_in_a_sweep(rng: Random) -> p.Problem | None:
    sweep = _some_sweep(rng)
    best, fewest = _clear_winner(sweep, o.F1.of, by=0.012), _fewest_mistakes(sweep)
    if not (best and fewest) or best == fewest:
        return None
    tp, fp, fn, _ = sweep[best]
    return p.Problem(
        story=rng.choice(p.STORIES).opening(_size(sweep)),
        exhibits=[_table(sweep)],
        question="Which of these thresholds has the highest F1? Give the threshold, then its F1 "
        "to at least two places.",
        form=_TWO_NUMBERS,
        answer=[best, sweep[best].f1],
        slips=[
            p.Slip(
                "chose the fewest mistakes",
                [fewest, sweep[fewest].f1],
                "That is the best accuracy. F1 also depends on how many positives are found.",
            ),
            p.Slip(
                "maximised accuracy",
                [fewest, sweep[fewest].accuracy],
                "F1 ignores the true negatives.",
            ),
            p.Slip(
                "counted TP once",
                [best, tp / (tp + fp + fn)],
                "In F1, TP is doubled both on top and underneath.",
            ),
        ],
        solution=[
            f"F1 = {o.F1.formula}. It can be bumpy, so try every row.",
            *(f"At {t:.2f}: {o.F1.sum_for(counts)}." for t, counts in sweep.items()),
            f"The highest is at {best:.2f}, though {fewest:.2f} makes fewer mistakes.",
        ],
        givens={"sweep": _rows(sweep)},
    )


@p.kind(7, "costs", p.Style.READ)
def cost_from_a_curve(rng: Random) -> p.Problem | None:
    story, cost_fp, cost_fn, prices = _some_prices(rng)
    positives, negatives = rng.randrange(20, 61, 10), rng.randrange(70, 201, 10)
    thresholds = [tenth / 10 for tenth in sorted(rng.sample(range(1, 10), 4))]
    recalls, rates = (
        [tenth / 10 for tenth in sorted(rng.sample(tenths, 4), reverse=True)]
        for tenths in (range(3, 10), range(1, 8))
    )
    if any(recall <= rate for recall, rate in zip(recalls, rates, strict=True)):
        return None
    asked = rng.randrange(4)
    threshold, recall, rate = thresholds[asked], recalls[asked], rates[asked]
    counts = o.with_flags(round(recall * positives), round(rate * negatives), positives, negatives)
    tp, fp, fn, tn = counts
    lines = [
        p.Line([(0, 1), *zip(thresholds, heights, strict=True), (1, 0)], name)
        for name, heights in [("recall", recalls), ("FPR", rates)]
    ]
    return p.Problem(
        story=f"{story.opening(sum(counts))} In truth, {positives} of the {story.cases} are "
        f"{story.positive}. {prices} The plot shows recall and the false positive rate (FPR).",
        exhibits=[p.Plot("threshold", "rate", lines)],
        question=f"What is the total cost at a threshold of {threshold}?",
        form=p.COUNT,
        answer=cost_fp * fp + cost_fn * fn,
        slips=[
            p.Slip("swapped the costs", cost_fn * fp + cost_fp * fn, _WHICH_PRICE),
            p.Slip("ignored the costs", fp + fn, "Multiply each kind of mistake by its price."),
            p.Slip(
                "took recall for the share that is missed",
                cost_fp * fp + cost_fn * tp,
                "Recall is the share of the positives that is found. The rest are missed.",
            ),
            p.Slip(
                "gave false alarms to everyone",
                cost_fp * round(rate * sum(counts)) + cost_fn * fn,
                "The false positive rate is a share of the real negatives alone.",
            ),
        ],
        solution=[
            f"At {threshold}, recall is {recall}. So it finds {tp} of the {positives} positives, "
            f"and FN = {fn}.",
            f"The false positive rate is {rate}, of {fp + tn} negatives, so FP = {fp}.",
            f"The total cost is {_bill(counts, cost_fp, cost_fn)}.",
        ],
        givens={
            "cases": sum(counts),
            "positives": positives,
            "points": [list(point) for point in zip(thresholds, recalls, rates, strict=True)],
            "threshold": threshold,
            "costs": [cost_fp, cost_fn],
        },
    )
