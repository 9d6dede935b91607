"""Lines a student's cells up with the lesson's, whatever was lost, copied or moved."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from grader.lessons import Cell, Check, Lesson, counterparts
from grader.running.saved import SavedCell, gist


def is_blank(text: str) -> bool:
    return text.split() in ([], ["YOUR", "ANSWER", "HERE"])


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


@dataclass(frozen=True, eq=False)
class Part:
    """One cell of a lesson, in the instructor's version and in the student's."""

    master: Cell  # as it is today; if it has been dropped, the student's version with no role
    released: Cell  # the text that the student got, in today's role
    handed_out: Cell | None  # exactly as the student got it; None if it has been added since
    checks: Sequence[Check] = ()  # today's, on the variables that the student was asked for

    @cached_property
    def gist(self) -> str:
        return gist(self.released.source)

    @property
    def is_written(self) -> bool:
        return self.master.is_written

    @property
    def first_role(self) -> Cell:
        """The cell in the role that the student knows it in."""
        return self.handed_out or self.master


@dataclass(frozen=True, eq=False)
class Assignment:
    """Today's master, and the hand-out that a notebook was started from."""

    master: Lesson
    released: Lesson
    files: Mapping[str, Path] = field(default_factory=dict)  # copied to where the notebook runs

    @cached_property
    def parts(self) -> list[Part]:
        """The hand-out's cells in its order, with nbgrader cells added since in their places."""
        today = counterparts(self.released, self.master)
        parts = [self._handed_out(cell, today.get(cell)) for cell in self.released.cells]
        by_master, position = {part.master: part for part in parts}, 0
        for number, cell in enumerate(self.master.cells):
            if cell in by_master:
                position = parts.index(by_master[cell]) + 1
            elif cell.grade_id:
                # Its own id may be in use: the hand-out may have had it in another role.
                released = Cell(cell.for_students().raw | {"id": f"added-{number}"}, cell.section)
                parts.insert(position, Part(cell, released, None, self._checks(cell)))
                position += 1
        return parts

    @cached_property
    def own_lines(self) -> frozenset[str]:
        """The gist of each line of the lesson, without the "?" that a lost character becomes."""
        sources = (cell.source for part in self.parts for cell in (part.released, part.master))
        return frozenset(gist(line).replace("?", "") for s in sources for line in s.splitlines())

    def answer_of(self, cell: Cell) -> Cell:
        """The answer cell that a graded cell of the master belongs to."""
        return self.master.answer_of(cell)

    def was_handed_out(self, cell: Cell) -> bool:
        """Whether the hand-out asked for what this graded cell of the master gives points for."""
        answer = self.part_of(self.answer_of(cell))
        if answer.handed_out is None:
            return False
        if cell.is_test:
            return not self._never_asked_for(self.part_of(cell), answer.handed_out)
        return answer.handed_out.is_answer or answer.handed_out.is_graded

    def part_of(self, cell: Cell) -> Part:
        return self._by_master[cell]

    @cached_property
    def _by_master(self) -> dict[Cell, Part]:
        return {part.master: part for part in self.parts}

    def _handed_out(self, cell: Cell, today: Cell | None) -> Part:
        if today is None:
            plain = cell.with_role({})
            return Part(plain, plain, cell)
        role = (cell.grade_id, cell.is_graded, cell.points)
        is_unchanged = role == (today.grade_id, today.is_graded, today.points)
        released = cell if is_unchanged else cell.with_role(today.nbgrader)
        return Part(today, released, cell, self._checks(today))

    def _checks(self, test: Cell) -> list[Check]:
        return [self._before_renaming(check) for check in test.checks] if test.is_test else []

    def _before_renaming(self, check: Check) -> Check:
        new_names = self.master.answer_names - self.released.answer_names
        if not _words(check.expression) & new_names:
            return check
        gone = (old for old in self.released.checks if old not in self.master.checks)
        return next((old for old in gone if old.name == check.name), check)

    def _never_asked_for(self, test: Part, answer: Cell) -> set[str]:
        """The names that a new or edited test needs, and that the student could not know of."""
        if test.handed_out and _is_same_test(test.handed_out, test.master):
            return set()
        renamed = (c.expression for c in test.master.checks if c not in test.checks)
        known = _words(" ".join([answer.source, *renamed]))
        for cell in self.released.cells:
            quoted = " ".join(re.findall(r"`([^`\n]+)`", cell.source))
            known |= cell.defines | cell.needs | _words(quoted)
        # The master's plain cells and its answers are not run for a student.
        absent = (cell for cell in self.master.cells if cell.is_answer or not cell.grade_id)
        return {name for cell in absent for name in cell.defines & test.master.needs} - known


def _is_same_test(handed_out: Cell, today: Cell) -> bool:
    return gist(handed_out.source) == gist(today.open_source)


@dataclass(frozen=True, eq=False)
class Placed:
    """A cell of the student's, and the part of the lesson that it is, if any."""

    cell: SavedCell
    part: Part | None = None
    is_spare: bool = False  # another copy stands for the part

    @cached_property
    def is_changed(self) -> bool:
        if self.part is None:
            return bool(self.cell.source.strip())
        if self.part.master.is_code:  # spacing matters in code
            return self.cell.source.strip() != self.part.released.source.strip()
        return self.cell.source.split() != self.part.released.source.split()

    @property
    def is_students_code(self) -> bool:
        return self.cell.kind == "code" and self.is_changed


def align(cells: Sequence[SavedCell], assignment: Assignment) -> list[Placed]:
    """The student's cells in their order, with each nbgrader cell standing exactly once."""
    parts = assignment.parts
    placed = _identify(cells, parts)
    placed = _restore_missing(_mark_spares(_gather_written(placed, parts)), parts)
    return [_with_lesson_kind(item) for item in placed]


def _identify(cells: Sequence[SavedCell], parts: Sequence[Part]) -> list[Placed]:
    # Where two parts claim an id or a text, the hand-out's comes last and wins.
    named = [(p.master, p) for p in parts] + [(p.handed_out, p) for p in parts if p.handed_out]
    by_id = {key: p for cell, p in named for key in (cell.id, cell.grade_id) if key}
    by_text = {p.gist: p for _, p in named if not p.first_role.is_written}
    placed = [
        Placed(cell, next((by_id[i] for i in cell.ids if i in by_id), by_text.get(cell.gist)))
        for cell in cells
    ]
    in_code = {name for p in placed if p.is_students_code for name in p.cell.defines}
    placed = [Placed(p.cell) if _is_switched_off(p, in_code) else p for p in placed]
    for part in parts:
        if (part.master.is_answer or part.master.is_test) and all(
            p.part is not part for p in placed
        ):
            found = [
                i for i, p in enumerate(placed) if p.part is None and _looks_like(p.cell, part)
            ]
            code = [i for i in found if placed[i].cell.kind == "code"]
            for index in (code or found)[:1]:
                placed[index] = Placed(placed[index].cell, part)
    return placed


def _is_switched_off(item: Placed, in_code: set[str]) -> bool:
    """An attempt that was turned into text because a code cell has taken its place."""
    part = item.part
    return bool(part and item.cell.kind != "code" and part.released.defines & in_code)


def _looks_like(cell: SavedCell, part: Part) -> bool:
    if part.master.is_test:
        return any(check.name in cell.checks for check in part.master.checks)
    return bool(cell.defines & part.released.defines)


def _gather_written(placed: list[Placed], parts: Sequence[Part]) -> list[Placed]:
    """Text between a written question and the lesson's next cell is all part of the answer."""
    for before, part in pairwise(part for part in parts if part.handed_out):
        if not part.first_role.is_written or part.master.is_code:
            continue
        members, inside = [], False
        for item in placed:
            inside = item.part in (before, part) if item.part else inside
            if item.part is part or (inside and item.part is None and item.cell.kind != "code"):
                members.append(item)
        if members:
            texts = [m.cell.source for m in members if not is_blank(m.cell.source)]
            source = "\n\n".join(dict.fromkeys(texts)) or part.released.source
            pictures = {name: uri for m in members for name, uri in m.cell.pictures.items()}
            merged = Placed(SavedCell("markdown", source, pictures=pictures), part)
            placed = [merged if p is members[0] else p for p in placed if p not in members[1:]]
    return placed


def _mark_spares(placed: list[Placed]) -> list[Placed]:
    """Of several copies, an answer is its last changed one and any other cell is its first."""
    chosen: dict[Part, Placed] = {}
    for item in placed:
        if item.part and (item.part not in chosen or _is_answer_to(item, item.part)):
            chosen[item.part] = item
    return [replace(p, is_spare=True) if p.part and chosen[p.part] is not p else p for p in placed]


def _is_answer_to(item: Placed, part: Part) -> bool:
    return part.master.is_answer and item.is_changed and _looks_like(item.cell, part)


def _restore_missing(placed: list[Placed], parts: Sequence[Part]) -> list[Placed]:
    """Put each missing nbgrader cell back, just before the lesson's next cell."""
    position = {item.part: i for i, item in enumerate(placed) if item.part and not item.is_spare}
    entries, following = [(i, len(parts), item) for i, item in enumerate(placed)], len(placed)
    for order, part in reversed(list(enumerate(parts))):
        following = position.get(part, following)
        if part not in position and part.master.grade_id:
            entries.append((following, order, Placed(SavedCell("", part.released.source), part)))
    return [item for *_, item in sorted(entries, key=lambda entry: entry[:2])]


def _with_lesson_kind(item: Placed) -> Placed:
    """Undo a change of cell type, except where a spare copy was turned into a note."""
    if item.part is None or not item.part.master.grade_id or item.is_spare:
        return item
    kind = "code" if item.part.master.is_code else "markdown"
    return item if item.cell.kind == kind else replace(item, cell=replace(item.cell, kind=kind))
