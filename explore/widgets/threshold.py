"""Drag a threshold over the scores of two classes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from explore.reading import Named, has_names, read_models
from explore.widgets.axis import default_threshold
from explore.widgets.base import Explorer, Json
from explore.widgets.learners_metric import Metric, compare_with_reference
from explore.widgets.metrics import CAPTIONS, captions
from explore.widgets.model_table import ModelTable
from explore.widgets.settings import ByName, NumberOrNamed, checked_names, checked_number

PANELS = ("scores", "matrix", "metrics", "roc", "pr", "cost")
MOST_MODELS = 3
SECONDS_FOR_LEARNERS_METRICS = 1.0


class ThresholdExplorer(Explorer):
    """Drag a threshold over the scores. A score at or above it is predicted positive.

    Moves: the threshold, by dragging it or a curve's point, or by typing any number in its box.
    The arrow keys move one round step (0.01 for scores from 0 to 1), Page Up and Page Down ten,
    and Shift with an arrow to the next change in the counts. Home flags every case and End none.
    It starts at `threshold`; by default 0.5 for scores from 0 to 1, 0 for scores of both signs,
    and otherwise near the median.

    Shows only the `panels` named:

    - "scores": negatives in the upper row and positives in the lower, coloured by outcome, with
      the four counts. One mark a case for up to 600 cases, histograms for more.
    - "matrix": the confusion matrix, [[TN, FP], [FN, TP]].
    - "metrics": each of `metrics` to three decimals, with a bar and its fraction filled in. Choose
      from accuracy, precision, recall, specificity, false_positive_rate, npv, f1,
      balanced_accuracy, mcc and kappa.
    - "roc", "pr": the ROC and precision-recall curves, each with the current point and a dashed
      line for guessing. Neither shows its area.
    - "cost", added whenever `cost_fp` and `cost_fn` are given: the total cost against the
      threshold, the current cost, the lowest cost, and a button that goes there.

    `mine={"precision": precision}` adds a plot of your function(y_true, y_pred) and the reference
    against the threshold, and says where they differ. It is called with arrays of 0 and 1. If it
    is unwritten or fails, the plot says so and the rest still works.

    `y_true` may hold any two labels, of which `pos_label` is the positive one. With
    `sample_weight`, every count is a sum of weights. `log_scale` spreads out scores that crowd
    near 0; by default it is on for a long tail, unless the scores look like probabilities.

    To compare two or three models, give `scores` as {name: scores} or as a table with a column
    for each. Each model has its own threshold, the counts and metrics stand side by side, and the
    curves share their axes.

    In Python: `threshold` reads and writes; `counts` reads the exact (tp, fp, fn, tn). In a
    comparison both are dicts by name. `threshold = 0.3` then moves every model's threshold, and
    `threshold = {name: 0.3}` moves one.
    """

    _script = "threshold.js"
    _settings = ("threshold",)

    threshold = NumberOrNamed()

    def __init__(
        self,
        y_true: ArrayLike,
        scores: Named,
        *,
        threshold: float | Mapping[str, float] | None = None,
        panels: Iterable[str] = ("scores", "matrix", "metrics", "roc", "pr"),
        metrics: Iterable[str] = ("accuracy", "precision", "recall", "f1"),
        cost_fp: float | None = None,
        cost_fn: float | None = None,
        mine: Mapping[str, Metric] | None = None,
        pos_label: Any = 1,
        sample_weight: ArrayLike | None = None,
        log_scale: bool | None = None,
    ) -> None:
        if isinstance(y_true, Mapping):
            raise ValueError("Models are compared on the same cases. Give y_true as one column.")
        models = read_models(y_true, scores, pos_label, sample_weight)
        if len(models) > MOST_MODELS:
            raise ValueError(
                f"ThresholdExplorer compares up to {MOST_MODELS} models, not {len(models)}. "
                "Pass fewer, or use figures.roc_and_pr."
            )
        if log_scale not in (None, True, False):
            raise ValueError(f"log_scale must be True, False or None, not {log_scale!r}.")
        self._compares = has_names(scores)
        self._panels = checked_names("panels", panels, PANELS)
        self._metrics = checked_names("metrics", metrics, CAPTIONS)
        costs = _checked_costs(cost_fp, cost_fn, needed="cost" in self._panels)
        self._tables = {
            name: ModelTable(cases, self._metrics, costs, log_scale)
            for name, cases in models.items()
        }
        self._first = next(iter(self._tables.values()))
        functions = _checked_functions(mine)
        if functions and self._compares:
            raise ValueError("mine checks your function on one model. Pass one column of scores.")
        if self._compares:
            self.threshold = ByName(self._defaults())
        elif threshold is None:
            threshold = self._defaults()["Model"]
        super().__init__(threshold=self.threshold if threshold is None else threshold)
        # The student's code runs now, in its cell. Everything else waits until a view asks.
        self._learners_metrics = [] if self._grading else self._compare(functions)

    @property
    def counts(self) -> Any:
        if not self._compares:
            return self._first.cases.counts_at(self.threshold)
        tables = self._tables.items()
        return {name: table.cases.counts_at(self.threshold[name]) for name, table in tables}

    def _defaults(self) -> dict[str, float]:
        return {name: default_threshold(one.cases, one.axis) for name, one in self._tables.items()}

    def _compare(self, functions: Mapping[str, Metric]) -> list[Json]:
        if not functions:
            return []
        table, note = self._first, ""
        if table.cases.weights is not None:
            table = replace(table, cases=replace(table.cases, weights=None))
            note = " Your function takes no weights, so neither line uses them."
        stops, seconds = table.sweep.stops(), SECONDS_FOR_LEARNERS_METRICS / len(functions)
        results = []
        for name, function in functions.items():
            found = compare_with_reference(
                name, function, table.sweep, stops, self.threshold, seconds
            )
            results.append(captions([name])[0] | found | {"verdict": found["verdict"] + note})
        return results

    def _frame(self) -> Json:
        if not self._compares:
            return self._first.row(self.threshold)
        return {"models": [table.row(self.threshold[name]) for name, table in self._tables.items()]}

    def _scene(self) -> Json:
        shared = {
            "panels": self._panels,
            "metrics": captions(self._metrics),
            "classNames": self._first.cases.class_names,
            "weighted": self._first.cases.weights is not None,
            "learnersMetrics": self._learners_metrics,
        }
        if not self._compares:
            return shared | self._first.scene()
        models = [{"name": name} | table.scene() for name, table in self._tables.items()]
        return shared | {"models": models}


def _checked_costs(cost_fp: Any, cost_fn: Any, *, needed: bool) -> tuple[float, float] | None:
    if cost_fp is None and cost_fn is None and not needed:
        return None
    if cost_fp is None or cost_fn is None:
        raise ValueError("The cost panel needs both costs, for example cost_fp=1, cost_fn=10.")
    return checked_number("cost_fp", cost_fp, 0, 1e12), checked_number("cost_fn", cost_fn, 0, 1e12)


def _checked_functions(mine: Any) -> Mapping[str, Metric]:
    if mine is None:
        return {}
    if not isinstance(mine, Mapping) or not all(map(callable, mine.values())):
        raise ValueError(
            'mine must map a metric\'s name to your function, as in mine={"precision": precision}. '
            "Pass the function itself, with no brackets after its name."
        )
    checked_names("mine", mine, CAPTIONS)
    return mine
