"""Everything that there is to mark, and the changes that a marker may make to it."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader import class_files
from grader.classroom import records
from grader.classroom.deciding.decision import Decision
from grader.classroom.facts import Comment, Facts, Mark, Rubric, RubricItem
from grader.classroom.folder import ClassFolder, digest
from grader.classroom.marking.questions import Asked, asked_of
from grader.classroom.output.wording import points as shown
from grader.classroom.review.piles import Answer, Pile, piles
from grader.errors import UserError

MOST_TEXT = 20_000  # characters in a comment or a rubric item
MOST_ITEMS = 60


@dataclass
class Sheet:
    """One question, with every answer to it."""

    asked: Asked
    rubric: Rubric
    answers: dict[str, Answer]

    @property
    def key(self) -> str:
        return f"{self.asked.lesson}/{self.asked.name}"

    @cached_property
    def piles(self) -> list[Pile]:
        return piles(self.asked, list(self.answers.values()))

    @property
    def waiting(self) -> int:
        return sum(bool(answer.score.wait) for answer in self.answers.values())


@dataclass(frozen=True)
class Signature:
    by: str
    at: str
    is_independent: bool = False


class Desk:
    def __init__(
        self, folder: ClassFolder, facts: Facts, decision: Decision, lessons: Collection[str] = ()
    ) -> None:
        self.folder, self.facts, self.decision = folder, facts, decision
        self.sheets: dict[str, Sheet] = {}
        self._seed = class_files.read_seed(folder.root)
        self._history = records.length(folder, "history")
        for lesson in decision.by_lesson:
            if lesson in lessons or not lessons:
                self.sheets |= {sheet.key: sheet for sheet in self._sheets_of(lesson)}

    @property
    def is_outdated(self) -> bool:
        """Another command has run since, and may have replaced an answer."""
        return records.length(self.folder, "history") != self._history

    def alias(self, student: str, lesson: str) -> str:
        return digest(self._seed, student, lesson)[:12]

    def _sheets_of(self, lesson: str) -> list[Sheet]:
        stored = {r.exercise: r for r in self.facts.rubrics if r.lesson == lesson}
        sheets = {
            name: Sheet(asked, stored.get(name, asked.rubric).scaled_to(asked.points), {})
            for name, asked in asked_of(self.folder, lesson).items()
        }
        works = {self.alias(w.party.members[0], lesson): w for w in self.decision.by_lesson[lesson]}
        for alias, work in sorted(works.items()):  # in no order that tells who is who
            name = work.party.team or str(work.student)
            for score in work.scores:
                key = f"{alias}-{score.item.answer_digest or score.notebook[:16]}"
                sheets[score.item.name].answers[key] = Answer(key, name, work, score)
        return [sheet for sheet in sheets.values() if sheet.answers]

    def change(self, sheet: Sheet, changes: Sequence[dict[str, Any]], signed: Signature) -> None:
        """Each names an answer, and has a `mark`, a `comment` or both. All are stored, or none."""
        marks, comments, scores = [], [], {}
        for change in changes:
            if not (answer := sheet.answers.get(change["id"])):
                raise UserError("That answer has been replaced since this page was opened.")
            score = answer.score
            if "mark" in change:
                marks += (new := marks_for(sheet, answer, change["mark"], signed))
                score = replace(score, marks=[*score.marks, *new], rubric=sheet.rubric)
            if "comment" in change:
                comments += comments_for(answer, change["comment"], signed)
                score = replace(score, comment=change["comment"])
            scores[answer.id] = replace(answer, score=score)
        self.store(sheet, marks, comments, signed)
        sheet.answers |= scores

    def store(
        self, sheet: Sheet, marks: list[Mark], comments: list[Comment], signed: Signature
    ) -> None:
        """The first mark by a rubric fixes it, so that editing the master cannot change a mark."""
        question = sheet.asked.lesson, sheet.asked.name
        is_stored = any((r.lesson, r.exercise) == question for r in self.facts.rubrics)
        if not is_stored and any(mark.ticks is not None for mark in marks):
            records.add(
                self.folder, self.facts, [replace(sheet.rubric, by=signed.by, at=signed.at)]
            )
        records.add(self.folder, self.facts, comments)
        records.add(self.folder, self.facts, marks)  # last: a merge is known by its marks

    def set_rubric(self, sheet: Sheet, items: Sequence[dict[str, Any]], signed: Signature) -> None:
        most = sheet.asked.points
        since = {item.id: item.since for item in sheet.rubric.items}
        dated = (replace(i, since=since.get(i.id, signed.at)) for i in _rubric_items(items, most))
        rubric = replace(sheet.rubric, items=tuple(dated), by=signed.by, at=signed.at)
        marks = (answer.score.mark for answer in sheet.answers.values())
        for ticks in {mark.ticks for mark in marks if mark and mark.ticks is not None}:
            _check_ticks(ticks, rubric)
        records.add(self.folder, self.facts, [rubric])
        sheet.rubric = rubric
        for key, answer in sheet.answers.items():
            sheet.answers[key] = replace(answer, score=replace(answer.score, rubric=rubric))


def marks_for(sheet: Sheet, answer: Answer, given: dict[str, Any], signed: Signature) -> list[Mark]:
    """One for each member. A mark that makes no sense is refused."""
    item, out_of = answer.score.item, given.get("out_of", sheet.asked.points)
    points, extra = given["points"], given["extra"]
    ticks = None if given["ticks"] is None else tuple(sorted(set(given["ticks"])))
    _check_number(out_of, 0, math.inf, "What a mark is out of")
    _check_number(extra, 0, 1000, "A bonus")
    if ticks is not None:
        _check_ticks(ticks, sheet.rubric)
        points, out_of = None, sheet.asked.points
    elif points is not None:
        _check_number(points, 0, out_of, "A mark")
    seen = answer.work.lesson, item.name, answer.score.notebook, item.answer_digest
    return [
        Mark(who, *seen, points, out_of, extra, signed.by, signed.at, ticks, signed.is_independent)
        for who in answer.work.party.past_and_present
    ]


def comments_for(answer: Answer, text: str, signed: Signature) -> list[Comment]:
    work, text = answer.work, _text(text, "A comment")
    assert work.notebook
    where, seen = (work.lesson, answer.score.item.answer_id), work.notebook.sha256
    return [
        Comment(who, *where, text, signed.by, signed.at, signed.is_independent, seen)
        for who in work.party.past_and_present
    ]


def _check_number(value: Any, least: float, most: float, what: str) -> None:
    if type(value) not in (int, float) or not least <= value <= most + 1e-5:
        raise UserError(f"{what} must be from {shown(least)} to {shown(most)}, not {value!r}.")


def _check_ticks(ticks: Sequence[str], rubric: Rubric) -> None:
    if not set(ticks) <= {item.id for item in rubric.items}:
        raise UserError("An answer would have an item that is not in the rubric.")
    _check_number(rubric.total(ticks), 0, rubric.out_of, "The sum of an answer's rubric items")


def _text(value: Any, what: str) -> str:
    if type(value) is not str or len(value) > MOST_TEXT:
        raise UserError(f"{what} must be text of at most {MOST_TEXT:,} characters.")
    return value


def _rubric_items(items: Sequence[dict[str, Any]], most: float) -> tuple[RubricItem, ...]:
    if len({item["id"] for item in items}) != len(items) or len(items) > MOST_ITEMS:
        raise UserError(f"A rubric can have up to {MOST_ITEMS} different items.")
    for item in items:
        _check_number(item["points"], -most, most, "An item's points")
    return tuple(
        RubricItem(_text(item["id"], "An id"), _text(item["text"], "An item"), item["points"])
        for item in items
    )
