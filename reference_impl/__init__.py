"""Classification metrics in plain NumPy, with scikit-learn's names, defaults and results.

Start with `counts.py`: it holds the formulas. Everything else counts samples and applies them.
"""

from reference_impl.agreement import (
    accuracy_score,
    balanced_accuracy_score,
    cohen_kappa_score,
    matthews_corrcoef,
)
from reference_impl.areas import auc, average_precision_score, roc_auc_score
from reference_impl.bootstrap import bootstrap_interval, paired_bootstrap
from reference_impl.calibration import brier_score_loss, calibration_curve, log_loss
from reference_impl.confusion import binary_counts, confusion_matrix, one_vs_rest_counts
from reference_impl.counts import Counts
from reference_impl.curves import precision_recall_curve, roc_curve, threshold_counts
from reference_impl.precision_recall import (
    f1_score,
    fbeta_score,
    precision_recall_fscore_support,
    precision_score,
    recall_score,
)
from reference_impl.report import classification_report
from reference_impl.screening import (
    false_positive_rate,
    npv_score,
    precision_at_prevalence,
    specificity_score,
)
from reference_impl.thresholds import (
    best_f1_threshold,
    cheapest_threshold,
    precision_at_k,
    threshold_for_precision,
    threshold_for_recall,
)
from reference_impl.undefined import UndefinedMetricWarning

__all__ = [
    "Counts",
    "UndefinedMetricWarning",
    "accuracy_score",
    "auc",
    "average_precision_score",
    "balanced_accuracy_score",
    "best_f1_threshold",
    "binary_counts",
    "bootstrap_interval",
    "brier_score_loss",
    "calibration_curve",
    "cheapest_threshold",
    "classification_report",
    "cohen_kappa_score",
    "confusion_matrix",
    "f1_score",
    "false_positive_rate",
    "fbeta_score",
    "log_loss",
    "matthews_corrcoef",
    "npv_score",
    "one_vs_rest_counts",
    "paired_bootstrap",
    "precision_at_k",
    "precision_at_prevalence",
    "precision_recall_curve",
    "precision_recall_fscore_support",
    "precision_score",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "specificity_score",
    "threshold_counts",
    "threshold_for_precision",
    "threshold_for_recall",
]
