"""Counting each of the four outcomes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.exercises import Exercise, Mistake
from grader.exercises.binary import label_cases
from reference_impl import binary_counts

# Each outcome's truth, prediction and name.
OUTCOMES = {
    "tp": (1, 1, "true positives"),
    "fp": (0, 1, "false positives"),
    "fn": (1, 0, "false negatives"),
    "tn": (0, 0, "true negatives"),
}
_BRACKETS = "With `&`, each comparison needs its own brackets."
LEN_COUNTS_ALL = "`len` counts every entry, `False` as well as `True`."


def _other_outcome(box: str, other: str) -> Mistake:
    truth, prediction, name = OUTCOMES[other]
    nudge = "The second word is what the model predicted. The first word says whether it was right."
    if (box, other) == ("fn", "tn"):  # `t == 1 & p == 0` does this in a loop
        nudge += f" {_BRACKETS}"
    return Mistake(
        f"counted {name}",
        f"Your function counts the {name}: truth {truth}, prediction {prediction}.",
        nudge,
        lambda y_true, y_pred: getattr(binary_counts(y_true, y_pred), other),
    )


def _counting_slips(box: str) -> list[Mistake]:
    truth, prediction, name = OUTCOMES[box]
    right = truth == prediction

    def on_masks(count: Callable[[np.ndarray, np.ndarray], Any]) -> Callable[..., Any]:
        return lambda y_true, y_pred: count(y_true == truth, y_pred == prediction)

    opposite = next(n for t, p, n in OUTCOMES.values() if t != truth and p != prediction)
    never_counts = "In a loop, does the total really grow?"
    if not right:
        never_counts += " Have you used the same input twice?"
    if box != "tp":
        never_counts += " Are you adding up labels that are 0, rather than counting them?"
    same_case = "Both conditions must hold for the same case. Combine them first, then count."
    return [
        *(_other_outcome(box, other) for other in OUTCOMES if other != box),
        Mistake(
            f"counted every {'right' if right else 'wrong'} prediction",
            f"Your function counts every {'right' if right else 'wrong'} prediction, "
            f"{'TP + TN' if right else 'FP + FN'}.",
            f"There are two ways to be {'right' if right else 'wrong'}, and you want one of them.",
            on_masks(lambda a, b: np.sum(a == b)),
        ),
        Mistake(
            "ignored the prediction",
            f"Your function counts every case whose truth is {truth}, whatever was predicted.",
            f"Does your condition depend on `y_pred` too? {_BRACKETS}",
            on_masks(lambda a, b: np.sum(a)),
        ),
        Mistake(
            "ignored the truth",
            f"Your function counts every case predicted {prediction}, whatever the truth is.",
            "Does your condition depend on `y_true` too?",
            on_masks(lambda a, b: np.sum(b)),
        ),
        Mistake(
            "accepted either condition",
            f"Your function counts a case if its truth is {truth} or its prediction is "
            f"{prediction}, even when only one of those holds.",
            "You need both at once. `or`, `|` and `+` are satisfied by one, and so is a `not` "
            f"round a whole `and`. Taking the {opposite} from the total has the same effect.",
            on_masks(lambda a, b: np.sum(a | b)),
        ),
        Mistake(
            "counted every case",
            "Your function returns the number of all cases.",
            f"{LEN_COUNTS_ALL} In a loop, is the counting line inside the `if`?",
            on_masks(lambda a, b: len(a)),
        ),
        Mistake(
            "did not add up",
            f"Your function marks the {name}, but returns one value for each case.",
            "One step is missing: turn those values into a single count.",
            on_masks(lambda a, b: a & b),
        ),
        Mistake(
            "returned a share, not a count",
            f"Your function returns the number of {name} divided by the number of cases.",
            "This exercise asks how many. Look for a mean or a division.",
            on_masks(lambda a, b: np.mean(a & b)),
        ),
        Mistake(
            "counted the other three outcomes",
            f"Your function counts every case except the {name}.",
            "Is the whole condition turned round by a `not`, a `~` or an `else`?",
            on_masks(lambda a, b: np.sum(~(a & b))),
        ),
        Mistake(
            "always returned 0",
            "Your function returns 0 whatever it is given.",
            f"Can your condition ever be true? Compare with `==`, not `is`. {_BRACKETS} "
            + never_counts,
            lambda y_true, y_pred: 0,
        ),
        Mistake(
            "always returned 1",
            "Your function returns 1 whatever it is given.",
            "Are you taking `len` of something that wraps the cases? `np.where(...)` returns "
            "a tuple that holds one array.",
            lambda y_true, y_pred: 1,
        ),
        Mistake(
            "never counted past 1",
            f"Your function returns 1 if there are any {name}, however many there are.",
            "Does it `return` at the first one? Does the total grow (`+=`), or is it set (`=+`)?",
            on_masks(lambda a, b: np.any(a & b)),
        ),
        Mistake(
            "paired every truth with every prediction",
            "Your function compares each truth with every prediction, not just with its own.",
            "One loop inside another does that. `zip` walks along two sequences side by side.",
            on_masks(lambda a, b: np.sum(a) * np.sum(b)),
        ),
        Mistake(
            "added two separate counts",
            "Your function counts the truths and the predictions separately, then adds them.",
            same_case,
            on_masks(lambda a, b: np.sum(a) + np.sum(b)),
        ),
        Mistake(
            "joined two counts with and",
            f"Your function returns the number of predictions that are {prediction}, "
            f"as long as any truth is {truth}.",
            f"`and` between two counts does that. {same_case}",
            on_masks(lambda a, b: np.sum(a) and np.sum(b)),
        ),
        Mistake(
            "joined two counts with &",
            "Your function counts the truths and the predictions separately, then joins the "
            "two numbers with `&`.",
            same_case,
            on_masks(lambda a, b: np.sum(a) & np.sum(b)),
        ),
        Mistake(
            "used labels as positions",
            "Your function uses the labels as positions, so it only ever looks at cases 0 and 1.",
            "`for i in y_true` gives you the labels themselves, not their positions.",
            lambda y_true, y_pred: np.sum(((y_true == truth) & (y_pred == prediction))[y_true]),
        ),
    ]


def _count_exercise(box: str, hints: list[str], *mistakes: Mistake) -> Exercise:
    return Exercise(
        OUTCOMES[box][2].replace(" ", "_"),
        lambda y_true, y_pred: getattr(binary_counts(y_true, y_pred), box),
        label_cases,
        binary=True,
        hints=hints,
        mistakes=[*_counting_slips(box), *mistakes],
    )


def _unbracketed(box: str) -> Mistake:
    """This crashes on all but a single case, where it gives a wrong count."""
    truth, prediction, _ = OUTCOMES[box]
    return Mistake(
        "left out the brackets",
        f"Your function behaves like `y_true == {truth} & y_pred == {prediction}`, in which "
        f"Python works out `{truth} & y_pred` first.",
        _BRACKETS,
        lambda y_true, y_pred: np.sum(y_true == truth & y_pred == prediction),
    )


def _totals_compared(box: str, other: str) -> list[Mistake]:
    def gap(y_true: np.ndarray, y_pred: np.ndarray) -> int:
        counts = binary_counts(y_true, y_pred)
        return getattr(counts, box) - getattr(counts, other)

    name = f"{box} - {other}".upper()
    return [
        cancelled(name, gap),
        cancelled(f"{name}, or 0 if that is negative", lambda *labels: max(gap(*labels), 0)),
        cancelled("the gap between FP and FN", lambda *labels: abs(gap(*labels))),
    ]


def cancelled(name: str, faulty: Callable[..., Any]) -> Mistake:
    return Mistake(
        "let mistakes cancel",
        f"Your function returns {name}, so one kind of mistake cancels the other.",
        "That comes of subtracting labels, or their totals. Compare them case by case instead.",
        faulty,
    )


TRUE_POSITIVES = _count_exercise(
    "tp",
    [
        "A true positive is a case whose truth is 1 and whose prediction is 1 too.",
        "Follow the weather example: turn both inputs into arrays, and make one mask from each.",
        "Join the two masks with `&`, each in its own brackets, and count with `np.sum`.",
    ],
)

FALSE_POSITIVES = _count_exercise(
    "fp",
    [
        "Read the name backwards. The model said positive, and that was false.",
        "So the prediction is 1 and the truth is not. Change one comparison in `true_positives`.",
    ],
    *_totals_compared("fp", "fn"),
    _unbracketed("fp"),
)

FALSE_NEGATIVES = _count_exercise(
    "fn",
    [
        "Read the name backwards. The model said negative, and that was false.",
        "So the prediction is 0. If that was a mistake, what is the truth?",
    ],
    *_totals_compared("fn", "fp"),
    _unbracketed("fn"),
)

TRUE_NEGATIVES = _count_exercise(
    "tn",
    [
        "The model said negative, and it was right.",
        "The truth and the prediction are the same label. Which one?",
    ],
    _unbracketed("tn"),
    Mistake(
        "used ~ on integers",
        "Your function adds -1 for each true negative and -2 for every other case.",
        "`~` means 'not' only for booleans. On integers, `~0` is -1 and `~1` is -2.",
        lambda y_true, y_pred: np.sum(~y_true & ~y_pred),
    ),
)
