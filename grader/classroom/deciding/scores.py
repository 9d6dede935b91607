"""The score of one answer: the grader's, unless a person has marked it."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.checking.result import Status
from grader.classroom.deciding.reasons import Code
from grader.classroom.facts import Comment, Mark
from grader.classroom.judging.results import Item


@dataclass(frozen=True, slots=True)
class Score:
    item: Item
    mark: Mark | None = None
    doubt: Code | None = None  # why the mark must be looked at again
    comment: str = ""
    partial_credit: float = 0  # the share of the points for an answer that is nearly right

    @property
    def automatic(self) -> float | None:
        if self.item.result.status is Status.NEARLY_RIGHT:
            return self.partial_credit * self.item.max_points
        return self.item.points

    @property
    def manual(self) -> float | None:
        """A mark keeps its share when the question's points change."""
        if not self.mark or self.mark.points is None:
            return None
        if not self.is_rescaled:
            return self.mark.points
        return round(self.mark.points * self.item.max_points / self.mark.out_of, 6)

    @property
    def is_rescaled(self) -> bool:
        mark = self.mark
        return bool(mark and mark.points is not None and 0 < mark.out_of != self.item.max_points)

    @property
    def extra_credit(self) -> float:
        return self.mark.extra_credit if self.mark else 0

    @property
    def points(self) -> float | None:
        points = self.automatic if self.manual is None else self.manual
        return None if points is None else points + self.extra_credit

    @property
    def counts(self) -> bool:
        """An exercise that a student never had counts only if they did it, or it was marked."""
        return self.item.was_handed_out or bool(self.item.answer) or self.manual is not None

    @property
    def status(self) -> Status:
        if not self.counts:
            return Status.NOT_SET
        return self.item.result.status if self.manual is None else Status.MARKED

    @property
    def wait(self) -> Code | None:
        if self.counts and self.points is None:
            return Code.UNSCORED if self.item.is_automatic else Code.UNMARKED
        return self.doubt


def score(item: Item, notebook: str, marks: Sequence[Mark], comment: str, share: float) -> Score:
    """`marks` are all that this exercise has been given for this student or group, oldest first."""
    fitting = [mark for mark in marks if is_for(mark, item, notebook)]
    mark = (fitting or marks)[-1] if marks else None
    return Score(item, mark, _doubt(mark, fitting) if mark else None, comment, share)


def is_for(mark: Mark, item: Item, notebook: str) -> bool:
    return mark.notebook == notebook or "" != mark.answer == item.answer_digest


def _doubt(mark: Mark, fitting: Sequence[Mark]) -> Code | None:
    given_together = {(m.points, m.extra_credit) for m in fitting if m.at == mark.at}
    if len(given_together) > 1:
        return Code.MARKS_DISAGREE
    if mark.points is None:
        return None
    if not fitting:
        return Code.MARK_FOR_EARLIER_ANSWER
    return None if 0 <= mark.points <= mark.out_of else Code.MARK_OUT_OF_RANGE


def current_comment(comments: Sequence[Comment]) -> str:
    """The last, or all of the last if members of a group were given different ones at once."""
    last = (comment.text for comment in comments if comment.at == comments[-1].at)
    return "\n\n".join(filter(None, dict.fromkeys(last)))
