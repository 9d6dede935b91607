"""Resamples, and the intervals that come from them."""

from fractions import Fraction
from random import Random
from statistics import NormalDist

from grader import problems as p
from grader.problems import scored
from grader.problems.claims import Claim, any_of
from grader.problems.prices import draw_prices
from reference_impl import Counts

_TOPIC = "bootstrap"
_ROWS = 8
_SHARES = [0.025, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 0.975]
_MODELS = ["logistic", "naive_bayes", "boosted_trees", "forest", "neural_net", "hand_rules"]


def _test_set(rng: Random) -> list[list[int]]:
    tp, fp, fn = rng.randint(1, 3), rng.randint(1, 2), rng.randint(1, 2)
    return p.labels_for(tp, fp, fn, _ROWS - tp - fp - fn, rng)


def _table(y_true: list[int], y_pred: list[int]) -> p.Grid:
    return p.Grid([["row", *range(_ROWS)], ["truth", *y_true], ["prediction", *y_pred]])


def _counts_in(rows: list[int], y_true: list[int], y_pred: list[int]) -> Counts:
    drawn = [(y_true[row], y_pred[row]) for row in rows]
    return Counts(*map(drawn.count, [(1, 1), (0, 1), (1, 0), (0, 0)]))


@p.kind(11, _TOPIC, p.Style.WORK_OUT)
def cost_on_a_resample(rng: Random) -> p.Problem | None:
    prices, (y_true, y_pred) = draw_prices(rng), _test_set(rng)
    story, rows = prices.story, rng.choices(range(_ROWS), k=_ROWS)

    def cost_on(drawn: list[int]) -> float:
        counts = _counts_in(drawn, y_true, y_pred)
        return prices.total(counts.fp, counts.fn) / len(drawn)

    _, fp, fn, _ = _counts_in(rows, y_true, y_pred)
    if not (fp and fn):
        return None
    names = {(1, 1): "TP", (0, 1): "FP", (1, 0): "FN", (0, 0): "TN"}
    outcomes = [names[y_true[row], y_pred[row]] for row in rows]
    return p.Problem(
        story=f"{scored.opening(story, _ROWS)} {prices.in_words} One bootstrap resample draws the "
        f"rows {scored.listed(rows)}.",
        exhibits=[_table(y_true, y_pred)],
        question=f"On that resample, what is the cost per {story.case}, in pounds?",
        form=p.NUMBER,
        answer=cost_on(rows),
        slips=[
            p.Slip("measured the original data", cost_on(list(range(_ROWS))),
                   "A resample holds only the rows that were drawn."),
            p.Slip("dropped the repeats", cost_on(list(set(rows))),
                   "A row counts once for each time that it is drawn."),
            p.Slip("swapped the costs", prices.total(fn, fp) / _ROWS,
                   "A false alarm has a truth of 0 and a prediction of 1."),
            p.Slip("gave the total cost", prices.total(fp, fn), "Divide by the number of draws."),
        ],
        solution=[
            f"Repeats count each time, so the draws are {scored.listed(outcomes)}.",
            f"With FP = {fp} and FN = {fn}, they cost {prices.working(fp, fn)}.",
            f"In pounds per {story.case}, that is {prices.total(fp, fn)} / {_ROWS} "
            f"{p.shown(cost_on(rows))}.",
        ],
        givens={"y_true": y_true, "y_pred": y_pred, "rows": rows, **prices.givens},
    )  # fmt: skip


def _is_such_a_resample(
    rows: list[int], y_true: list[int], y_pred: list[int], tp: int, fp: int, fn: int
) -> p.Finding | None:
    if max(rows) >= len(y_true):
        says = f"The rows are numbered from 0 to {len(y_true) - 1}."
        return p.Finding("drew a row that is not there", says, "Give row numbers, not labels.")
    got = _counts_in(rows, y_true, y_pred)
    if got.tp and (got.fp * tp, got.fn * tp) == (fp * got.tp, fn * got.tp):
        return None
    says = (
        f"Your resample has TP = {got.tp}, FP = {got.fp} and FN = {got.fn}, so precision "
        f"{p.shown(got.precision)} and recall {p.shown(got.recall)}."
    )
    if len(set(rows)) == len(rows):
        return p.Finding("drew without replacement", says, "A row may be drawn more than once.")
    return p.Finding("drew other counts", says, "Find TP, FP and FN first, and then pick rows.")


@p.kind(11, _TOPIC, p.Style.CONSTRUCT, judge=_is_such_a_resample)
def resample_with_precision_and_recall(rng: Random) -> p.Problem | None:
    story, (y_true, y_pred) = rng.choice(p.STORIES), _test_set(rng)
    rows, every_row = sorted(rng.choices(range(_ROWS), k=_ROWS)), list(range(_ROWS))
    tp, fp, fn, tn = _counts_in(rows, y_true, y_pred)
    if not (tp and fp and fn) or not _is_such_a_resample(every_row, y_true, y_pred, tp, fp, fn):
        return None
    precision, recall = Fraction(tp, tp + fp), Fraction(tp, tp + fn)
    return p.Problem(
        story=f"{scored.opening(story, _ROWS)} You bootstrap this test set.",
        exhibits=[_table(y_true, y_pred)],
        question=f"Give the row numbers of a resample on which precision is {precision} and "
        f"recall is {recall}.",
        form=p.Form("counts", _ROWS),
        answer=rows,
        slips=[p.Slip("drew without replacement", every_row)],
        solution=[
            f"TP = {tp} and FP = {fp} give a precision of {precision}. FN = {fn} then gives a "
            f"recall of {recall}.",
            f"A resample is as large as the data, so TN = {_ROWS} − {tp + fp + fn} = {tn}.",
            f"Pick rows with those outcomes, repeating any that you need: {scored.listed(rows)}.",
        ],
        givens={"y_true": y_true, "y_pred": y_pred, "tp": tp, "fp": fp, "fn": fn},
    )


@p.kind(11, _TOPIC, p.Style.READ)
def interval_from_quantiles(rng: Random) -> p.Problem | None:
    story, level = draw_prices(rng).story, rng.choice([60, 80, 90, 95])
    spread = NormalDist(rng.uniform(3, 7), rng.uniform(0.5, 1))
    values = [round(spread.inv_cdf(share) + rng.uniform(-0.02, 0.02), 2) for share in _SHARES]
    if values != sorted(set(values)):
        return None
    at, tail = dict(zip(_SHARES, values, strict=True)), (100 - level) / 200
    low, high = tail, round(1 - tail, 3)
    unhalved = [at[2 * tail], at[level / 100]]
    slips = [
        p.Slip("did not halve the tails", unhalved, "Share what is left out between the ends.")
    ]
    if level != 95:
        usual = [at[0.025], at[0.975]]
        slips.append(p.Slip("ignored the level", usual, "Those are the ends of the middle 95%."))
    return p.Problem(
        story=f"You bootstrap the cost per {story.case} of {story.model}, with 1,000 resamples. "
        "The table shows what `np.quantile` gives for the results, in pounds, at several shares.",
        exhibits=[p.Grid([["share", *_SHARES], ["cost", *(f"{value:.2f}" for value in values)]])],
        question=f"What are the ends of the {level}% confidence interval? Give the lower first.",
        form=p.Form("numbers", 2),
        answer=[at[low], at[high]],
        slips=[
            *slips,
            p.Slip("gave the shares", [low, high], "Read off the costs at those shares."),
        ],
        solution=[
            f"The middle {level}% leaves out {100 - level}% of the results, half at each end.",
            f"So the shares are {low} and {high}, and the interval runs from £{at[low]:.2f} to "
            f"£{at[high]:.2f}.",
        ],
        givens={"shares": _SHARES, "costs": values, "level": level},
    )


def _signed(hundredths: int) -> str:
    return f"{hundredths / 100:+.2f}".replace("-", "−")


@p.kind(11, _TOPIC, p.Style.READ)
def rivals_that_are_really_better(rng: Random) -> p.Problem | None:
    story = rng.choice(p.STORIES)
    measure, better = rng.choice(
        [("recall", 1), ("precision", 1), ("cost", -1), ("error rate", -1)]
    )
    claims, rows, intervals = [], [], {}
    for name in rng.sample(_MODELS, 5):
        gain, reach = rng.randint(-9, 13), rng.randint(2, 9)
        low, high = intervals[name] = [better * gain - reach, better * gain + reach]
        if 0 in (low, high, gain):
            return None
        if low < 0 < high:
            slip = "trusted an interval that includes zero"
            why = "If the interval includes zero, a lead for either model fits the data."
        else:
            slip = "passed over a clear lead" if gain > 0 else "read a difference backwards"
            side, level = ("above", "higher") if low > 0 else ("below", "lower")
            verdict = "better" if gain > 0 else "worse"
            why = f"The whole interval is {side} zero, and a {level} {measure} is {verdict}."
        ends = f"{_signed(low)} to {_signed(high)}"
        claims.append(Claim(f"`{name}`", gain > reach, slip, why, f"It runs from {ends}. {why}"))
        rows.append([name, _signed(better * gain), ends])
    if not 0 < sum(low < 0 < high for low, high in intervals.values()) < 4:
        return None
    return p.Problem(
        story=f"Your model looks for {story.positive} {story.cases}. You try five rivals on the "
        f"same test set. For each, you bootstrap the difference in {measure}: the rival's minus "
        "your model's.",
        exhibits=[p.Grid([["rival", "difference", "95% interval"], *rows])],
        question=f"Going by each interval, which rivals clearly beat your model on {measure}?",
        **any_of(claims),
        givens={"measure": measure, "hundredths": intervals},
    )
