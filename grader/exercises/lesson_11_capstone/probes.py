"""Stand-in metrics that let a bootstrap be judged exactly, whatever random numbers it draws.

Each looks at one property of the resamples, and returns values that are the same for every
honest bootstrap. Every case has its own score, which identifies it. The likeliest accident, a
resample of 30 or more cases with no repeat, has a chance of about 1e-12.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

LONGEST_ABSENCE = 40  # a case misses this many resamples in a row with a chance of 4e-18


class Probe(dict[bytes, int]):
    """A metric that numbers the different resamples that it sees, and applies `rule` to each.

    It is a dict because the checker calls `copy` on those, so every trial starts afresh.
    """

    introduction = "a test metric that"

    def __init__(self, rule: Callable[..., float], y_true: np.ndarray, y_pred: np.ndarray) -> None:
        self.rule, self.data = rule, (y_true, y_pred)
        self.__name__ = f"{self.introduction} {rule.__doc__}"  # shown with a failing input
        self.pairs = set(zip(y_true.tolist(), y_pred.tolist(), strict=True))
        self.last_drawn = dict.fromkeys(y_pred.tolist(), 0)
        self[y_pred.tobytes()] = 0  # measuring the data itself is not a resample

    def copy(self) -> "Probe":
        return Probe(self.rule, *self.data)

    def __call__(self, y_true: Any, y_pred: Any) -> float:
        y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)
        self.number = self.setdefault(y_pred.tobytes(), len(self))
        return float(self.rule(self, y_true, y_pred))


def always_a_third(probe: Probe, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """always gives 1/3"""
    return 1 / 3


def number_of_cases(probe: Probe, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """gives the number of cases"""
    return len(y_true)


def labels_come_first(probe: Probe, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """gives 1 if it gets the labels first"""
    return set(y_true.tolist()) <= {0, 1}


def pairs_are_intact(probe: Probe, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """gives 1 if each label is still with its score"""
    return set(zip(y_true.tolist(), y_pred.tolist(), strict=False)) <= probe.pairs


def is_only_a_shuffle(probe: Probe, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """gives 1 if no case is drawn twice"""
    return probe.number > 0 and len(set(y_pred.tolist())) == len(probe.pairs)


def a_case_is_left_out(probe: Probe, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """gives 1 if some case is never drawn"""
    if probe.number:
        probe.last_drawn.update(dict.fromkeys(y_pred.tolist(), probe.number))
    return probe.number - min(probe.last_drawn.values()) >= LONGEST_ABSENCE


def has_both_classes(probe: Probe, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """gives 1 if the resample has both classes"""
    return len(set(y_true.tolist())) > 1


def resample_number(probe: Probe, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """gives 1 for the first resample, 2 for the next, and so on"""
    return probe.number


def minus_resample_number(probe: Probe, y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """gives -1 for the first resample, -2 for the next, and so on"""
    return -probe.number
