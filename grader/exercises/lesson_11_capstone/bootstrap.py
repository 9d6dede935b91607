"""The percentile bootstrap, judged through the stand-in metrics of `probes`."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.exercises import Case, Exercise, Finding, Mistake

from . import probes

_SLACK = 2  # places in the sorted values: the usual definitions of a percentile differ by less


def _middle(values: np.ndarray, level: float) -> Any:
    return np.quantile(values, [(1 - level) / 2, (1 + level) / 2])


def _with_replacement(rng: np.random.Generator, size: int) -> np.ndarray:
    return rng.integers(size, size=size)


@dataclass(frozen=True)
class Bootstrap:
    """The right method, unless one of its steps is replaced."""

    draw: Callable[[np.random.Generator, int], np.ndarray] = _with_replacement
    ends: Callable[[np.ndarray, float], Any] = _middle
    paired: bool = True

    def __call__(
        self, y_true: Any, y_pred: Any, metric: Any, n_resamples: int, level: float, seed: int
    ) -> Any:
        rng, values = np.random.default_rng(seed), []
        for _ in range(n_resamples):
            rows = self.draw(rng, len(y_true))
            other_rows = rows if self.paired else self.draw(rng, len(y_true))
            values.append(metric(y_true[rows], y_pred[other_rows]))
        return self.ends(np.array(values), level)


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    # The smallest failing case is the one explained, so each may assume that those above it pass.
    plan: list[tuple[Callable[..., float], int, float]] = [
        (probes.always_a_third, 10, 0.8),
        (probes.labels_come_first, 10, 0.8),
        (probes.number_of_cases, 10, 0.8),
        (probes.pairs_are_intact, 10, 0.8),
        (probes.is_only_a_shuffle, 10, 0.8),
        (probes.a_case_is_left_out, 60, 0.9),
        (probes.minus_resample_number, 21, 0.5),
        (probes.resample_number, 201, 0.95),
        (probes.resample_number, 101, float(rng.choice([0.6, 0.7, 0.8]))),
    ]
    for size, (rule, n_resamples, level) in enumerate(plan, start=32):
        y_true = rng.permutation(size) % 2
        y_pred = rng.choice(np.arange(1, 100), size, replace=False) / 100
        metric = probes.Probe(rule, y_true, y_pred)
        yield Case((y_true, y_pred, metric, n_resamples, level, int(rng.integers(1, 100))), rule)
    # One positive: over a third of the resamples hold a single class, and they count too.
    y_true = (rng.permutation(48) == 0).astype(int)
    y_pred = rng.choice(np.arange(1, 100), 48, replace=False) / 100
    metric = probes.Probe(probes.has_both_classes, y_true, y_pred)
    yield Case((y_true, y_pred, metric, 200, 0.9, int(rng.integers(1, 100))), metric.rule)


_TAILS = "The share `1 - level` is left out, half of it at each end."
_SEPARATELY = Finding(
    "broke up the pairs",
    "Your resamples pair a label with a prediction that is not its own.",
    "A case is a label and its prediction. Draw one set of row numbers, use it on both arrays, "
    "and leave the values as they are.",
)
_SHUFFLED = Finding(
    "drew without replacement",
    "Each of your resamples holds every case exactly once, so it is only a shuffle.",
    "A shuffle changes no metric. A case must be able to come up more than once.",
)
_LEFT_OUT = Finding(
    "never drew some cases",
    "Some cases stop appearing in your resamples, or never appear at all.",
    "Every draw is from all of the original rows. Check both ends of the range of row numbers, "
    "and that the loop does not overwrite the data with a resample.",
)
_SWAPPED = Finding(
    "swapped the metric's arguments",
    "The first thing that your function gives to `metric` is not the labels.",
    "It is called as `metric(y_true, y_pred)`.",
)
_REUSED = Finding(
    "used one resample",
    "Your interval comes from a single resample.",
    "Each round needs a new draw. Is the generator made or seeded inside the loop, the draw "
    "or the `append` outside it, or the `return` inside it?",
)
_NOT_RESAMPLED = Finding(
    "measured the original data",
    "Your interval comes from the original data, not from resamples.",
    "Does `metric` get the rows that you drew?",
)
_SKIPPED = Finding(
    "left out one-class resamples",
    "Your interval leaves out the resamples that hold only one class.",
    "Every resample counts. With a rare class, dropping those can distort the interval.",
)
_YES_OR_NO = {
    probes.labels_come_first: (1, _SWAPPED),
    probes.pairs_are_intact: (1, _SEPARATELY),
    probes.is_only_a_shuffle: (0, _SHUFFLED),
    probes.a_case_is_left_out: (0, _LEFT_OUT),
}


def _judge(value: Any, case: Case) -> Finding | None:
    y_true, _, _, n_resamples, level, _ = case.args
    rule = case.unseen

    def both_are(expected: float) -> bool:
        return all(math.isclose(end, expected, rel_tol=1e-6, abs_tol=1e-9) for end in value)

    if rule is probes.always_a_third:
        return None if both_are(1 / 3) else Finding(
            "did not report the metric's values",
            "This metric returns 1/3 on every resample, but your ends are not both 1/3.",
            "Both ends are percentiles of what `metric` returns, with no rounding or scaling.",
        )  # fmt: skip
    if rule is probes.number_of_cases:
        return None if both_are(len(y_true)) else Finding(
            "drew the wrong number of cases",
            f"The data has {len(y_true)} cases, but your resamples have about {value[0]:.0f}.",
            "A resample is as large as the data, repeats included. "
            "`n_resamples` says how many resamples to draw.",
        )  # fmt: skip
    if rule is probes.has_both_classes:
        return None if value[0] < 0.5 else _SKIPPED
    if rule in _YES_OR_NO:
        expected, finding = _YES_OR_NO[rule]
        return None if both_are(expected) else finding
    sign = -1 if rule is probes.minus_resample_number else 1
    return _judge_ends(value[0], value[1], n_resamples, level, sign)


def _judge_ends(low: float, high: float, count: int, level: float, sign: int) -> Finding | None:
    """The metric's values were 1, 2, ... `count`, or minus those, so the ends show their places."""

    def fits(resamples: float, slack: float) -> bool:
        ends = _middle(sign * np.array([1, resamples]), level)
        return abs(low - ends[0]) <= slack and abs(high - ends[1]) <= slack

    if fits(count, _SLACK):
        return None
    if low == high and abs(low) in (0, 1):
        return _REUSED if low else _NOT_RESAMPLED
    setting = (
        f"This metric returns {sign} for the first resample, {2 * sign} for the next, and so on."
    )
    if low > high:
        return Finding(
            "gave the ends in the wrong order",
            f"{setting} Your low end is above your high end.",
            "Return `(low, high)`. If you pick values by position, they must be sorted first.",
        )
    drawn = abs(low + high) - 1
    if fits(drawn, 0.01) or min(sign * low, sign * high) > 0 and drawn > 2 * count:
        return Finding(
            "drew the wrong number of resamples",
            f"{setting} Your ends point to about {drawn:.0f} resamples, not {count}.",
            "`n_resamples` says how many to draw.",
        )
    places = [100 * (end - min(sign, sign * count)) / (count - 1) for end in (low, high)]
    if not all(0 <= place <= 100 for place in places):
        return Finding(
            "went outside the resampled values",
            f"{setting} Your interval reaches outside the first {count} of those values.",
            "Draw `n_resamples` resamples, and take both ends as percentiles of their values. "
            "No standard deviation is needed.",
        )
    return Finding(
        "took the wrong percentiles",
        f"{setting} Your ends are at percentiles {places[0]:.3g} and {places[1]:.3g} of the "
        f"{count} values, which is not the middle {level:.0%}.",
        f"{_TAILS} `np.percentile` counts from 0 to 100, and `np.quantile` from 0 to 1.",
    )


def _ending(name: str, does: str, nudge: str, ends: Callable[..., Any]) -> Mistake:
    return Mistake(name, f"Your function {does}.", nudge, Bootstrap(ends=ends))


BOOTSTRAP_INTERVAL = Exercise(
    "bootstrap_interval",
    lambda y_true, y_pred, metric, n_resamples, level, seed: Bootstrap()(
        y_true, y_pred, metric, n_resamples, level, seed
    ),
    _cases,
    judge=_judge,
    hints=[
        "Make the generator once, before the loop. `rng.integers(0, n, size=n)` draws n row "
        "numbers with replacement.",
        "In each round, index both arrays with the same row numbers, and add `metric` of the two "
        "to a list. Lists must be converted to arrays first.",
        "A level of 0.95 needs `np.quantile` at 0.025 and 0.975. Work those out from `level`.",
    ],
    mistakes=[
        Mistake.worded_as(_SHUFFLED, Bootstrap(lambda rng, size: rng.permutation(size))),
        Mistake.worded_as(_SEPARATELY, Bootstrap(paired=False)),
        Mistake.worded_as(_REUSED, Bootstrap(lambda _, size: np.arange(size) // 2 * 2)),
        Mistake.worded_as(_NOT_RESAMPLED, Bootstrap(lambda _, size: np.arange(size))),
        Mistake.worded_as(_LEFT_OUT,
                          Bootstrap(lambda rng, size: rng.integers(size - 1, size=size))),
        _ending("ignored the level", "always returns the middle 95%, whatever `level` is",
                _TAILS, lambda values, _: _middle(values, 0.95)),
        _ending("did not halve the tails", "leaves out the share `1 - level` at each end",
                _TAILS, lambda values, level: np.quantile(values, [1 - level, level])),
        _ending("gave fractions to np.percentile", "takes percentiles that are 100 times too small",
                "`np.percentile` counts from 0 to 100, and `np.quantile` from 0 to 1.",
                lambda values, level: np.percentile(values, [(1 - level) / 2, (1 + level) / 2])),
        _ending("returned the extremes", "returns the smallest and the largest value",
                _TAILS, lambda values, _: (values.min(), values.max())),
        _ending("used a normal approximation", "returns the mean ± 1.96 standard deviations",
                "That is another kind of interval. This one is read off the values themselves.",
                lambda values, _: values.mean() + np.array([-1.96, 1.96]) * values.std()),
        _ending("kept only the last value", "uses only the last resample's value",
                "Is each value added inside the loop, to a list made before it?",
                lambda values, _: (values[-1], values[-1])),
    ],
)  # fmt: skip
