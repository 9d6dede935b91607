"""The score of one answer: the grader's, unless a person has marked it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from grader.checking.result import Status
from grader.classroom.deciding.reasons import Code
from grader.classroom.facts import Comment, Mark, Rubric, RubricItem
from grader.classroom.judging.results import Item

_Given = TypeVar("_Given", bound=Mark | Comment)


@dataclass(frozen=True, slots=True)
class Score:
    item: Item
    marks: Sequence[Mark] = ()  # all that it has been given for this student or group, in order
    notebook: str = ""
    rubric: Rubric | None = None  # once anyone has marked by it
    comment: str = ""
    partial_credit: float = 0  # the share of the points for an answer that is nearly right

    @property
    def in_force(self) -> list[Mark]:
        """The marks for this very answer that nobody has replaced. Usually there is one."""
        fitting = [mark for mark in self.marks if is_for(mark, self.item, self.notebook)]
        return not_replaced(fitting)

    @property
    def mark(self) -> Mark | None:
        if not self.marks:
            return None
        in_force = self.in_force  # an assistant who takes theirs back leaves another's standing
        return ([m for m in in_force if self.worth(m) is not None] or in_force or self.marks)[-1]

    def worth(self, mark: Mark) -> float | None:
        """A mark follows its rubric items' prices, and keeps its share of the question's points."""
        points, out_of = mark.points, mark.out_of
        if points is None and mark.ticks is not None and self.rubric:
            points, out_of = self.rubric.total(mark.ticks), self.rubric.out_of
        if points is None or not 0 < out_of != self.item.max_points:
            return points
        return round(points * self.item.max_points / out_of, 6)

    @property
    def manual(self) -> float | None:
        return self.worth(mark) if (mark := self.mark) else None

    @property
    def is_rescaled(self) -> bool:
        mark = self.mark
        return bool(mark and self.manual is not None and 0 < mark.out_of != self.item.max_points)

    @property
    def rubric_lines(self) -> list[tuple[RubricItem, bool]]:
        """Each item at today's price, and whether the answer has it. Empty unless marked so."""
        mark = self.mark
        if not (mark and self.rubric and mark.ticks is not None) or self.doubt:
            return []
        items = self.rubric.scaled_to(self.item.max_points).items
        # An item that was added after the marking was never judged, so it was not missed.
        return [(i, i.id in mark.ticks) for i in items if i.id in mark.ticks or i.since <= mark.at]

    @property
    def doubt(self) -> Code | None:
        """Why the mark must be looked at again."""
        if not self.marks:
            return None
        if self._markers_disagree():
            return Code.MARKS_DISAGREE
        if (manual := self.manual) is None:
            return None
        if not self.in_force:
            return Code.MARK_FOR_EARLIER_ANSWER
        return None if 0 <= manual <= self.item.max_points + 1e-5 else Code.MARK_OUT_OF_RANGE

    def _markers_disagree(self) -> bool:
        given = [m for m in self.in_force if self.worth(m) is not None or m.extra_credit]
        totals = {(self.worth(mark), mark.extra_credit) for mark in given}
        return (
            len(totals) > 1 or len({frozenset(m.ticks) for m in given if m.ticks is not None}) > 1
        )

    @property
    def automatic(self) -> float | None:
        if self.item.result.status is Status.NEARLY_RIGHT:
            return self.partial_credit * self.item.max_points
        return self.item.points

    @property
    def extra_credit(self) -> float:
        return self.mark.extra_credit if self.mark else 0

    @property
    def points(self) -> float | None:
        if not self.marks:
            return self.automatic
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
            if self.item.drawn:
                return Code.UNCLEAR_ANSWER
            return Code.UNSCORED if self.item.is_automatic else Code.UNMARKED
        return self.doubt


def is_for(mark: Mark, item: Item, notebook: str) -> bool:
    return mark.notebook == notebook or "" != mark.answer == item.answer_digest


def not_replaced(given: Sequence[_Given]) -> list[_Given]:
    """Whoever could see what came before replaces it. An assistant replaces only their own."""
    if len(given) < 2:
        return list(given)
    last = max((n for n, one in enumerate(given) if not one.is_independent), default=-1)
    # Members of a group can be given different marks in one sitting at the formgrader.
    together = [one for one in given[: last + 1] if one.at == given[last].at]
    since = {one.by: one for one in sorted(given[last + 1 :], key=lambda one: one.at)}
    return together + list(since.values())


def current_comment(comments: Sequence[Comment]) -> str:
    return "\n\n".join(filter(None, dict.fromkeys(one.text for one in not_replaced(comments))))
