"""How each metric is captioned. The values come from reference_impl."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from reference_impl import Counts


@dataclass(frozen=True)
class Caption:
    """A metric's label, with its fraction in terms of the counts or else a short note."""

    label: str
    top: str = ""
    bottom: str = ""
    note: str = ""
    lowest: int = 0


CAPTIONS = {
    "accuracy": Caption("Accuracy", "TP + TN", "TP + TN + FP + FN"),
    "precision": Caption("Precision", "TP", "TP + FP"),
    "recall": Caption("Recall", "TP", "TP + FN"),
    "specificity": Caption("Specificity", "TN", "TN + FP"),
    "false_positive_rate": Caption("False positive rate", "FP", "FP + TN"),
    "npv": Caption("NPV", "TN", "TN + FN"),
    "f1": Caption("F1", "2 × TP", "2 × TP + FP + FN"),
    "balanced_accuracy": Caption("Balanced accuracy", note="the mean recall of the two classes"),
    "mcc": Caption("MCC", note="from −1 to 1, and 0 for guessing", lowest=-1),
    "kappa": Caption("Cohen's kappa", note="agreement beyond chance", lowest=-1),
}


def captions(names: Iterable[str]) -> list[dict[str, Any]]:
    return [{"name": name, **asdict(CAPTIONS[name])} for name in names]


def values(counts: Counts, names: Iterable[str]) -> dict[str, Any]:
    """The four counts and the named metrics."""
    return {name: getattr(counts, name) for name in (*Counts._fields, *names)}
