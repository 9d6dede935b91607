"""Turns failed trials into one message: the cause if it is known, or else what can be seen."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.checking import crashes
from grader.checking.answer import Answer, StandIns
from grader.checking.calling import Outcome
from grader.checking.example import draw, show
from grader.checking.matching import ROUGHLY, find_match, is_undefined
from grader.checking.plain import describe, is_number, is_object, same, shape
from grader.checking.repair import find_slip
from grader.checking.result import Result, Status
from grader.checking.shrink import shrink
from grader.checking.suite import BOOLEANS, BYTES, LISTS, Attempt, Suite, Trial
from grader.exercises import Exercise, Finding, Trait
from grader.exercises.binary import on_counts

Run = Callable[[list[Trial]], list[Attempt]]

_FORM_FINDINGS = {
    LISTS: Finding(
        "did not handle lists",
        "Your function is right on NumPy arrays, but not on plain lists.",
        "A list does not compare, add or index as an array does: `[1, 0] == 1` is just `False`. "
        "`np.asarray` turns a list into an array.",
    ),
    BOOLEANS: Finding(
        "did not handle booleans",
        "Your function is right on 0 and 1, but not on `False` and `True`.",
        "NumPy does not add, subtract or index with booleans as it does with numbers. "
        "Compare with `==`, or convert with `.astype(int)`.",
    ),
    BYTES: Finding(
        "overflowed small integers",
        "Your function is right on ordinary integers, but not on a long uint8 array.",
        "A uint8 cannot count past 255 or go below 0. Count comparisons with `np.sum`, "
        "or convert with `.astype(int)` first.",
    ),
}
_EMPTY_BOXES = [
    Trait(
        f"{box} is zero",
        "Look at what your code, and any `if` that guards it, does with a count of zero.",
        on_counts(lambda *counts, index=index: counts[index] == 0),
    )
    for index, box in enumerate(["TP", "FP", "FN", "TN"])
]
# Findings that say what went wrong but not why, whose nudges are only guesses.
_SYMPTOMS = (
    "", "returned a constant", "returned nan or inf", "returned the wrong kind of value",
    "divided by zero", "indexed past the end", "combined arrays of different shapes",
)  # fmt: skip
_MORE = "Check again once that is fixed: on some special inputs it behaves differently."


def diagnose(
    exercise: Exercise,
    attempts: Sequence[Attempt],
    answer: Answer,
    stand_ins: StandIns,
    others: Sequence[Exercise],
) -> Result:
    def run(trials: list[Trial]) -> list[Attempt]:
        return Suite(trials).run(answer, stand_ins)

    deadline = time.perf_counter() + answer.patience
    arrays = [attempt for attempt in attempts if not attempt[0].form]
    wrong = [attempt for attempt in arrays if _has_wrong_value(attempt)]
    finding = _no_real_result(arrays) if wrong else None
    match = find_match(exercise, arrays, others) if wrong and not finding else None
    failed = wrong or [attempt for attempt in attempts if not attempt[0].accepts(attempt[1])]
    crashed = [(t, o) for t, o in failed if o.error and not is_undefined(o)]
    if not match and len(crashed) > len(failed) / 2:  # a lucky tiny input must not hide a crash
        failed = crashed
    first = next(
        (a for a in sorted(failed, key=_clearest) if not match or match.explains(a)), failed[0]
    )

    def still_shows(attempt: Attempt) -> bool:
        trial, outcome = attempt
        alike = (outcome.error, is_undefined(outcome)) == (first[1].error, is_undefined(first[1]))
        fails = _has_wrong_value(attempt) if wrong else not trial.accepts(outcome)
        return alike and fails and (not match or match.explains(attempt))

    trial, outcome = example = shrink(first, run, still_shows)
    notes = []
    if match:
        finding = match.mistake
        notes += [] if match.is_whole_story else [_MORE]
    elif not wrong:
        finding = _right_on_arrays(example)
    elif not finding:
        finding = _describe(exercise, arrays, wrong, example, run)
        if slip := find_slip(answer, stand_ins, trial, [trial for trial, _ in arrays], deadline):
            nudge = slip.nudge if finding.name in _SYMPTOMS else finding.nudge
            finding = replace(finding, says=f"{finding.says} {slip.says}", nudge=nudge)
    if outcome.error and crashes.report(outcome) not in finding.says:
        notes.insert(0, crashes.report(outcome))
    status = Status.ERROR if outcome.error else Status.WRONG
    tables = draw(trial, outcome)
    return Result(
        exercise.name,
        status,
        finding.says,
        finding.nudge,
        finding.name,
        tables,
        outcome.printed,
        notes,
    )


def _has_wrong_value(attempt: Attempt) -> bool:
    return bool(attempt[1].error) or not attempt[0].is_right(attempt[1].value)


def _clearest(attempt: Attempt) -> tuple:
    trial, outcome = attempt
    return trial.size > 60, is_undefined(outcome), len(trial.traits), trial.size


def _no_real_result(attempts: Sequence[Attempt]) -> Finding | None:
    """The function returns nothing, or the same thing whatever it is given."""
    outcomes = [outcome for _, outcome in attempts if not outcome.error]
    if len(outcomes) <= len(attempts) / 2 or any(o.value != outcomes[0].value for o in outcomes):
        return None
    if outcomes[0].value is None and any(outcome.printed for outcome in outcomes):
        return Finding(
            "printed but did not return",
            "Your function prints, but returns nothing.",
            "`print` shows a value to you. `return` hands it to the caller.",
        )
    if outcomes[0].value is None:
        return Finding(
            "returned nothing", "Your function returns nothing.", "End it with a `return` line."
        )
    return None


def _right_on_arrays(example: Attempt) -> Finding:
    trial, outcome = example
    if _has_wrong_value(example):
        return _FORM_FINDINGS[trial.form]
    return Finding(
        "changed its input",
        f"Your function returns the right value, but changes the caller's "
        f"`{trial.exercise.parameters[outcome.changed]}` on the way.",
        "`.sort()`, `/=` and `x[...] = ...` all work in place, and `np.asarray` does not copy. "
        "Make a new array.",
    )


def _describe(
    exercise: Exercise,
    attempts: Sequence[Attempt],
    wrong: Sequence[Attempt],
    example: Attempt,
    run: Run,
) -> Finding:
    """No known mistake fits, so say only what the results themselves show."""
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
