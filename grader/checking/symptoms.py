"""What can be seen in the results of an answer that matches no known mistake."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from grader.checking import crashes
from grader.checking.advice import BY_HAND
from grader.checking.calling import Outcome
from grader.checking.example import show
from grader.checking.hollow import nothing
from grader.checking.kinds import is_of_kind, kinds_of
from grader.checking.matching import FEWEST_INPUTS, ROUGHLY, is_constant, is_undefined
from grader.checking.plain_data import OBJECT, describe, is_number, same, shape
from grader.checking.suite import Attempt, Trial
from grader.checking.written import Written
from grader.exercises import Exercise, Finding, Trait
from grader.exercises.binary import on_counts

Run = Callable[[list[Trial]], list[Attempt]]

_EMPTY_BOXES = [
    Trait(
        f"{box} is zero",
        "Look at what your code does with a count of zero.",
        on_counts(lambda *counts, index=index: counts[index] == 0),
    )
    for index, box in enumerate(["TP", "FP", "FN", "TN"])
]


def describe_symptoms(
    attempts: Sequence[Attempt], wrong: Sequence[Attempt], example: Attempt, run: Run, code: Written
) -> Finding:
    trial, outcome = example
    exercise = trial.exercise
    if exercise.judge and not outcome.error and shape(outcome.value) == shape(trial.expected):
        return exercise.judge(outcome.value, trial.case) or _plainly_wrong(attempts, wrong)
    ordinary = [(t, o) for t, o in wrong if not kinds_of(t) and not o.error] or wrong
    if _nearly_right(wrong) or (len(ordinary) > 5 and _nearly_right([*ordinary, example])):
        return Finding(
            "was off by a tiny amount",
            "Your function is very nearly right, but off by a tiny amount, as happens with an "
            "epsilon in a denominator or with rounding along the way.",
            "Use the exact formula, with no rounding. Any 0/0 needs an `if` of its own.",
        )
    if special := _special_inputs(exercise, attempts, wrong, example):
        return special
    if outcome.error:
        return crashes.explain(outcome, code)
    if _varies(example, run):
        return Finding(
            "gave varying results",
            "Your function gives different results when it is called twice on the same input.",
            "Does it use randomness, or keep something from one call to the next?",
        )
    return (
        _mostly_constant(attempts)
        or _wrong_kind(example, code)
        or _not_finite(attempts, outcome)
        or _ignored_argument(trial, code)
        or _which_part(wrong, exercise.parts)
        or _plainly_wrong(attempts, wrong)
    )


def _varies(example: Attempt, run: Run) -> bool:
    trial, outcome = example
    again = run([trial])[0][1]
    return not again.error and not same(again.value, outcome.value, trial.exercise.tolerance)


def _mostly_constant(attempts: Sequence[Attempt]) -> Finding | None:
    ordinary = [(t, o) for t, o in attempts if not kinds_of(t)]
    if len(ordinary) < FEWEST_INPUTS or not is_constant(ordinary):
        return None
    if not is_number(value := ordinary[0][1].value):
        return None
    says = f"Your function returns `{show(value)}` on every ordinary input that we tried."
    return Finding("returned a constant", says, BY_HAND, names_cause=False)


def _wrong_kind(example: Attempt, code: Written) -> Finding | None:
    trial, outcome = example
    if outcome.value is None:
        return nothing(" for this input", code)
    if _holds_text(outcome.value) and not _holds_text(trial.expected):
        says = "Your function returns text, where the exercise asks for numbers."
        return Finding("returned the wrong kind of value", says, "Return the numbers themselves.")
    if _outline(outcome.value) == _outline(trial.expected):
        return None
    says = (
        f"Your function returns {describe(outcome.value)}, "
        f"where the exercise asks for {describe(trial.expected)}."
    )
    name = "returned the wrong kind of value"
    if outcome.value == {OBJECT: "function"}:
        return Finding(name, says, "A call needs round brackets, even with nothing in them.")
    if outcome.value == {OBJECT: "complex"}:
        says = "Your function returns a complex number, as the root of a negative number does."
    nudge = "Read again what the docstring says to return, and compare it with the value shown."
    return Finding(name, says, nudge, names_cause=False)


def _holds_text(value: Any) -> bool:
    items = value if isinstance(value, list) else [value]
    return any(isinstance(item, str) for item in items)


def _outline(value: Any) -> Any:
    """What `describe` tells apart: a value's type, with its keys or its lengths."""
    if isinstance(value, list):
        widths = {len(row) if isinstance(row, list) else None for row in value}
        return len(value), widths.pop() if len(widths) == 1 else None
    return set(value) if isinstance(value, dict) else shape(value)


def _not_finite(attempts: Sequence[Attempt], outcome: Outcome) -> Finding | None:
    if not is_undefined(outcome) or any(is_undefined(Outcome(t.expected)) for t, _ in attempts):
        return None
    return Finding(
        "returned nan or inf",
        "Your function gives `nan` or `inf`, which NumPy makes from a division by zero, "
        "the mean of nothing or the root of a negative number.",
        "Print each step for the input shown, and find where it first appears.",
        names_cause=False,
    )


def _ignored_argument(trial: Trial, code: Written) -> Finding | None:
    needed = [name for name in code.unused if name in trial.exercise.parameters[: len(trial.args)]]
    if not needed:
        return None
    says = f"Your function never uses `{needed[0]}`."
    return Finding("ignored an argument", says, "The result depends on it. Where does it come in?")


def _nearly_right(attempts: Sequence[Attempt]) -> bool:
    return all(not o.error and same(o.value, t.expected, 20 * ROUGHLY) for t, o in attempts)


def _special_inputs(
    exercise: Exercise, attempts: Sequence[Attempt], wrong: Sequence[Attempt], example: Attempt
) -> Finding | None:
    """Every failure is on one kind of input, and that kind fails often."""
    kinds: list[Trait] = [*exercise.traits, *exercise.clues]
    if exercise.binary and exercise.parameters[:2] == ["y_true", "y_pred"]:
        kinds += _EMPTY_BOXES
    best, best_share = None, 0.3
    for kind in kinds:
        if all(is_of_kind(trial, kind) for trial, _ in [example, *wrong]):
            count = sum(is_of_kind(trial, kind) for trial, _ in attempts)
            if len(wrong) / count > best_share and len(attempts) - count >= 4:
                best, best_share = kind, len(wrong) / count
    if best is None:
        return _several_special_inputs(wrong, example)
    says = f"Your function is right except when {best.when}."
    return Finding(f"failed when {best.when}", says, best.nudge)


def _several_special_inputs(wrong: Sequence[Attempt], example: Attempt) -> Finding | None:
    """Every failure is on a special input, though not all on the same kind."""
    trial, outcome = example
    if len(wrong) < 3 or outcome.error or not all(t.traits for t, _ in [example, *wrong]):
        return None
    whens = [trait.when for trait in trial.exercise.traits if trait in trial.traits]
    says = f"Your function is right on ordinary inputs, but not on this one, where {whens[0]}."
    return Finding("failed on special inputs", says, BY_HAND, names_cause=False)


def _which_part(wrong: Sequence[Attempt], names: Sequence[str]) -> Finding | None:
    """Of a result with a fixed number of parts, some are always right."""
    pairs = [(outcome.value, trial.expected) for trial, outcome in wrong]
    lengths = {len(v) if isinstance(v, list) else 0 for pair in pairs for v in pair}
    if len(lengths) != 1 or not 2 <= (length := lengths.pop()) <= 4 or len(pairs) < 4:
        return None
    bad = [i for i in range(length) if not all(same(a[i], b[i], 1e-9) for a, b in pairs)]
    if not 0 < len(bad) < length:
        return None
    ordinals = ["first", "second", "third", "fourth"]
    labels = [f"`{name}`" for name in names] if len(names) == length else ordinals
    *most, last = (labels[i] for i in bad)
    parts = f"{', '.join(most)} and {last} are" if most else f"{last} is"
    the = "" if len(names) == length else "the "
    says = f"Of the {length} parts that your function returns, {the}{parts} not always right."
    nudge = f"The rest is right. Work {'those' if most else 'that'} out by hand for this input."
    return Finding("", says, nudge, names_cause=False)


def _plainly_wrong(attempts: Sequence[Attempt], wrong: Sequence[Attempt]) -> Finding:
    says = f"Your function gives the wrong value on {len(wrong)} of {len(attempts)} inputs."
    finding = Finding("", says, BY_HAND, names_cause=False)
    if len(wrong) >= 6 and all(is_number(o.value) and is_number(t.expected) for t, o in wrong):
        for word, sign in [("high", 1), ("low", -1)]:
            if all(sign * (o.value - t.expected) > 0 for t, o in wrong):
                return replace(finding, says=f"{says} Each time it is too {word}.")
    return finding
