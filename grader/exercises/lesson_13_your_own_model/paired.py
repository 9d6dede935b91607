"""The paired bootstrap, judged through the stand-in metrics of lesson 11."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.exercises import Case, Exercise, Finding, Mistake
from grader.exercises.lesson_11_capstone import probes

_SLACK = 2  # places in the sorted values: the usual definitions of a percentile differ by less


class GapProbe(probes.Probe):
    """Gives model A half of a rule's value and model B minus half, so the gap is that value.

    B's predictions are A's with a minus sign, which is how it tells them apart.
    """

    introduction = "a test metric, whose gap between A and B"

    def copy(self) -> "GapProbe":
        return GapProbe(self.rule, *self.data)

    def __call__(self, y_true: Any, y_pred: Any) -> float:
        self.sign = -1 if np.min(y_pred) < 0 else 1
        return self.sign * super().__call__(y_true, np.abs(y_pred)) / 2


def same_for_both(probe: GapProbe, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """is 0 unless they get different rows"""
    return probe.sign * float(y_pred.mean())


def b_is_ahead(probe: GapProbe, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """always gives -0.5"""
    return -0.5


def _middle(values: np.ndarray, level: float) -> np.ndarray:
    return np.quantile(values, [(1 - level) / 2, (1 + level) / 2])


@dataclass(frozen=True)
class PairedBootstrap:
    """The right method, unless one of its steps is replaced."""

    draw: Callable[..., np.ndarray] = lambda rng, size: rng.integers(size, size=size)
    ends: Callable[..., Any] = lambda a, b, level: _middle(a - b, level)
    paired: bool = True

    def __call__(
        self, y_true: Any, a: Any, b: Any, metric: Any, n_resamples: int, level: float, seed: int
    ) -> Any:
        rng, values = np.random.default_rng(seed), []
        for _ in range(n_resamples):
            rows = self.draw(rng, len(y_true))
            rows_b = rows if self.paired else self.draw(rng, len(y_true))
            values.append([metric(y_true[rows], a[rows]), metric(y_true[rows_b], b[rows_b])])
        return self.ends(*np.transpose(values), level)


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    # The smallest failing case is the one explained, so each may assume that those above it pass.
    plan: list[tuple[Callable[..., float], int, float]] = [
        (probes.always_a_third, 10, 0.8),
        (probes.labels_come_first, 10, 0.8),
        (probes.number_of_cases, 10, 0.8),
        (same_for_both, 10, 0.8),
        (b_is_ahead, 10, 0.8),
        (probes.pairs_are_intact, 10, 0.8),
        (probes.is_only_a_shuffle, 10, 0.8),
        (probes.a_case_is_left_out, 60, 0.9),
        (probes.resample_number, 201, 0.95),
        (probes.resample_number, 101, float(rng.choice([0.6, 0.7, 0.8]))),
    ]
    for size, (rule, n_resamples, level) in enumerate(plan, start=32):
        y_true = rng.permutation(size) % 2
        a = rng.choice(np.arange(1, 100), size, replace=False) / 100
        metric = GapProbe(rule, y_true, a)
        yield Case((y_true, a, -a, metric, n_resamples, level, int(rng.integers(1, 100))), rule)


_TAILS = "The share `1 - level` is left out, half of it at each end."
_ONE_GAP = "Take the gap within each resample, and then the percentiles of those gaps."
_BACKWARDS = Finding(
    "subtracted A from B",
    "Your interval is for B's value minus A's.",
    "A gap above zero should mean that A's value is the higher one.",
)
_NOT_THE_GAP = Finding(
    "did not report the gap",
    "This metric puts A exactly 1/3 above B on every resample, but your ends are not both 1/3.",
    f"{_ONE_GAP} Does `metric` get the labels and one model's predictions each time?",
)
_NO_SIGN = Finding(
    "dropped the sign",
    "Your interval is not below zero when B is ahead on every resample.",
    "The sign of the gap says which model is ahead. Keep it.",
)
_UNPAIRED = Finding(
    "compared different resamples",
    "Your function compares A on one resample with B on another.",
    f"Draw one set of row numbers in each round, and use it for both models. {_ONE_GAP}",
)
_SHUFFLED = Finding(
    "drew without replacement",
    "Each of your resamples holds every case exactly once, so it is only a shuffle.",
    "A shuffle changes no metric. A case must be able to come up more than once.",
)
_LEFT_OUT = Finding(
    "never drew some cases",
    "Some cases stop appearing in your resamples, or never appear at all.",
    "Each round needs a new draw from all of the original rows. Check the range of row numbers, "
    "that the generator is made before the loop, and that the loop does not overwrite the data.",
)
_SWAPPED = Finding(
    "swapped the metric's arguments",
    "The first thing that your function gives to `metric` is not the labels.",
    "It is called as `metric(labels, predictions)`.",
)
_PARTED = Finding(
    "broke up the pairs",
    "Your resamples pair a label with a prediction that is not its own.",
    "Index all three arrays with the same row numbers.",
)
_WRONG_SIZE = Finding(
    "drew the wrong number of cases",
    "Your resamples are not as large as the data.",
    "Draw as many row numbers as there are cases. `n_resamples` says how many times to do that.",
)
_FIXED_GAPS: dict[Callable[..., float], tuple[float, Finding]] = {
    probes.always_a_third: (1 / 3, _NOT_THE_GAP),
    probes.labels_come_first: (1, _SWAPPED),
    same_for_both: (0, _UNPAIRED),
    b_is_ahead: (-0.5, _NO_SIGN),
    probes.pairs_are_intact: (1, _PARTED),
    probes.is_only_a_shuffle: (0, _SHUFFLED),
    probes.a_case_is_left_out: (0, _LEFT_OUT),
}


def _judge(value: Any, case: Case) -> Finding | None:
    y_true, *_, n_resamples, level, _ = case.args
    rule = case.unseen

    def both_are(expected: float) -> bool:
        return all(math.isclose(end, expected, rel_tol=1e-6, abs_tol=1e-9) for end in value)

    if rule is probes.resample_number:
        return _judge_ends(value[0], value[1], n_resamples, level)
    if rule is probes.number_of_cases:
        return None if both_are(len(y_true)) else _WRONG_SIZE
    if rule is probes.always_a_third and both_are(-1 / 3):
        return _BACKWARDS
    expected, finding = _FIXED_GAPS[rule]
    return None if both_are(expected) else finding


def _judge_ends(low: float, high: float, count: int, level: float) -> Finding | None:
    """The gaps were 1, 2, ... `count`, so the ends show their places."""
    if np.allclose([low, high], _middle(np.array([1, count]), level), rtol=0, atol=_SLACK):
        return None
    if low == high == 0:
        return Finding(
            "measured the original data",
            "Your interval comes from the original data, not from resamples.",
            "Does `metric` get the rows that you drew?",
        )
    if low == high == 1:
        return Finding(
            "used one resample",
            "Your interval comes from a single resample.",
            "Each round needs a new draw, and its gap must be kept.",
        )
    return Finding(
        "took the wrong percentiles",
        "With this metric the gap is 1 on the first resample, 2 on the next, and so on. Your ends, "
        f"{low:.4g} and {high:.4g}, do not mark the middle {level:.0%} of {count} such gaps.",
        f"Draw `n_resamples` resamples, and return `(low, high)`. {_TAILS}",
    )


def _ending(name: str, does: str, nudge: str, ends: Callable[..., Any]) -> Mistake:
    return Mistake(name, f"Your function {does}.", nudge, PairedBootstrap(ends=ends))


def paired_bootstrap(
    y_true: np.ndarray,
    y_pred_a: np.ndarray,
    y_pred_b: np.ndarray,
    metric: Callable[..., float],
    n_resamples: int = 1000,
    level: float = 0.95,
    seed: int = 0,
) -> Any:
    """`(low, high)` for `metric` of A minus `metric` of B."""
    return PairedBootstrap()(y_true, y_pred_a, y_pred_b, metric, n_resamples, level, seed)


PAIRED_BOOTSTRAP = Exercise(
    "paired_bootstrap",
    paired_bootstrap,
    _cases,
    judge=_judge,
    hints=[
        "Make the generator once, before the loop. In each round, `rng.integers(0, n, size=n)` "
        "draws one set of row numbers.",
        "Index all three arrays with those rows. Add A's metric minus B's metric to a list.",
        "A level of 0.95 needs `np.quantile` of the gaps at 0.025 and 0.975. Work those out from "
        "`level`.",
    ],
    mistakes=[
        Mistake.worded_as(_UNPAIRED, PairedBootstrap(paired=False)),
        Mistake.worded_as(_BACKWARDS,
                          PairedBootstrap(ends=lambda a, b, level: _middle(b - a, level))),
        Mistake.worded_as(_SHUFFLED, PairedBootstrap(lambda rng, size: rng.permutation(size))),
        Mistake.worded_as(_LEFT_OUT,
                          PairedBootstrap(lambda rng, size: rng.integers(size - 1, size=size))),
        _ending("subtracted two intervals", "subtracts the ends of B's interval from those of A's",
                _ONE_GAP, lambda a, b, level: _middle(a, level) - _middle(b, level)),
        _ending("left out model B", "returns an interval for A alone",
                _ONE_GAP, lambda a, b, level: _middle(a, level)),
        _ending("ignored the level", "always returns the middle 95%, whatever `level` is",
                _TAILS, lambda a, b, level: _middle(a - b, 0.95)),
        _ending("did not halve the tails", "leaves out the share `1 - level` at each end",
                _TAILS, lambda a, b, level: np.quantile(a - b, [1 - level, level])),
        _ending("gave fractions to np.percentile", "takes percentiles that are 100 times too small",
                "`np.percentile` counts from 0 to 100, and `np.quantile` from 0 to 1.",
                lambda a, b, level: np.percentile(a - b, [(1 - level) / 2, (1 + level) / 2])),
    ],
)  # fmt: skip
