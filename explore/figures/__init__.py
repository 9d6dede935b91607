"""Figures for the lessons.

Each function returns a matplotlib figure. A notebook shows it when the call is the last line of a
cell; anywhere else, pass it to `display`. Keep a copy with its `savefig` method.

matplotlib is imported only when something is drawn. In a browser tab, the lessons' own figures
come ready drawn: see `prepared`.
"""

from explore.figures.cases import case_strip, outcome_grid, population, ranked_pairs
from explore.figures.comparisons import bootstrap_histogram, compare_bars, compare_means
from explore.figures.curves import pr_curves, roc_and_pr, roc_curves
from explore.figures.matrices import confusion_heatmap, metric_fraction
from explore.figures.thresholds import cost_by_threshold, metrics_by_threshold, score_distributions

__all__ = [
    "bootstrap_histogram",
    "case_strip",
    "compare_bars",
    "compare_means",
    "confusion_heatmap",
    "cost_by_threshold",
    "metric_fraction",
    "metrics_by_threshold",
    "outcome_grid",
    "population",
    "pr_curves",
    "ranked_pairs",
    "roc_and_pr",
    "roc_curves",
    "score_distributions",
]
