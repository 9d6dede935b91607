"""Finds a written answer, also where it was not typed in its own cell."""

import re
from collections.abc import Iterator, Sequence

from grader.running.align import Assignment, Part, Placed, is_blank
from grader.running.saved import gist

_SENTENCE = re.compile(r"(?:[^\W\d_]+,? ){8}|[^\x00-\x7f]{12}")


def own_cell(part: Part, placed: Sequence[Placed]) -> list[Placed]:
    return [p for p in placed if p.part is part and p.is_changed and not is_blank(p.cell.source)]


def stray_text(part: Part, placed: Sequence[Placed], assignment: Assignment) -> list[str]:
    """What the student added next to the answer's cell or, if that is empty, anywhere."""
    if not part.handed_out:
        return []
    handed_out = [p for p in assignment.parts if p.handed_out]
    position = handed_out.index(part)
    neighbours = handed_out[max(position - 1, 0) : position + 2]
    after = placed[next(i for i, item in enumerate(placed) if item.part is part) + 1 :]
    just_below = next((after[:i] for i, item in enumerate(after) if item.part), after)
    is_empty = not own_cell(part, placed)

    def may_be_the_answer(item: Placed, text: str) -> bool:
        if item.cell.kind != "code":
            return is_empty or item.part in neighbours
        return is_empty and (item in just_below or bool(_SENTENCE.search(text)))

    others = [p for p in placed if p.is_changed and not (p.part and p.part.is_written)]
    additions = ((item, "\n".join(_added_lines(item, assignment)).strip()) for item in others)
    return [
        text for item, text in additions if not is_blank(text) and may_be_the_answer(item, text)
    ]


def _added_lines(item: Placed, assignment: Assignment) -> Iterator[str]:
    """Leaves out the lesson's own lines, even if another encoding has garbled them."""
    for line in item.cell.source.splitlines():
        key = gist(line).replace("?", "")
        if not key or key not in assignment.own_lines:
            yield line
