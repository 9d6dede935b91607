"""The four outcomes of a yes-or-no prediction, and every formula built on them."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from reference_impl.undefined import divide

Value: TypeAlias = Any  # one number, or an array with one number per class or threshold


class Counts(NamedTuple):
    """True positives, false positives, false negatives and true negatives.

    The fields are numbers, or arrays of one shape. Each metric is then a float, or an array of
    that shape. A ratio that comes to 0/0 is 0.0.

    >>> Counts(tp=80, fp=20, fn=40, tn=900).precision
    0.8
    """

    tp: Value
    fp: Value
    fn: Value
    tn: Value

    @property
    def accuracy(self) -> Value:
        """The share of all predictions that are right."""
        tp, fp, fn, tn = self.as_floats()
        return divide(tp + tn, tp + fp + fn + tn)

    @property
    def precision(self) -> Value:
        """The share of predicted positives that really are positive."""
        tp, fp, _, _ = self.as_floats()
        return divide(tp, tp + fp)

    @property
    def recall(self) -> Value:
        """The share of real positives that are found: sensitivity, or the true positive rate."""
        tp, _, fn, _ = self.as_floats()
        return divide(tp, tp + fn)

    @property
    def specificity(self) -> Value:
        """The share of real negatives that are cleared."""
        _, fp, _, tn = self.as_floats()
        return divide(tn, tn + fp)

    @property
    def false_positive_rate(self) -> Value:
        """The share of real negatives that raise a false alarm."""
        _, fp, _, tn = self.as_floats()
        return divide(fp, fp + tn)

    @property
    def npv(self) -> Value:
        """Negative predictive value: the share of predicted negatives that really are negative."""
        _, _, fn, tn = self.as_floats()
        return divide(tn, tn + fn)

    @property
    def f1(self) -> Value:
        """The harmonic mean of precision and recall: 2 TP / (2 TP + FN + FP)."""
        return self.fbeta(1)

    def fbeta(self, beta: float) -> Value:
        """Like F1, with recall `beta` times as important as precision."""
        if not beta >= 0:
            raise ValueError(f"beta must be 0 or more, not {beta}. Use beta=1 for F1.")
        tp, fp, fn, _ = self.as_floats()
        beta2 = float(beta) * float(beta)
        if beta2 > 1e100:  # only recall is left, and the products below could overflow
            return self.recall
        return divide((1 + beta2) * tp, (1 + beta2) * tp + beta2 * fn + fp)

    @property
    def balanced_accuracy(self) -> Value:
        """The accuracy there would be if both classes were equally common."""
        return (self.recall + self.specificity) / 2

    @property
    def mcc(self) -> Value:
        """Matthews correlation between truth and prediction, from -1 to 1."""
        tp, fp, fn, tn = self.as_floats()
        spread_of_truth = (tp + fn) * (tn + fp)
        spread_of_prediction = (tp + fp) * (tn + fn)
        return divide(tp * tn - fp * fn, (spread_of_truth * spread_of_prediction) ** 0.5)

    @property
    def kappa(self) -> Value:
        """Cohen's kappa, (accuracy - chance) / (1 - chance), multiplied out into counts."""
        tp, fp, fn, tn = self.as_floats()
        return divide(2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))

    def cost(self, cost_fp: Value, cost_fn: Value) -> Value:
        """The total cost of the mistakes, given the cost of one of each kind."""
        _, fp, fn, _ = self.as_floats()
        return _as_float(cost_fp * fp + cost_fn * fn)

    def as_floats(self) -> "map[Value]":
        """The four counts as floats, since products of NumPy integers overflow silently."""
        return map(_as_float, self)


def _as_float(value: Value) -> Value:
    if isinstance(value, np.ndarray) and value.ndim:
        return value.astype(float, copy=False)
    return float(value)
