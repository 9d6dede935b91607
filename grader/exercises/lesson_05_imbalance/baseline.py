"""The accuracy of always predicting the more common class."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake, Trait
from grader.exercises.binary import divide


def _truths(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    for labels in [[0], [1], [0, 0, 0], [1, 1], [0, 1], [1, 0, 0, 1], [1, 0, 0], [0, 1, 1]]:
        yield (np.array(labels),)
    sizes = [(int(rng.integers(1, most)), most) for most in [3, 4, 5, 6, 8, 10, 13, 17, 22]]
    for few, many in [*sizes, (int(rng.integers(20, 60)), 650)]:
        y_true = rng.permutation(np.repeat([1, 0], [few, many]))
        yield (y_true,)
        yield (1 - y_true,)


def _on_share(formula: Callable[[float], Any]) -> Callable[..., Any]:
    """Turn a formula in the share of positives into a function of `y_true`."""
    return lambda y_true: formula(float(np.mean(y_true)))


MAJORITY_BASELINE = Exercise(
    "majority_baseline_accuracy",
    _on_share(lambda share: max(share, 1 - share)),
    _truths,
    binary=True,
    traits=[
        Trait(
            "every label is the same",
            "Always predicting that one class is right every time. Does your code expect two?",
            _on_share(lambda share: share in (0, 1)),
        ),
        Trait(
            "the two classes are equally common",
            "Either class will do then. Is there a path through your code for a tie?",
            _on_share(lambda share: share == 0.5),
        ),
    ],
    hints=[
        "A model that always says 1 is right on exactly the cases whose label is 1.",
        "Work out the share of ones and the share of zeros. Which would the baseline choose?",
    ],
    mistakes=[
        Mistake(
            "assumed that 0 is the majority",
            "Your function returns the share of zeros, even when ones are more common.",
            "The positive class is not always the rare one.",
            _on_share(lambda share: 1 - share),
        ),
        Mistake(
            "returned the prevalence",
            "Your function returns the share of ones, even when zeros are more common.",
            "That is the accuracy of always saying 1. Could another fixed answer do better?",
            _on_share(lambda share: share),
        ),
        Mistake(
            "took the minority",
            "Your function returns the share of the rarer class.",
            "That is how often the baseline is wrong.",
            _on_share(lambda share: min(share, 1 - share)),
        ),
        Mistake(
            "returned a count",
            "Your function returns how many cases are in the larger class.",
            "Accuracy is a share. Out of how many?",
            lambda y_true: np.bincount(y_true).max(),
        ),
        Mistake(
            "returned the label",
            "Your function returns the more common label itself, or 0 on a tie.",
            "That is what the baseline predicts. How often is that prediction right?",
            _on_share(lambda share: int(share > 0.5)),
        ),
        Mistake(
            "returned the label",
            "Your function returns the more common label itself, or 1 on a tie.",
            "That is what the baseline predicts. How often is that prediction right?",
            _on_share(lambda share: int(share >= 0.5)),
        ),
        Mistake(
            "divided by the other class",
            "Your function divides the size of the larger class by the size of the smaller.",
            "A share divides one part by the whole.",
            _on_share(lambda share: divide(max(share, 1 - share), min(share, 1 - share))),
        ),
        Mistake(
            "guessed at random",
            "Your function returns the accuracy of guessing at random in the classes' proportions.",
            "This baseline gives the same answer every time.",
            _on_share(lambda share: share**2 + (1 - share) ** 2),
        ),
    ],
)
