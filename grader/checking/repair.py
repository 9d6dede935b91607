"""Finds where a slip is, by trying small changes to the answer until one makes it right."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from grader.checking.answer import Answer, StandIns
from grader.checking.calling import DIED, TIMEOUT
from grader.checking.suite import Suite, Trial

_NUDGES = {
    "comparison": "Say aloud which cases that condition should pick, equal values included.",
    "indentation": "Should that line run inside the block above it, or once after it?",
    "brackets": "In which order does Python work that out?",
    "order": "Check which comes first there.",
    "arithmetic": "Compare each operator and term there with the definition.",
    "number": "Check each number there.",
    "function": "Does each function there do what you want, and is it needed?",
    "variable": "Is each variable there the one that you mean?",
    "indexing": "Print what that indexing picks out.",
    "options": "Check the options of that call, such as `axis` or `reverse`.",
    "value": "Print that part for the input shown, and compare it with what you meant.",
}


@dataclass(frozen=True)
class Slip:
    says: str
    nudge: str


def find_slip(
    answer: Answer, stand_ins: StandIns, example: Trial, trials: Sequence[Trial], deadline: float
) -> Slip | None:
    """The place is named only if a change there is right on `example` and all ordinary inputs."""
    small = [trial for trial in trials if trial.size < 2000]
    ordinary = [trial for trial in small if not trial.traits]
    stages = [Suite([example, *part]) for part in ([], ordinary[-2:], ordinary, small)]
    partial = None
    for index, (kind, fragment) in enumerate(answer.edits()):
        changed, passed = answer.edited(index), 0
        for stage in stages:
            if time.perf_counter() > deadline:
                return partial
            attempts = stage.run(changed, stand_ins)
            if attempts[-1][1].error in (TIMEOUT, DIED, "MemoryError"):
                return partial
            if not all(trial.accepts(outcome) for trial, outcome in attempts):
                break
            passed += 1
        nudge, place = _NUDGES.get(kind, ""), f"One small change to `{fragment[:120]}`"
        if passed == len(stages):
            return Slip(f"{place} would make it right.", nudge)
        if passed == len(stages) - 1 and len(ordinary) >= 6 and not example.traits:
            partial = partial or Slip(f"{place} would make it right on ordinary inputs.", nudge)
    return partial
