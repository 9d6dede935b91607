"""Figures for the lessons.

Each function returns a matplotlib figure. A notebook shows it when the call is the last line of a
cell; anywhere else, pass it to `display`. Keep a copy with its `savefig` method.

matplotlib is imported only when something is drawn. In a browser tab, the lessons' own figures
come ready drawn: see `prepared`.
"""

from explore.figures.calibration import (
    average_penalty,
    break_even,
    penalty_curves,
    reliability_diagram,
)
from explore.figures.cases import case_strip, outcome_grid, population, ranked_pairs
from explore.figures.comparisons import bootstrap_histogram, compare_bars, compare_means
from explore.figures.curves import pr_curves, roc_and_pr, roc_curves
from explore.figures.groups import crowds, group_recalls, weighted_cases
from explore.figures.matrices import confusion_heatmap, metric_fraction
from explore.figures.resampling import fold_plan, paired_resamples
from explore.figures.thresholds import cost_by_threshold, metrics_by_threshold, score_distributions

__all__ = [
    "average_penalty",
    "bootstrap_histogram",
    "break_even",
    "case_strip",
    "compare_bars",
    "compare_means",
    "confusion_heatmap",
    "cost_by_threshold",
    "crowds",
    "fold_plan",
    "group_recalls",
    "metric_fraction",
    "metrics_by_threshold",
    "outcome_grid",
    "paired_resamples",
    "penalty_curves",
    "population",
    "pr_curves",
    "ranked_pairs",
    "reliability_diagram",
    "roc_and_pr",
    "roc_curves",
    "score_distributions",
    "weighted_cases",
]
