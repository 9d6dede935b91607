"""Sorts the answers to one question into piles, each of which can be marked at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.checking.render import LOOKS
from grader.checking.result import Status
from grader.classroom.deciding.decision import Work
from grader.classroom.deciding.hand_ins import grouped
from grader.classroom.deciding.scores import Score
from grader.classroom.marking.questions import Asked
from grader.classroom.output.wording import counted


@dataclass(frozen=True)
class Answer:
    """One student's, or one group's."""

    id: str  # says nothing of whose it is, and changes when the answer does
    name: str
    work: Work
    score: Score


@dataclass(frozen=True)
class Pile:
    label: str
    answers: list[Answer]
    is_marked_together: bool = True
    is_skipped: bool = False  # nothing in it needs a look
    hints: list[str] = field(default_factory=list)
    nearest: str = ""  # the id of the answer that it nearly copies


def piles(asked: Asked, answers: Sequence[Answer]) -> list[Pile]:
    """What waits for a person, then wrong code by its mistake, then what is settled."""
    by_status = grouped(answers, lambda answer: answer.score.item.result.status)
    waiting = by_status.pop(Status.NEEDS_MARKING, [])
    settled = [
        Pile(LOOKS[status][1].capitalize(), by_status.pop(status), False, True)
        for status in (Status.PASSED, Status.NOT_ATTEMPTED)
        if status in by_status
    ]
    wrong = [answer for own in by_status.values() for answer in own]
    return [*_for_a_person(asked, waiting), *_by_mistake(wrong), *settled]


def _identical(answers: Sequence[Answer]) -> list[list[Answer]]:
    """Spacing means nothing in prose, but it does in code."""

    def sameness(answer: Answer) -> object:
        item = answer.score.item
        is_code = item.is_automatic or "\n " in item.answer
        return (item.answer_digest or answer.id), is_code and item.answer, item.result.printed

    return list(grouped(answers, sameness).values())


def _for_a_person(asked: Asked, answers: Sequence[Answer]) -> Iterator[Pile]:
    if not (distinct := _identical(answers)):
        return

    from grader.classroom.review import likeness  # scikit-learn takes a second to load

    texts = [same[0].score.item.answer for same in distinct]
    copies = likeness.near_copies(texts, asked.model)
    for index in likeness.alike_together(texts, asked.model):
        same, hints, nearest = distinct[index], [], ""
        if index in copies.of_model:
            hints.append("A near copy of the model answer.")
        elif index in copies.of_others:
            count, other = copies.of_others[index]
            hints.append(f"A near copy of {counted(count, 'other answer')}.")
            nearest = distinct[other][0].id
        label = f"{len(same)} identical answers" if len(same) > 1 else ""
        yield Pile(label, same, hints=hints, nearest=nearest)


def _by_mistake(answers: Sequence[Answer]) -> list[Pile]:
    named = grouped(answers, lambda a: (a.score.item.result.mistake, a.score.item.result.status))
    found = []
    for (mistake, status), own in named.items():
        label = f"{mistake[:1].upper()}{mistake[1:]} ({LOOKS[status][1]})" if mistake else ""
        for same in [own] if mistake else _identical(own):
            found.append(Pile(label or "No known mistake", same))
    return sorted(found, key=lambda pile: -len(pile.answers))
