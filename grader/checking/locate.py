"""Finds where a slip is, by trying small changes to the answer until one makes it right."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.checking.answer import Answer
from grader.checking.budget import Budget
from grader.checking.edits import DOUBTFUL
from grader.checking.kinds import kinds_of
from grader.checking.rewrites import threshold_grid
from grader.checking.suite import Suite, Trial

NUDGES = {
    "comparison": "Say aloud which cases that condition should pick, equal values included.",
    "indentation": "Should that line run inside the block above it, or once after it?",
    "brackets": "In which order does Python work that out?",
    "order": "Check which comes first there.",
    "arithmetic": "Compare each operator and term there with the definition.",
    "number": "Check each number there.",
    "function": "Does each function there do what you want, and is it needed?",
    "variable": "Is each variable there the one that you mean?",
    "indexing": "Print what that indexing picks out.",
    "options": "Check the options there: is one wrong, or missing?",
    "value": "Print that part for the input shown, and compare it with what you meant.",
}


@dataclass(frozen=True)
class Place:
    says: str
    nudge: str


def edits_to_try(answer: Answer) -> list[tuple[str, str]]:
    """None for an answer with a grid of thresholds: it is slow, and no small change cures it."""
    return [] if has_grid(answer) else answer.edits()


def has_grid(answer: Answer) -> bool:
    return any(kind == threshold_grid.__name__ for kind, _ in answer.edits())


def locate(answer: Answer, example: Trial, trials: Sequence[Trial], budget: Budget) -> Place | None:
    """The place is named only if a change there is right on `example` and all ordinary inputs."""
    small = [trial for trial in trials if trial.size < 2000]
    ordinary = [trial for trial in small if not kinds_of(trial)]
    stages = [Suite(part) for part in ([example], ordinary[-2:], ordinary, small) if part]
    partial = None
    for index, (label, fragment) in enumerate(edits_to_try(answer)):
        kind = label.removeprefix(DOUBTFUL)
        if kind not in NUDGES:
            continue
        changed, passed = answer.edited(index), 0
        for stage in stages:
            attempts = budget.run(changed, stage)
            if attempts is None:
                return partial
            if not all(trial.accepts(outcome) for trial, outcome in attempts):
                break
            passed += 1
        nudge, place = NUDGES[kind], f"One small change to `{fragment[:120]}`"
        if passed == len(stages):
            return Place(f"{place} would make it right.", nudge)
        if passed == len(stages) - 1 and len(ordinary) >= 6 and not kinds_of(example):
            partial = partial or Place(f"{place} would make it right on ordinary inputs.", nudge)
    return partial
