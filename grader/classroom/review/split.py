"""The `split` command: a self-contained marking page for each assistant."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.classroom.deciding.scores import Score
from grader.classroom.folder import digest, write_file
from grader.classroom.lms.ids import safe_id
from grader.classroom.opening import open_class
from grader.classroom.review import view
from grader.classroom.review.desk import Desk, Sheet
from grader.classroom.review.piles import Pile
from grader.classroom.review.server import open_desk
from grader.errors import UserError

SHARED_MOST = 5  # answers to each question that everyone marks


@dataclass(frozen=True)
class Packet:
    assistant: str
    path: Path
    answers: int


def split(class_path: Path, assistants: Sequence[str], lessons: Sequence[str]) -> list[Packet]:
    names = [re.sub(r"\s+", " ", name).strip() for name in assistants]
    if not all(names) or len({safe_id(name).lower() for name in names}) < len(names):
        raise UserError("Give each assistant a different name.")
    with open_class(class_path, create=False) as folder:
        desk = open_desk(folder, lessons)
        waiting = [sheet for sheet in desk.sheets.values() if _unmarked(sheet)]
        if not waiting:
            raise UserError("No answer is waiting for its first mark.")
        dealt = [_deal(_unmarked(sheet), len(names)) for sheet in waiting]
        topic = "+".join(dict.fromkeys(sheet.asked.lesson.partition("_")[0] for sheet in waiting))
        packets = []
        for n, name in enumerate(names):
            own = [
                (sheet, hands[n]) for sheet, hands in zip(waiting, dealt, strict=True) if hands[n]
            ]
            path = class_path / "assistants" / f"{safe_id(name)}-{topic}.html"
            if own:
                write_file(path, _page(desk, name, own))
                packets.append(Packet(name, path, sum(len(hand) for _, hand in own)))
        return packets


def _unmarked(sheet: Sheet) -> list[Pile]:
    """A conflict is for the instructor, and is not sent out again."""
    found = (
        replace(pile, answers=[a for a in pile.answers if a.score.wait and not _is_judged(a.score)])
        for pile in sheet.piles
    )
    return [pile for pile in found if pile.answers]


def _is_judged(score: Score) -> bool:
    return any(score.worth(mark) is not None for mark in score.in_force)


def _deal(piles: list[Pile], hands: int) -> list[list[Pile]]:
    """A few from across the range go to everyone. The rest go in runs, to keep alike together."""
    count = min(SHARED_MOST, max(1, len(piles) // 5)) if hands > 1 else 0
    shared = {(2 * n + 1) * len(piles) // (2 * count) for n in range(count)}
    rest = [n for n in range(len(piles)) if n not in shared]
    runs = (rest[h * len(rest) // hands : (h + 1) * len(rest) // hands] for h in range(hands))
    return [[piles[n] for n in sorted({*run, *shared})] for run in runs]


def _page(desk: Desk, name: str, own: list[tuple[Sheet, list[Pile]]]) -> str:
    loaded = [view.question(sheet, hand, for_assistant=True) for sheet, hand in own]
    return view.page(
        {
            "marker": name,
            "class": desk.alias("", ""),
            # The browser keeps their marks under this, so a second split finds those still there.
            "packet": digest(desk.alias("", ""), name)[:16],
            "questions": view.contents([sheet for sheet, _ in own]),
            "loaded": loaded,
        }
    )
