"""Choosing an operating point, and reporting what it costs."""

from random import Random
from typing import Any

from grader import problems as p
from grader.problems import scored
from grader.problems.prices import Prices, draw_prices

_TOPIC = "operating points"
_SWAPPED = "Check which price belongs to a false alarm, and which to a miss."


def _trade_offs(rng: Random, prices: Prices, count: int) -> list[list[int]]:
    """`[fp, fn]` for rival operating points, in no order. None is better at both."""
    ratio = prices.fn / prices.fp
    fp, fn, points = rng.randint(2, 12), rng.randint(19, 30), []
    for _ in range(count):
        points.append([fp, fn])
        found = rng.randint(3, 6)
        fp, fn = fp + max(1, round(found * ratio * rng.uniform(0.3, 1.7))), fn - found
    return rng.sample(points, count)


def _sole_lowest(values: list[int]) -> int | None:
    return values.index(min(values)) if values.count(min(values)) == 1 else None


@p.kind(11, _TOPIC, p.Style.CHOOSE)
def cheapest_of_four_operating_points(rng: Random) -> p.Problem | None:
    prices = draw_prices(rng)
    points, aucs = _trade_offs(rng, prices, 4), [n / 100 for n in rng.sample(range(82, 94), 4)]
    best = _sole_lowest([prices.total(*point) for point in points])
    fewest = _sole_lowest([sum(point) for point in points])
    if best is None or fewest in (None, best):
        return None
    # Model A is option (a), and so on, so the options are not shuffled.
    slips = dict.fromkeys(
        range(4), ("chose a dearer model", "Price both kinds of mistake, and add.")
    )
    slips[aucs.index(max(aucs))] = ("chose the model by AUC", "AUC knows nothing of the prices.")
    slips[fewest or 0] = ("ignored the costs", "That has the fewest mistakes, but prices differ.")
    del slips[best]
    names = [f"Model {letter}" for letter in "ABCD"]
    rows: list[list[Any]] = [
        [name, f"{auc:.2f}", *point] for name, auc, point in zip(names, aucs, points, strict=True)
    ]
    story = prices.story
    return p.Problem(
        story=f"Four models look for {story.positive} {story.cases}, each at a threshold of its "
        f"own. These are their results on the same 1,000 validation cases. {prices.in_words}",
        exhibits=[p.Grid([["", "AUC", "FP", "FN"], *rows])],
        question="At those prices and thresholds, which should you choose?",
        form=p.Form("letter", 4),
        options=names,
        answer="abcd"[best],
        slips=[p.Slip(name, "abcd"[k], why) for k, (name, why) in slips.items()],
        solution=[
            f"A false alarm costs £{prices.fp}, and a miss £{prices.fn}.",
            *(f"{n}: {prices.working(*point)}." for n, point in zip(names, points, strict=True)),
            f"{names[best]} is the cheapest. AUC plays no part, as it knows nothing of the prices.",
        ],
        givens={"points": points, **prices.givens},
    )


@p.kind(11, _TOPIC, p.Style.WORK_OUT)
def cost_to_report(rng: Random) -> p.Problem | None:
    prices, size = draw_prices(rng), rng.choice([200, 250, 400])
    validation = _trade_offs(rng, prices, 3)
    test = [[round(count * rng.uniform(0.8, 1.35)) for count in point] for point in validation]
    best, luckiest = (_sole_lowest([prices.total(*at) for at in on]) for on in (validation, test))
    if best is None or luckiest is None or best == luckiest or max(map(sum, test)) > size / 2:
        return None
    story, (fp, fn) = prices.story, test[best]
    cost = prices.total(fp, fn) / size
    heading = ["", "validation FP", "validation FN", "test FP", "test FN"]
    rows: list[list[Any]] = [
        [f"Model {name}", *validation[k], *test[k]] for k, name in enumerate("ABC")
    ]
    totals = [f"£{prices.total(*point):,}" for point in validation]
    return p.Problem(
        story=f"Three models look for {story.positive} {story.cases}, each at a fixed threshold. "
        f"The validation set and the test set have {size} {story.cases} each. {prices.in_words}",
        exhibits=[p.Grid([heading, *rows])],
        question="Choose the cheapest model in a way that leaves you a fair estimate of its cost. "
        f"What cost per {story.case} do you report, in pounds?",
        form=p.NUMBER,
        answer=cost,
        slips=[
            p.Slip("chose on the test set", prices.total(*test[luckiest]) / size,
                   "The cases that measure a choice must play no part in making it."),
            p.Slip("reported the validation cost", prices.total(*validation[best]) / size,
                   "The winner was picked for doing well there, so that figure tends to flatter."),
            p.Slip("swapped the costs", prices.total(fn, fp) / size, _SWAPPED),
            p.Slip("gave the total cost", prices.total(fp, fn), "Divide by the number of cases."),
        ],
        solution=[
            f"Choose on the validation set, where the models cost {scored.listed(totals)}. "
            f"Model {'ABC'[best]} wins.",
            f"Measure that choice on the test set: {prices.working(fp, fn)}. Keep it, even though "
            f"Model {'ABC'[luckiest]} happens to be cheaper there.",
            f"In pounds per {story.case}: {prices.total(fp, fn):,} / {size} {p.shown(cost)}.",
        ],
        givens={"validation": validation, "test": test, "size": size, **prices.givens},
    )  # fmt: skip


@p.kind(11, _TOPIC, p.Style.WORK_OUT)
def saving_over_flagging_nothing(rng: Random) -> p.Problem | None:
    prices, size = draw_prices(rng), rng.choice([100, 200])
    tp, fp, fn = rng.randint(14, 40), rng.randint(3, 25), rng.randint(4, 15)
    story, tn = prices.story, size - tp - fp - fn
    baseline, cost = prices.total(0, tp + fn), prices.total(fp, fn)
    if (saving := (baseline - cost) / size) < 0.1:
        return None
    return p.Problem(
        story=f"{story.opening(size)} {prices.in_words} A right decision costs nothing.",
        exhibits=[p.matrix(tp, fp, fn, tn, story.positive, story.negative)],
        question=f"Compared with flagging nothing, how many pounds per {story.case} does it save?",
        form=p.NUMBER,
        answer=saving,
        slips=[
            p.Slip("gave the model's cost", cost / size, "Take that from the baseline's cost."),
            p.Slip("forgot the false alarms", prices.total(0, tp) / size,
                   "The model also makes mistakes that flagging nothing would not."),
            p.Slip("swapped the costs", (tp * prices.fp - fp * prices.fn) / size, _SWAPPED),
            p.Slip("gave the total saving", baseline - cost, "Divide by the number of cases."),
        ],
        solution=[
            f"Flagging nothing misses every positive: {tp + fn} × £{prices.fn} = £{baseline:,}.",
            f"The model's false alarms and misses cost {prices.working(fp, fn)}.",
            f"In pounds per {story.case}, it saves ({baseline:,} − {cost:,}) / {size} "
            f"{p.shown(saving)}.",
        ],
        givens={"tp": tp, "fp": fp, "fn": fn, "tn": tn, **prices.givens},
    )  # fmt: skip
