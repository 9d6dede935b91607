"""Turns failed trials into one message: the cause if it is known, or else what can be seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.checking import crashes, hollow, unfinished, written
from grader.checking.advice import BY_HAND, fitted
from grader.checking.answer import Answer, StandIns
from grader.checking.budget import Budget
from grader.checking.confirm import Confirmed, confirm_slip
from grader.checking.example import draw
from grader.checking.kinds import kinds_of
from grader.checking.layers import Peeled, peel
from grader.checking.locate import locate
from grader.checking.matching import Match, find_match, is_undefined
from grader.checking.result import Result, Status
from grader.checking.shrink import shrink
from grader.checking.suite import BOOLEANS, BYTES, LISTS, Attempt, Suite, Trial
from grader.checking.symptoms import describe_symptoms
from grader.checking.two_slips import TwoSlips, find_two_slips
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
_MORE = "Check again once that is fixed: there is more to put right on some inputs."
_MAYBE_MORE = "Check again once that is fixed: there may be more to put right on some inputs."
_LISTS_TOO = "It also goes wrong on plain lists. `np.asarray` turns a list into an array."
_TINY_TOO = "It is also off by a tiny amount, as happens with an epsilon or with rounding."
_WORK = 3200  # for trying changes to one answer, in the units of `budget`
_WORK_ON_TWO = 1600  # and then for looking for two slips at once


def diagnose(
    exercise: Exercise,
    attempts: Sequence[Attempt],
    answer: Answer,
    stand_ins: StandIns,
    others: Sequence[Exercise],
) -> Result:
    inquiry = _Inquiry(exercise, attempts, answer, others, Budget(stand_ins, _WORK))
    finding, (trial, outcome) = inquiry.finding(), inquiry.example
    notes = [crashes.report(outcome)] if outcome.error and not finding.quotes_error else []
    return Result(
        exercise.name,
        Status.ERROR if outcome.error else Status.WRONG,
        finding.says,
        finding.nudge or BY_HAND,
        finding.name,
        draw(trial, outcome),
        outcome.printed,
        notes + inquiry.further_faults(),
    )


@dataclass
class _Inquiry:
    """The evidence on one wrong answer. Each piece is gathered once, when first needed."""

    exercise: Exercise
    attempts: Sequence[Attempt]
    answer: Answer
    others: Sequence[Exercise]
    budget: Budget
    two_slips: TwoSlips | None = None  # set by `finding`, as its last resort

    @cached_property
    def code(self) -> written.Written:
        return written.read(self.answer.source())

    @cached_property
    def arrays(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if not attempt[0].form]

    @cached_property
    def wrong(self) -> list[Attempt]:
        return [attempt for attempt in self.arrays if _has_wrong_value(attempt)]

    @cached_property
    def hollow(self) -> Finding | None:
        return hollow.finding(self.exercise, self.arrays, self.code) if self.wrong else None

    @cached_property
    def match(self) -> Match | None:
        return self.find_match(self.arrays) if self.wrong and not self.hollow else None

    @cached_property
    def slip(self) -> Confirmed | None:
        if not self.wrong:  # it fails only on other forms, so nothing short of a cure will do
            found = confirm_slip(self.answer, self.attempts, True, self.budget, lambda _: None)
            return found if found and found.is_whole_story else None
        is_matched = self.match is not None and self.match.mistake.names_cause
        return confirm_slip(self.answer, self.arrays, is_matched, self.budget, self.find_match)

    @cached_property
    def peeled(self) -> Peeled | None:
        is_explained = not self.wrong or self.hollow or self.match or self.slip
        return None if is_explained else peel(self.arrays, self.find_match)

    @cached_property
    def example(self) -> Attempt:
        """The clearest failing input that shows what the message says, made smaller."""
        match, slip = self.match, self.slip
        failed = self.wrong or [(t, o) for t, o in self.attempts if not t.accepts(o)]
        crashed = [(t, o) for t, o in failed if o.error and not is_undefined(o)]
        if not match and len(crashed) > len(failed) / 2:  # a lucky input must not hide a crash
            failed = crashed
        if self.peeled:  # the presentation shows best on an input that has a result
            failed = [(t, o) for t, o in self.wrong if not o.error] or failed
        failed = [a for a in failed if not slip or a[0] in slip.shown_by] or failed
        ranked = sorted(failed, key=_clearest)

        def shows_match(attempt: Attempt) -> bool:
            return not match or (match.explains(attempt) and match.alone_spoils(attempt[0]))

        first = next(filter(shows_match, ranked), ranked[0])

        def still_shows(attempt: Attempt) -> bool:
            trial, outcome = attempt
            fails = _has_wrong_value(attempt) if self.wrong else not trial.accepts(outcome)
            alike = _manner(attempt) == _manner(first)
            return alike and fails and shows_match(attempt)

        return shrink(first, self.run, still_shows)

    def run(self, trials: list[Trial]) -> list[Attempt]:
        return Suite(trials).run(self.answer, self.budget.stand_ins)

    def find_match(self, attempts: Sequence[Attempt], closest: float = 1e-12) -> Match | None:
        return find_match(self.exercise, attempts, self.others, closest)

    def finding(self) -> Finding:
        if self.slip and (larger := self.slip.outweighed_by):
            return replace(larger, nudge=fitted(larger.nudge, self.code))
        if self.slip:
            return self.after_its_effect(self.slip.finding)
        if not self.wrong:
            return _right_on_arrays(self.example)
        if self.peeled:
            return self.peeled.finding
        if not (self.hollow or self.match) and (
            part := unfinished.finding(self.arrays, self.others)
        ):
            return part
        found = self.hollow or (self.match.mistake if self.match else self.symptoms())
        found = replace(found, nudge=fitted(found.nudge, self.code))
        is_explained = self.match and found.nudge
        return found if is_explained or self.code.reads_no_argument else self.located(found)

    def symptoms(self) -> Finding:
        return describe_symptoms(self.arrays, self.wrong, self.example, self.run, self.code)

    def after_its_effect(self, cause: Finding) -> Finding:
        """What the slip does comes first, if that is known and is not the same thing again."""
        listed = self.match and self.match.mistake in self.exercise.mistakes
        effect = self.match.mistake if self.match and listed else self.hollow
        if effect is None or (effect.name == cause.name and self.example[1].error):
            return cause
        return replace(cause, says=f"{effect.says} {cause.says}")

    def located(self, finding: Finding) -> Finding:
        trials = [trial for trial, _ in self.arrays]
        place = locate(self.answer, self.example[0], trials, self.budget)
        if place is None:
            return finding if finding.names_cause else self.as_two_slips(finding)
        nudge = (finding.names_cause and finding.nudge) or place.nudge
        return replace(finding, says=f"{finding.says} {place.says}", nudge=nudge)

    def as_two_slips(self, finding: Finding) -> Finding:
        if self.budget.left > 0:  # or else the answer is too long or too slow to search again
            budget = Budget(self.budget.stand_ins, _WORK_ON_TWO)
            self.two_slips = find_two_slips(self.answer, self.arrays, budget)
        return self.two_slips.finding if self.two_slips else finding

    def further_faults(self) -> list[str]:
        if self.slip and self.slip.outweighed_by:
            return [f"There is a second thing. {self.slip.finding.says}"]
        outer = self.slip or self.peeled or self.two_slips
        if outer and outer.second:
            return [f"With that put right, there is a second thing. {outer.second.says}"]
        if not self.slip and self.is_also_slightly_off():
            return [_TINY_TOO]
        if self.slip and not self.slip.is_whole_story:
            return [_MORE]
        if not self.slip and self.has_unexplained_failure():
            return [_MAYBE_MORE]
        return [_LISTS_TOO] if self.wrong and not self.slip and self.fails_on_lists() else []

    def has_unexplained_failure(self) -> bool:
        """A 0/0 or a wrong value that the matched mistake does not give.

        Other crashes do not count: they depend on how the one mistake was written.
        """
        if (match := self.match) is None or match.is_whole_story:
            return False
        return any(
            is_undefined(outcome) or not outcome.error
            for trial, outcome in self.wrong
            if trial.size < 600 and not match.explains((trial, outcome))
        )

    def is_also_slightly_off(self) -> bool:
        """Some results fit the matched mistake only roughly."""
        if (match := self.match) is None or match.is_whole_story:
            return False
        exact = replace(match, tolerance=max(self.exercise.tolerance, 1e-12))
        small = (attempt for attempt in self.arrays if attempt[0].size < 600)
        return any(not exact.explains(attempt) and match.explains(attempt) for attempt in small)

    def fails_on_lists(self) -> bool:
        """The answer is right on ordinary arrays, but not on the same values as lists."""
        if not all(kinds_of(trial) for trial, _ in self.wrong):
            return False
        as_lists = (a for a in self.attempts if a[0].form == LISTS and not kinds_of(a[0]))
        return any(map(_has_wrong_value, as_lists))


def _has_wrong_value(attempt: Attempt) -> bool:
    return bool(attempt[1].error) or not attempt[0].is_right(attempt[1].value)


def _manner(attempt: Attempt) -> tuple[str, bool, bool]:
    outcome = attempt[1]
    return outcome.error, is_undefined(outcome), outcome.value is None


def _clearest(attempt: Attempt) -> tuple:
    trial, outcome = attempt
    return trial.size > 60, is_undefined(outcome), len(kinds_of(trial)), trial.size


def _right_on_arrays(example: Attempt) -> Finding:
    trial, outcome = example
    if _has_wrong_value(example):
        return _FORM_FINDINGS[trial.form]
    return Finding(
        "changed its input",
        f"Your function returns the right value, but changes the caller's "
        f"`{trial.exercise.parameters[outcome.changed]}` on the way.",
        "Work on a copy. `np.array(x)` makes one, whereas `np.asarray(x)` and `y = x` do not.",
    )
