"""The same test on rarer and rarer positives."""

import math

import numpy as np

from explore.widgets.base import Explorer, Json
from explore.widgets.metrics import captions
from explore.widgets.settings import Number
from reference_impl import Counts, precision_at_prevalence

POPULATION = 1_000_000


class PrevalenceExplorer(Explorer):
    """One test, given to 1,000,000 cases among which positives become rarer or commoner.

    Moves: prevalence, on a slider that stops at 0.0001, 0.0002, ... 0.001, 0.002, ... 0.01, 0.02,
    ... 0.1, 0.2, ... 0.9; sensitivity and specificity, from 0 to 1 in steps of 0.01. The box
    beside each slider takes values in between, such as 0.999 (prevalence: 0.000001 to 0.999).

    Shows: the expected confusion matrix, rounded to whole cases; precision, recall and
    specificity with their fractions; 100 typical flagged cases, as true and false positives; and
    precision against prevalence on a log axis. `show_roc=True` adds the test's point in ROC
    space, which prevalence does not move.

    In Python: `sensitivity`, `specificity` and `prevalence` read and write; `precision` and
    `counts` read.
    """

    _script = "prevalence.js"
    _settings = ("sensitivity", "specificity", "prevalence")

    sensitivity = Number(0, 1)
    specificity = Number(0, 1)
    prevalence = Number(1 / POPULATION, 0.999)

    def __init__(
        self,
        sensitivity: float = 0.9,
        specificity: float = 0.9,
        prevalence: float = 0.1,
        *,
        show_roc: bool = False,
    ) -> None:
        self._show_roc = bool(show_roc)
        super().__init__(sensitivity=sensitivity, specificity=specificity, prevalence=prevalence)

    @property
    def precision(self) -> float:
        return float(precision_at_prevalence(self.sensitivity, self.specificity, self.prevalence))

    @property
    def counts(self) -> Counts:
        positives = round(POPULATION * self.prevalence)
        negatives = POPULATION - positives
        tp, tn = round(positives * self.sensitivity), round(negatives * self.specificity)
        return Counts(tp, negatives - tn, positives - tp, tn)

    def _scene(self) -> Json:
        return {
            "metrics": captions(("precision", "recall", "specificity")),
            "stops": [digit / 10**place for place in (4, 3, 2, 1) for digit in range(1, 10)],
            "population": POPULATION,
            "showRoc": self._show_roc,
        }

    def _frame(self) -> Json:
        rarest = min(-4, math.floor(math.log10(self.prevalence)))
        prevalences = np.logspace(rarest, math.log10(0.999), 70)
        precisions = precision_at_prevalence(self.sensitivity, self.specificity, prevalences)
        return {
            **self.counts._asdict(),
            "prevalence": self.prevalence,
            "sensitivity": self.sensitivity,
            "specificity": self.specificity,
            "precision": self.precision,
            "recall": self.sensitivity,
            "false_positive_rate": 1 - self.specificity,
            "realInHundred": round(100 * self.precision),
            "rarestPower": rarest,
            "curve": {"x": prevalences.tolist(), "y": precisions.tolist()},
        }
