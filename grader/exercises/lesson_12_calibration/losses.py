"""The Brier score and log loss."""

from collections.abc import Iterator

import numpy as np

from grader.exercises import Exercise, Mistake, Trait

FLOOR = np.finfo(float).eps

_EVERY_CASE = "Every case pays a penalty, whichever its class."
_NO_THRESHOLD = "There is no threshold here. Use each score as it is."
_NATURAL = "Log loss uses the natural logarithm, `np.log`."
_GIVEN = "A positive was given its score. What chance did the model give to a negative?"


def _forecasts(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for labels, values in [
        ([1, 0], [0.8, 0.4]),
        ([1], [0.7]),
        ([0], [0.2]),
        ([0, 1, 0], [0.9, 0.3, 0.5]),
        ([0, 0, 0], [0.1, 0.6, 0.1]),
        ([1, 0], [1.0, 0.0]),
        ([1, 0], [0.0, 0.3]),
        ([1, 0], [0.6, 1.0]),
    ]:
        yield np.array(labels), np.array(values)
    for index, size in enumerate([3, 4, 5, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30]):
        y_true = rng.permutation(np.arange(size) < rng.integers(1, size)).astype(int)
        scores = rng.integers(5, 996, size) / 1000
        if index % 4 == 3:
            scores[:2] = 0, 1
        yield y_true, scores


def brier_score(y_true: np.ndarray, scores: np.ndarray) -> float:
    return float(np.mean((scores - y_true) ** 2))


def _given(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.where(y_true == 1, scores, 1 - scores)


def _penalties(given: np.ndarray, floor: float = FLOOR) -> np.ndarray:
    return -np.log(np.maximum(given, floor))


def log_loss(y_true: np.ndarray, scores: np.ndarray) -> float:
    return float(_penalties(_given(y_true, scores)).mean())


def _other_floor(floor: float) -> Mistake:
    return Mistake(
        "used another floor",
        f"Your function raises small probabilities to {floor:g}.",
        "That is a common choice, but this lesson and scikit-learn use `FLOOR`.",
        lambda y, s: _penalties(_given(y, np.clip(s, floor, 1 - floor)), 0).mean(),
    )


BRIER_SCORE = Exercise(
    "brier_score",
    brier_score,
    _forecasts,
    binary=True,
    hints=[
        "Work out one case first: how far is its score from its label?",
        "Square each case's gap, and only then take the mean.",
        "After `np.asarray`, `scores - y_true` gives all the gaps at once.",
    ],
    mistakes=[
        Mistake(
            "did not square the gaps",
            "Your function averages the sizes of the gaps, without squaring them.",
            "A gap of 0.8 should cost 0.64, and one of 0.2 only 0.04.",
            lambda y, s: np.abs(s - y).mean(),
        ),
        Mistake(
            "let the gaps cancel",
            "Your function averages score minus label, so gaps of opposite sign cancel.",
            "What makes every gap count as a penalty?",
            lambda y, s: (s - y).mean(),
        ),
        Mistake(
            "squared after averaging",
            "Your function averages the gaps first, and squares that average.",
            "Gaps of opposite sign then cancel. Square each one first.",
            lambda y, s: (s - y).mean() ** 2,
        ),
        Mistake(
            "left out the brackets",
            "Your function squares only the score, and takes that from the label.",
            "Python works out `**` before it subtracts. What keeps the gap together?",
            lambda y, s: (y - s**2).mean(),
        ),
        Mistake(
            "doubled the gaps",
            "Your function multiplies the size of each gap by 2.",
            "In Python a square is `** 2`, with two stars.",
            lambda y, s: (np.abs(s - y) * 2).mean(),
        ),
        Mistake(
            "turned the scores into labels",
            "Your function cuts the scores at 0.5, which gives the error rate.",
            _NO_THRESHOLD,
            lambda y, s: np.mean((s >= 0.5) != y),
        ),
        Mistake(
            "charged only the positives",
            "Your function adds up the penalties of the positives alone.",
            _EVERY_CASE,
            lambda y, s: np.mean(y * (1 - s) ** 2),
        ),
        Mistake(
            "ignored the labels",
            "Your function measures every score's gap from 1, whatever its label.",
            "For a negative case, the best score is 0.",
            lambda y, s: np.mean((1 - s) ** 2),
        ),
    ],
)

LOG_LOSS = Exercise(
    "log_loss",
    log_loss,
    _forecasts,
    binary=True,
    traits=[
        Trait(
            "a score is exactly 0 or 1",
            "The log of 0 is infinite. Raise any probability below `FLOOR` to `FLOOR` first.",
            lambda y_true, scores: np.isin(scores, (0, 1)).any(),
        )
    ],
    hints=[
        "First find the probability that each case gave to what happened: the score for a "
        "positive, and 1 minus the score for a negative.",
        "`np.where(condition, a, b)` picks from `a` where the condition holds, and from `b` "
        "elsewhere. `np.maximum(values, FLOOR)` raises whatever is below the floor.",
        "Take `np.log` of those probabilities, average, and change the sign.",
    ],
    mistakes=[
        Mistake(
            "charged only the positives",
            "Your function charges the positives, and lets the negatives off.",
            f"A model could then give everyone a score of 1 for free. {_EVERY_CASE}",
            lambda y, s: np.mean(y * _penalties(s)),
        ),
        Mistake(
            "ignored the labels",
            "Your function takes the log of every score, whatever its label.",
            _GIVEN,
            lambda y, s: _penalties(s).mean(),
        ),
        Mistake(
            "used logs to base 10",
            "Your function uses logarithms to base 10.",
            _NATURAL,
            lambda y, s: log_loss(y, s) / np.log(10),
        ),
        Mistake(
            "used logs to base 2",
            "Your function uses logarithms to base 2.",
            _NATURAL,
            lambda y, s: log_loss(y, s) / np.log(2),
        ),
        Mistake(
            "took the log after averaging",
            "Your function averages the probabilities first, and takes one log at the end.",
            "That hides a confident mistake among the other cases. Each case has its own log.",
            lambda y, s: -np.log(np.maximum(_given(y, s), FLOOR).mean()),
        ),
        Mistake(
            "left out the brackets",
            "Your function changes the sign of the positives' logs, but not of the negatives'.",
            "Every penalty is 0 or more. Does your minus sign reach both parts of the sum?",
            lambda y, s: np.mean((2 * y - 1) * _penalties(_given(y, s))),
        ),
        Mistake(
            "subtracted outside the log",
            "Your function uses 1 - log(score) for a negative case.",
            "The subtraction belongs inside the logarithm.",
            lambda y, s: np.mean(np.where(y == 1, _penalties(s), -1 - _penalties(s))),
        ),
        Mistake(
            "turned the scores into labels",
            "Your function cuts the scores at 0.5 before it takes the logs.",
            _NO_THRESHOLD,
            lambda y, s: log_loss(y, (s >= 0.5).astype(float)),
        ),
        Mistake(
            "floored the score, not the probability",
            "Your function protects a score of 0, but a negative that scores 1 costs infinity.",
            "Put the floor under the probability given to what happened, for both classes.",
            lambda y, s: _penalties(_given(y, np.maximum(s, FLOOR)), 0).mean(),
        ),
        _other_floor(1e-15),
    ],
)
