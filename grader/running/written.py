"""Finds a written answer, also where it was not typed in its own cell."""

import re
from collections.abc import Iterator, Sequence

from grader.running.align import Assignment, Part, Placed, is_blank
from grader.running.saved import gist

_SENTENCE = re.compile(r"(?:[^\W\d_]+,? ){8}|[^\x00-\x7f]{12}")


def own_cell(part: Part, placed: Sequence[Placed]) -> list[Placed]:
    return [p for p in placed if p.part is part and p.is_changed and not is_blank(p.cell.source)]


def just_below(part: Part, placed: Sequence[Placed]) -> Sequence[Placed]:
    """The cells that the student put between the answer and the lesson's next cell."""
    after = placed[next(i for i, item in enumerate(placed) if item.part is part) + 1 :]
    return next((after[:i] for i, item in enumerate(after) if item.part), after)


def stray_text(part: Part, placed: Sequence[Placed], assignment: Assignment) -> list[str]:
    """What the student added next to the answer's cell or, if that is empty, anywhere."""
    if not part.handed_out:
        return []
    handed_out = [p for p in assignment.parts if p.handed_out]
    position = handed_out.index(part)
    neighbours = handed_out[max(position - 1, 0) : position + 2]
    below, is_empty = just_below(part, placed), not own_cell(part, placed)

    def may_be_the_answer(item: Placed, text: str) -> bool:
        if item.cell.kind != "code":
            return is_empty or item.part in neighbours
        return item in below or (is_empty and bool(_SENTENCE.search(text)))

    def as_shown(item: Placed, text: str) -> str:
        is_code_in_prose = item.cell.kind == "code" and not part.master.is_code
        return f"```python\n{text}\n```" if is_code_in_prose else text

    others = [p for p in placed if p.is_changed and not (p.part and p.part.is_written)]
    additions = ((item, "\n".join(_added_lines(item, assignment)).strip()) for item in others)
    return [as_shown(*add) for add in additions if not is_blank(add[1]) and may_be_the_answer(*add)]


def _added_lines(item: Placed, assignment: Assignment) -> Iterator[str]:
    """Leaves out the lesson's own lines, even if another encoding has garbled them."""
    for line in item.cell.source.splitlines():
        key = gist(line).replace("?", "")
        if not key or key not in assignment.own_lines:
            yield line
