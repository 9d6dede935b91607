"""The explorers: Python computes every number, and the scripts in static/ draw them."""

from explore.widgets.averaging import AveragingExplorer
from explore.widgets.calibration import CalibrationExplorer
from explore.widgets.counts import CountsExplorer
from explore.widgets.fbeta import FBetaExplorer
from explore.widgets.prevalence import PrevalenceExplorer
from explore.widgets.roc_builder import RocBuilder
from explore.widgets.threshold import ThresholdExplorer

__all__ = [
    "AveragingExplorer",
    "CalibrationExplorer",
    "CountsExplorer",
    "FBetaExplorer",
    "PrevalenceExplorer",
    "RocBuilder",
    "ThresholdExplorer",
]
