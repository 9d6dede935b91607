"""Turns failed trials into one message: the cause if it is known, or else what can be seen."""

import time
from collections.abc import Sequence
from dataclasses import replace

from grader.checking import crashes
from grader.checking.answer import Answer, StandIns
from grader.checking.example import draw
from grader.checking.matching import find_match, is_undefined
from grader.checking.repair import find_slip
from grader.checking.result import Result, Status
from grader.checking.shrink import shrink
from grader.checking.suite import BOOLEANS, BYTES, LISTS, Attempt, Suite, Trial
from grader.checking.symptoms import describe_symptoms
from grader.exercises import Exercise, Finding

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
        finding = describe_symptoms(exercise, arrays, wrong, example, run)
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
