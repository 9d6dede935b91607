"""Fits a student copy to one hand-out: its lessons, its rule on solutions, and its site."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from nbformat import from_dict
from nbgrader.utils import compute_checksum

from grader.classroom.handout import first_cell
from grader.lessons import Cell

_LESSON_LINK = re.compile(r"\[([^\]]*)\]\(\.\./([^/)]+)/\2\.ipynb[^)]*\)")
_LIST_MARK = r"[ \t]*(?:[-*>]|\d+\.)[ \t]+"
# A blank line, a heading or a list item always starts a new sentence.
_BLOCKS = re.compile(rf"(\n\s*\n(?:{_LIST_MARK})?|(?:^|\n){_LIST_MARK}|(?:^|\n)#+ .*\n)")
_SENTENCE = re.compile(r"(?:`[^`]*`|[^`])+?(?:[.?!][*_)\"]*(?:\s+|\Z)|\Z)")
_CALLS_SOLUTION = re.compile(r"`solution\(")


@dataclass(frozen=True)
class Terms:
    lessons: Collection[str]
    with_solutions: bool
    site: str = ""


def notebook(content: bytes, terms: Terms) -> bytes:
    """Unchanged, to the byte, if it already fits."""
    parsed = json.loads(content)
    cells = [_cell(raw, terms) for raw in parsed["cells"]]
    if cells == parsed["cells"]:
        return content
    return (json.dumps(parsed | {"cells": cells}, indent=1, ensure_ascii=False) + "\n").encode()


def page(name: str, content: bytes, terms: Terms) -> bytes:
    """A file of the reference folder."""
    match PurePosixPath(name).suffix:
        case ".ipynb":
            return notebook(content, terms)
        case ".md":
            return prose(content.decode(), terms).encode()
    return content


def prose(text: str, terms: Terms) -> str:
    text = _LESSON_LINK.sub(lambda link: link[0] if link[2] in terms.lessons else link[1], text)
    return text if terms.with_solutions else _without_solution_calls(text)


def _without_solution_calls(text: str) -> str:
    pieces = ["", *_BLOCKS.split(text)]
    kept = []
    for opening, block in zip(pieces[::2], pieces[1::2], strict=True):
        if not _CALLS_SOLUTION.search(block):
            kept.append(opening + block)
        elif rest := _SENTENCE.sub(_unless_it_calls_solution, block).rstrip():
            kept.append(opening + rest)
        elif "#" in opening or "\n\n" in opening:  # the heading, or the gap before a list, stays
            kept.append(re.sub(rf"{_LIST_MARK}\Z", "", opening).removesuffix("\n"))
    return "".join(kept)


def _unless_it_calls_solution(sentence: re.Match[str]) -> str:
    return "" if _CALLS_SOLUTION.search(sentence[0]) else sentence[0]


def _cell(raw: dict[str, Any], terms: Terms) -> dict[str, Any]:
    cell = Cell(raw)
    source = _source(cell, terms)
    if source == cell.source:
        return raw
    fitted = raw | {"source": source.splitlines(keepends=True)}
    if "checksum" in cell.nbgrader:  # or nbgrader's Validate would report a changed cell
        checksum = compute_checksum(from_dict(raw | {"source": source}))
        fitted["metadata"] = raw["metadata"] | {"nbgrader": cell.nbgrader | {"checksum": checksum}}
    return fitted


def _source(cell: Cell, terms: Terms) -> str:
    if cell.is_answer:
        return cell.source
    if not cell.is_code:
        return prose(cell.source, terms)
    if terms.site and first_cell.looks_for_a_wheel(cell.source):
        return first_cell.from_site(terms.site)
    return cell.source
