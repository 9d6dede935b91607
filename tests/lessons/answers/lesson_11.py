"""Answers to lesson 11 as learners might write them, and the numbers that its prose quotes."""

import numpy as np

from explore import load_capstone
from reference_impl import average_precision_score, binary_counts, roc_auc_score, threshold_counts


def _bootstrap(
    rows="rng.integers(0, n, n)",
    value="metric(y[rows], p[rows])",
    ends="np.percentile(values, [50 - 50 * level, 50 + 50 * level])",
    rounds="n_resamples",
):
    return f"""
def bootstrap_interval(y, p, metric, n_resamples=1000, level=0.95, seed=0):
    y, p, n, rng, values = np.array(y), np.array(p), len(y), np.random.RandomState(seed), []
    for _ in range({rounds}):
        rows = {rows}
        values.append({value})
    return {ends}
""".replace("rng.integers", "rng.randint")


def _choose(
    cost="total_cost(y, s >= cut, cost_fp, cost_fn)",
    cuts="[*np.unique(s), np.inf]",
    models="models",
    better="<",
):
    return f"""
def choose_operating_point(y, models, cost_fp, cost_fn):
    y, lowest = np.array(y), np.inf
    for name in {models}:
        s = models[name]
        u = np.unique(s)
        for cut in {cuts}:
            cost = {cost}
            if cost {better} lowest:
                best, lowest = (name, cut), cost
    return best
"""


RIGHT = {
    "bootstrap_interval": [
        _bootstrap(),
        _bootstrap("np.repeat(np.arange(n), rng.multinomial(n, np.ones(n) / n))"),
        _bootstrap(value="print(metric(y[rows], p[rows])) or metric(y[rows], p[rows])"),
        _bootstrap(ends="np.quantile(values, [(1 - level) / 2, (1 + level) / 2], method='lower')"),
        """
import random
def bootstrap_interval(y, p, metric, n_resamples, level, seed):
    print("estimate", metric(y, p))
    draw, cases = random.Random(seed), list(zip(y, p))
    values = sorted(metric(*zip(*draw.choices(cases, k=len(y)))) for _ in range(n_resamples))
    cut = int((1 - level) / 2 * n_resamples)
    return [values[cut], values[-cut - 1]]
""",
        """
def bootstrap_interval(y, p, metric, n_resamples, level, seed):
    table = np.column_stack([y, p])
    draws = np.random.default_rng(seed).choice(table, (n_resamples, len(y)))
    values = np.sort([metric(d[:, 0], d[:, 1]) for d in draws])
    tail = (1 - level) / 2
    return values[int(tail * n_resamples) - 1], values[int((1 - tail) * n_resamples)]
""",
    ],
    "choose_operating_point": [
        _choose(better="<="),
        _choose(cuts="[u[0] - 1, *(u[1:] + u[:-1]) / 2, u[-1] + 1]"),
        _choose(cuts="np.linspace(0, 1, 101)"),
        _choose("np.mean([total_cost(y, s >= cut + d, cost_fp, cost_fn) for d in (-.01, 0, .01)])"),
        _choose("sum(cost_fn * (x < cut) if k else cost_fp * (x >= cut) for k, x in zip(y, s))"),
    ],
}

_AUC = "np.mean(np.sign(models[m][y == 1][:, None] - models[m][y == 0]))"

# Each wrong answer, after words that its message must contain.
WRONG = {
    "bootstrap_interval": [
        ("only a shuffle", _bootstrap("rng.choice(n, n, replace=False)")),
        ("not its own", _bootstrap(value="metric(rng.choice(y, n), rng.choice(p, n))")),
        ("not its own", _bootstrap(value="metric(y, p[rows])")),
        ("treats `y_true` as `y_pred`", _bootstrap(value="metric(p[rows], y[rows])")),
        ("original data", _bootstrap(value="metric(y, p)")),
        ("single resample", _bootstrap("np.random.RandomState(seed).choice(n, n)")),
        ("single resample", _bootstrap("np.random.RandomState(42).choice(n, n)")),
        ("your resamples have about", _bootstrap("rng.choice(n, n // 2)")),
        ("your resamples have about", _bootstrap("rng.choice(n, n_resamples)")),
        ("your resamples have about", _bootstrap("np.unique(rng.choice(n, n))")),
        ("never appear", _bootstrap("rng.randint(1, n, n)")),
        ("stop appearing", _bootstrap(value="metric(y := y[rows], p := p[rows])")),
        ("about 1000 resamples", _bootstrap(rounds="1000")),
        ("middle 95%", _bootstrap(ends="np.percentile(values, [2.5, 97.5])")),
        ("percentiles 5 and 95", _bootstrap(ends="np.percentile(values, [5, 95])")),
        ("at each end", _bootstrap(ends="np.quantile(values, [1 - level, level])")),
        ("100 times", _bootstrap(ends="np.percentile(values, [.5 - level / 2, .5 + level / 2])")),
        ("above your high", _bootstrap(ends="values[len(values) // 4], values[-len(values) // 4]")),
        ("not both 1/3", _bootstrap(value="np.mean(y[rows] == p[rows])")),
    ],
    "choose_operating_point": [
        ("always cost 10", _choose("total_cost(y, s >= cut, 10, 200)")),
        (
            "always returns the last model",
            _choose().replace("(name, cut), cost", "(name, cut), np.inf"),
        ),
        ("last model's name", _choose().replace("return best", "return name, best[1]")),
        ("lowest cost, not", _choose().replace("(name, cut)", "(name, cost)")),
        (
            "none of these scores is above 1",
            _choose().replace("(name, cut)", "(name, np.searchsorted(u, cut))"),
        ),
        ("only at 0.5", _choose(cuts="[0.5]")),
        ("best accuracy", _choose("np.sum(y != (s >= cut))")),
        ("best F1", _choose("-np.sum(y * (s >= cut)) / (y.sum() + np.sum(s >= cut))")),
        ("`cost_fn` for a false alarm", _choose("total_cost(s >= cut, y, cost_fp, cost_fn)")),
        ("first model", _choose(models="list(models)[:1]")),
        ("ROC AUC", _choose(models=f"[max(models, key=lambda m: {_AUC})]")),
        ("flagging nobody", _choose(cuts="u")),
        ("were not flagged", _choose("total_cost(y, s > cut, cost_fp, cost_fn)")),
    ],
}


def _interval(amounts):
    """The bootstrap interval of a mean, to the nearest 10p."""
    rng = np.random.default_rng(0)
    means = [rng.choice(amounts, len(amounts)).mean() for _ in range(2000)]
    low, high = np.percentile(means, [2.5, 97.5]).round(1)
    return f"£{low:.2f} to £{high:.2f}".replace("£-", "−£")


def _cheapest_of_five(scores):
    cuts, sweep = threshold_counts([0, 1, 0, 0, 1], scores)
    costs = sweep.cost(10, 200)
    return f"£{costs.min():.0f}, at {cuts[costs.argmin()]}"


def quoted():
    capstone = load_capstone()
    validation, test = capstone.validation, capstone.test
    rows, paid, lowest, counts = [], {}, {}, {}
    for name, scores in validation.scores.items():
        cuts, sweep = threshold_counts(validation.y_true, scores)
        cut, lowest[name] = cuts[sweep.cost(10, 200).argmin()], sweep.cost(10, 200).min()
        half = binary_counts(validation.y_true, scores >= 0.5).cost(10, 200)
        rows.append(f"| `{name}` | £{half:,.0f} | £{lowest[name]:,.0f} | {cut} |")
        phoned = test.scores[name] >= cut
        paid[name] = np.where(test.y_true, 200 * ~phoned, 10 * phoned)
        counts[name] = binary_counts(test.y_true, phoned)

    def best_by(metric):
        return max(paid, key=lambda name: metric(validation.y_true, validation.scores[name]))

    choice = min(lowest, key=lowest.get)
    assert choice == max(paid, key=lambda name: paid[name].mean())
    ours, c, nobody = paid[choice], counts[choice], 200 * test.y_true
    return [
        *rows,
        *(f"| {len(part.y_true):,} | {part.y_true.sum()} |" for part in (validation, test)),
        f"Only {validation.y_true.mean():.1%} of people",
        f"`{best_by(roc_auc_score)}` has the best AUC",
        f"`{best_by(average_precision_score)}` the best average precision",
        f"about {validation.scores[choice].mean() / validation.y_true.mean():.0f} times the real",
        f"can do is {_cheapest_of_five([0.1, 0.3, 0.6, 0.6, 0.9])}",
        f"costs {_cheapest_of_five([0.01, 0.08, 0.02, 0.05, 0.04])}",
        f"It costs £{ours.mean():.2f}, and",
        f"plain method picks `{choice}`",
        f"costs £{lowest[choice] / len(validation.y_true):.2f} a person",
        f"£{ours.mean():.2f} a person, against £{nobody.mean():.2f} for phoning nobody",
        f"phones {c.tp + c.fp} people, and finds {c.tp} of the {c.tp + c.fn}",
        f"a recall of {c.recall:.2f} and a precision of {c.precision:.2f}",
        f"about {1000 * (c.tp + c.fp) / sum(c):.0f} members in every 1,000",
        f"just {c.fn} misses",
        f"`logistic` costs £{paid['logistic'].mean():.2f}",
        f"shading runs from about {_interval(ours)}",
        f"saves £{(nobody - ours).mean():.2f} a person",
        f"with an interval of about {_interval(nobody - ours)}",
        f"runs from about {_interval(ours - paid['logistic'])}",
    ]
