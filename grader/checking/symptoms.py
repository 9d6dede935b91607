"""What can be seen in the results of an answer that matches no known mistake."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.checking import crashes
from grader.checking.calling import Outcome
from grader.checking.example import show
from grader.checking.matching import ROUGHLY, is_undefined
from grader.checking.plain import describe, is_number, is_object, same, shape
from grader.checking.suite import Attempt, Trial
from grader.exercises import Exercise, Finding, Trait
from grader.exercises.binary import on_counts

Run = Callable[[list[Trial]], list[Attempt]]

_EMPTY_BOXES = [
    Trait(
        f"{box} is zero",
        "Look at what your code, and any `if` that guards it, does with a count of zero.",
        on_counts(lambda *counts, index=index: counts[index] == 0),
    )
    for index, box in enumerate(["TP", "FP", "FN", "TN"])
]


def describe_symptoms(
    exercise: Exercise,
    attempts: Sequence[Attempt],
    wrong: Sequence[Attempt],
    example: Attempt,
    run: Run,
) -> Finding:
    trial, outcome = example
    values = [o.value for _, o in attempts if not o.error and not is_undefined(o)]
    if exercise.judge and not outcome.error and shape(outcome.value) == shape(trial.expected):
        return exercise.judge(outcome.value, trial.case) or _plainly_wrong(attempts, wrong)
    ordinary = [(t, o) for t, o in wrong if not t.traits and not o.error] or wrong
    if _nearly_right(wrong) or (len(ordinary) > 5 and _nearly_right([*ordinary, example])):
        return Finding(
            "was off by a tiny amount",
            "Your function is very nearly right, but off by a tiny amount, as happens with an "
            "epsilon in a denominator or with rounding along the way.",
            "Use the exact formula, with no rounding. Any 0/0 needs an `if` of its own.",
        )
    if special := _special_inputs(exercise, attempts, wrong, example):
        return special
    if not outcome.error and not same(run([trial])[0][1].value, outcome.value, exercise.tolerance):
        return Finding(
            "gave varying results",
            "Your function gives different results when it is called twice on the same input.",
            "Does it use randomness, a variable from outside the function, or an array that "
            "was never filled in?",
        )
    if outcome.error:
        return crashes.explain(outcome)
    constant = len(values) > len(attempts) / 2 and all(value == values[0] for value in values)
    if constant and not is_object(values[0]):
        return Finding(
            "returned a constant",
            f"Your function returns `{show(values[0])}` whatever it is given.",
            "Print each step. Does it use its own arguments, and can each comparison in it "
            "come out both ways?",
        )
    if describe(outcome.value) != describe(trial.expected):
        return Finding(
            "returned the wrong kind of value",
            f"Your function returns {describe(outcome.value)}, "
            f"where the exercise asks for {describe(trial.expected)}.",
            "Read again what the docstring says to return, and compare it with the value shown.",
        )
    if is_undefined(outcome) and not any(is_undefined(Outcome(t.expected)) for t, _ in attempts):
        return Finding(
            "returned nan or inf",
            "Your function gives `nan` or `inf`, which NumPy makes from a division by zero, "
            "the mean of nothing or the root of a negative number.",
            "Print each step for the input shown, and find where it first appears.",
        )
    return _which_part(wrong) or _plainly_wrong(attempts, wrong)


def _nearly_right(attempts: Sequence[Attempt]) -> bool:
    return all(not o.error and same(o.value, t.expected, 20 * ROUGHLY) for t, o in attempts)


def _special_inputs(
    exercise: Exercise, attempts: Sequence[Attempt], wrong: Sequence[Attempt], example: Attempt
) -> Finding | None:
    """Every failure is on one kind of input, and that kind fails often."""
    kinds: list[Trait] = list(exercise.traits)
    if exercise.binary and exercise.parameters[:2] == ["y_true", "y_pred"]:
        kinds += _EMPTY_BOXES
    best, best_share = None, 0.3
    for kind in kinds:
        if all(kind.test(*trial.args) for trial, _ in [example, *wrong]):
            count = sum(bool(kind.test(*trial.args)) for trial, _ in attempts)
            if len(wrong) / count > best_share and len(attempts) - count >= 4:
                best, best_share = kind, len(wrong) / count
    if best is None:
        return None
    says = f"Your function is right except when {best.when}."
    return Finding(f"failed when {best.when}", says, best.nudge)


def _which_part(wrong: Sequence[Attempt]) -> Finding | None:
    """Of a result with a fixed number of parts, some are always right."""
    pairs = [(outcome.value, trial.expected) for trial, outcome in wrong]
    lengths = {len(v) if isinstance(v, list) else 0 for pair in pairs for v in pair}
    if len(lengths) != 1 or not 2 <= (length := lengths.pop()) <= 4 or len(pairs) < 4:
        return None
    bad = [i for i in range(length) if not all(same(a[i], b[i], 1e-9) for a, b in pairs)]
    if not 0 < len(bad) < length:
        return None
    parts = " and ".join(["first", "second", "third", "fourth"][i] for i in bad)
    says = f"Only the {parts} of the {length} parts that your function returns can be wrong."
    return Finding("", says, "The rest is right. Work that part out by hand for this input.")


def _plainly_wrong(attempts: Sequence[Attempt], wrong: Sequence[Attempt]) -> Finding:
    says = f"Your function gives the wrong value on {len(wrong)} of {len(attempts)} inputs."
    finding = Finding("", says, "Work this input out by hand, then print each step of your code.")
    if len(wrong) >= 6 and all(is_number(o.value) and is_number(t.expected) for t, o in wrong):
        for word, sign in [("high", 1), ("low", -1)]:
            if all(sign * (o.value - t.expected) > 0 for t, o in wrong):
                return replace(finding, says=f"{says} Each time it is too {word}.")
    return finding
