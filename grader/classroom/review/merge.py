"""The `merge` command: takes in assistants' marks. Where two differ, the grade waits."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import combinations
from pathlib import Path
from statistics import mean
from typing import Any

from grader.classroom import records
from grader.classroom.deciding.decision import Decision
from grader.classroom.deciding.reasons import Code
from grader.classroom.deciding.scores import Score
from grader.classroom.facts import Comment, Mark
from grader.classroom.opening import open_class
from grader.classroom.output.publish import Published, publish
from grader.classroom.output.wording import counted, points
from grader.classroom.review.desk import Desk, Sheet, Signature, comments_for, marks_for
from grader.classroom.review.server import open_desk
from grader.errors import UserError

KIND = "metrics-course marks"
_LARGEST = 50 * 2**20


@dataclass
class Merged:
    marker: str
    new: int = 0
    known: int = 0
    added: list[str] = field(default_factory=list)  # rubric items
    not_applied: list[str] = field(default_factory=list)


def merge(class_path: Path, paths: Sequence[Path]) -> tuple[list[Merged], Published]:
    with open_class(class_path, create=False) as folder:
        desk = open_desk(folder)
        files = [_read(path, desk) for path in paths]  # all are checked before any is applied
        merged = [_apply(desk, file) for file in files]
        return merged, publish(folder, "merge", desk.facts)


def _read(path: Path, desk: Desk) -> dict[str, Any]:
    file: Any
    try:
        file = json.loads(path.read_bytes()) if path.stat().st_size < _LARGEST else None
    except (ValueError, RecursionError):
        file = None
    match file:
        case {
            "kind": str(kind),
            "format": 1,
            "class": of_class,
            "marker": str(marker),
            "questions": dict(questions),
        } if kind == KIND and all(map(_is_a_questions_marks, questions.values())):
            if of_class != desk.alias("", ""):
                raise UserError(f"{path.name} is for another class. Nothing was merged.")
            return {"marker": marker, "questions": questions}
    raise UserError(
        f"{path.name} is not a file of marks. Ask the assistant to press Download marks on their "
        "page, and to send that .json file. Nothing was merged."
    )


def _is_a_questions_marks(given: Any) -> bool:
    match given:
        case {"added": list(), "max": int() | float(), "answers": dict(answers)}:
            return all(type(a) is dict and type(a.get("at")) is str for a in answers.values())
    return False


def _apply(desk: Desk, file: dict[str, Any]) -> Merged:
    merged = Merged(file["marker"])
    for key, given in file["questions"].items():
        if sheet := desk.sheets.get(key):
            _apply_to(desk, sheet, given, merged)
        else:
            count = counted(len(given["answers"]), "mark")
            merged.not_applied.append(f"{count} for {key}, which is not graded at present")
    return merged


def _apply_to(desk: Desk, sheet: Sheet, given: dict[str, Any], merged: Merged) -> None:
    by_now = Signature(merged.marker, records.now())
    try:
        merged.added += _add_items(desk, sheet, given, by_now)
    except (UserError, KeyError, TypeError, ZeroDivisionError) as error:
        merged.not_applied.append(f"The items added to {sheet.key}: {error}")
    names = {answer.id.partition("-")[0]: answer.name for answer in sheet.answers.values()}
    stored = {(m.student, m.lesson, m.exercise, m.by, m.at) for m in desk.facts.marks}
    marks: list[Mark] = []
    comments: list[Comment] = []
    for key, entry in given["answers"].items():
        who = f"{names.get(key.partition('-')[0], 'Work that no longer counts')}, {sheet.key}"
        if not (answer := sheet.answers.get(key)):
            merged.not_applied.append(f"{who}: the answer has changed since it was marked")
            continue
        signed = Signature(merged.marker, entry["at"], is_independent=True)
        try:
            new = marks_for(sheet, answer, entry["mark"] | {"out_of": given["max"]}, signed)
            remarks = comments_for(answer, entry["comment"], signed)
        except (UserError, KeyError, TypeError) as error:
            merged.not_applied.append(f"{who}: {error}")
            continue
        if (new[0].student, sheet.asked.lesson, sheet.asked.name, signed.by, signed.at) in stored:
            merged.known += 1
        else:
            marks += new
            comments += remarks
            merged.new += 1
    desk.store(sheet, marks, comments, by_now)


def _add_items(desk: Desk, sheet: Sheet, given: dict[str, Any], signed: Signature) -> list[str]:
    """An item that an assistant added affects only the answers to which they gave it."""
    ever = {item.id for rubric in desk.facts.rubrics for item in rubric.items}
    added = [item for item in given["added"] if item["id"] not in ever]
    scaled = [i | {"points": i["points"] * sheet.asked.points / given["max"]} for i in added]
    if scaled:
        desk.set_rubric(sheet, [*map(asdict, sheet.rubric.items), *scaled], signed)
    return [f"{sheet.key}: {item['text']} ({item['points']:+g})" for item in scaled]


def describe(merged: Sequence[Merged], decision: Decision) -> Iterator[str]:
    for one in merged:
        before = f", and {one.known} that were already in" if one.known else ""
        yield f"{one.marker}: took in {counted(one.new, 'mark')}{before}."
        yield from (f"  Added to the rubric of {item}" for item in one.added)
        yield from (f"  Not applied: {why}." for why in one.not_applied)
    own = [w for w in decision.works if w.student.id == w.party.members[0]]
    scores = [(work, score) for work in own for score in work.scores if score.marks]
    yield from _agreement([given for _, score in scores if len(given := _by_assistant(score)) > 1])
    conflicts = [(work, score) for work, score in scores if score.doubt is Code.MARKS_DISAGREE]
    if conflicts:
        count = counted(len(conflicts), "conflict")
        yield f"\n{count}. These grades wait until you choose in `review`:"
    for work, score in conflicts:
        marks = ", ".join(dict.fromkeys(_as_given(score, mark) for mark in score.in_force))
        yield f"  {work.party.team or work.student}, {work.lesson}, {score.item.name}: {marks}"
    yield f"\nWritten answers still to mark: {decision.written_to_mark()}."


def _by_assistant(score: Score) -> dict[str, float]:
    last = {m.by: m for m in sorted(score.marks, key=lambda m: m.at) if m.is_independent}
    return {by: worth for by, mark in last.items() if (worth := score.worth(mark)) is not None}


def _agreement(shared: list[dict[str, float]]) -> Iterator[str]:
    if not shared:
        return
    gaps = [abs(a - b) for given in shared for a, b in combinations(given.values(), 2)]
    agreed = sum(len(set(given.values())) == 1 for given in shared)
    yield (
        f"\nOf {counted(len(shared), 'answer')} that several assistants marked, they gave the same "
        f"points to {agreed}. Two of them differ by {mean(gaps):.2f} points on average."
    )
    for name in sorted({name for given in shared for name in given}):
        leanings = (
            given[name] - mean(value for other, value in given.items() if other != name)
            for given in shared
            if name in given
        )
        yield f"  {name}: {mean(leanings):+.2f} points against the others"


def _as_given(score: Score, mark: Mark) -> str:
    items = score.rubric.items if score.rubric else ()
    numbers = [str(n) for n, item in enumerate(items, start=1) if item.id in (mark.ticks or ())]
    ticks = f" (item{'s' * (len(numbers) > 1)} {' '.join(numbers)})" if numbers else ""
    return f"{mark.by} gave {points(score.worth(mark))}{ticks}"
