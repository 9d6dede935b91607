"""Spots a written answer that is not in its own cell, so that it is marked and not given 0."""

import re
from collections.abc import Sequence

from grader.running.align import Assignment, Part, Placed, is_blank

_SENTENCE = re.compile(r"(?:[^\W\d_]+,? ){8}|[^\x00-\x7f]{12}")


def may_be_answered_elsewhere(part: Part, placed: Sequence[Placed], assignment: Assignment) -> bool:
    handed_out = [p for p in assignment.parts if p.handed_out]
    question = handed_out[handed_out.index(part) - 1]
    after = placed[next(i for i, item in enumerate(placed) if item.part is part) + 1 :]
    nearby = next((after[:i] for i, item in enumerate(after) if item.part), after)
    sources = (cell.source for p in handed_out for cell in (p.released, p.master))
    lessons = {line.strip() for source in sources for line in source.splitlines()}
    for item in placed:
        if not item.is_changed or is_blank(item.cell.source):
            continue
        if item.cell.kind != "code" and item.part in (None, question) or item in nearby:
            return True
        own = (line for line in item.cell.source.splitlines() if line.strip() not in lessons)
        if item.cell.kind == "code" and any(map(_SENTENCE.search, own)):
            return True
    return False
