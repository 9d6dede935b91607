"""Reads a handed-in quiz as an answer sheet. Nothing in the notebook is run."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from grader.classroom.quiz.key import Edition
from grader.classroom.quiz.recognise import CELL_ID, SETUP
from grader.classroom.quiz.student import login_of, numbered, typed_in
from grader.running.saved import SavedCell, gist, read_cells

MOST_KEPT = 2000  # characters of any one text
_MAGIC = re.compile(r"(?m)^[ \t]*%%?(answer|login|question|summary)\b(.*)")
_RECEIPT = re.compile(r"(?m)^(?:Question \d+ for (\S+)|Answer (\d{1,3}) for (\S*): (.+))$")
_TOP = 0  # the place of whatever comes before the first question


@dataclass(frozen=True)
class Entry:
    """All that a notebook holds for one question."""

    typed: list[str]  # in its answer cells; there are several if the cell was copied
    elsewhere: list[str] = field(default_factory=list)  # if none: what may be the answer
    ran: list[str] = field(default_factory=list)  # what the outputs show instead, if it was edited


@dataclass(frozen=True)
class Sheet:
    typed_logins: list[str]
    shown_logins: list[str]  # those whose questions the saved outputs show, or were answered
    entries: list[Entry]

    @property
    def logins(self) -> list[str]:
        return list(dict.fromkeys(self.typed_logins + self.shown_logins))

    @property
    def has_answers(self) -> bool:
        return any(entry.typed or entry.elsewhere for entry in self.entries)


def read_sheet(content: bytes, edition: Edition, cells: Sequence[SavedCell] = ()) -> Sheet:
    """`cells` are those of `content`, if they have been read already."""
    found = _Found(edition)
    for cell in cells or read_cells(content):
        found.read(cell)
    receipts = [line for text in _saved_outputs(content) for line in _RECEIPT.findall(text)]
    shown = [login for login, *_ in receipts]
    for _, number, login, typed in receipts:
        shown += [login] if number and typed in found.typed[int(number)] else []
    entries = []
    for number in range(1, len(edition.questions) + 1):
        typed = _distinct(found.typed[number])
        ran = _distinct([text for _, n, _, text in receipts if n == str(number)])
        elsewhere = [] if typed else _distinct(ran + found.unclaimed(number))
        entries.append(Entry(typed, elsewhere, [text for text in ran if text not in typed]))
    return Sheet(_distinct(found.logins), _distinct(shown), entries)


class _Found:
    """What the cells hold, as they are read from the top."""

    def __init__(self, edition: Edition) -> None:
        self.count, self.given = len(edition.questions), _as_given(edition)
        self.logins: list[str] = []
        self.typed: dict[int, list[str]] = defaultdict(list)
        self.working: dict[int, list[str]] = defaultdict(list)  # by the question that it is under
        self.place = _TOP

    def read(self, cell: SavedCell) -> None:
        if SETUP.search(cell.source[:500]):
            return
        before, *magics = _MAGIC.split(source := _with_first_line_restored(cell))
        if not magics and gist(source) in self.given:
            if heading := re.match(r"## (?:Question (\d+)|Before)", source):
                self.place = int(heading[1] or self.count + 1)
            return
        self._note(before + "\n(a picture)" * bool(cell.pictures))
        for at in range(0, len(magics), 3):
            self._read_magic(*magics[at : at + 3])

    def _read_magic(self, magic: str, line: str, body: str) -> None:
        number, rest = numbered(line)
        if magic == "login":
            self.logins.append(login_of(f"{line}\n{body}"))
        elif magic == "answer" and 1 <= number <= self.count:
            typed = typed_in(text := f"{rest}\n{body}")
            self.typed[number] += [typed] if typed else []
            if number != self.place:  # it may have been copied, and not renumbered
                self._note(f"%%answer {number}\n{typed}")
            elif not typed and "#" in text:
                self.working[number].append(text.strip())
        else:
            self.place = {"question": number or self.place, "summary": self.count + 1}.get(
                magic, self.place
            )
            self._note(text if typed_in(text := f"{rest}\n{body}") else "")

    def _note(self, text: str) -> None:
        self.working[self.place] += [text.strip()] if text.strip() else []

    def unclaimed(self, number: int) -> list[str]:
        """Text that may answer a question whose own cell is empty, the nearest first.

        What stands under an answered question is its working. What stands above them all may be
        the instructor's, and so matters only if no question has an answer.
        """
        has_any = any(self.typed.values())
        places = [n for n in self.working if not (has_any if n == _TOP else self.typed.get(n))]
        return [text for n in sorted(places, key=number.__ne__) for text in self.working[n]]


def _with_first_line_restored(cell: SavedCell) -> str:
    """A student may type over the whole of a cell. Its id still says what it is for."""
    roles = (found for name in cell.ids if (found := CELL_ID.fullmatch(name)))
    role = next((found for found in roles if found[2] in ("answer", "login")), None)
    if not role or _MAGIC.search(cell.source):
        return cell.source
    return f"%%{role[2]} {role[3]}\n{cell.source}"


@cache
def _as_given(edition: Edition) -> set[str]:
    return {cell.gist for cell in read_cells(edition.notebook.encode())}


def _saved_outputs(content: bytes) -> Iterator[str]:
    text = content.decode(json.detect_encoding(content), errors="replace").strip()
    for cell in json.loads(text, strict=False).get("cells") or []:
        with suppress(AttributeError, TypeError):  # outputs that no editor would have saved
            for output in cell.get("outputs", []):
                plain = "".join(output.get("data", {}).get("text/plain", ""))
                yield plain.encode(errors="replace").decode()


def _distinct(texts: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(text[:MOST_KEPT] for text in texts if text))[:10]
