"""Cohen's kappa."""

from collections.abc import Callable

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import divide, zero_over_zero
from grader.exercises.lesson_05_imbalance.common import BRACKETS, PLAIN_ACCURACY, metric_cases
from reference_impl import binary_counts


def _agreement(real: float, flagged: float) -> float:
    """Accuracy by luck, given the shares that are really positive and predicted positive."""
    return real * flagged + (1 - real) * (1 - flagged)


def _with_chance(chance: Callable[[float, float, int], float]) -> Callable[..., float]:
    """Kappa with `chance(real, flagged, n)` as the accuracy expected by luck."""

    def faulty(y_true: np.ndarray, y_pred: np.ndarray) -> float:
        luck = chance(float(y_true.mean()), float(y_pred.mean()), len(y_true))
        return divide(float(np.mean(y_true == y_pred)) - luck, 1 - luck)

    return faulty


def _with_last_step(formula: Callable[[float, float], float]) -> Callable[..., float]:
    """Kappa with `formula(accuracy, chance)` as its last step."""
    return lambda y_true, y_pred: formula(
        float(np.mean(y_true == y_pred)), _agreement(float(y_true.mean()), float(y_pred.mean()))
    )


_TWO_SHARES = "Luck depends on how often the truth is 1 and on how often the model says 1."


def _fixed_chance(name: str, chance: float) -> Mistake:
    says = f"Your function takes chance to be {chance}, whatever the data."
    return Mistake(name, says, _TWO_SHARES, _with_chance(lambda real, flagged, n: chance))


COHEN_KAPPA = Exercise(
    "cohen_kappa",
    lambda y_true, y_pred: binary_counts(y_true, y_pred).kappa,
    metric_cases,
    binary=True,
    traits=[
        zero_over_zero(
            "the labels and predictions are all one and the same class",
            lambda tp, fp, fn, tn: fp + fn + min(tp, tn),
        ),
        Trait(
            "the labels or the predictions hold only one class",
            "The docstring says what the result is then.",
            lambda y_true, y_pred: y_true.min() == y_true.max() or y_pred.min() == y_pred.max(),
        ),
    ],
    hints=[
        "You need three shares of all the cases: predicted rightly, really positive, and "
        "predicted positive.",
        "Luck is right when both say 1, or both say 0. Multiply the shares for each, and add.",
        "Return 0.0 if chance is 1. Otherwise divide the lead over chance by the most it could be.",
    ],
    mistakes=[
        PLAIN_ACCURACY,
        _fixed_chance("fixed chance at a half", 0.5),
        _fixed_chance("copied chance from the worked example", 0.62),
        Mistake(
            "left the positives out of chance",
            "Your function's chance counts only lucky agreement on the negatives.",
            "Truth and prediction can also agree on a 1.",
            _with_chance(lambda real, flagged, n: (1 - real) * (1 - flagged)),
        ),
        Mistake(
            "used the majority baseline",
            "Your function takes chance to be the accuracy of the majority baseline.",
            _TWO_SHARES,
            _with_chance(lambda real, flagged, n: max(real, 1 - real)),
        ),
        Mistake(
            "left the negatives out of chance",
            "Your function's chance counts only lucky agreement on the positives.",
            "Truth and prediction can also agree on a 0.",
            _with_chance(lambda real, flagged, n: real * flagged),
        ),
        Mistake(
            "took chance from the truth alone",
            "Your function works out chance from the true labels alone.",
            _TWO_SHARES,
            _with_chance(lambda real, flagged, n: _agreement(real, real)),
        ),
        Mistake(
            "took chance from the predictions alone",
            "Your function works out chance from the predictions alone.",
            _TWO_SHARES,
            _with_chance(lambda real, flagged, n: _agreement(flagged, flagged)),
        ),
        Mistake(
            "pooled the two shares",
            "Your function pools labels and predictions to work out chance, which is Scott's pi.",
            "Kappa keeps the two shares apart, and multiplies one by the other.",
            _with_chance(lambda real, flagged, n: _agreement(*[(real + flagged) / 2] * 2)),
        ),
        Mistake(
            "took the chance of disagreeing",
            "Your function's chance is how often luck would be wrong.",
            "Pair real positives with predicted positives, and negatives with negatives.",
            _with_chance(lambda real, flagged, n: 1 - _agreement(real, flagged)),
        ),
        Mistake(
            "paired a row with a row",
            "Your function's chance multiplies the two true shares, and the two predicted shares.",
            "Each product needs one share from the truth and one from the predictions.",
            _with_chance(lambda real, flagged, n: real * (1 - real) + flagged * (1 - flagged)),
        ),
        Mistake(
            "multiplied the two ways to agree",
            "Your function multiplies the chance of agreeing on 1 by the chance of agreeing on 0.",
            "Either kind of agreement is a right answer. Should the two be multiplied?",
            _with_chance(lambda real, flagged, n: real * flagged * (1 - real) * (1 - flagged)),
        ),
        Mistake(
            "left chance as a count",
            "Your function's chance is a number of cases, while its accuracy is a share.",
            "A product of two counts needs dividing by the number of cases once for each.",
            _with_chance(lambda real, flagged, n: n * _agreement(real, flagged)),
        ),
        Mistake(
            "built chance from counts",
            "Your function's chance is made of products of counts, never turned into shares.",
            "Chance is an accuracy, so it must lie between 0 and 1.",
            _with_chance(lambda real, flagged, n: n * n * _agreement(real, flagged)),
        ),
        Mistake(
            "returned chance",
            "Your function returns the accuracy expected by chance.",
            "That part is right. Now compare the model's accuracy with it.",
            _with_last_step(lambda accuracy, chance: chance),
        ),
        Mistake(
            "did not rescale",
            "Your function returns accuracy - chance, so a perfect model scores less than 1.",
            "That is the model's lead over luck. How large could the lead have been?",
            _with_last_step(lambda accuracy, chance: accuracy - chance),
        ),
        Mistake(
            "divided by the error rate",
            "Your function divides accuracy - chance by 1 - accuracy.",
            "The denominator is the gap between luck and a perfect model.",
            _with_last_step(lambda accuracy, chance: divide(accuracy - chance, 1 - accuracy)),
        ),
        Mistake(
            "divided by chance",
            "Your function divides accuracy - chance by chance itself.",
            "The denominator is the gap between luck and a perfect model.",
            _with_last_step(lambda accuracy, chance: divide(accuracy - chance, chance)),
        ),
        Mistake(
            "left out the brackets",
            "Your function divides chance by 1 - chance, and takes that from accuracy.",
            BRACKETS,
            _with_last_step(lambda a, chance: a - chance / (1 - chance) if chance < 1 else 0.0),
        ),
        Mistake(
            "left out the brackets",
            "Your function returns accuracy - 2 × chance, as `... / 1 - chance` would.",
            BRACKETS,
            _with_last_step(lambda a, chance: a - 2 * chance if chance < 1 else 0.0),
        ),
        Mistake(
            "gave 1 for 0/0",
            "Your function returns 1 when labels and predictions are all one and the same class.",
            "Luck is perfect there too, so the formula is 0/0. What does the docstring ask for?",
            _with_last_step(lambda a, chance: (a - chance) / (1 - chance) if chance < 1 else 1.0),
        ),
    ],
)
