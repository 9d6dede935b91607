"""Reads the data given to any explorer or figure, so that all take the same inputs.

Columns are matched by position. pandas is never imported: a table is anything with `columns`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reference_impl import Counts, binary_counts
from reference_impl.checks import as_column, as_numbers, check_same_length, preview
from reference_impl.confusion import ONE_VS_REST_ADVICE
from reference_impl.encoding import Label, Labels
from reference_impl.labels import read_labels, read_pair

# Beyond these, the arithmetic that lays out an axis, or that multiplies counts, overflows.
LARGEST_SCORE = 1e300
LARGEST_WEIGHT = 1e50

# One column, or a column for each named model: a dict or a table.
Named = ArrayLike | Mapping[str, ArrayLike]


@dataclass(frozen=True)
class Truth:
    positive: np.ndarray
    # The learner's own names for "positive" and "negative", where they are not just 1 and 0.
    class_names: dict[str, str]

    def names(self, negative: str = "negative", positive: str = "positive") -> tuple[str, str]:
        """What to call the classes, negative first. The arguments stand in for 0 and 1."""
        own = self.class_names
        return own.get("negative", negative), own.get("positive", positive)


@dataclass(frozen=True)
class Decisions(Truth):
    flagged: np.ndarray

    @property
    def counts(self) -> Counts:
        return binary_counts(self.positive, self.flagged)


@dataclass(frozen=True)
class Cases(Truth):
    scores: np.ndarray  # always float64
    score_type: type[np.floating] = np.float64  # what they came as
    weights: np.ndarray | None = None

    def cut(self, thresholds: ArrayLike) -> np.ndarray:
        """Thresholds rounded to the scores' own type, as NumPy does in `scores >= 0.7`."""
        with np.errstate(over="ignore", under="ignore"):
            return np.asarray(thresholds, float).astype(self.score_type).astype(float)

    def as_written(self, score: float) -> float:
        """A score as its owner sees it: 0.7 for the float32 that widens to 0.699999988."""
        return float(str(self.score_type(score)))

    def flagged(self, threshold: float) -> np.ndarray:
        return self.scores >= self.cut(threshold)

    def counts_at(self, threshold: float) -> Counts:
        """Whole numbers of cases, or sums of weights if there are any."""
        flagged = self.flagged(threshold)
        if self.weights is None:
            return binary_counts(self.positive, flagged)
        tn, fp, fn, tp = np.bincount(2 * self.positive + flagged, self.weights, 4).tolist()
        return Counts(tp, fp, fn, tn)

    def by_class(self) -> tuple[np.ndarray, np.ndarray]:
        """The scores of the positives and of the negatives, each highest first."""
        return np.sort(self.scores[self.positive])[::-1], np.sort(self.scores[~self.positive])[::-1]


def read_truth(y_true: ArrayLike, pos_label: Label) -> Truth:
    truth = read_labels(y_true, "y_true")
    names = _class_names(truth, truth.classes, pos_label)
    return Truth(truth.equals(pos_label), names)


def read_decisions(y_true: ArrayLike, y_pred: ArrayLike, pos_label: Label) -> Decisions:
    """`y_pred` holds the labels of `y_true`, or booleans such as `scores >= 0.5`."""
    if np.asarray(y_pred).dtype == bool and not _zeros_and_ones(read_labels(y_true, "y_true")):
        known, flagged = read_truth(y_true, pos_label), as_column(y_pred, "y_pred")
        check_same_length(known.positive, flagged, ("y_true", "y_pred"))
        return Decisions(known.positive, known.class_names, flagged)
    truth, prediction = read_pair(y_true, y_pred)
    names = _class_names(truth, sorted({*truth.classes, *prediction.classes}), pos_label)
    return Decisions(truth.equals(pos_label), names, prediction.equals(pos_label))


def read_cases(
    y_true: ArrayLike, scores: ArrayLike, pos_label: Label, sample_weight: ArrayLike | None = None
) -> Cases:
    """One model's scores. The arrays are copies, so later changes to the data do not reach them."""
    if has_names(scores):
        raise ValueError("This takes one model's scores. Pass a single column, as in scores['A'].")
    truth = read_truth(y_true, pos_label)
    return _with_scores(truth, scores, "scores", _read_weights(sample_weight, truth))


def read_models(
    y_true: Named, scores: Named, pos_label: Label, sample_weight: ArrayLike | None = None
) -> dict[str, Cases]:
    """Each model's cases, by name. `y_true` may be a dict with the same keys as `scores`."""
    if not has_names(scores) and not isinstance(y_true, Mapping):
        return {"Model": read_cases(y_true, scores, pos_label, sample_weight)}  # type: ignore[arg-type]
    columns = _by_name(scores) if has_names(scores) else {"Model": scores}
    if not columns or (isinstance(y_true, Mapping) and set(_by_name(y_true)) != set(columns)):
        raise ValueError(
            "Give scores for at least one model. If y_true is a dict, give scores the same keys."
        )
    if isinstance(y_true, Mapping):
        truths = {name: read_truth(one, pos_label) for name, one in _by_name(y_true).items()}
    else:
        truths = dict.fromkeys(columns, read_truth(y_true, pos_label))
    models = {}
    for name, column in columns.items():
        weights = _read_weights(sample_weight, truths[name])
        models[name] = _with_scores(truths[name], column, f"scores[{name!r}]", weights)
    if is_table(scores):
        _refuse_a_column_per_class(models)
    return models


def read_column(values: ArrayLike, name: str) -> np.ndarray:
    """Finite numbers, one for each case, as float64."""
    return as_column(as_numbers(values, name), name).astype(float)


def read_groups(values: ArrayLike, name: str) -> Labels:
    """The group, or the fold, of each case."""
    return read_labels(values, name)


def is_table(values: Any) -> bool:
    return hasattr(values, "columns")


def has_names(scores: Any) -> bool:
    """Whether these are named models. A table with one column is just that column."""
    return isinstance(scores, Mapping) or (is_table(scores) and len(scores.columns) > 1)


def _by_name(named: Any) -> dict[str, Any]:
    keys = list(named.columns if is_table(named) else named)
    if len(set(map(str, keys))) < len(keys):
        raise ValueError(f"Give each model a name of its own. Got {preview(keys)}.")
    return {str(key): named[key] for key in keys}


def _refuse_a_column_per_class(models: dict[str, Cases]) -> None:
    if np.allclose(sum(cases.scores for cases in models.values()), 1):
        raise ValueError(
            f"The columns {preview(list(models))} add up to 1, like one model's probabilities for "
            "each class. Pass the positive class's column, or a dict if they are separate models."
        )


def _with_scores(truth: Truth, scores: Any, name: str, weights: np.ndarray | None) -> Cases:
    given = as_column(as_numbers(scores, name), name)
    check_same_length(truth.positive, given, ("y_true", name))
    widened = given.astype(float)
    if np.abs(widened).max() > LARGEST_SCORE:
        raise ValueError(f"{name} beyond ±{LARGEST_SCORE:g} cannot be drawn. Use np.clip on them.")
    is_narrow = given.dtype.kind == "f" and given.dtype.itemsize < 8
    score_type = given.dtype.type if is_narrow else np.float64
    return Cases(truth.positive, truth.class_names, widened, score_type, weights)


def _read_weights(sample_weight: ArrayLike | None, truth: Truth) -> np.ndarray | None:
    if sample_weight is None:
        return None
    weights = read_column(sample_weight, "sample_weight")
    check_same_length(truth.positive, weights, ("y_true", "sample_weight"))
    if weights.min() < 0 or not 0 < weights.max() <= LARGEST_WEIGHT:
        raise ValueError(
            f"sample_weight must hold numbers from 0 to {LARGEST_WEIGHT:g}, and not only zeros."
        )
    return weights


def _zeros_and_ones(labels: Labels) -> bool:
    return set(labels.classes) <= {0, 1}


def _class_names(truth: Labels, classes: list[Label], pos_label: Label) -> dict[str, str]:
    """Check that `pos_label` picks one of two classes, and name them."""
    if len(classes) > 2:
        raise ValueError(
            f"This needs two classes, but there are {len(classes)}: {preview(classes)}. "
            + ONE_VS_REST_ADVICE
        )
    is_other_kind = isinstance(classes[0], str) != isinstance(pos_label, str)
    if pos_label is None or is_other_kind or (len(classes) == 2 and pos_label not in classes):
        raise ValueError(
            f"pos_label={pos_label!r} is not one of the labels {classes}. "
            f"Name the class that you are looking for{_likely_positive(truth, classes)}."
        )
    if pos_label == 1 and set(classes) <= {0, 1}:
        return {}
    return {"positive" if one == pos_label else "negative": str(one) for one in classes}


def _likely_positive(truth: Labels, classes: list[Label]) -> str:
    """Alphabetical order says nothing about which class matters. Rarity usually does."""
    if len(classes) < 2:
        return " with pos_label"
    sizes = [int(truth.equals(label).sum()) for label in classes]
    if sizes[0] == sizes[1]:
        return f": pos_label={classes[0]!r} or pos_label={classes[1]!r}"
    rarer = classes[sizes.index(min(sizes))]
    return (
        f". That is often the rarer one, which here is pos_label={rarer!r} "
        f"({min(sizes):,} of {sum(sizes):,} cases)"
    )
