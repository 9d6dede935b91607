"""The templates of the pages, and the policy under which a browser shows them."""

import base64
import hashlib
import re
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from grader.checking import render
from grader.classroom.folder import TEMPLATES
from grader.classroom.output import rich_text, wording

_INLINE_STYLE = re.compile(r' style="[^"]*"')  # in text, a quotation mark is escaped


def template(name: str) -> Template:
    return _environment().get_template(name)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"looks": render.LOOKS, "head": _head, "counted": wording.counted}
    environment.filters |= {
        "markdown": rich_text.markdown,
        "code": rich_text.code,
        "printed": lambda text: rich_text.plain(_without_cell_numbers(text.rstrip())),
        "prose": prose,
        "points": wording.points,
        "percent": percent,
        "problem": _problem,
        "as_typed": _as_typed,
    }
    return environment


@cache
def _head(*sheets: str) -> Markup:
    """The page may use this very style sheet and the pictures inside it, and nothing else."""
    style = "".join((TEMPLATES / name).read_text(encoding="utf-8") for name in sheets)
    style += str(rich_text.STYLE)
    checksum = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; style-src 'sha256-{checksum}'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    return Markup(
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<style>{style}</style>'
    )


@lru_cache(maxsize=4096)
def prose(text: str) -> Markup:
    """One of the grader's sentences, in which only `backticks` mean anything."""
    safe = str(escape(_without_cell_numbers(text)))
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", safe))


def _problem(problem: Any) -> Markup:
    """A quiz's question. A page's policy allows no inline styles, so problem.css stands in."""
    from grader.problems.drawing import question_html

    return Markup(f'<div class="problem">{_INLINE_STYLE.sub("", question_html(problem))}</div>')


def _as_typed(answer: Any) -> str:
    from grader.problems.drawing import as_typed

    return as_typed(answer)


def percent(share: float | None) -> str:
    """Only none is 0%, and only all is 100%."""
    if share is None:
        return "–"
    if 0 < share <= 0.005:
        return "<1%"
    return f"{min(share, 0.99) if share < 1 - 1e-9 else share:.0%}"


def _without_cell_numbers(text: str) -> str:
    """Python names the cells in the order that we ran them, which no student has seen."""
    return re.sub(r"<cell \d+>", "your cell", text)
